"""A document's prose, block by block, as a reader sees it and with its place in the file."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat
from operator import add

from mtprobe_validators.context import Context
from mtprobe_validators.documents.attributes import text_attributes
from mtprobe_validators.documents.front_matter import front_matter_texts
from mtprobe_validators.documents.pairing import paired
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.directive_lines import TITLE
from mtprobe_validators.documents.parsing.tree import FARTHEST_SEARCH, RUN, Document, Node, TooDeep
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.run_text import without_syntax
from mtprobe_validators.documents.texts import is_copy
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Span
from mtprobe_validators.limits import NESTING
from mtprobe_validators.passage import Passage
from mtprobe_validators.text import MASK

_BORDER = re.compile(
    rf"</?(?:{'|'.join(sorted(elements.BLOCKS | elements.EMBEDDED))})(?=[\s/>])[^<>]*+>|<![^<>]*+>",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_FEWEST_COPIED_WORDS = 4


def document_passages(source: str, hypothesis: str, format: str, context: Context) -> list[Passage]:
    """The prose of each block, title and alt text that has a counterpart in the source."""
    report = _paired(source, hypothesis, format, context)
    page, found = report.hypothesis, []
    for segment in report.segments:
        original = _source_prose(segment.source, segment.source_node)
        if any(map(str.isalpha, original)):
            span = _place(segment.hypothesis, segment.node, page)
            text = _prose(segment.hypothesis, segment.node)
            found.append(Passage(original, text, None, page.line_at(span.start), span))
    return found


def pending_passages(source: str, hypothesis: str, format: str, context: Context) -> list[Passage]:
    """The source's prose that the translation lacks, or only copies. `line` and `span` are the source's.

    A passage's `hypothesis` is empty. For a page that has no translation yet, pass an empty text.
    """
    report = _paired(source, hypothesis, format, context)
    is_copied = is_copy(report)
    done = {
        (
            each.source_node if each.source_node.tag else None,
            "" if each.source_node.tag == RUN else each.source,
        )
        for each in report.segments
        if each.source != each.hypothesis or not (is_copied or _is_sentence(each.source, each.source_node))
    }
    page, found = report.source, []
    for text, node in _texts(page):
        is_done = (node if node.tag else None, "" if node.tag == RUN else text) in done
        if not is_done and node not in report.reflowed and any(map(str.isalpha, without_syntax(text))):
            span = _place(text, node, page)
            found.append(Passage(_prose(text, node), "", None, page.line_at(span.start), span))
    return found


def _paired(source: str, hypothesis: str, format: str, context: Context) -> Report:
    try:
        return paired(source, hypothesis, format, context)
    except TooDeep:
        raise InputError(NESTING.refusal("The translation")) from None


def _texts(page: Document) -> Iterator[tuple[str, Node]]:
    if page.is_markdown:
        yield from front_matter_texts(page)
    for node in page.root.walk():
        if node.tag == RUN:
            yield node.text, node
        elif not node.protected:
            texts = [node.attributes.get(TITLE, ""), *map(node.attributes.get, text_attributes(node))]
            yield from ((text, node) for text in texts if text)


def _is_sentence(text: str, node: Node) -> bool:
    return len(text.split()) >= _FEWEST_COPIED_WORDS and not node.is_citation


def _prose(text: str, node: Node) -> str:
    """A run's code and names are put back in their places, since its sentences need them."""
    if node.tag == RUN:
        text = without_syntax(node.text)
        if node.masked:
            first, *pieces = text.split(MASK)
            kept = [
                each.verbatim or (each.text if each.tag in ("sup", "sub") else " ") for each in node.masked
            ]
            text = first + "".join(map(add, chain(kept, repeat("")), pieces))
        elif text is node.text and MASK not in text:
            return text
    return " ".join(text.replace(MASK, " ").split())


# A source's nodes are the same for all its translations.
_source_prose = lru_cache(maxsize=1024)(_prose)


def _place(text: str, node: Node, page: Document) -> Span:
    if node.tag != RUN:
        return page.find(text, node) or page.opening(node)
    if node.start in page.extents:
        return page.span(*page.extents[node.start])
    # In HTML, a run is what lies between two tags of blocks.
    end = page.end_of(node)
    borders = [tag.span() for tag in _BORDER.finditer(page.text, node.start, end)]
    starts, ends = [node.start, *(each[1] for each in borders)], [*(each[0] for each in borders), end]
    stretches = [(a, page.text[a:b]) for a, b in zip(starts, ends, strict=True) if page.text[a:b].strip()]
    words = _WORD.findall(node.text[:FARTHEST_SEARCH])[:8]
    start, written = max(
        stretches, key=lambda each: sum(word in each[1] for word in words), default=(node.start, "")
    )
    return page.span(start + len(written) - len(written.lstrip()), start + len(written.rstrip()))
