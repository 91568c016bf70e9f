"""The habits of each language of a project, and the texts that break them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from mtprobe.caller import current_caller
from mtprobe.integrity.project.checking.changes import Changes
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.remembering import Remembered, key_of, packed
from mtprobe.integrity.project.places import counted
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.project.habits.habits import Habits
from mtprobe_validators.project.habits.usage import Usage, usage_of
from mtprobe_validators.project.rules import ADDRESS_DIFFERS
from mtprobe_validators.resources.states import StringState


class Voice(NamedTuple):
    """The texts that share their habits. A manual may well be more formal than its app."""

    lang: str
    source_lang: str
    is_document: bool


def voice_of(examined: Examined) -> Voice:
    translation = examined.translation
    return Voice(translation.lang, translation.source_lang, translation.format.is_document)


def by_voice(examined: Iterable[Examined]) -> dict[Voice, list[Examined]]:
    voices = defaultdict(list)
    for each in examined:
        voices[voice_of(each)].append(each)
    return voices


def learn_habits(files: Sequence[Examined], changes: Mapping[Examined, Changes] | None) -> Habits:
    """From one voice's files. What has changed has no vote, or many new strings would outvote the old."""
    return _learnt({each: list(_usages(each)) for each in files}, changes)


def _learnt(
    texts: Mapping[Examined, list[tuple[str, Usage]]], changes: Mapping[Examined, Changes] | None
) -> Habits:
    current_caller().on_progress(0, 0)
    usages: list[Usage] = []
    for each, named in texts.items():
        change = changes[each] if changes else Changes()
        usages += [usage for name, usage in named if name not in change.changed and name not in change.stale]
    voice = voice_of(next(iter(texts)))
    return Habits(usages, voice.source_lang, voice.lang)


def broken_habits(
    examined: Sequence[Examined], changes: Mapping[Examined, Changes] | None, findings: Iterable[FileFinding]
) -> Iterator[FileFinding]:
    """With `changes`, only in what was written since. `findings` may already explain a text's wording."""
    explained = {
        (
            each.file,
            each.language,
            (each.key or "").partition("[")[0] if each.dimension == "meaning" else each.key,
        )
        for each in findings
        if each.key and (each.severity == "error" or each.dimension in ("meaning", "D5"))
    }
    with closing(Remembered()) as remembered:
        for voice, files in by_voice(examined).items():
            if language_of(voice.lang) != language_of(voice.source_lang):
                found = _in_voice(files, changes) if changes else _in_whole_voice(files, remembered)
                yield from (each for each in found if (each.file, each.language, each.key) not in explained)


def _in_voice(files: Sequence[Examined], changes: Mapping[Examined, Changes] | None) -> Iterator[FileFinding]:
    is_new = changes is not None
    asked = [each for each in files if changes is None or changes[each].changed]
    if not asked:
        return
    usages = {each: list(_usages(each)) for each in files}
    habits = _learnt(usages, changes)
    for each in asked:
        texts = [pair for pair in usages[each] if changes is None or pair[0] in changes[each].changed]
        if each.translation.format.is_document:
            yield from _in_page(each, dict(texts), habits, is_new=is_new)
            continue
        for key, usage in texts:
            for finding in habits.departures(usage, is_new=is_new):
                yield each.placed(finding.model_copy(update={"key": key}))


def _in_whole_voice(files: Sequence[Examined], remembered: Remembered) -> list[FileFinding]:
    """Kept like a file's findings, until one of the files changes."""
    key, first = key_of(("habits", [each.fingerprint for each in files])), files[0]
    if not (known := remembered.get(key, first.translation)):
        known = Examined(first.translation, first.file, list(_in_voice(files, None)))
        remembered.put({key: packed(known)})
    return known.findings


def usage_of_string(string: StringState) -> Usage:
    """A plural's forms are one text."""
    return usage_of(
        "\n".join(string.source_forms.values()) or string.source,
        "\n".join(string.translation_forms.values()) or string.translation or "",
    )


def _usages(examined: Examined) -> Iterator[tuple[str, Usage]]:
    """Each under the name that `Changes` knows it by."""
    for string in examined.strings:
        if string.status == "translated" or (string.status == "review" and examined.is_translated(string)):
            yield string.key, usage_of_string(string)
    for passage in examined.passages:
        yield passage.hypothesis, usage_of(passage.source, passage.hypothesis)


def _in_page(
    page: Examined, usages: dict[str, Usage], habits: Habits, *, is_new: bool
) -> Iterator[FileFinding]:
    """Prose varies its words on purpose, so only the form of address is checked. A page gets one finding."""
    found = [
        (passage, finding)
        for passage in page.passages
        if passage.hypothesis in usages
        and (finding := habits.other_address(usages[passage.hypothesis], is_new=is_new))
    ]
    for passage, first in found[:1]:
        more = f" This page has {counted(len(found) - 1, 'more such passage')}." if found[1:] else ""
        finding = ADDRESS_DIFFERS.finding(
            first.message + more, expected=first.expected, found=first.found, line=passage.line
        )
        yield page.placed(finding, passage.source, passage.hypothesis)
