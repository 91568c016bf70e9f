"""Entries from tables and JSON, whose fields are named by role (source, target) or by language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from mtprobe.integrity.terminology.entries import make_entry
from mtprobe.integrity.terminology.languages import Languages, tag_in
from mtprobe.notes import note
from mtprobe.reading.json_values import read_json_values
from mtprobe.reading.records import field_key, unwrapped
from mtprobe.reading.tables import Table, first_row, read_tables
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.headings import HEADINGS
from mtprobe_validators.language.tags import english_name, nearest
from mtprobe_validators.termbase.glossary import GlossaryEntry

_ROLES = {heading: role for heading, role in HEADINGS.items() if role != "explanation"} | {
    name: role
    for role, names in {
        "forbidden": "forbidden forbiddenterm forbiddenterms avoid donotuse deprecated banned",
        "source_lang": "sourcelang sourcelanguage sourcelocale srclang",
        "target_lang": "targetlang targetlanguage targetlocale tgtlang lang language locale",
        "status": "status usage",
    }.items()
    for name in names.split()
}
_ROLE_AND_LANGUAGE = re.compile(
    r"(?P<before>.*?)[\s_:(\[-]*(?<![a-z])(?P<role>source|target|term|translation|forbidden|avoid)(?![a-z])"
    r"[\s_:)\]-]*(?P<after>.*)",
    re.IGNORECASE,
)
_ROWS_SAMPLED = 50
_FLAGS = {"true": True, "yes": True, "x": True, "false": False, "no": False}
_BANNED = re.compile(r"forbidden|deprecated|superseded|not ?recommended|do not use|rejected", re.IGNORECASE)


@dataclass(slots=True)
class _Layout:
    """Which column holds what. `languages` and `forbidden_in` are keyed by language tag."""

    roles: dict[str, int] = field(default_factory=dict)
    languages: dict[str, int] = field(default_factory=dict)
    forbidden_in: dict[str, int] = field(default_factory=dict)

    @property
    def is_header(self) -> bool:
        return len({"source", "target"} & set(self.roles)) + len(self.languages) >= 2


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...]) -> _Layout:
    layout = _Layout()
    for index, name in enumerate(names):
        if role := _ROLES.get(field_key(name)):
            layout.roles.setdefault(role, index)
        elif len(name) <= 60:
            labelled = _ROLE_AND_LANGUAGE.fullmatch(name.strip())
            tag = tag_in((labelled["before"] + labelled["after"]).strip("()[] ") if labelled else name)
            forbids = labelled and labelled["role"].lower() in ("forbidden", "avoid")
            # A first column called "id" or "no" numbers the rows.
            if tag and not (index == 0 and tag in ("id", "no") and len(names) > 2):
                (layout.forbidden_in if forbids else layout.languages).setdefault(tag, index)
    return layout


@lru_cache(maxsize=256)
def _columns(names: tuple[str, ...], languages: Languages) -> dict[str, int] | None:
    """The column of each role for this language pair, if the fields hold that pair."""
    layout = _layout(names)
    source = nearest(languages.source, layout.languages)
    target = nearest(languages.target, [tag for tag in layout.languages if tag != source])
    forbidden = nearest(languages.target, layout.forbidden_in)
    by_language = {
        **({"source": layout.languages[source]} if source else {}),
        **({"target": layout.languages[target]} if target else {}),
        **({"forbidden": layout.forbidden_in[forbidden]} if forbidden else {}),
    }
    named = {"source", "target"} <= set(layout.roles)
    columns = by_language | layout.roles if named else layout.roles | by_language
    return columns if "source" in columns and "target" in columns else None


def _entries(
    names: tuple[str, ...], cells: Sequence[Any], languages: Languages, where: str
) -> Iterator[GlossaryEntry]:
    row = {role: cells[index] for role, index in (_columns(names, languages) or {}).items()}
    if not row or not all(map(_is_for, (row.get("source_lang"), row.get("target_lang")), languages)):
        return
    forbidden = row.get("forbidden")
    flag = _FLAGS.get(str(forbidden).strip().lower())
    # Some exports give each rendering a row, and mark the forbidden ones.
    banned = flag or _BANNED.search(str(row.get("status", "")))
    for target in row["target"] if isinstance(row["target"], list) else [row["target"]]:
        if banned:
            entry = make_entry(row["source"], "", [target], where)
        else:
            entry = make_entry(row["source"], target, forbidden if flag is None else None, where)
        if entry:
            yield entry


def _is_for(label: object, wanted: str) -> bool:
    tag = tag_in(label) if isinstance(label, str) else None
    return tag is None or nearest(wanted, [tag]) is not None


def table_entries(path: Path, languages: Languages) -> Iterator[GlossaryEntry]:
    held: set[str] = set()
    found = False
    for table in read_tables(path, lambda cells: _layout(tuple(cells)).is_header):
        names = tuple(table.header)
        held.update(_layout(names).languages)
        if not _layout(names).languages and (other := _other_language(table, languages, path)):
            held.add(other)
        elif _columns(names, languages):
            found = True
            for line, cells in table.rows:
                if cells != table.header:
                    yield from _entries(names, cells, languages, f"{path}, line {line}")
    if held and not found:
        raise languages.not_in(path, held)
    if not found:
        yield from _headerless(path, languages)


def _other_language(table: Table, languages: Languages, path: Path) -> str | None:
    """The language that a sheet is named for (`fr`, `French`, `EN-FR`), unless it is the one wanted."""
    name = table.sheet.strip()
    first, *rest = re.split(r"\s*(?:->|[-_>→]|\bto\b)\s*", name, maxsplit=1)
    is_pair = rest and tag_in(first) and _is_for(first, languages.source)
    tag = (tag_in(rest[0]) if is_pair else None) or tag_in(name)
    if tag is None or nearest(languages.target, [tag]) or nearest(languages.source, [tag]):
        return None
    note(f"{path}: the sheet {name!r} was left out, as its name says {english_name(tag)}.")
    return tag


def _headerless(path: Path, languages: Languages) -> Iterator[GlossaryEntry]:
    """Two columns can only be source and target. With more, a header must say which is which."""
    held: set[str] = set()
    found = False
    for table in read_tables(path, lambda cells: sum(map(bool, cells)) > 1):
        if other := _other_language(table, languages, path):
            held.add(other)
            continue
        first = [(table.header_line, table.header), *islice(table.rows, _ROWS_SAMPLED)]
        if any(table.header[2:]) or _is_no_pair([cells for _, cells in first]):
            break
        found = True
        for line, cells in chain(first, table.rows):
            yield from _entries(("source", "target"), cells, languages, f"{path}, line {line}")
    if held and not found:
        raise languages.not_in(path, held)
    if not found and (start := first_row(path)):
        raise InputError(
            f"{path}: no header row names the columns of the source and of its translation. "
            f"Call them source and target, or by their languages ({languages.source}, {languages.target}). "
            f"The file starts with {start!r}."
        )


def _is_no_pair(rows: list[list[str]]) -> bool:
    """Whether the first row is a header of other things, or the second column explains the first."""
    left, right = (HEADINGS.get(field_key(cell)) or _ROLES.get(field_key(cell)) for cell in rows[0][:2])
    # "source,Quelle" is a term with its translation.
    if left != right and ((left and right) or right == "explanation" or left == "target"):
        return True
    explained = [len(cells[1].split()) >= 3 * len(cells[0].split()) + 2 for cells in rows]
    # Counting words says nothing of a source that is written without spaces.
    return sum(explained) > len(rows) / 2 and all(cells[0].isascii() for cells in rows)


def json_entries(path: Path, languages: Languages) -> Iterator[GlossaryEntry]:
    held: set[str] = set()
    found = False
    for line, value in read_json_values(path):
        where = f"{path}, line {line}"
        for record in _records(value, where):
            names = tuple(record)
            held.update(_layout(names).languages)
            for entry in _entries(names, list(record.values()), languages, where):
                found = True
                yield entry
    if not found:
        raise languages.not_in(path, held)


def _records(value: Any, where: str) -> Iterator[dict[str, Any]]:
    """Objects with named fields, from those, from pairs, or from one object that maps sources to targets."""
    if isinstance(value, list) and len(value) == 2:
        yield {"source": value[0], "target": value[1]}
    elif not isinstance(value, dict):
        raise InputError(f"{where}: expected an object with source and target, not {str(value)[:40]!r}.")
    elif wrapped := unwrapped(value):
        for item in wrapped:
            yield from _records(item, where)
    elif (layout := _layout(tuple(value := _flattened(value)))).is_header or (
        len(value) < 4 and layout.languages
    ):
        yield value
    elif "source" in layout.roles and len(value) < 4:
        raise InputError(f"{where}: the entry lacks target. It has {', '.join(value)[:200]}.")
    else:
        for source, target in value.items():
            yield (
                {"source": source, **target}
                if isinstance(target, dict)
                else {"source": source, "target": target}
            )


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    """As in {"source": "file", "target": {"de": "Datei", "fr": "fichier"}}."""
    flat: dict[str, Any] = {}
    for name, value in record.items():
        by_language = isinstance(value, dict) and field_key(name) in ("target", "targets", "translations")
        flat.update(value if by_language else {name: value})
    return flat
