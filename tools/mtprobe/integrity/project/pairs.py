"""A project's source texts with their translations."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.project.loading import load
from mtprobe.integrity.project.project import open_project, relative_name
from mtprobe_validators.errors import InputError
from mtprobe_validators.files import read_source
from mtprobe_validators.formats import RESOURCE_FORMATS
from mtprobe_validators.formats.catalog import MalformedError
from mtprobe_validators.resources.check import text_pairs


class AlignedPair(NamedTuple):
    file: str
    key: str
    format: str
    syntax: str | None
    language: str
    source: str
    translation: str


def aligned_pairs(
    path: str | Path, target_langs: Sequence[str] = (), source_lang: str | None = None
) -> Iterator[AlignedPair]:
    """Every translated value of the resource files at `path`, unescaped. A plural's key ends in `[form]`.

    Documents and files that do not load are left out; `validate_files` reports the latter.
    """
    project = open_project(path, target_langs=target_langs, source_lang=source_lang)
    for translation in project.translations:
        format, lang = translation.format, translation.lang
        if format not in RESOURCE_FORMATS:
            continue
        try:
            source_text = load(translation.source, format).text if translation.source else ""
            source = read_source(source_text, format, translation.source_lang)
            pairs = list(
                text_pairs(source, load(translation.path, format).text, RESOURCE_FORMATS[format], lang)
            )
        except (InputError, MalformedError):
            continue
        file = relative_name(translation.path, project.root)
        for key, syntax, original, translated in pairs:
            yield AlignedPair(file, key, format, translation.syntax or syntax, lang, original, translated)
