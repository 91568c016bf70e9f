"""Small edits that the operators share."""

import re


def replaced(found: re.Match[str] | None, new: str, group: int = 0) -> str | None:
    """The searched text with `new` in place of a group; None if nothing was found."""
    if found is None:
        return None
    return found.string[: found.start(group)] + new + found.string[found.end(group) :]


def swapped(first: re.Match[str], second: re.Match[str]) -> str:
    """The searched text with two matches, the earlier one first, in each other's place."""
    text = first.string
    return (
        text[: first.start()]
        + second[0]
        + text[first.end() : second.start()]
        + first[0]
        + text[second.end() :]
    )
