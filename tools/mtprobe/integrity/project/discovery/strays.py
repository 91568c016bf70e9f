"""Files that look like translations, in formats that mtprobe does not read."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from mtprobe.integrity.project.discovery.finder import Finder
from mtprobe.integrity.project.discovery.layouts import HINT
from mtprobe.integrity.project.discovery.names import known_language, slots
from mtprobe_validators.formats import FORMATS

# Extensions that only translations have.
_CATALOGUES = frozenset({".xtb", ".wxl", ".lang", ".lng", ".sdlxliff", ".mqxliff", ".dtd", ".rpy"})
_PROSE = frozenset({".rst", ".adoc", ".asciidoc", ".txt", ".tex", ".ass", ".ssa", ".sbv", ".ttml", ".ipynb"})
_TABLES = frozenset({".csv", ".tsv"})
# Often made from a catalogue that is checked.
_COMPILED = frozenset({".mo", ".gmo", ".qm"})
_PROGRAMS = re.compile(
    r"\.(?:py|pyi|dart|cs|java|kt|go|rb|swift|[ch](?:pp)?|rs|lua|pl|vue|[jt]sx|sh|pm|exs?)"
)
_NO_MESSAGES = frozenset({".svg", ".css", ".scss", ".less", ".map", ".pdf", ".lock", ".meta", ".dic", ".aff"})


def strays(finder: Finder, languages: Collection[str]) -> Iterator[tuple[Path, str]]:
    """Each with the reason that it is not read. `languages` are those that have a checked translation."""
    for path in finder.others:
        suffix = path.suffix.lower()
        if suffix in _NO_MESSAGES or path.name.startswith("."):
            continue
        if suffix in _COMPILED and finder.tree.has(path.with_suffix(".ts" if suffix == ".qm" else ".po")):
            continue
        if suffix in _TABLES and _is_table_of_languages(path, finder):
            yield path, "a table of several languages is not a known format"
        elif (lang := _language_of(path, finder)) is None:
            continue
        elif suffix in _COMPILED:
            if lang not in languages:
                yield path, f"{suffix} is compiled, and what it was made from is not here"
        elif "\0" not in finder.tree.head(path) and not (_PROGRAMS.fullmatch(suffix) and lang in languages):
            kind = "XML other than Android's" if suffix == ".xml" else suffix or "a file without an extension"
            yield path, f"{kind} is an unknown format"


def _language_of(path: Path, finder: Finder) -> str | None:
    suffix = path.suffix.lower()
    is_named = slots(path.stem, path.suffix)
    if not is_named and (
        _PROGRAMS.fullmatch(suffix) or not (suffix and finder.layouts.named_folders(path.parent))
    ):
        return None
    # It is laid out as a known format of its kind would be.
    for reading in finder.layouts.readings(path, FORMATS["markdown" if suffix in _PROSE else "json"]):
        if reading.lang == finder.source_lang or path in reading.sources:
            return None
        has_source = any(map(finder.tree.has, reading.sources))
        if reading.is_certain or suffix in _CATALOGUES or (has_source and not _PROGRAMS.fullmatch(suffix)):
            return reading.lang
    return None


def _is_table_of_languages(path: Path, finder: Finder) -> bool:
    if not HINT.search(f"{path.parent.name} {path.stem}") or re.search("gloss|term", path.stem.lower()):
        return False
    heading = finder.tree.head(path).partition("\n")[0]
    return sum(bool(known_language(cell.strip(' "\r'))) for cell in re.split(r"[,;\t]", heading)) > 1
