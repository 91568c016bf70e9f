"""Glossaries and translation memories, given inline or as files, checked and ready to consult."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.terminology.entries import inline_entries
from mtprobe.integrity.terminology.files import read_entries
from mtprobe.integrity.terminology.languages import Languages
from mtprobe.paths import user_path
from mtprobe.reading.text import reading
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import normalize_tag
from mtprobe_validators.limits import ITEM_COUNT
from mtprobe_validators.termbase.glossary import Glossary, GlossaryEntry
from mtprobe_validators.termbase.memory import Memory, MemoryEntry

Inline = Sequence[Mapping[str, object]] | None


class _Origin(NamedTuple):
    """What identifies a resource, so that an edited file is read again and an unchanged one is not."""

    inline: str
    path: Path | None
    version: tuple[int, int] | None
    languages: Languages


def load_glossary(
    inline: Inline, path: str | Path | None, source_lang: str, target_lang: str
) -> Glossary | None:
    """The entries of `path` for this language pair, with `inline` added. None if neither is given."""
    origin = _origin(inline, path, "glossary", source_lang, target_lang)
    return _glossary(origin) if origin else None


def load_memory(inline: Inline, path: str | Path | None, source_lang: str, target_lang: str) -> Memory | None:
    """As `load_glossary`, for a translation memory."""
    origin = _origin(inline, path, "tm", source_lang, target_lang)
    return _memory(origin) if origin else None


def _origin(
    inline: Inline, path: str | Path | None, argument: str, source: str, target: str
) -> _Origin | None:
    if not inline and path is None:
        return None
    file, version = None, None
    if path is not None:
        file = user_path(path, f"{argument}_path")
        with reading(file):
            status = file.stat()
        version = status.st_mtime_ns, status.st_size
    languages = Languages(normalize_tag(source, "source_lang"), normalize_tag(target))
    return _Origin(json.dumps(inline or [], default=str), file, version, languages)


@lru_cache(maxsize=128)
def _glossary(origin: _Origin) -> Glossary:
    return Glossary(map(_trimmed, _entries(origin, "glossary")), *origin.languages)


@lru_cache(maxsize=16)
def _memory(origin: _Origin) -> Memory:
    entries = (entry for entry in _entries(origin, "tm") if entry["target"].strip())
    return Memory(MemoryEntry(source=entry["source"], target=entry["target"]) for entry in entries)


def _entries(origin: _Origin, argument: str) -> Iterator[GlossaryEntry]:
    if origin.path is not None:
        yield from _counted(read_entries(origin.path, origin.languages), origin.path, origin.languages)
    yield from inline_entries(json.loads(origin.inline), argument)


def _counted(entries: Iterable[GlossaryEntry], path: Path, languages: Languages) -> Iterator[GlossaryEntry]:
    count = 0
    for count, entry in enumerate(entries, 1):
        if count > ITEM_COUNT.most:
            raise InputError(ITEM_COUNT.refusal(str(path)))
        yield entry
    if not count:
        raise InputError(f"{path} has no entries with both a source and a target in {languages.target}.")


def _trimmed(entry: GlossaryEntry) -> GlossaryEntry:
    trimmed = GlossaryEntry(source=entry["source"].strip(), target=entry["target"].strip())
    if forbidden := [term.strip() for term in entry.get("forbidden", ()) if term.strip()]:
        trimmed["forbidden"] = forbidden
    return trimmed
