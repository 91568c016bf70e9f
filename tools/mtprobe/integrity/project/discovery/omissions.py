"""Saying what a check did not cover."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from mtprobe.integrity.project.discovery.finder import Finder
from mtprobe.integrity.project.discovery.layouts import format_of
from mtprobe.integrity.project.discovery.walking import Walker
from mtprobe.integrity.project.places import named_briefly, relative_name
from mtprobe.integrity.project.settings import SETTINGS_FILE
from mtprobe_validators.errors import InputError

# How far to look into another project's copy for a sign of translations.
_FILES_SAMPLED = 2_000


def unread_notes(unread: Mapping[Path, str], root: Path) -> list[str]:
    by_reason = defaultdict(list)
    for path, reason in unread.items():
        by_reason[reason].append(relative_name(path, root))
    return [f"Not checked, as {reason}: {named_briefly(names)}." for reason, names in by_reason.items()]


def skipped_notes(finder: Finder) -> Iterator[str]:
    """What was left out on purpose, where it may hold translations."""
    walker, lang = finder.walker, finder.source_lang
    groups = (
        (_with_translations(walker.vendored, finder), "Left out as vendored, unless given as path"),
        (_with_translations(walker.excluded, finder), f"Left out by exclude in {SETTINGS_FILE}"),
        (finder.copies, f"Left out as being in {lang}, though not the source"),
    )
    for paths, why in groups:
        if names := [relative_name(path, finder.root) for path in paths]:
            yield f"{why}: {named_briefly(names)}."


def _with_translations(paths: Iterable[Path], finder: Finder) -> Iterator[Path]:
    for path in paths:
        files = [path] if finder.tree.has(path) else Walker(finder.tree, path).files(path)
        try:
            if any(_names_a_language(file, finder) for file in islice(files, _FILES_SAMPLED)):
                yield path
        except InputError:
            continue


def _names_a_language(path: Path, finder: Finder) -> bool:
    format = format_of(path, finder.tree)
    readings = finder.layouts.readings(path, format) if format else []
    return any(each.is_certain or each.has_twin for each in readings)
