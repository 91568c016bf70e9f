"""The square-bracketed value that ends a D2 or D5 record."""

import re
from typing import NamedTuple

from mtprobe_validators.findings import Span, in_hypothesis
from mtprobe_validators.prompsit.verdict import Fault

_BRACKETED = re.compile(r"\[([^\[\]]*)\]")

NO_SLOT = Fault(
    "The output has no [bracketed] value. Keep the source's last brackets around their translation."
)


class Slot(NamedTuple):
    text: str
    start: int

    @property
    def span(self) -> Span:
        return in_hypothesis(self.start, self.start + len(self.text))


def find_slot(text: str) -> Slot | None:
    """The last bracket pair that holds no other bracket, wherever it stands."""
    pairs = list(_BRACKETED.finditer(text))
    return Slot(pairs[-1][1], pairs[-1].start(1)) if pairs else None


def with_slot(text: str, value: str) -> str:
    """`text` with `value` in its slot."""
    slot = find_slot(text)
    return text if slot is None else f"{text[: slot.start]}{value}{text[slot.start + len(slot.text) :]}"
