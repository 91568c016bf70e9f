"""Glossaries and translation memories, given inline or as files, checked and ready to consult."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.terminology.cells import is_blank_mark, meant_terms
from mtprobe.integrity.terminology.entries import inline_entries
from mtprobe.integrity.terminology.files import read_entries
from mtprobe.integrity.terminology.languages import Languages
from mtprobe.integrity.terminology.shelf import Shelf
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

    @property
    def key(self) -> Hashable:
        return self.inline, self.path, self.languages


_glossaries: Shelf[Glossary] = Shelf()
_memories: Shelf[Memory] = Shelf()


def load_glossary(
    inline: Inline, path: str | Path | None, source_lang: str, target_lang: str
) -> Glossary | None:
    """The entries of `path` for this language pair, with `inline` added. None if neither is given."""
    origin = _origin(inline, path, "glossary", source_lang, target_lang)
    return _glossaries.get(origin.key, origin.version, lambda: _glossary(origin)) if origin else None


def load_memory(inline: Inline, path: str | Path | None, source_lang: str, target_lang: str) -> Memory | None:
    """As `load_glossary`, for a translation memory."""
    origin = _origin(inline, path, "tm", source_lang, target_lang)
    return _memories.get(origin.key, origin.version, lambda: _memory(origin)) if origin else None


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


def _glossary(origin: _Origin) -> Glossary:
    return Glossary(chain.from_iterable(map(meant_terms, _entries(origin, "glossary"))), *origin.languages)


def _memory(origin: _Origin) -> Memory:
    pairs = ((entry["source"], entry["target"]) for entry in _entries(origin, "tm"))
    return Memory(
        MemoryEntry(source=source, target=target)
        for source, target in pairs
        if target.strip() and not is_blank_mark(source, target)
    )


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
