"""Finding a project's translations, each with its language and its source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mtprobe.integrity.project.discovery.layouts import LOCALE, format_of, readings
from mtprobe.integrity.project.discovery.loading import load
from mtprobe.integrity.project.discovery.walking import is_readable, walk
from mtprobe.integrity.project.settings import SETTINGS_FILE, FilePattern, Settings, inside
from mtprobe.paths import is_allowed
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import EXTENSIONS, FORMATS, Format
from mtprobe_validators.formats.catalog import MalformedError
from mtprobe_validators.language.tags import normalize_tag, tag_or_none

# The language of a file that cannot be read far enough to tell.
UNDETERMINED = "und"


@dataclass(frozen=True, slots=True)
class Translation:
    """One language of one file. A bilingual file needs no `source`."""

    path: Path
    format: Format
    lang: str
    source: Path | None
    source_lang: str
    syntax: str | None = None


@dataclass(slots=True)
class Finder:
    root: Path
    settings: Settings
    source_lang: str
    # Files that are surely translations, but whose source was not found.
    orphans: list[Path] = field(default_factory=list)

    def in_folder(self, folder: Path) -> list[Translation]:
        return self.among(walk(folder, self.root, self.settings.exclude))

    def in_file(self, path: Path, lang: str | None) -> list[Translation]:
        """The translation that a file is; or, if it is a source, those that stand near it."""
        found = self.among([path])
        if found or self.orphans:
            return found
        format = format_of(path)
        if format and format.bilingual and lang and path.suffix != format.template:
            return [Translation(path, format, lang, None, self.source_lang)]
        above = path.parent.parent
        nearby = self.in_folder(above if _has_sibling_folders(path) else path.parent)
        self.orphans.clear()
        return [translation for translation in nearby if translation.source == path]

    def between(self, source: Path, target: Path, lang: str | None) -> list[Translation]:
        """Two files that the caller paired, or two folders whose files have the same names."""
        if source.is_dir() != target.is_dir():
            raise InputError("source_path and target_path must be two files, or two folders.")
        if target.is_dir():
            pairs = ((source / path.relative_to(target), path) for path in walk(target, self.root))
            paired = [(ours, theirs) for ours, theirs in pairs if format_of(theirs) and is_readable(ours)]
            return [found for ours, theirs in paired for found in self.between(ours, theirs, lang)]
        format = format_of(target) or format_of(source)
        if format is None:
            raise InputError(f"target_path: {target.name} has none of the extensions {' '.join(EXTENSIONS)}.")
        named = (
            reading.lang
            for reading in readings(target, format, self.source_lang)
            if _differ(source, target, reading.lang)
        )
        lang = lang or next(named, None)
        found = (
            [Translation(target, format, lang, source, self.source_lang)]
            if lang
            else self.declared(target, format, source)
        )
        if not found:
            raise InputError(f"target_langs: the path {target} names no language. Give one, such as ['de'].")
        return found

    def among(self, paths: Iterable[Path]) -> list[Translation]:
        patterns = [(pattern, _compiled(pattern.target)) for pattern in self.settings.files]
        found: list[Translation] = []
        for path in paths:
            name = (
                path.relative_to(self.root).as_posix() if patterns and path.is_relative_to(self.root) else ""
            )
            matches = ((pattern, match) for pattern, regex in patterns if (match := regex.fullmatch(name)))
            if configured := next(matches, None):
                found += self.configured(path, *configured)
            elif (format := format_of(path)) and path.suffix != format.template:
                found += self.recognised(path, format)
        sources = {translation.source for translation in found}
        self.orphans = [path for path in self.orphans if path not in sources]
        return [translation for translation in found if translation.path not in sources]

    def recognised(self, path: Path, format: Format) -> list[Translation]:
        if format.multilingual:
            return self.declared(path, format, None)
        possible = list(readings(path, format, self.source_lang))
        for reading in possible:
            source = next(filter(is_readable, reading.sources), None)
            if source == path or (source and reading.lang == self.source_lang):
                return []
            if source:
                return [Translation(path, format, reading.lang, source, self.source_lang)]
        possible = [reading for reading in possible if reading.lang != self.source_lang]
        certain = [reading for reading in possible if reading.is_certain]
        if not format.bilingual:
            self.orphans += [path] if certain else []
            return []
        # Gettext goes by the path; XLIFF by what the file says.
        declared = [] if certain and format.path_names_language else self.declared(path, format, None)
        named = [
            Translation(path, format, reading.lang, None, self.source_lang) for reading in certain or possible
        ]
        return declared or named[:1]

    def declared(self, path: Path, format: Format, source: Path | None) -> list[Translation]:
        """The languages that a file states itself."""
        if not format.bilingual:
            return []
        try:
            text = load(path, format).text
            stated, theirs = format.languages(text)
            ours = stated or self.source_lang
        except (InputError, MalformedError):
            # Checking it will say what is wrong.
            ours, theirs = self.source_lang, [UNDETERMINED]
        return [Translation(path, format, lang, source, ours) for lang in theirs if lang != ours]

    def configured(self, path: Path, pattern: FilePattern, match: re.Match[str]) -> list[Translation]:
        place = f"{SETTINGS_FILE}, target {pattern.target[:80]!r}"
        format = FORMATS[pattern.format] if pattern.format else format_of(path)
        if format is None:
            raise InputError(f"{place}: add a format, as {path.name} does not show it.")
        source = None
        if pattern.source:
            wildcards = (text for name, text in match.groupdict().items() if name != "lang")
            name = re.sub(r"\*\*/|\*+", lambda _: next(wildcards, ""), pattern.source)
            source = inside(self.root, name.replace("{lang}", self.source_lang))
        elif not format.bilingual:
            raise InputError(f"{place}: add a source, as {format.name} files hold only the translation.")
        named = match.groupdict().get("lang")
        lang = normalize_tag(pattern.lang, f"{place}, lang") if pattern.lang else named and tag_or_none(named)
        if not lang:
            if not format.bilingual:
                raise InputError(f"{place}: put {{lang}} in it, or add a lang.")
            return self.declared(path, format, source)
        if source == path or lang == self.source_lang:
            return []
        if source and not is_readable(source):
            self.orphans.append(path)
            return []
        return [Translation(path, format, lang, source, self.source_lang, pattern.syntax)]


def _has_sibling_folders(path: Path) -> bool:
    """Whether a source's translations may be in folders beside its own, as `values-de/` is to `values/`."""
    name = path.parent.name
    return is_allowed(path.parent.parent) and bool(re.fullmatch(rf"values|\w+\.lproj|{LOCALE}", name))


def _differ(source: Path, target: Path, lang: str) -> bool:
    """A language that both paths name is a folder above the project, or the source's."""
    return lang not in {
        reading.lang for reading in readings(source, format_of(target) or FORMATS["json"], lang)
    }


def _compiled(target: str) -> re.Pattern[str]:
    return re.compile("".join(_pattern_parts(target.removeprefix("./"))))


def _pattern_parts(target: str) -> Iterator[str]:
    has_lang = False
    for number, part in enumerate(re.split(r"(\{lang\}|\*\*/|\*+)", target)):
        if part == "{lang}":
            yield "(?P=lang)" if has_lang else f"(?P<lang>{LOCALE})"
            has_lang = True
        elif part.startswith("*"):
            yield f"(?P<wildcard{number}>{ {'*': '[^/]*', '**/': '(?:.*/)?'}.get(part, '.*') })"
        else:
            yield re.escape(part)
