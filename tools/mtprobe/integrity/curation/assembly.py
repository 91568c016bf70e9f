"""Turning a project's translated strings into records of all five dimensions."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import Any

from rapidfuzz import fuzz

from mtprobe.integrity.curation.corruptions.inline import asset_classes
from mtprobe.integrity.curation.corruptions.quantities import numbers_in
from mtprobe.integrity.curation.templates import PAGE_STRINGS, RESOURCE_STRINGS, RESOURCE_WRITERS, page

Record = dict[str, Any]

_FUZZY_PERCENT = 80
_SENTENCE_WORDS = 3
# Plain enough to be put in any file format with no escaping but the format's own.
_PLAIN = re.compile(r"[^<>&{}%$@#\\`*_\[\]|\n\r\t]+")


@dataclass(slots=True)
class Unit:
    """One source string, with its translation into each language."""

    source: str
    syntax: str | None
    translations: dict[str, str] = field(default_factory=dict)


def assemble(units: Sequence[Unit]) -> Iterator[Record]:
    """Records without ids. Each unit serves one record, so that none shows another's reference."""
    plain = []
    for unit in units:
        if classes := asset_classes(unit.source):
            yield from _segments(unit, dimension="D1", category=classes)
        elif numbers_in(unit.source):
            yield from _segments(unit, dimension="D2", category=["number"])
        elif all(_PLAIN.fullmatch(text) for text in (unit.source, *unit.translations.values())):
            plain.append(unit)
        else:
            yield from _segments(unit)
    term_records, plain = _with_terms(plain)
    fuzzy_records, plain = _with_fuzzy_matches(plain)
    yield from term_records + fuzzy_records
    yield from _bundled(plain)


def _segments(unit: Unit, **fields: object) -> Iterator[Record]:
    syntax = {"syntax": unit.syntax} if unit.syntax else {}
    for lang, reference in unit.translations.items():
        yield {"source": unit.source, "target_lang": lang, "reference": reference, **syntax, **fields}


def _with_terms(units: Sequence[Unit]) -> tuple[list[Record], list[Unit]]:
    """One-word strings are the project's glossary, for the sentences whose translations follow them."""
    terms = {unit.source.lower(): unit for unit in units if unit.source.isalpha() and len(unit.source) > 3}
    records: list[Record] = []
    rest = []
    for unit in units:
        words = re.findall(r"\w+", unit.source.lower())
        term = next((terms[word] for word in words if word in terms), None) if len(words) > 1 else None
        made = [] if term is None else list(_glossary_records(unit, term, conflict=len(unit.source) % 2 == 0))
        records += made
        if not made:
            rest.append(unit)
    shown = {record["glossary"][0]["source"] for record in records}
    return records, [unit for unit in rest if unit.source.lower() not in shown]


def _glossary_records(unit: Unit, term: Unit, *, conflict: bool) -> Iterator[Record]:
    english = term.source.lower()
    for record in _segments(unit, dimension="D5", track="conflict" if conflict else "glossary"):
        target = term.translations.get(record["target_lang"], english)
        stale = re.sub(rf"(?i)(?<!\w){re.escape(target)}(?!\w)", english, record["reference"])
        if stale != record["reference"] and english not in record["reference"].lower():
            record["glossary"] = [{"source": english, "target": target, "forbidden": [english]}]
            yield record | ({"tm": [{"source": unit.source, "target": stale}]} if conflict else {})


def _with_fuzzy_matches(units: Sequence[Unit]) -> tuple[list[Record], list[Unit]]:
    """Where two sentences are nearly the same, one's translation is the other's fuzzy match."""
    sentences = sorted((u for u in units if len(u.source.split()) >= _SENTENCE_WORDS), key=lambda u: u.source)
    records: list[Record] = []
    used: set[str] = set()
    for match, unit in pairwise(sentences):
        if (
            match.source in used
            or not _FUZZY_PERCENT <= fuzz.ratio(match.source.lower(), unit.source.lower()) < 100
        ):
            continue
        used |= {match.source, unit.source}
        for record in _segments(unit, dimension="D5", track="quality"):
            target = match.translations.get(record["target_lang"], record["reference"])
            if target != record["reference"]:
                records.append(record | {"tm": [{"source": match.source, "target": target}]})
    return records, [unit for unit in units if unit.source not in used]


def _bundled(units: list[Unit]) -> Iterator[Record]:
    """The remaining strings, dealt in turn to a memory record, a resource file and a page."""
    # A bundle exists only in the languages that all its strings have, so alike ones go together.
    units = sorted(units, key=lambda unit: sorted(unit.translations), reverse=True)
    formats = cycle(RESOURCE_WRITERS)
    while units:
        for record in _segments(units.pop(), dimension="D5", track="tm"):
            yield record | {"tm": [{"source": record["source"], "target": record["reference"]}]}
        if len(units) >= RESOURCE_STRINGS:
            name = next(formats)
            chosen = [units.pop() for _ in range(RESOURCE_STRINGS)]
            yield from _files(chosen, RESOURCE_WRITERS[name], dimension="D3", format=name)
        if len(units) >= PAGE_STRINGS:
            yield from _files([units.pop() for _ in range(PAGE_STRINGS)], page, dimension="D4", format="html")


def _files(
    units: list[Unit], write: Callable[[list[str], str | None], str], **fields: str
) -> Iterator[Record]:
    source = write([unit.source for unit in units], None)
    for lang in sorted(set.intersection(*(set(unit.translations) for unit in units))):
        reference = write([unit.translations[lang] for unit in units], lang)
        yield {
            "source": source,
            "target_lang": lang,
            "reference": reference,
            "category": [fields["format"]],
            **fields,
        }
