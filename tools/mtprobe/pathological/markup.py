"""Sets apart the tags, placeholders, code and addresses in a sentence, which no edit may touch."""

from mtprobe_validators.context import Context
from mtprobe_validators.inline import check_inline
from mtprobe_validators.text import MASK

_ENGLISH = Context(target_lang="en")


def mask_markup(text: str) -> str:
    """`text` with each character of markup replaced by MASK."""
    # An ICU message has one reading for each case, and a branch is prose in only some of them.
    _, cases = check_inline(text, text, _ENGLISH)
    readings = [prose for prose, _ in cases]
    return "".join(
        character if any(reading[at] == character for reading in readings) else MASK
        for at, character in enumerate(text)
    )
