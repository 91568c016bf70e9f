"""The few variants of a sentence that are worth a call, given how its translation covers its words."""

from collections.abc import Iterator, Sequence

from mtprobe.pathological.tracing.reading import LOST, WEAK, Reading
from mtprobe.pathological.variants.editing import Variant, overlap
from mtprobe.pathological.variants.fluency import are_fluent
from mtprobe.pathological.variants.generation import Recipe, distinct, edits_by_rule
from mtprobe.pathological.variants.lexicon import STOP_WORDS
from mtprobe.pathological.variants.proposals import Gap, propose
from mtprobe.pathological.variants.removals import removal_of
from mtprobe.pathological.variants.replacements import gaps, replacements
from mtprobe.pathological.variants.sentence import Sentence

MOST_A_SENTENCE = 16
_MOST_AT_A_POSITION = 3
# A cover can mislead, as when a word stands twice, so even a sentence without a weak word gets a few.
_MOST_AT_COVERED_WORDS = 3
_WORDS_REPLACED = 2
# A rarer proposal is mostly absurd in its sentence, and a translator may rightly smooth it over.
_PLAUSIBLE = 0.01
# The share of its promise that an edit of fully covered words keeps.
_LEAST_NEED = 0.05


def aimed_variants(recipe: Recipe, readings: Sequence[Reading]) -> list[list[Variant]]:
    """A task. A variant's promise now says how little trace its words left."""
    sentences = [recipe.parse(reading.text) for reading in readings]
    made = [_edits(recipe, *each) for each in zip(sentences, readings, strict=True)]
    if recipe.masked_model and "replace" in recipe.kinds:
        places = [
            (at, *place)
            for at, sentence in enumerate(sentences)
            for place in _weakest(sentence, readings[at], even_covered=not made[at])
        ]
        proposed = propose(recipe.masked_model, [gap for _, _, gap in places], recipe.top_k)
        for (at, index, _), proposals in zip(places, proposed, strict=True):
            plausible = [each for each in proposals if each.probability >= _PLAUSIBLE]
            made[at] += (each for each in replacements(sentences[at], index, plausible) if not each.doubtful)
    return [
        _best(reading, _well_formed(recipe, reading, distinct(reading.text, variants)))
        for reading, variants in zip(readings, made, strict=True)
    ]


def _edits(recipe: Recipe, sentence: Sentence, reading: Reading) -> list[Variant]:
    variants = edits_by_rule(recipe, sentence)
    if "remove" in recipe.kinds:
        for stretch in reading.stretches():
            lost = [(word.start, word.end) for word in reading.within(*stretch) if word.cover < LOST]
            spans = [stretch, (lost[0][0], lost[-1][1])]
            # The "he" of "he says" goes with its verb, though such a word nearly always finds a match.
            before = [token for token in sentence.tokens if token.end <= stretch[0]][-1:]
            spans += [(token.start, stretch[1]) for token in before if token.word in STOP_WORDS and token.tag]
            variants += (variant for span in spans for variant in removal_of(sentence, *span))
    return variants


def _weakest(sentence: Sentence, reading: Reading, *, even_covered: bool) -> list[tuple[int, Gap]]:
    places = gaps(sentence)
    covers = {
        index: reading.cover(sentence.tokens[index].start, sentence.tokens[index].end) for index in places
    }
    weakest = sorted(places, key=covers.__getitem__)[:_WORDS_REPLACED]
    return [(index, places[index]) for index in weakest if even_covered or covers[index] < LOST]


def _well_formed(recipe: Recipe, reading: Reading, variants: list[Variant]) -> Iterator[Variant]:
    """The model is asked only about weak words. Elsewhere a variant in doubt is not worth the question."""
    asked = []
    for variant in variants:
        if not (variant.doubtful or variant.kind == "antonym"):
            yield variant
        elif reading.cover(variant.start, variant.end) < WEAK and variant.kind != "negation":
            asked.append(variant)
    if recipe.masked_model:
        fluent = are_fluent(recipe.masked_model, [(reading.text, variant.text) for variant in asked])
        yield from (
            each._replace(doubtful=False) for each, is_fluent in zip(asked, fluent, strict=True) if is_fluent
        )


def _best(reading: Reading, variants: Iterator[Variant]) -> list[Variant]:
    chosen: list[Variant] = []
    covered = 0
    for variant in sorted((_aimed(reading, each) for each in variants), key=lambda each: -each.promise):
        is_covered = reading.cover(variant.start, variant.end) >= WEAK
        here = sum(overlap(variant, other) for other in chosen)
        has_room = not here and covered < _MOST_AT_COVERED_WORDS if is_covered else here < _MOST_AT_A_POSITION
        if has_room and len(chosen) < MOST_A_SENTENCE:
            chosen.append(variant)
            covered += is_covered
    return chosen


def _aimed(reading: Reading, variant: Variant) -> Variant:
    cover = reading.cover(variant.start, variant.end)
    # Without words that are lost anyway a sentence is likely to get the same translation, whatever they are.
    promise = 1.0 if variant.kind == "remove" and cover < WEAK else variant.promise
    need = max(_LEAST_NEED, min(1.0, 2 * (1 - cover)) ** 3)
    return variant._replace(promise=round(promise * need, 4))
