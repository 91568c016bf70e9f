"""Runs the generators over sentences, a few at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, get_args

from mtprobe.models.reference import ModelRef, resolve_model
from mtprobe.models.worker import require_local_extra, run_task
from mtprobe.pathological.result import Kind
from mtprobe.pathological.variants.editing import Variant
from mtprobe.pathological.variants.negation import negations
from mtprobe.pathological.variants.opposites import antonyms, modals, numbers, quantifiers
from mtprobe.pathological.variants.proposals import propose
from mtprobe.pathological.variants.removals import removals, untagged_removals
from mtprobe.pathological.variants.replacements import gaps, replacements
from mtprobe.pathological.variants.sentence import Sentence, parse, parse_untagged
from mtprobe.pathological.variants.similarity import similarities
from mtprobe_validators.errors import InputError

MASKED_MODEL = "google-bert/bert-base-uncased"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

# Where two generators make the same sentence, the earlier one names it. Replace comes last.
_GENERATORS: dict[Kind, Callable[[Sentence], Iterable[Variant]]] = {
    "negation": negations,
    "number": numbers,
    "quantifier": quantifiers,
    "modal": modals,
    "antonym": antonyms,
    "remove": removals,
}
_CHARACTERS_A_TASK = 600


@dataclass(frozen=True, slots=True)
class Recipe:
    """Which variants to make."""

    kinds: tuple[Kind, ...]
    top_k: int
    # None when it has nothing to do: no replacement to propose, and no aimed variant to screen.
    masked_model: ModelRef | None
    max_similarity: float | None
    encoder: ModelRef | None
    is_english: bool = True

    @classmethod
    def of(
        cls,
        kinds: list[Kind] | None,
        top_k: int,
        masked_model: str | None,
        max_similarity: float | None,
        *,
        is_english: bool = True,
        is_aimed: bool = False,
    ) -> Self:
        require_local_extra("Making variants (ready-made pairs work without it)")
        if not is_english:
            if (kinds and "remove" not in kinds) or masked_model or max_similarity:
                raise InputError(
                    "From another language than English, words can only be removed. "
                    "Leave out kinds, masked_model and max_similarity."
                )
            return cls(("remove",), top_k, None, None, None, is_english=False)
        chosen = tuple(kind for kind in get_args(Kind) if kinds is None or kind in kinds)
        needs_model = is_aimed or "replace" in chosen
        masked = resolve_model(masked_model or MASKED_MODEL, "masked_model") if needs_model else None
        encoder = None if max_similarity is None else resolve_model(EMBEDDING_MODEL, "max_similarity")
        return cls(chosen, top_k, masked, max_similarity, encoder)

    def parse(self, text: str) -> Sentence:
        return parse(text) if self.is_english else parse_untagged(text)

    @property
    def signature_parts(self) -> dict[str, object]:
        return {
            "kinds": "all" if self.kinds == get_args(Kind) else ",".join(self.kinds),
            "masked": self.masked_model and str(self.masked_model),
            "top_k": self.masked_model and self.top_k,
            "max_similarity": self.encoder and f"{self.max_similarity}@{self.encoder.fingerprint}",
        }


def generate(recipe: Recipe, sentences: Sequence[str]) -> Iterator[tuple[str, list[Variant]]]:
    """Each sentence with its variants, in order."""
    for group in in_groups(sentences):
        for sentence, variants in zip(group, run_task(_vary, recipe, group), strict=True):
            yield sentence, dissimilar(recipe, sentence, variants)


def in_groups(sentences: Sequence[str]) -> Iterator[list[str]]:
    group: list[str] = []
    for sentence in sentences:
        if group and sum(map(len, group)) + len(sentence) > _CHARACTERS_A_TASK:
            yield group
            group = []
        group.append(sentence)
    if group:
        yield group


def _vary(recipe: Recipe, texts: Sequence[str]) -> list[list[Variant]]:
    sentences = list(map(recipe.parse, texts))
    made = [edits_by_rule(recipe, sentence) for sentence in sentences]
    if recipe.masked_model and "replace" in recipe.kinds:
        places = [(at, index, gap) for at, each in enumerate(sentences) for index, gap in gaps(each).items()]
        proposed = propose(recipe.masked_model, [gap for _, _, gap in places], recipe.top_k)
        for (at, index, _), proposals in zip(places, proposed, strict=True):
            made[at] += replacements(sentences[at], index, proposals)
    return [distinct(text, variants) for text, variants in zip(texts, made, strict=True)]


def edits_by_rule(recipe: Recipe, sentence: Sentence) -> list[Variant]:
    """All but the replacements, which take a model."""
    if not sentence.is_english:
        return list(untagged_removals(sentence))
    return [
        variant for kind, make in _GENERATORS.items() if kind in recipe.kinds for variant in make(sentence)
    ]


def distinct(source: str, variants: Iterable[Variant]) -> list[Variant]:
    by_text: dict[str, Variant] = {}
    for variant in variants:
        if variant.text != source and any(map(str.isalnum, variant.text)):
            by_text.setdefault(variant.text, variant)
    return list(by_text.values())


def dissimilar(recipe: Recipe, source: str, variants: list[Variant]) -> list[Variant]:
    """Embeddings are all but blind to a negation or a number, so only the paper's two kinds are filtered."""
    if recipe.encoder is None or recipe.max_similarity is None:
        return variants
    texts = [variant.text for variant in variants if variant.kind in ("replace", "remove")]
    cosines = dict(zip(texts, run_task(similarities, recipe.encoder, source, texts), strict=True))
    return [variant for variant in variants if cosines.get(variant.text, 0) <= recipe.max_similarity]
