"""How much of a project each language translates."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.places import counted
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.formats.rules import KEY_MISSING
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.project.rules import LOW_COVERAGE


class Coverage(NamedTuple):
    translated: int
    total: int
    # The file that lacks the most.
    worst: Examined

    @property
    def share(self) -> float:
        """Rounded down, so that 1 means all."""
        return math.floor(1000 * self.translated / self.total) / 1000


def coverage_of(examined: Sequence[Examined]) -> dict[str, Coverage]:
    """A page counts as one string. `de-AT` has what `de` has, and `en-GB` falls back on the source."""
    wanted: defaultdict[tuple[str, Path], set[str]] = defaultdict(set)
    done: defaultdict[tuple[str, Path], set[str]] = defaultdict(set)
    files = {}
    for each in examined:
        translation = each.translation
        if language_of(translation.lang) == language_of(translation.source_lang):
            continue
        place = translation.lang, translation.catalogue
        files[place] = each
        if translation.format.is_document:
            wanted[place].add("")
            done[place].update([""] if each.passages else [])
        # Where all may go untranslated, the source only silences a linter.
        strings = [one for one in each.strings if not one.optional] or each.strings
        wanted[place].update(one.key for one in strings)
        done[place].update(one.key for one in strings if each.is_translated(one))
    totals, gaps = Counter[str](), defaultdict[str, Counter[Examined]](Counter)
    for (lang, catalogue), keys in wanted.items():
        broader = fallback_of(lang)
        totals[lang] += len(keys)
        gaps[lang][files[lang, catalogue]] = len(keys - done[lang, catalogue] - done[broader, catalogue])
    return {
        lang: Coverage(total - gaps[lang].total(), total, gaps[lang].most_common(1)[0][0])
        for lang, total in sorted(totals.items())
        if total
    }


def fallback_of(lang: str) -> str:
    """`de` for `de-AT`, or nothing. Another script is no fallback."""
    broader, _, last = lang.rpartition("-")
    return broader if len(last) < 4 and language_of(lang) != "zh" else ""


def low_coverage(coverage: dict[str, Coverage], least: float) -> Iterator[FileFinding]:
    for lang, each in coverage.items():
        if each.translated / each.total < least:
            message = (
                f"{lang} translates {each.translated:,} of {counted(each.total, 'string')} "
                f"({each.share:.1%}), and min_coverage asks for {least:.1%}."
            )
            yield each.worst.placed(LOW_COVERAGE.finding(message))


def absent_files(examined: Sequence[Examined], project: Project) -> Iterator[FileFinding]:
    for each in examined:
        translation = each.translation
        count = 0 if translation.exists else sum(not string.optional for string in each.strings)
        if count and language_of(translation.lang) != language_of(translation.source_lang):
            source = project.name_of(translation.catalogue)
            message = f"This file does not exist yet. Its source, {source}, has {counted(count, 'string')}."
            yield each.placed(KEY_MISSING.finding(message, severity="warning"))


def silenced_gaps(examined: Sequence[Examined], project: Project) -> Iterator[str]:
    counts = Counter[Path]()
    for each in examined:
        if each.translation.format.qualified_folders:
            gaps = sum(string.optional and not each.is_translated(string) for string in each.strings)
            counts[each.translation.catalogue] += gaps
    for source, count in (+counts).most_common(3):
        yield (
            f'tools:ignore="MissingTranslation" in {project.name_of(source)} silences '
            f"{counted(count, 'missing translation')}."
        )
