"""D4's gates: an HTML document, read as XML, keeps its tree, tables, links and places with text."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import TypeVar
from xml.etree.ElementTree import Element

from mtprobe_validators import limits
from mtprobe_validators.errors import InputError
from mtprobe_validators.prompsit.parsing import UnparsableError, parse_xml
from mtprobe_validators.prompsit.verdict import Fault, Record, Verdict, quoted

_GATES = ("roundtrip_valid", "tree_match", "block_order", "table_cells", "links_images", "segment_map")
_BLOCKS = {"h1", "h2", "p", "ul", "ol", "li", "table", "a", "img"}
_COUNTED = _BLOCKS | {"tr", "td", "th"}
_TARGET_ATTRIBUTES = {"a": "href", "img": "src"}

# Child indexes from the root.
Path = tuple[int, ...]
Row = tuple[tuple[str, str, str], ...]
Entry = TypeVar("Entry")


@dataclass(slots=True)
class Outline:
    """The benchmark's structural signature, version 2. Each list is in document order."""

    tree: list[tuple[Path, str]] = field(default_factory=list)
    tables: list[tuple[Path, list[Row]]] = field(default_factory=list)
    targets: list[tuple[Path, str, str]] = field(default_factory=list)
    segments: list[tuple[Path, str]] = field(default_factory=list)

    def blocks(self) -> list[str]:
        return [tag for _, tag in self.tree if tag in _BLOCKS]

    def counts(self) -> Counter[str]:
        return Counter(tag for _, tag in self.tree if tag in _COUNTED)

    def add(self, element: Element, path: Path) -> None:
        limits.NESTING.enforce(len(path), "The document")
        tag = element.tag.lower()
        self.tree.append((path, tag))
        if tag == "table":
            self.tables.append((path, [_cells(row) for row in element.iter() if row.tag.lower() == "tr"]))
        elif (attribute := _TARGET_ATTRIBUTES.get(tag)) and attribute in element.attrib:
            self.targets.append((path, attribute, element.attrib[attribute]))
        if element.text and element.text.strip():
            self.segments.append((path, "text"))
        for index, child in enumerate(element):
            self.add(child, (*path, index))
        if element.tail and element.tail.strip():
            self.segments.append((path, "tail"))


def outline(document: str) -> Outline:
    found = Outline()
    found.add(parse_xml(document), ())
    return found


# Each source comes once for each target language.
_source_outline = lru_cache(maxsize=32)(outline)


class DocumentRecord(Record):
    dimension = "D4"

    def _judge(self, hypothesis: str) -> Verdict:
        try:
            wanted = _source_outline(self.source)
        except UnparsableError as error:
            raise InputError(f"This record's source does not parse: {error}.") from None
        try:
            got = outline(hypothesis)
        except UnparsableError as error:
            return self.verdict(dict.fromkeys(_GATES, error.fault), "roundtrip_failure")
        faults = {
            "roundtrip_valid": None,
            "tree_match": _first_change("element tree", wanted.tree, got.tree, _element),
            "block_order": _first_change("order of blocks", wanted.blocks(), got.blocks(), "<{}>".format),
            "table_cells": _first_change("table", wanted.tables, got.tables, _table),
            "links_images": _first_change("link or image", wanted.targets, got.targets, _target),
            "segment_map": _first_change("placing of text", wanted.segments, got.segments, _segment),
        }
        return self.verdict(faults, _failure_class(faults, wanted, got))


def _failure_class(faults: dict[str, Fault | None], wanted: Outline, got: Outline) -> str:
    if faults["table_cells"]:
        return "table_cell_corruption"
    if faults["block_order"] and wanted.counts() == got.counts():
        return "block_order_change"
    return "lost_or_duplicated_node" if faults["tree_match"] or faults["segment_map"] else "broken_link_image"


def _cells(row: Element) -> Row:
    cells = (cell for cell in row if cell.tag.lower() in ("td", "th"))
    return tuple((cell.tag.lower(), cell.get("rowspan", "1"), cell.get("colspan", "1")) for cell in cells)


def _first_change(
    subject: str, wanted: Sequence[Entry], got: Sequence[Entry], describe: Callable[[Entry], str]
) -> Fault | None:
    if wanted == got:
        return None
    pair = next(pair for pair in zip_longest(wanted, got) if pair[0] != pair[1])
    expected, found = ("nothing" if entry is None else describe(entry) for entry in pair)
    return Fault(
        f"The {subject} changed: expected {expected}, found {found}.", expected=expected, found=found
    )


def _place(path: Path) -> str:
    return "/" + "/".join(map(str, path))


def _element(node: tuple[Path, str]) -> str:
    return f"<{node[1][:60]}> at {_place(node[0])}"


def _table(table: tuple[Path, list[Row]]) -> str:
    rows = (
        " ".join(
            tag if (down, across) == ("1", "1") else f"{tag}({down}x{across})" for tag, down, across in row
        )
        for row in table[1]
    )
    return f"{quoted(' / '.join(rows))} at {_place(table[0])}"


def _target(target: tuple[Path, str, str]) -> str:
    return f"{target[1]} {quoted(target[2])} at {_place(target[0])}"


def _segment(segment: tuple[Path, str]) -> str:
    return f"text {'in' if segment[1] == 'text' else 'after'} {_place(segment[0])}"
