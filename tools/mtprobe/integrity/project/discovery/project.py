"""A project: its root, its settings and the translations that a call asks about."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mtprobe.integrity.project.discovery.finder import UNDETERMINED, Finder, Translation
from mtprobe.integrity.project.settings import SETTINGS_FILE, Settings, find_root, load_settings
from mtprobe.paths import user_path
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import EXTENSIONS
from mtprobe_validators.language.tags import normalize_tag, same_language

_LAYOUTS = (
    "values-de/, de.lproj/, locales/de.json, locales/de/, locale/de/LC_MESSAGES/, intl_de.arb, "
    "messages_de.properties, App.de.resx, docs/de/, README.de.md"
)
_FILES_NAMED = 3


@dataclass(frozen=True, slots=True)
class Project:
    root: Path
    settings: Settings
    source_lang: str
    translations: list[Translation]
    notes: list[str]


def open_project(
    path: str | Path | None = None,
    source_path: str | Path | None = None,
    target_path: str | Path | None = None,
    target_langs: Sequence[str] = (),
    source_lang: str | None = None,
) -> Project:
    """Find the translations at `path`, or pair the two paths. Finding none is an error."""
    if path is not None and (source_path is not None or target_path is not None):
        raise InputError("Give path, or source_path and target_path, but not both.")
    if source_path is not None and target_path is None:
        raise InputError(
            "target_path is required with source_path. To find its translations, give it as path."
        )
    wanted = [normalize_tag(lang, "target_langs") for lang in target_langs]
    only = wanted[0] if len(wanted) == 1 else None
    source = None if source_path is None else user_path(source_path, "source_path")
    target = (
        user_path("." if path is None else path, "path")
        if target_path is None
        else user_path(target_path, "target_path")
    )
    root = find_root(target if target.is_dir() else target.parent)
    settings = load_settings(root)
    finder = Finder(root, settings, normalize_tag(source_lang or settings.source_lang, "source_lang"))
    if source:
        found = finder.between(source, target, only)
    else:
        found = finder.in_folder(target) if target.is_dir() else finder.in_file(target, only)
    notes = [_orphans_note(finder)] if finder.orphans else []
    if not found:
        raise InputError(" ".join([_nothing_found(target, finder.source_lang), *notes]))
    return Project(root, settings, finder.source_lang, _in_languages(found, wanted), notes)


def relative_name(path: Path, root: Path) -> str:
    """The same on every system, so that baselines and SARIF travel."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:
        # Another drive.
        return path.as_posix()


def _in_languages(found: list[Translation], wanted: list[str]) -> list[Translation]:
    present = sorted({translation.lang for translation in found})
    kept = {UNDETERMINED}
    for lang in wanted:
        matching = [other for other in present if same_language(lang, other)]
        if not matching and UNDETERMINED not in present:
            raise InputError(
                f"target_langs: there is no translation into {lang}. Found: {', '.join(present)}."
            )
        kept.update(matching)
    return [translation for translation in found if not wanted or translation.lang in kept]


def _nothing_found(target: Path, source_lang: str) -> str:
    return (
        f"No translations found in {target}. Looked for files such as {_LAYOUTS} "
        f"({' '.join(EXTENSIONS)}) with a source in {source_lang}, skipping what .gitignore lists. "
        f"Give source_path and target_path, set source_lang, or describe the layout in {SETTINGS_FILE}. "
        "A table of sources and translations goes to run_dataset (`mtprobe run FILE`)."
    )


def _orphans_note(finder: Finder) -> str:
    names = ", ".join(relative_name(path, finder.root) for path in finder.orphans[:_FILES_NAMED])
    more = f" and {len(finder.orphans) - _FILES_NAMED:,} more" if finder.orphans[_FILES_NAMED:] else ""
    return f"Not checked, as no source file in {finder.source_lang} was found: {names}{more}."
