"""The pairs that a job could test, and the order in which they are worth a call."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mtprobe.pathological.job import Job
from mtprobe.pathological.variants.editing import Variant
from mtprobe.pathological.variants.generation import generate
from mtprobe.pathological.variants.ready_made import as_variant
from mtprobe.runs.journal import Journal

# Each sentence's variants, in input order.
Candidates = dict[str, list[Variant]]

# What is left of a variant's promise for each one tried before it at its position, and in its sentence.
_POSITION_DECAY = 0.25
_SENTENCE_DECAY = 0.02


def variants_of(job: Job, sentences: Sequence[str], journal: Journal) -> Iterator[tuple[str, list[Variant]]]:
    """Each sentence with its variants. Those in the journal are not generated again."""
    if job.recipe is None:
        for source in sentences:
            yield source, [as_variant(source, text) for text in job.texts.pairs[source]]
        return
    stored = {source: [Variant(*row) for row in rows] for source, rows in journal.rows(2)}
    fresh = generate(job.recipe, [source for source in sentences if source not in stored])
    for source in sentences:
        if source not in stored:
            _, stored[source] = next(fresh)
            journal.add([(source, stored[source])])
        yield source, stored[source]


def best_first(space: Candidates) -> list[tuple[str, Variant]]:
    """All pairs, the most promising first, spread so that any budget reaches many sentences and positions."""
    scored = [
        # No sentence gets a second variant until every sentence has had one.
        ((rank > 0, -worth / (1 + _SENTENCE_DECAY * rank)), source, variant)
        for source, variants in space.items()
        for rank, (worth, variant) in enumerate(_spread_over_positions(variants))
    ]
    return [(source, variant) for _, source, variant in sorted(scored, key=lambda entry: entry[0])]


def _spread_over_positions(variants: Sequence[Variant]) -> list[tuple[float, Variant]]:
    earlier: Counter[tuple[int, int, str]] = Counter()
    worths = []
    for variant in sorted(variants, key=lambda variant: -variant.promise):
        position = (variant.start, variant.end, variant.kind)
        worths.append((variant.promise / (1 + _POSITION_DECAY * earlier[position]), variant))
        earlier[position] += 1
    return sorted(worths, key=lambda entry: -entry[0])
