"""Finding a project's translations, each with its language and its source."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mtprobe.caller import current_caller
from mtprobe.integrity.project.discovery.configured import Described, described
from mtprobe.integrity.project.discovery.contents import Contents
from mtprobe.integrity.project.discovery.layouts import HINT, Layouts, format_of
from mtprobe.integrity.project.discovery.names import ALSO_COUNTRIES
from mtprobe.integrity.project.discovery.readings import Reading
from mtprobe.integrity.project.discovery.translation import UNDETERMINED, Translation
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe.integrity.project.discovery.unlisted import unlisted_translations
from mtprobe.integrity.project.discovery.walking import Walker
from mtprobe.integrity.project.settings import Settings
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import EXTENSIONS, Format
from mtprobe_validators.formats.catalog import MalformedError

# Kept for each language, but not translated.
_CONFIGURATION = re.compile(
    r"(?:^|[._-])(?:[a-z]{0,4}config|menus?|params|hugo|mkdocs|package|composer|stories)(?=$|\.)"
)
# Declarations, tests, and what a build made.
_DERIVED = re.compile(r"\.(?:d|test|spec|min)$")
# No script makes a translation this many times the size of its source.
_MOST_GROWTH = 5


class Finder:
    def __init__(self, tree: Tree, root: Path, settings: Settings, source_lang: str) -> None:
        self.tree = tree
        self.root = root
        self.settings = settings
        self.source_lang = source_lang
        self.layouts = Layouts(tree, source_lang)
        self.contents = Contents(tree, source_lang)
        self.walker = Walker(tree, root, settings.exclude)
        # Files that look like translations and cannot be checked, with the reason.
        self.unread: dict[Path, str] = {}
        # Those that may be translations in a format that is not known.
        self.others: list[Path] = []
        # Files in the source language that are not the source.
        self.copies: list[Path] = []

    def in_folder(self, folder: Path) -> list[Translation]:
        return self.among(self.walker.files(folder))

    def fresh(self) -> "Finder":
        """For looking elsewhere, without adding to what this one has to report."""
        return Finder(self.tree, self.root, self.settings, self.source_lang)

    def among(self, paths: Iterable[Path]) -> list[Translation]:
        found: list[Translation] = []
        passed_over = set()
        for path in paths:
            current_caller().on_progress(0, 0)
            if description := described(path, self.root, self.settings, self.source_lang, self.tree):
                found += self._configured(path, description)
            elif path.suffix.lower() not in EXTENSIONS:
                self.others.append(path)
            elif (format := format_of(path, self.tree)) and path.suffix != format.template:
                recognised = self._recognised(path, format)
                found += recognised
                passed_over.update([] if recognised else [path])
        sources = {translation.source for translation in found}
        found += unlisted_translations(list(found), passed_over - sources, self.tree, self.contents)
        settled = sources | {translation.path for translation in found}
        self.unread = {path: reason for path, reason in self.unread.items() if path not in settled}
        return self._with_countries_read([each for each in found if each.path not in sources])

    def _with_countries_read(self, found: list[Translation]) -> list[Translation]:
        """A loader that goes by the language's code is taken at its word."""
        open_to_doubt: defaultdict[str, list[Translation]] = defaultdict(list)
        for each in found:
            goes_by_code = each.format.qualified_folders or each.format.bilingual
            if each.lang in ALSO_COUNTRIES and each.pattern and not goes_by_code:
                open_to_doubt[each.lang].append(each)
        meant = {code: self.contents.language_meant(code, files) for code, files in open_to_doubt.items()}
        renamed = {each: meant[code] for code, files in open_to_doubt.items() for each in files}
        return [replace(each, lang=renamed[each]) if each in renamed else each for each in found]

    @property
    def no_source(self) -> str:
        return f"no source file in {self.source_lang} was found"

    def _recognised(self, path: Path, format: Format) -> list[Translation]:
        if format.multilingual:
            return self.declared(path, format, None)
        possible = self.layouts.readings(path, format)
        if possible and format.general_purpose and (_is_configuration(path) or self._is_built(path)):
            return []
        for reading in possible:
            source = self._source_of(reading)
            if source is None:
                continue
            if source == path or reading.lang == self.source_lang:
                self.copies += [path] if source != path and not format.bilingual else []
                return []
            # A damaged file may not show which of two formats it is in.
            return self._paired(path, format_of(source, self.tree) or format, reading, source)
        possible = [reading for reading in possible if reading.lang != self.source_lang]
        certain = [reading for reading in possible if reading.is_certain]
        if not format.bilingual:
            return self._orphan(path, format, certain[0]) if certain else []
        # Gettext goes by the path; XLIFF by what the file says.
        best = next(iter(certain or possible), None)
        pattern = best.pattern if best else None
        if not (certain and format.path_names_language) and (
            stated := self.declared(path, format, None, pattern)
        ):
            return stated
        return [Translation(path, format, best.lang, None, self.source_lang, None, pattern)] if best else []

    def _is_built(self, path: Path) -> bool:
        """A script or JSON file that was made from the gettext catalogue beside it."""
        return path.parent.name == "LC_MESSAGES" and self.tree.has(path.with_suffix(".po"))

    def _source_of(self, reading: Reading) -> Path | None:
        sources = list(filter(self.tree.has, reading.sources))
        # Java wants a file without a language, so some keep an empty one beside the English.
        filled = (each for each in sources if len(sources) == 1 or not self.contents.is_blank(each))
        return next(filled, sources[0] if sources else None)

    def _paired(self, path: Path, format: Format, reading: Reading, source: Path) -> list[Translation]:
        if not self.contents.is_catalogue(source, format):
            self._not_a_catalogue(path, format, reading)
            return []
        is_guess = format.is_document and not (reading.has_twin or reading.is_certain)
        if is_guess and self.contents.is_written_apart(path, format, reading.lang, source):
            return []
        if format.bilingual:
            # Some Qt projects keep only the plurals in the source language's file.
            is_needless = format.name == "qt" and 2 * len(self.tree.peek(source)) < len(self.tree.peek(path))
        else:
            is_needless = self.contents.is_blank(source) and self.contents.has_sentences_as_keys(
                path, format, reading.lang
            )
            if not (is_needless or format.is_document) and self._is_dwarfed(source, path):
                # The source language's file may only override the one that holds the texts.
                source = self.contents.source_by_keys(path, format, reading.lang) or source
        chosen = None if is_needless else source
        return [Translation(path, format, reading.lang, chosen, self.source_lang, None, reading.pattern)]

    def _is_dwarfed(self, source: Path, path: Path) -> bool:
        return _MOST_GROWTH * len(self.tree.peek(source)) < len(self.tree.peek(path))

    def _orphan(self, path: Path, format: Format, reading: Reading) -> list[Translation]:
        if not self.contents.is_catalogue(path, format):
            self._not_a_catalogue(path, format, reading)
            return []
        source = None if format.is_document else self.contents.source_by_keys(path, format, reading.lang)
        if source or self.contents.has_sentences_as_keys(path, format, reading.lang):
            return [Translation(path, format, reading.lang, source, self.source_lang, None, reading.pattern)]
        self.unread[path] = self.no_source
        return []

    def _not_a_catalogue(self, path: Path, format: Format, reading: Reading) -> None:
        if format.qualified_folders:
            self.others.append(path)
        elif reading.is_certain and "*" in reading.pattern.name:
            self.unread[path] = "no messages could be read from the code without running it"

    def declared(
        self, path: Path, format: Format, source: Path | None, pattern: Path | None = None
    ) -> list[Translation]:
        """The languages that a file states itself."""
        if not format.bilingual:
            return []
        try:
            stated, theirs = format.languages(self.contents.text(path, format))
            ours = stated or self.source_lang
        except (InputError, MalformedError):
            # Checking it will say what is wrong.
            ours, theirs = self.source_lang, [UNDETERMINED]
        return [
            Translation(path, format, lang, source, ours, None, pattern) for lang in theirs if lang != ours
        ]

    def _configured(self, path: Path, description: Described) -> list[Translation]:
        format, lang, source, syntax = description
        if lang is None:
            return self.declared(path, format, source)
        if source == path or lang == self.source_lang:
            return []
        if source and not self.tree.has(source):
            self.unread[path] = self.no_source
            return []
        return [Translation(path, format, lang, source, self.source_lang, syntax)]


def _is_configuration(path: Path) -> bool:
    is_hinted = HINT.search(" ".join([*path.parts[-3:-1], path.stem])) or ".nls." in path.name
    return bool(_DERIVED.search(path.stem) or (_CONFIGURATION.search(path.stem) and not is_hinted))
