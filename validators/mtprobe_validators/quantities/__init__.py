"""D2: numbers, money, dates, times and units, compared by value and by the target locale's form."""

from mtprobe_validators.quantities.check import check_quantities
from mtprobe_validators.quantities.rules import RULES

__all__ = ["RULES", "check_quantities"]
