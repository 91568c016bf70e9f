"""Entries from TMX memories and TBX termbases (2008 and 2019), streamed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mtprobe.integrity.terminology.languages import Languages, tag_in
from mtprobe.reading.text import stream_lines
from mtprobe_validators.errors import InputError
from mtprobe_validators.termbase.glossary import GlossaryEntry

if TYPE_CHECKING:
    from lxml.etree import _Element

_UNITS = ("{*}tu", "{*}termEntry", "{*}conceptEntry")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DECLARATION = re.compile(r"^\s*<\?xml[^>]*\?>")
_BANNED = re.compile(r"deprecated|superseded|forbidden|not ?recommended|obsolete|rejected", re.IGNORECASE)
_STATUS_TYPES = ("administrativestatus", "normativeauthorization", "usagestatus", "status")
_FEED_CHARACTERS = 1 << 16


class _Term(NamedTuple):
    text: str
    banned: bool = False
    preferred: bool = False


def xml_entries(path: Path, languages: Languages) -> Iterator[GlossaryEntry]:
    held: set[str] = set()
    found = False
    for unit in _units(path):
        terms = _terms_by_language(unit)
        held.update(terms)
        if pair := _pick(languages, tuple(terms)):
            found = True
            yield from _entries(terms[pair[0]], terms[pair[1]])
    if not held:
        raise InputError(
            f"{path} holds no TMX translation units or TBX term entries. Export it as TMX or TBX."
        )
    if not found:
        raise languages.not_in(path, held)


@lru_cache(maxsize=256)
def _pick(languages: Languages, tags: tuple[str, ...]) -> tuple[str, str] | None:
    return languages.pick(tags)


def _units(path: Path) -> Iterator["_Element"]:
    from lxml import etree

    # Nothing outside the file is ever read: no DTD, no entity, no network.
    parser = etree.XMLPullParser(tag=_UNITS, resolve_entities=False, load_dtd=False, no_network=True)
    try:
        for piece in _pieces(path):
            parser.feed(piece)
            for _, unit in parser.read_events():
                if isinstance(unit, etree._Element):
                    yield unit
                    unit.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        problem = re.sub(r", line \d+, column \d+$", "", error.msg or "")
        raise InputError(
            f"{path}, line {error.lineno or 1}: not well-formed XML ({problem}). Repair it."
        ) from None


def _pieces(path: Path) -> Iterator[bytes]:
    """The file as UTF-8. Editors change a file's encoding and leave its declaration, so that is dropped."""
    lines: list[str] = []
    size = 0
    for line in stream_lines(path):
        lines.append(_DECLARATION.sub("", line) if size < _FEED_CHARACTERS and "<?xml" in line else line)
        size += len(line)
        if len(lines) == 1000:
            yield from _sliced("".join(lines))
            lines.clear()
    yield from _sliced("".join(lines))


def _sliced(text: str) -> Iterator[bytes]:
    for start in range(0, len(text), _FEED_CHARACTERS):
        yield text[start : start + _FEED_CHARACTERS].encode()


def _terms_by_language(unit: "_Element") -> dict[str, list[_Term]]:
    terms: dict[str, list[_Term]] = defaultdict(list)
    for section in unit:
        label = (section.get(_XML_LANG) or section.get("lang")) if isinstance(section.tag, str) else None
        if not label:
            continue
        for element in section.iter("{*}seg", "{*}term"):
            if (text := _text(element)).strip():
                terms[tag_in(label) or label].append(
                    _Term(text) if element.tag.endswith("seg") else _term(element, text)
                )
    return terms


def _text(element: "_Element") -> str:
    """TMX's inline elements hold the original markup as text, so all the text is the segment."""
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""


def _term(element: "_Element", text: str) -> _Term:
    group = element.getparent()
    notes = () if group is None else group.iter("{*}termNote", "{*}administrativeStatus", "{*}usageStatus")
    status = " ".join(
        note.text or "" for note in notes if (note.get("type") or "status").lower() in _STATUS_TYPES
    )
    return _Term(" ".join(text.split()), bool(_BANNED.search(status)), "preferred" in status.lower())


def _entries(sources: list[_Term], targets: list[_Term]) -> Iterator[GlossaryEntry]:
    forbidden = [term.text for term in targets if term.banned]
    approved = [term.text for term in sorted(targets, key=lambda term: not term.preferred) if not term.banned]
    for source in sources:
        for target in approved or [""]:
            entry = GlossaryEntry(source=source.text, target=target)
            if forbidden:
                entry["forbidden"] = forbidden
            yield entry
