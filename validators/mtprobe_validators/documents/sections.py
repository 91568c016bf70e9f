"""The 2.1 of a heading, a lesson or a cross-reference is no decimal: it keeps its point in every language."""

import re
from collections.abc import Iterator

from mtprobe_validators.documents.parsing.tree import RUN, Node
from mtprobe_validators.text import MASK

_POINT = re.compile(r"\.\d")
_NUMBER = re.compile(r"(?<![\d.,])\d{1,2}(?:\.\d{1,2})+(?!\d)")
_OPENING = re.compile(r"\d{1,2}(?:\.\d{1,2})+(?=[.):]\s|\s+[A-Z][a-z])")
_RANGE = re.compile(r"(?<![\d.,])((\d{1,2})\.\d{1,2}) ?[-–] ?(\2\.\d{1,2})(?=\s*(?:[).,;]|$))")
_LONE = re.compile(r"\d{1,2}\.[1-9]\d?(?:\.\d{1,2})*")


def row_numbers(root: Node) -> frozenset[str]:
    """The numbers that stand alone at the head of a table's row, before its title."""
    rows = (node.children for node in root.walk() if node.tag == "tr" and len(node.children) > 1)
    texts = ([run.text for cell in cells[:2] for run in cell.children if run.tag == RUN] for cells in rows)
    return frozenset(
        first
        for first, *rest in filter(None, texts)
        if _LONE.fullmatch(first) and "".join(rest)[:1].isalpha()
    )


def without_section_numbers(run: Node, source: str, text: str, rows: frozenset[str]) -> tuple[str, str]:
    """Masks the section numbers that both texts have."""
    if not _POINT.search(source):
        return source, text
    kept = set(_section_numbers(run, source, rows)).intersection(_NUMBER.findall(text))

    def masked(prose: str) -> str:
        return _NUMBER.sub(lambda number: MASK if number[0] in kept else number[0], prose)

    return masked(source), masked(text)


def _section_numbers(run: Node, source: str, rows: frozenset[str]) -> Iterator[str]:
    for link in run.children:
        yield from _NUMBER.findall(link.text) if link.tag == "a" else ()
    if opening := _OPENING.match(source):
        yield opening[0]
    if source in rows:
        yield source
    for first, _, last in _RANGE.findall(source):
        yield from (first, last)
