"""A text with its translation, wherever in a file it came from."""

from typing import NamedTuple

from mtprobe_validators.findings import Span


class Passage(NamedTuple):
    """A resource file's value as its loader delivers it, or the prose of one block of a document.

    `span` is where the translated file spells it, escapes and markup included. A plural's `key` ends
    in `[form]`; a document's passages have none.
    """

    source: str
    hypothesis: str
    key: str | None = None
    line: int | None = None
    span: Span | None = None
    syntax: str | None = None


def locate(value: str, start: int, end: int, spelled: str) -> tuple[int, int] | None:
    """Where `value[start:end]` stands in `spelled`, given that escapes and quotes may lie before it."""
    part = value[start:end]
    if spelled.startswith(value[:end]) and (part or spelled == value):
        return start, end
    if not part or spelled.count(part) != value.count(part):
        return None
    at = -len(part)
    for _ in range(value.count(part, 0, start) + 1):
        at = spelled.find(part, at + len(part))
    return (at, at + len(part)) if at >= 0 else None
