"""Reads and checks the sentences, pairs and translations that a caller brings."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from mtprobe.pathological.english import require_english_text
from mtprobe.paths import user_path
from mtprobe.reading import read_lines, read_records
from mtprobe.reading.json_values import read_json_values
from mtprobe.reading.records import is_json
from mtprobe.reading.workbooks import is_workbook
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import checked_tag
from mtprobe_validators.limits import ITEM_COUNT, SENTENCE_COUNT, SENTENCE_LENGTH

_SOURCE_ALIASES = dict.fromkeys(("sentence", "sentences", "text", "src", "english", "en"), "source")
_TRANSLATION_ALIASES = {
    "source": "text",
    "sentence": "text",
    "target": "translation",
    "hypothesis": "translation",
}


class Pair(TypedDict):
    source: str
    variant: str


class Translation(TypedDict):
    text: str
    translation: str


@dataclass(frozen=True, slots=True)
class Texts:
    """Distinct sentences, in input order. For ready-made pairs, `pairs` holds each one's variants."""

    sentences: list[str]
    pairs: dict[str, list[str]]
    notes: list[str]


def read_texts(
    sentences: Sequence[str] | None, path: str | Path | None, pairs: Sequence[Pair] | None, source_lang: str
) -> Texts:
    if sum(given is not None for given in (sentences, path, pairs)) != 1:
        raise InputError("Give exactly one of sentences, path and pairs.")
    rows: Iterable[tuple[str, Mapping[str, Any]]]
    if path is not None:
        rows, name = _file_rows(user_path(path, "path")), f"path: {path}"
    elif pairs is not None:
        rows, name = ((f"pairs[{at}]", pair) for at, pair in enumerate(pairs)), "pairs"
    else:
        rows = ((f"sentences[{at}]", {"source": text}) for at, text in enumerate(sentences or ()))
        name = "sentences"
    texts = _collect(list(rows), name)
    if source_lang == "en":
        require_english_text(texts.sentences, name)
    return texts


def read_translations(
    inline: Sequence[Translation] | None, path: str | Path | None
) -> dict[str, list[str]] | None:
    """Each text's translations, by its `lookup_form`. It has several where systems or samples were pooled."""
    if inline is not None and path is not None:
        raise InputError("Give translations or translations_path, not both.")
    rows: Iterable[tuple[str, Mapping[str, Any]]]
    if path is not None:
        file = user_path(path, "translations_path")
        records = read_records(file, required=("text", "translation"), aliases=_TRANSLATION_ALIASES)
        rows = ((f"{file}, line {line}", record) for line, record in records)
    elif inline is not None:
        ITEM_COUNT.enforce(len(inline), "translations")
        rows = ((f"translations[{at}]", entry) for at, entry in enumerate(inline))
    else:
        return None
    found: dict[str, list[str]] = {}
    for place, row in rows:
        if not (text := _text(row, "text", place)):
            raise InputError(f"{place}: text is empty. It must be the source or variant that was translated.")
        known = found.setdefault(lookup_form(text), [])
        if (translation := _text(row, "translation", place)) not in known:
            known.append(translation)
    if not found:
        raise InputError("translations: there are none. Give the translation of each source and variant.")
    return found


def lookup_form(text: str) -> str:
    """A text comes back from an agent or a spreadsheet with its spaces changed, and must still be known."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def check_target(
    target_lang: str | None,
    translator: object,
    supplied: object,
    back_translator: object,
    prompt: str | None,
    precision: object,
) -> str | None:
    """The normalised target language, or None when there is nothing to translate with."""
    target = None if target_lang is None else checked_tag(target_lang)
    if translator is not None and supplied is not None:
        raise InputError("Give translator or translations, not both.")
    if prompt is not None and translator is None:
        raise InputError("prompt needs a translator that is an LLM.")
    if precision is not None and translator is None:
        raise InputError("precision needs a translator that is an hf: model.")
    if translator is None and supplied is None:
        if back_translator is not None:
            raise InputError("back_translator explains issues, so it needs translator or translations.")
        return None
    if target is None:
        raise InputError("target_lang is required with translator or translations, for example de.")
    return target


def _file_rows(file: Path) -> Iterator[tuple[str, Mapping[str, Any]]]:
    records: Iterable[tuple[int, Mapping[str, Any]]]
    suffix = file.suffix.lower()
    # A text file is never sniffed: a sentence may well start with a bracket or a brace.
    holds_json = suffix != ".txt" and is_json(file)
    if holds_json and all(isinstance(value, str) for _, value in read_json_values(file)):
        records = ((line, {"source": value}) for line, value in read_json_values(file))
    elif holds_json or suffix in (".csv", ".tsv") or is_workbook(file):
        records = read_records(file, required=("source",), optional=("variant",), aliases=_SOURCE_ALIASES)
    else:
        records = enumerate(({"source": line} for line in read_lines(file)), 1)
    return ((f"{file}, line {line}", record) for line, record in records)


def _collect(rows: Sequence[tuple[str, Mapping[str, Any]]], name: str) -> Texts:
    are_pairs = any("variant" in row for _, row in rows)
    (ITEM_COUNT if are_pairs else SENTENCE_COUNT).enforce(len(rows), name)
    found: dict[str, dict[str, None]] = {}
    identical = []
    for place, row in rows:
        source, variant = _sentence(row, "source", place), _sentence(row, "variant", place)
        if are_pairs and not (source and variant):
            raise InputError(f"{place}: a pair needs both a source and a variant.")
        if are_pairs and source.split() == variant.split():
            identical.append(place)
        elif source:
            found.setdefault(source, {})[variant] = None
    if not found:
        raise InputError(f"{name} holds no {'pair of different sentences' if are_pairs else 'sentence'}.")
    notes = (
        [f"Pairs left out as their two sentences are the same: {len(identical)}, first {identical[0]}."]
        if identical
        else []
    )
    pairs = {source: list(variants) for source, variants in found.items()} if are_pairs else {}
    return Texts(list(found), pairs, notes)


def _sentence(row: Mapping[str, Any], field: str, place: str) -> str:
    text = _text(row, field, place)
    if len(text) > SENTENCE_LENGTH.most:
        raise InputError(f"{SENTENCE_LENGTH.refusal(place)} Split it into sentences.")
    return text


def _text(row: Mapping[str, Any], field: str, place: str) -> str:
    value = row.get(field)
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError(f"{place}: {field} must be text, not {type(value).__name__}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InputError(f"{place}: {field} holds half of a surrogate pair, which is no character.") from None
    return value.strip()
