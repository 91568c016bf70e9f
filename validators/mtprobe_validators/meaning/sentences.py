"""Cuts a text into sentences, and groups those of a source and its translation that belong together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

Range = tuple[int, int]
# The numbers of some sentences of the source, and of some of the translation.
Group = tuple[list[int], list[int]]

# The models were trained on sentences, so a longer piece is cut at a pause.
_LONGEST = 400
CLOSERS = "\"'”’“»«)）」』"
_END = re.compile(
    rf"[.!?…؟۔։።။។](?: ?»|[{CLOSERS}]{{0,3}})\s+|[。！？।॥][{CLOSERS}]{{0,3}}\s*(?![。！？।॥])|\n\s*"
    r"|(?<=[a-z]{3})[.!?](?=[A-Z][a-z]{2})"
)
# "Dr", "J", "z. B" and the German ordinal "3".
_ABBREVIATION = re.compile(r"(?<!\w)(?:[A-Z][a-z]|Mrs|Prof|[^\WX]|\d\d)\.\s+$")
_PAUSES = (re.compile(r"[.;:；：،,，、]\s|[；，、]"), re.compile(r"\s"))


def sentences(text: str) -> list[Range]:
    """A cut too many does no harm, since grouping joins the pieces again."""
    cuts = [0]
    for end in _END.finditer(text):
        at = end.end()
        goes_on = text[at : at + 1].islower() or _ABBREVIATION.search(text, max(0, at - 8), at)
        if at < len(text) and not goes_on and any(map(str.isalpha, text[max(cuts[-1], at - _LONGEST) : at])):
            cuts.append(at)
    if len(cuts) > 1 and not any(map(str.isalpha, text[cuts[-1] :])):
        cuts.pop()
    pieces = (
        piece for whole in zip(cuts, [*cuts[1:], len(text)], strict=True) for piece in _short(text, *whole)
    )
    return [(start, start + len(kept)) for start, end in pieces if (kept := text[start:end].rstrip())]


def _short(text: str, start: int, end: int) -> Iterator[Range]:
    while end - start > _LONGEST:
        reach = start + min(_LONGEST, (end - start) * 2 // 3)
        pauses = (
            [each.end() for each in pause.finditer(text, (start + reach) // 2, reach)] for pause in _PAUSES
        )
        cut = next(filter(None, pauses), [reach])[-1]
        yield start, cut
        start = cut
    yield start, end


def groups(links: Iterable[tuple[int, int]], counts: tuple[int, int]) -> list[Group]:
    """Sentences that links tie together, in whatever order they stand.

    Sentences without a link are grouped by the linked sentence that they follow. So two that fill the same
    gap meet, and one that was dropped or added has a group with an empty side.
    """
    parents: dict[tuple[int, int], tuple[int, int]] = {}

    def root(sentence: tuple[int, int]) -> tuple[int, int]:
        while (parent := parents.setdefault(sentence, sentence)) != sentence:
            parents[sentence] = parents[parent]
            sentence = parent
        return sentence

    for source, hypothesis in links:
        parents[root((1, hypothesis))] = root((0, source))
    found: dict[object, Group] = defaultdict(lambda: ([], []))
    for side, count in enumerate(counts):
        before = None
        for number in range(count):
            if linked := (side, number) in parents:
                before = root((side, number))
            found[linked, before][side].append(number)
    return list(found.values())
