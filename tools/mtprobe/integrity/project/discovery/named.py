"""The translations that a caller means by naming one file, or a source and its translation."""

import re
from pathlib import Path

from mtprobe.integrity.project.discovery.finder import Finder
from mtprobe.integrity.project.discovery.layouts import format_of
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.paths import is_allowed
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import EXTENSIONS


def in_file(finder: Finder, path: Path, lang: str | None) -> list[Translation]:
    """The translation that a file is; or, if it is a source, those that stand near it."""
    found = finder.among([path])
    format = format_of(path, finder.tree)
    if found or finder.unread or format is None:
        return found
    if format.bilingual and lang and path.suffix != format.template:
        return [Translation(path, format, lang, None, finder.source_lang)]
    named = [folder for folder, slot in finder.layouts.named_folders(path.parent) if not slot.is_doubtful]
    has_siblings = re.fullmatch(r"values|\w+\.lproj|base|default", path.parent.name)
    above = (path.parent if has_siblings or not named else named[0]).parent
    folder = above if (has_siblings or named) and is_allowed(above) else path.parent
    for place in dict.fromkeys([folder, finder.root]):
        if found := [each for each in finder.fresh().in_folder(place) if each.source == path]:
            break
    return found


def between(finder: Finder, source: Path, target: Path, lang: str | None) -> list[Translation]:
    """Two files that the caller paired, or two folders whose files have the same names."""
    if source.is_dir() != target.is_dir():
        raise InputError("source_path and target_path must be two files, or two folders.")
    if not target.is_dir():
        return _pair(finder, source, target, lang)
    found = []
    for theirs in finder.walker.files(target):
        ours, format = source / theirs.relative_to(target), format_of(theirs, finder.tree)
        if format is None:
            finder.others.append(theirs)
        elif not finder.tree.has(ours):
            finder.unread[theirs] = finder.no_source
        elif finder.contents.is_catalogue(ours, format) or format.qualified_folders:
            found += _pair(finder, ours, theirs, lang)
    return found


def _pair(finder: Finder, source: Path, target: Path, lang: str | None) -> list[Translation]:
    format = format_of(target, finder.tree) or format_of(source, finder.tree)
    if format is None:
        raise InputError(
            f"target_path: {target.name} is in an unknown format. Known are {' '.join(EXTENSIONS)}."
        )
    if not (finder.tree.has(source) and finder.tree.has(target)):
        return []
    # A language that both paths name is a folder above the project, or the source's.
    shared = {reading.lang for reading in finder.layouts.readings(source, format)}
    named = (each.lang for each in finder.layouts.readings(target, format) if each.lang not in shared)
    if lang := lang or next(named, None):
        return [Translation(target, format, lang, source, finder.source_lang)]
    if not (found := finder.declared(target, format, source)):
        raise InputError(f"target_langs: the path {target} names no language. Give one, such as ['de'].")
    return found
