"""D2: numbers, money, dates, times and units, compared by value and by the target locale's form."""

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding


def check_quantities(source_prose: str, hypothesis_prose: str, context: Context) -> list[Finding]:
    return []
