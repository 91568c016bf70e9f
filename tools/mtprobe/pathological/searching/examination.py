"""What the translations so far say about one sentence and its variants."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mtprobe.pathological.comparing.collisions import Collision, find_collisions
from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.comparing.sameness import exact_form
from mtprobe.pathological.comparing.tiers import Hit, as_issues, ranked
from mtprobe.pathological.searching.translations import TranslationStore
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


def examine(
    source: str, variants: Sequence[Variant], store: TranslationStore, judge: Judge, *, sampling: bool
) -> Examination:
    sound, faults = _sort_answers(source, variants, store)
    if source not in sound:
        return Examination(faults=faults)
    tested = [variant for variant in variants if variant.text in sound]
    collisions = find_collisions(source, tested, sound, store.translating.target_lang)
    # Two variants are no test of anything when one of them may be no sentence.
    pairs = [each for each in collisions if not (each.sibling and each.is_doubtful)]
    judge.study(collision.texts for collision in pairs)
    hits = []
    for collision in pairs:
        judgement = judge.of(*collision.texts)
        # The filters keep a synonym of the source from ever being a pair; the same goes for two variants.
        if collision.sibling and judgement and judgement.akin:
            continue
        hit = ranked(collision, judgement)
        hits.append(hit.retested(recurred(collision, store)) if sampling and hit.tier != "near" else hit)
    collided = {collision.variant for collision in collisions}
    blurred = [
        variant
        for variant in tested
        if variant in collided
        or (
            variant.kind in ("replace", "antonym") and _adds_nothing(sound[variant.text][0], sound[source][0])
        )
    ]
    return Examination(tested, faults, as_issues(hits), blurred)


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


def _sort_answers(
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
