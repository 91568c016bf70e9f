"""How a project's translations differ from those at a revision."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mtprobe.integrity.project.checking.examined import Examined
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.passage import Passage
from mtprobe_validators.resources.states import StringState


@dataclass(slots=True)
class Changes:
    """One translation's strings by their keys, or its passages by their translated text."""

    # The source changed and the translation did not. Each with the source that it was made from.
    stale: dict[str, str] = field(default_factory=dict)
    # The translation is new, or was edited.
    changed: set[str] = field(default_factory=set)


def counterparts(now: Sequence[Examined], then: Sequence[Examined]) -> dict[Examined, Examined]:
    """Each translation with what it was. A file that moved is known by its language and its contents."""
    earlier = {(each.file, each.translation.lang): each for each in then if each.translation.exists}
    pairs = {
        each: old
        for each in sorted(now, key=lambda each: not each.translation.exists)
        if each.translation.exists and (old := earlier.pop((each.file, each.translation.lang), None))
    }
    holders = defaultdict(list)
    for old in earlier.values():
        for mark in _marks(old):
            holders[mark].append(old)
    taken: set[Examined] = set()
    for each in now if holders else ():
        marks = _marks(each) if each.translation.exists and each not in pairs else set()
        # What many files hold tells nothing, and would take long to count.
        votes = Counter(old for mark in marks for old in holders.get(mark, [])[:20] if old not in taken)
        for old, count in votes.most_common(1):
            if 2 * count >= len(marks):
                pairs[each] = old
                taken.add(old)
    return pairs


def changes_in(now: Examined, then: Examined | None) -> Changes:
    if now.translation.format.is_document:
        return _in_passages(now.passages, then.passages if then else [])
    changes = Changes()
    for string in now.strings:
        old = then.by_key.get(string.key) if then else None
        if not now.is_translated(string):
            continue
        if old is None or _translated(old) != _translated(string) or old.status == "pending":
            changes.changed.add(string.key)
        elif _original(old) != _original(string) or (
            string.status == "outdated" and old.status != "outdated"
        ):
            changes.stale[string.key] = old.source
    return changes


def _in_passages(now: Sequence[Passage], then: Sequence[Passage]) -> Changes:
    changes = Changes()
    made_from = {passage.hypothesis: passage.source for passage in then}
    old_sources, sources = {each.source for each in then}, {each.source for each in now}
    for passage in now:
        old = made_from.get(passage.hypothesis)
        if old is None:
            changes.changed.add(passage.hypothesis)
        elif passage.source not in old_sources and old not in sources:
            changes.stale[passage.hypothesis] = old
    return changes


def _marks(examined: Examined) -> set[tuple[str, str]]:
    texts: Iterator[str | None] = (each.translation for each in examined.strings)
    language = language_of(examined.translation.lang)
    return {(language, text) for text in (*texts, *(each.hypothesis for each in examined.passages)) if text}


def _original(string: StringState) -> list[list[str]]:
    """Wrapping a line anew changes nothing."""
    return [text.split() for text in string.source_forms.values() or [string.source]]


def _translated(string: StringState) -> list[list[str]]:
    return [text.split() for text in string.translation_forms.values() or [string.translation or ""]]
