"""`meaning="local"`: traces words by their cover, and edits by the sentences' vectors."""

from collections.abc import Sequence
from statistics import median

from mtprobe.meaning.measures import PER_TASK, Contrast, Match, Word, matches
from mtprobe.models.worker import run_task
from mtprobe.pathological.markup import mask_markup
from mtprobe.pathological.tracing.reading import Reading, Trace
from mtprobe.pathological.tracing.tracer import Tracer
from mtprobe_validators.text import MASK

# Between close languages every word has a high cover, even a lost one. Covers are lowered to this median.
_USUAL_COVER = 0.84
_ALIKE = 0.9


class LocalTracer(Tracer):
    step = PER_TASK

    def _read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        return run_task(_readings, pairs)

    def _trace(self, contrasts: Sequence[Contrast]) -> list[Trace]:
        return run_task(_traces, contrasts)


def _readings(pairs: Sequence[tuple[str, str]]) -> list[Reading]:
    return [_reading(text, match) for (text, _), match in zip(pairs, _matches(pairs), strict=True)]


def _traces(contrasts: Sequence[Contrast]) -> list[Trace]:
    import torch

    found = _matches(
        [pair for one, other, first, second in contrasts for pair in ((one, first), (other, second))]
    )
    traces = []
    for contrast, first, second in zip(contrasts, found[::2], found[1::2], strict=True):
        one, other = (torch.tensor([each.source_vector, each.translation_vector]) for each in (first, second))
        edit, effect = one - other
        # The part of the translations' difference that points the way the sentences' difference does.
        kept = float(effect @ edit / (edit @ edit)) if edit.any() else 1.0
        readings = _reading(contrast.source, first), _reading(contrast.other_source, second)
        traces.append(Trace(*readings, round(kept, 3), float(one[1] @ other[1]) >= _ALIKE))
    return traces


def _matches(pairs: Sequence[tuple[str, str]]) -> list[Match]:
    return matches([(_prose(text), _prose(translation)) for text, translation in pairs])


def _prose(text: str) -> str:
    """Markup would count as words. Spaces in its place keep the offsets."""
    prose = mask_markup(text).replace(MASK, " ")
    return prose if prose.strip() else text


def _reading(text: str, match: Match) -> Reading:
    excess = max(0.0, median([word.cover for word in match.words] or [0.0]) - _USUAL_COVER)
    words = [Word(start, end, round(cover - excess, 3)) for start, end, cover in match.words]
    similarity = sum(a * b for a, b in zip(match.source_vector, match.translation_vector, strict=True))
    return Reading(text, words, round(similarity, 3))
