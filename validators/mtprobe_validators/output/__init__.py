"""What LLMs do wrong around an answer."""

from collections.abc import Sequence

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Dimension, Finding


def check_whole_output(source: str, hypothesis: str, context: Context, dimension: Dimension) -> list[Finding]:
    if source.strip() and not hypothesis.strip():
        return [Finding(dimension=dimension, code="empty_output", severity="error", message="It is empty.")]
    return []


def looks_untranslated(source_texts: Sequence[str], target_texts: Sequence[str], context: Context) -> bool:
    return len(source_texts) > 3 and list(source_texts) == list(target_texts)
