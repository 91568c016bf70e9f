"""Match the tags of a translation with those of its source."""

from collections import Counter
from collections.abc import Hashable

from mtprobe_validators.inline.sheet import Sheet, Text
from mtprobe_validators.inline.tags.attributes import check_attributes, curly_quote, structure_of
from mtprobe_validators.inline.tags.content import Pairs, check_contents, check_nesting
from mtprobe_validators.inline.tags.differences import Differences, pair_by
from mtprobe_validators.inline.tags.scanner import Tag, find_tags
from mtprobe_validators.inline.tags.spans import rejoin


def check_tags(sheet: Sheet) -> None:
    expected, words = find_tags(sheet.source.rest)
    found, _ = find_tags(sheet.hypothesis.rest, {tag.name for tag in expected}, words)
    if not expected and not found:
        return
    if _spellings(expected, sheet.source) == _spellings(found, sheet.hypothesis):
        pairs = [(old, new) for old, new in zip(expected, found, strict=True) if old.role != "close"]
    else:
        pairs = _report_differences(expected, found, sheet)
    check_contents(pairs, sheet)
    sheet.source.mask([(tag.start, tag.end) for tag in expected])
    sheet.hypothesis.mask([(tag.start, tag.end) for tag in found])


def _spellings(tags: list[Tag], text: Text) -> list[str]:
    return [text.canonical(tag.start, tag.end) for tag in tags]


def _report_differences(expected: list[Tag], found: list[Tag], sheet: Sheet) -> Pairs:
    rejoin(found, sheet.hypothesis, expected, sheet.source)
    rejoin(expected, sheet.source, found, sheet.hypothesis)
    pairs, missing, extra = _match(expected, found, sheet)
    is_balanced = _closings(expected) == _closings(found)
    if missing or extra or not is_balanced:
        Differences(expected, found, pairs, missing, extra, sheet).report()
    if is_balanced:
        check_nesting(pairs, expected, found, sheet)
    return pairs


def _closings(tags: list[Tag]) -> Counter[str]:
    """For each name, how many more tags open than close."""
    balance: Counter[str] = Counter()
    for tag in tags:
        if tag.role != "void":
            balance[tag.name] += 1 if tag.role == "open" else -1
    return balance


def _match(expected: list[Tag], found: list[Tag], sheet: Sheet) -> tuple[Pairs, list[Tag], list[Tag]]:
    """Pair opening and empty tags: first the identical, then those of the same name."""
    missing = [tag for tag in expected if tag.role != "close"]
    extra = [tag for tag in found if tag.role != "close"]
    same, missing, extra = pair_by(_identity, missing, extra, sheet)
    similar, missing, extra = pair_by(lambda tag, _: (tag.name, tag.role), missing, extra, sheet)
    for old, new in similar:
        check_attributes(old, new, sheet)
    return same + similar, missing, extra


def _identity(tag: Tag, text: Text) -> Hashable:
    return tag.name, tag.role, frozenset(structure_of(tag, text).items()), curly_quote(tag, text)
