"""Test sets that are lists of entries: LingEval97, ContraWSD and MuCoW, and a user's own pairs."""

import contextlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from mtprobe.contrastive.cases import LINGEVAL97, OWN_PAIRS, WORD_SENSE, Case, CaseSource
from mtprobe.reading.records import field_key, is_json, read_records
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import normalize_tag

_FIELDS = ("correct", "incorrect", "errors", "id", "phenomenon", "source_lang", "target_lang", "ambig word")
_ALIASES = {
    "src": "source",
    "reference": "correct",
    "contrastive": "incorrect",
    "wrong": "incorrect",
    "type": "phenomenon",
    "category": "phenomenon",
}
_FURTHER_VARIANT = re.compile(r"incorrect\d+")
_NO_PHENOMENON = "all"


class _Entry(NamedTuple):
    number: int
    # For errors: the file and line, or the argument.
    where: str
    fields: Mapping[str, Any]


_Reader = Callable[[_Entry, Iterator[int]], Iterable[Case]]


def read_file(path: Path) -> CaseSource:
    required = ["source"] if is_json(path) else ["source", "correct"]
    optional = [name for name in _FIELDS if name not in required]
    records = read_records(path, required=required, optional=optional, aliases=_ALIASES)
    entries = (_Entry(n, f"{path}, line {line}", fields) for n, (line, fields) in enumerate(records, 1))
    first = next(entries, None)
    if first is None:
        raise InputError(f"testset: {path} has no pairs. Each needs source, correct and incorrect.")
    every = chain([first], entries)
    if "errors" not in first.fields:
        return CaseSource(path.name, OWN_PAIRS, _cases(every, _own))
    if "ambig word" in first.fields or "sense" in first.fields:
        return CaseSource(path.name, WORD_SENSE, _cases(every, _word_sense))
    return CaseSource(path.name, LINGEVAL97, _cases(every, _by_error))


def read_inline(pairs: Sequence[Mapping[str, Any]]) -> CaseSource:
    entries = (_Entry(place + 1, f"pairs[{place}]", pair) for place, pair in enumerate(pairs))
    return CaseSource("pairs", OWN_PAIRS, _cases(entries, _own))


def text_field(fields: Mapping[str, Any], name: str, where: str) -> str:
    return _text(fields.get(name), f"{where}: {name}")


def _cases(entries: Iterable[_Entry], read: _Reader) -> Iterator[Case]:
    lines = count()
    for entry in entries:
        yield from read(entry, lines)


def _own(entry: _Entry, lines: Iterator[int]) -> Iterable[Case]:
    further = [text for name, text in entry.fields.items() if _FURTHER_VARIANT.fullmatch(field_key(name))]
    variants = [*_listed(entry.fields), *filter(None, further)]
    if not variants:
        raise InputError(
            f"{entry.where}: incorrect is missing or empty. Give at least one wrong translation."
        )
    incorrect = [_text(variant, f"{entry.where}: incorrect") for variant in variants]
    return [_whole(entry, incorrect, entry.fields.get("phenomenon"), lines)]


def _listed(fields: Mapping[str, Any]) -> list[object]:
    """A cell holds a list as JSON, unless the translations are themselves in brackets."""
    given = fields.get("incorrect", [])
    if isinstance(given, str) and given.startswith('["') and not str(fields.get("correct")).startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            given = json.loads(given)
    return given if isinstance(given, list) else [given]


def _word_sense(entry: _Entry, lines: Iterator[int]) -> Iterable[Case]:
    incorrect = [text_field(error, "contrastive", entry.where) for error in _errors(entry)]
    return [_whole(entry, incorrect, entry.fields.get("ambig word"), lines)]


def _by_error(entry: _Entry, lines: Iterator[int]) -> Iterable[Case]:
    """The reference has one line in a scores file, which all its errors share."""
    reference = _whole(entry, [], None, lines)
    cases = [
        reference.model_copy(
            update={
                "id": f"{reference.id}.{number}",
                "phenomenon": str(error.get("type") or _NO_PHENOMENON),
                "incorrect": [text_field(error, "contrastive", entry.where)],
                "lines": [*reference.lines, next(lines)],
                "distance": _whole_number(error, "distance", entry.where),
                "frequency": _whole_number(error, "frequency", entry.where),
            }
        )
        for number, error in enumerate(_errors(entry), 1)
    ]
    return cases or [reference]


def _whole(entry: _Entry, incorrect: list[str], phenomenon: object, lines: Iterator[int]) -> Case:
    fields, where = entry.fields, entry.where
    languages = {
        name: normalize_tag(str(fields[name]), f"{where}: {name}") if fields.get(name) else None
        for name in ("source_lang", "target_lang")
    }
    return Case(
        id=_text(str(entry.number if fields.get("id") is None else fields["id"]), f"{where}: id"),
        phenomenon=_text(str(phenomenon or "").strip() or _NO_PHENOMENON, f"{where}: phenomenon"),
        source=text_field(fields, "source", where),
        correct=text_field(fields, "correct", where),
        incorrect=incorrect,
        lines=[next(lines) for _ in range(1 + len(incorrect))],
        source_lang=languages["source_lang"],
        target_lang=languages["target_lang"],
    )


def _errors(entry: _Entry) -> list[dict[str, Any]]:
    errors = entry.fields.get("errors")
    if not isinstance(errors, list) or not all(isinstance(error, dict) for error in errors):
        raise InputError(f"{entry.where}: errors must be a list of objects, each with contrastive.")
    return errors


def _whole_number(error: Mapping[str, Any], name: str, where: str) -> int | None:
    """LingEval97 has numbers, and the string "0"."""
    if error.get(name) is None:
        return None
    if not (digits := re.fullmatch(r"([0-9]{1,18})(?:\.0)?", str(error[name]))):
        raise InputError(f"{where}: {name} must be a whole number, not {str(error[name])[:40]!r}.")
    return int(digits[1])


def _text(value: object, subject: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{subject} {'is missing' if value is None else 'must be text'}.")
    if re.search("[\ud800-\udfff]", value):
        raise InputError(f"{subject} has half of a surrogate pair, which is not text. Remove it.")
    return value
