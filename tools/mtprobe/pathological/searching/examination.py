"""What the translations so far say about one sentence and its variants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mtprobe.pathological.comparing.collisions import Collision, find_collisions
from mtprobe.pathological.comparing.evidence import ignored_edit, is_ignored, may_be_ignored, weighed
from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.comparing.sameness import exact_form
from mtprobe.pathological.comparing.tiers import Hit, as_issues, ranked
from mtprobe.pathological.searching.candidates import Candidates
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.tracing.reading import Reading
from mtprobe.pathological.tracing.tracer import Tracer
from mtprobe.pathological.variants.editing import Variant

# A collision that does not recur at once gets one more chance.
RETESTS = (1, 2)


@dataclass(frozen=True, slots=True)
class Examination:
    # The variants that were compared with the source.
    tested: list[Variant] = field(default_factory=list)
    # Why texts that were asked for have no translation.
    faults: dict[str, str] = field(default_factory=dict)
    issues: list[list[Hit]] = field(default_factory=list)
    # The variants whose edit the translator passed over or blurred, whether or not that was an error.
    blurred: list[Variant] = field(default_factory=list)


class _Family(NamedTuple):
    """A sentence and its variants, before their meaning is judged."""

    tested: list[Variant]
    faults: dict[str, str]
    blurred: list[Variant]
    collisions: list[Collision]
    # With `meaning`: the pairs whose translations differ, though perhaps not by the edit.
    suspects: list[Collision]
    reading: Reading | None


def examine(
    space: Candidates, store: TranslationStore, judge: Judge, tracer: Tracer | None, *, sampling: bool
) -> dict[str, Examination]:
    """Many sentences at once, so that the models get full batches."""
    families = [_family(source, variants, store, tracer) for source, variants in space.items()]
    pairs = [pair for family in families for pair in (*family.collisions, *family.suspects)]
    traces = dict(zip(pairs, tracer.traces([pair.contrast for pair in pairs]), strict=True)) if tracer else {}
    ignored = {
        pair: trace
        for family in families
        for pair in family.suspects
        if (trace := traces[pair]) and is_ignored(pair, trace)
    }
    judge.study(
        pair.texts for pair in (*(pair for family in families for pair in family.collisions), *ignored)
    )
    examinations = {}
    for source, family in zip(space, families, strict=True):
        hits = list(_ranked(family.collisions, store, judge, sampling=sampling))
        if tracer:
            hits = [weighed(hit, traces[hit.collision]) for hit in hits]
            found = (
                ignored_edit(each, judge.of(*each.texts), ignored[each])
                for each in family.suspects
                if each in ignored
            )
            hits += filter(None, found)
        examinations[source] = Examination(
            family.tested, family.faults, as_issues(hits, family.reading), family.blurred
        )
    return examinations


def _ranked(
    collisions: Sequence[Collision], store: TranslationStore, judge: Judge, *, sampling: bool
) -> Iterator[Hit]:
    for collision in collisions:
        judgement = judge.of(*collision.texts)
        # The filters keep a synonym of the source from ever being a pair; the same goes for two variants.
        if not (collision.sibling and judgement and judgement.akin):
            hit = ranked(collision, judgement)
            yield hit.retested(recurred(collision, store)) if sampling and hit.tier != "near" else hit


def _family(
    source: str, variants: Sequence[Variant], store: TranslationStore, tracer: Tracer | None
) -> _Family:
    sound, faults = sort_answers(source, variants, store)
    if source not in sound:
        return _Family([], faults, [], [], [], None)
    tested = [variant for variant in variants if variant.text in sound]
    collisions = find_collisions(source, tested, sound, store.translating.target_lang)
    collided = {collision.variant for collision in collisions}
    blurred = [
        variant
        for variant in tested
        if variant in collided
        or (
            variant.kind in ("replace", "antonym") and _adds_nothing(sound[variant.text][0], sound[source][0])
        )
    ]
    # Two variants are no test of anything when one of them may be no sentence.
    collisions = [each for each in collisions if not (each.sibling and each.is_doubtful)]
    reading = tracer.readings([(source, sound[source][0])])[0] if tracer else None
    suspects = []
    if reading:
        compared = {each.variant for each in collisions if each.sibling is None}
        others = (
            Collision(source, each, None, sound[source][0], sound[each.text][0])
            for each in tested
            if each not in compared
        )
        suspects = [pair for pair in others if may_be_ignored(pair, reading)]
    return _Family(tested, faults, blurred, collisions, suspects, reading)


def _adds_nothing(translation: str, original: str) -> bool:
    """Whether a new word in the variant left no new word in its translation."""
    return set(exact_form(translation).split()) <= set(exact_form(original).split())


def recurred(collision: Collision, store: TranslationStore) -> bool | None:
    """Whether the two texts collided again among fresh samples. None until the retests are done."""
    fresh = [
        {exact_form(answer) for repeat in RETESTS if (answer := store.answer(text, repeat))}
        for text in collision.texts
    ]
    if any(not store.refusals.fault(collision.source, shared) for shared in fresh[0] & fresh[1]):
        return True
    return False if all(store.was_tried(text, RETESTS[-1]) for text in collision.texts) else None


def sort_answers(
    source: str, variants: Sequence[Variant], store: TranslationStore
) -> tuple[dict[str, list[str]], dict[str, str]]:
    sound: dict[str, list[str]] = {}
    faults = {}
    for text in (source, *(variant.text for variant in variants)):
        if answers := store.translations(text):
            if good := [answer for answer in answers if not store.refusals.fault(source, answer)]:
                sound[text] = good
            else:
                faults[text] = store.refusals.fault(source, answers[0]) or ""
        elif (text, 0) in store.failures:
            faults[text] = store.failures[text, 0]
    return sound, faults
