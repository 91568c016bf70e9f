"""Whether a translation reuses the memory where it should, and only there."""

from collections.abc import Callable, Iterator

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis, in_source
from mtprobe_validators.language.words import split_sentences
from mtprobe_validators.termbase.memory import FUZZY_THRESHOLD, Memory, MemoryEntry, normalized, similarity
from mtprobe_validators.terms import rules
from mtprobe_validators.terms.rewording import says_the_same

_SHORTEST_SENTENCE = 20

Usable = Callable[[MemoryEntry], bool]


def check_memory(
    source: str, hypothesis: str, memory: Memory, context: Context, usable: Usable
) -> list[Finding]:
    """An entry that is not `usable`, because the glossary overrules it, is not demanded."""
    if exact := memory.exact(source):
        return list(_ignored(hypothesis, exact, usable))
    return list(_pasted(source, hypothesis, memory, context)) or list(
        _sentences(source, hypothesis, memory, usable)
    )


def _ignored(hypothesis: str, exact: list[MemoryEntry], usable: Usable) -> Iterator[Finding]:
    text = normalized(hypothesis)
    if any(normalized(entry["target"]) == text for entry in exact):
        return
    targets = list(dict.fromkeys(entry["target"] for entry in exact if usable(entry)))
    if not targets:
        return
    close = [target for target in targets if _bare(normalized(target)) == _bare(text)]
    detail = " It differs only in case or a final full stop." if close else ""
    yield rules.MEMORY_IGNORED.finding(
        f"The memory has an approved translation of this source; reuse it.{detail}",
        in_hypothesis(0, len(hypothesis)),
        expected=(close or targets)[-1],
        found=hypothesis,
        fix=(close or targets)[0] if len(close or targets) == 1 else None,
        severity="warning" if close else "error",
    )


def _bare(text: str) -> str:
    return text.casefold().rstrip(".。")


def _pasted(source: str, hypothesis: str, memory: Memory, context: Context) -> Iterator[Finding]:
    others = [entry["source"] for entry in memory.translated_as(hypothesis)]
    similar = [other for other in others if similarity(source, other) >= FUZZY_THRESHOLD]
    if not similar or normalized(source) == normalized(hypothesis):
        return
    if not any(says_the_same(source, other, context) for other in others):
        closest = max(similar, key=lambda other: similarity(source, other))
        yield rules.FUZZY_PASTED.finding(
            f"This is the memory's translation of {closest[:200]!r}, which differs from the source. "
            "Edit it to say what the source says.",
            in_hypothesis(0, len(hypothesis)),
            found=hypothesis,
        )


def _sentences(source: str, hypothesis: str, memory: Memory, usable: Usable) -> Iterator[Finding]:
    """Memories hold sentences and a segment may be a paragraph, whose flow can call for other wording."""
    text = None
    for sentence in split_sentences(source):
        entries = memory.exact(sentence[0]) if _SHORTEST_SENTENCE <= len(sentence[0]) < len(source) else []
        if targets := [entry["target"] for entry in entries if usable(entry)]:
            text = text or _bare(normalized(hypothesis))
            if not any(_bare(normalized(target)) in text for target in targets):
                yield rules.MEMORY_IGNORED.finding(
                    "The memory has an approved translation of this sentence; reuse it if it fits.",
                    in_source(*sentence.span()),
                    expected=targets[-1],
                    severity="warning",
                )
