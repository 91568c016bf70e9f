"""Which placeholder of a plural form is its number."""

from collections.abc import Sequence

from mtprobe_validators.inline.dialects.grammar import Placeholder
from mtprobe_validators.patterns import lazy_regex

_COUNT_NAME = lazy_regex(r"(?i:count|cnt|num|total|quantity|qty|amount)|^\W*(?:n|nb|N)\W*$")
_TEXT_NAME = lazy_regex(r"(?i)name|user|title|path|dir|folder|url|link|author|date|list|type")


def names_a_count(placeholder: Placeholder) -> bool:
    if _COUNT_NAME.search(placeholder.key) and "account" not in placeholder.key.lower():
        return True
    return placeholder.kind.endswith(("integer", "number"))


def the_count(placeholders: Sequence[Placeholder]) -> Placeholder | None:
    """The likeliest by name, then by type, then the first that nothing marks as text."""
    counts = [each for each in placeholders if names_a_count(each)]
    if counts:
        return min(counts, key=lambda each: not _COUNT_NAME.search(each.key))
    return next((each for each in placeholders if not _TEXT_NAME.search(each.key)), None)
