"""A project: its root, its settings and the translations that a call asks about."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mtprobe.integrity.project.discovery.absent import absent_translations
from mtprobe.integrity.project.discovery.finder import Finder
from mtprobe.integrity.project.discovery.manifests import Manifests
from mtprobe.integrity.project.discovery.named import between, in_file
from mtprobe.integrity.project.discovery.omissions import skipped_notes, unread_notes
from mtprobe.integrity.project.discovery.revision import Revision
from mtprobe.integrity.project.discovery.strays import strays
from mtprobe.integrity.project.discovery.translation import UNDETERMINED, Translation
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe.integrity.project.places import relative_name
from mtprobe.integrity.project.settings import SETTINGS_FILE, Settings, find_root, load_settings
from mtprobe.paths import is_allowed, user_path
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import EXTENSIONS
from mtprobe_validators.language.tags import normalize_tag, same_language

_LAYOUTS = (
    "values-de/, de.lproj/, locales/de.json, locales/de/, locale/de/LC_MESSAGES/, intl_de.arb, "
    "messages_de.properties, App.de.resx, docs/de/, translations/de/, README.de.md"
)


@dataclass(frozen=True, slots=True)
class Scope:
    """What a call asks about."""

    target: Path
    source: Path | None
    languages: tuple[str, ...]

    def has_language(self, lang: str) -> bool:
        return (
            not self.languages
            or lang == UNDETERMINED
            or any(same_language(lang, each) for each in self.languages)
        )

    def covers(self, path: Path, lang: str, catalogue: Path) -> bool:
        return self.has_language(lang) and (path.is_relative_to(self.target) or catalogue == self.target)


@dataclass(frozen=True, slots=True)
class Project:
    root: Path
    settings: Settings
    source_lang: str
    scope: Scope
    tree: Tree
    translations: list[Translation] = field(default_factory=list)
    # Files that a language should have and has not.
    absent: list[Translation] = field(default_factory=list)
    # Other translations of the same sources, which the call does not ask about.
    peers: list[Translation] = field(default_factory=list)
    # Files that look like translations and cannot be checked, with the reason.
    unread: dict[Path, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def name_of(self, path: Path) -> str:
        return relative_name(path, self.root)

    def at(self, since: str) -> "Project":
        """The same part of the project at a git revision, under today's settings. It may be empty."""
        return _discovered(replace(self, tree=Revision(self.root, since)), Manifests(self.tree))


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
    wanted = tuple(normalize_tag(lang, "target_langs") for lang in target_langs)
    source = None if source_path is None else user_path(source_path, "source_path")
    target = (
        user_path("." if path is None else path, "path")
        if target_path is None
        else user_path(target_path, "target_path")
    )
    root = find_root(target if target.is_dir() else target.parent)
    settings, tree = load_settings(root), Tree()
    lang = normalize_tag(source_lang or settings.source_lang, "source_lang")
    project = _discovered(Project(root, settings, lang, Scope(target, source, wanted), tree), Manifests(tree))
    _require_translations(project)
    return project


def _discovered(blank: Project, manifests: Manifests) -> Project:
    scope, finder = blank.scope, Finder(blank.tree, blank.root, blank.settings, blank.source_lang)
    only = scope.languages[0] if len(scope.languages) == 1 else None
    if scope.source:
        found = between(finder, scope.source, scope.target, only)
    elif scope.target.is_dir():
        found = finder.in_folder(scope.target)
    else:
        found = in_file(finder, scope.target, only) if blank.tree.has(scope.target) else []
    everything = [
        each if each.syntax or each.format.is_document else replace(each, syntax=manifests.syntax_of(each))
        for each in (*found, *([] if scope.source else _outside(found, scope.target, finder)))
    ]
    inside = everything[: len(found)]
    chosen = [each for each in inside if scope.has_language(each.lang)]
    absent = absent_translations(chosen, everything, finder) if scope.target.is_dir() else ()
    unread = finder.unread | dict(strays(finder, {each.lang for each in found}))
    return replace(
        blank,
        translations=chosen,
        absent=[each for each in absent if each.path.is_relative_to(scope.target)],
        peers=[each for each in inside if not scope.has_language(each.lang)] + everything[len(found) :],
        unread=dict(sorted(unread.items())),
        notes=list(skipped_notes(finder)),
    )


def _outside(found: list[Translation], target: Path, finder: Finder) -> list[Translation]:
    """The same sources' other translations, where the call names one file or one language's folder."""
    catalogues = {each.catalogue for each in found}
    if all(each.is_relative_to(target) for each in catalogues):
        return []
    folder = Path(os.path.commonpath([target, *catalogues]))
    if not is_allowed(folder):
        return []
    finder, known = finder.fresh(), {each.path for each in found}
    suffixes = {path.suffix for path in known}
    try:
        alike = [
            path for path in finder.walker.files(folder) if path.suffix in suffixes and path not in known
        ]
    except InputError:
        return []
    return [each for each in finder.among(alike) if each.catalogue in catalogues]


def _require_translations(project: Project) -> None:
    present = sorted({each.lang for each in (*project.translations, *project.peers)})
    target, unread = project.scope.target, unread_notes(project.unread, project.root)
    chosen = {each.lang for each in project.translations}
    for lang in project.scope.languages if present and UNDETERMINED not in chosen else ():
        if not any(same_language(lang, other) for other in chosen):
            raise InputError(
                f"target_langs: there is no translation into {lang}. Found: {', '.join(present)}."
            )
    if project.translations:
        return
    known = " ".join(EXTENSIONS)
    if target.is_file() and target.suffix.lower() not in EXTENSIONS:
        opening = f"{target.name} is in an unknown format. Known are {known}."
    elif unread:
        opening = (
            f"Nothing in {target} could be checked. {' '.join(unread[:3])} The known formats are {known}."
        )
    else:
        opening = (
            f"No translations found in {target}. Looked for files such as {_LAYOUTS} ({known}) "
            f"with a source in {project.source_lang}, skipping what .gitignore lists."
        )
    advice = (
        f"Give source_path and target_path, set source_lang, or describe the files in {SETTINGS_FILE}. "
        "A table of sources and translations goes to run_dataset (`mtprobe run FILE`)."
    )
    raise InputError(" ".join([opening, *project.notes, advice]))
