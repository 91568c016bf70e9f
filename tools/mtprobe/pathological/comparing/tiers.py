"""Ranks collisions by how surely their two sentences differ in meaning, and groups them into issues."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mtprobe.pathological.comparing.collisions import Collision
from mtprobe.pathological.comparing.meaning import Judgement
from mtprobe.pathological.result import TIERS, Faulty, Tier
from mtprobe.pathological.tracing.reading import Reading
from mtprobe.pathological.variants.editing import Variant, overlap

# Above this, both ways, two sentences are paraphrases.
PARAPHRASE = 0.9
_DIFFERENT = 0.25
# Two variants are both the masked model's guesses, so they are often near-synonyms that the entailment model
# takes for rivals: "dealers" and "retailers". They must be further apart, and so must their words.
_DIFFERENT_SIBLINGS = 0.15
_UNRELATED_WORDS = 0.16
_CERTAIN_KINDS = {
    "negation": "A negation",
    "number": "A different number",
    "quantifier": "A different quantifier",
    "antonym": "An antonym",
    "modal": "A different modal",
}


@dataclass(frozen=True, slots=True)
class Hit:
    collision: Collision
    tier: Tier
    reason: str
    entailment: float | None
    # Known only with `meaning`: the sentence whose translation is at fault, and the words that it lost.
    faulty: Faulty | None = None
    lost_words: tuple[str, ...] = ()

    @property
    def rank(self) -> tuple[int, bool, bool, float]:
        """Lower is surer."""
        collision = self.collision
        is_unsure = collision.sibling is not None or collision.variant.doubtful
        entailment = 1.0 if self.entailment is None else self.entailment
        return TIERS.index(self.tier), not is_certain(collision), is_unsure, entailment

    def retested(self, recurred: bool | None) -> "Hit":
        """With a translator that samples, a collision seen only once may be chance."""
        if recurred:
            return replace(self, reason=f"{self.reason} It recurred when retested.")
        outcome = "was not retested" if recurred is None else "did not recur when retested"
        return replace(self, tier="review", reason=f"{self.reason} It {outcome}, and the translator samples.")


def is_certain(collision: Collision) -> bool:
    variant = collision.variant
    return collision.sibling is None and variant.kind in _CERTAIN_KINDS and not variant.doubtful


def ranked(collision: Collision, judgement: Judgement | None) -> Hit:
    tier, reason = _tier(collision, judgement)
    return Hit(collision, tier, reason, judgement.entailment if judgement else None)


def _tier(collision: Collision, judgement: Judgement | None) -> tuple[Tier, str]:
    variant, sibling = collision.variant, collision.sibling
    if collision.variant_translation is not None:
        return "near", "The translations differ only in case, punctuation or inflection."
    if is_certain(collision) and not _is_other_sense(variant, judgement):
        return "likely", f"{_CERTAIN_KINDS[variant.kind]} changes the meaning."
    if judgement is None:
        return "review", "Meaning was not judged."
    if judgement.akin:
        return "review", "The two words are synonyms, or forms of one word."
    if judgement.entailment >= PARAPHRASE:
        return "review", "The sentences may be paraphrases."
    if variant.doubtful:
        return "review", "A sentence may be ill-formed."
    are_close_siblings = sibling and (
        judgement.entailment >= _DIFFERENT_SIBLINGS or judgement.closeness >= _UNRELATED_WORDS
    )
    if judgement.entailment >= _DIFFERENT or are_close_siblings:
        return "review", "The sentences are close in meaning."
    return "likely", "The sentences do not entail each other."


def _is_other_sense(variant: Variant, judgement: Judgement | None) -> bool:
    """An antonym may oppose a sense of the word that the sentence does not use."""
    return variant.kind == "antonym" and judgement is not None and judgement.entailment >= _DIFFERENT


def as_issues(hits: Iterable[Hit], reading: Reading | None = None) -> list[list[Hit]]:
    """One sentence's hits, grouped by position. The surest leads each issue.

    A `reading` of the sentence joins the hits in one lost stretch, or all if it is mistranslated throughout.
    """

    def place(hit: Hit) -> Variant:
        variant = hit.collision.variant
        if reading is None:
            return variant
        whole = 0, len(reading.text)
        start, end = (
            whole if reading.is_wrong_throughout else reading.stretch_around(variant.start, variant.end)
        )
        return variant._replace(start=start, end=end)

    issues: list[tuple[Variant, list[Hit]]] = []
    for hit in sorted(hits, key=lambda hit: hit.rank):
        here = place(hit)
        if issue := next((each for there, each in issues if overlap(there, here)), None):
            issue.append(hit)
        else:
            issues.append((here, [hit]))
    return [issue for _, issue in issues]
