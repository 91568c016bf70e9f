"""The placeholder dialect of a catalogue, from the library that its project's manifest names."""

import re
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.discovery.tree import Tree


class _Library(NamedTuple):
    manifest: str
    # Its entry among the manifest's dependencies.
    named: str
    syntax: str
    # The formats that it reads.
    formats: tuple[str, ...]


def _package(names: str) -> str:
    return rf'"(?:{names})"\s*:\s*"'


_WEB = ("json", "jsonc", "json5", "yaml", "javascript", "typescript")
_LIBRARIES = (
    _Library(
        "package.json",
        _package("(?:petite-)?vue-i18n|@nuxtjs/i18n|nuxt-i18n|@intlify/unplugin-vue-i18n"),
        "vue",
        _WEB,
    ),
    _Library(
        "package.json",
        _package(
            "react-intl|next-intl|use-intl|intl-messageformat|@formatjs/(?:intl|cli)|ember-intl|svelte-i18n"
            "|i18next-icu"
        ),
        "icu",
        _WEB,
    ),
    # With its ICU plug-in, i18next reads ICU.
    _Library("package.json", r"(?s)\A(?!.*i18next-icu).*" + _package(r"(?:\w+-)?i18next"), "i18next", _WEB),
    _Library(
        "composer.json", _package("laravel/framework|illuminate/translation"), "laravel", ("php", "json")
    ),
    _Library(
        "composer.json",
        r"(?s)\A(?!.*laravel/framework).*" + _package("symfony/(?:translation|symfony)"),
        "symfony",
        ("yaml", "xliff", "php"),
    ),
    _Library("go.mod", r"nicksnyder/go-i18n", "go-template", ("toml", "json", "yaml")),
    _Library("conf.py", r"locale_dirs|sphinx", "rst", ("po",)),
)
# Read by the browser, the editor or Rails, whatever libraries the project has.
_NOT_THE_LIBRARY = re.compile(r"/_locales/|\.nls\.|/bundle\.l10n\.|/config/locales/")
_LARAVEL_FOLDER = re.compile(r"(?:resources/)?lang/")


class Manifests:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._found: dict[tuple[Path, str], tuple[Path, list[_Library]]] = {}

    def syntax_of(self, translation: Translation) -> str | None:
        """From the nearest folder that names a library for this format, unless it names two that differ."""
        path = translation.path
        if "+intl-icu." in path.name:
            return "icu"
        if _NOT_THE_LIBRARY.search(path.as_posix()):
            return None
        folder, libraries = self._nearest(path.parent, translation.format.name)
        syntaxes = {each.syntax for each in libraries}
        if "laravel" in syntaxes:
            is_its_own = _LARAVEL_FOLDER.match(path.relative_to(folder).as_posix())
            syntaxes = {"laravel"} if is_its_own or path.suffix == ".php" else syntaxes - {"laravel"}
        return syntaxes.pop() if len(syntaxes) == 1 else None

    def _nearest(self, folder: Path, format: str) -> tuple[Path, list[_Library]]:
        if (folder, format) not in self._found:
            names = self._tree.names(folder)
            fitting = [
                each
                for each in _LIBRARIES
                if format in each.formats and each.manifest in names
                if re.search(each.named, self._tree.peek(folder / each.manifest).decode(errors="replace"))
            ]
            is_last = fitting or ".git" in names or not folder.name
            self._found[folder, format] = (
                (folder, fitting) if is_last else self._nearest(folder.parent, format)
            )
        return self._found[folder, format]
