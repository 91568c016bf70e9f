"""XLIFF may write a pair of tags as two empty ones, so that it can overlap another or leave a sentence."""

from mtprobe_validators.inline.sheet import Text
from mtprobe_validators.inline.tags.scanner import Tag, attributes_of

# The element, and the two that may stand for its start and its end.
_SPLIT_AS = {"pc": ("sc", "ec"), "mrk": ("sm", "em"), "g": ("bx", "ex")}
_WHOLE_OF = {name: whole for whole, names in _SPLIT_AS.items() for name in names}


def _identity(tag: Tag, text: Text, *names: str) -> str | None:
    attributes = attributes_of(tag, text)
    found = next((attributes[name] for name in names if name in attributes), None)
    return text.raw[found.value_start : found.value_end] if found else None


def rejoin(tags: list[Tag], text: Text, others: list[Tag], other_text: Text) -> None:
    """Make a start and an end one pair again, where the other text has a pair with their id."""
    halves = [tag for tag in tags if tag.role == "void" and tag.name in _WHOLE_OF]
    if not halves:
        return
    wholes = {(tag.name, _identity(tag, other_text, "id")): tag for tag in others if tag.role == "open"}
    starts: dict[tuple[str, str | None], Tag] = {}
    for tag in halves:
        name = _WHOLE_OF[tag.name]
        if tag.name == _SPLIT_AS[name][0]:
            starts[name, _identity(tag, text, "rid", "id")] = tag
        elif start := starts.pop((name, _identity(tag, text, "startref", "rid", "id")), None):
            identity = _identity(start, text, "id")
            if whole := wholes.get((name, identity)):
                start.name = tag.name = name
                start.role, start.partner, tag.role, tag.partner = "open", tag, "close", start
                start.stands_for = whole.stands_for = identity
