"""`meaning="openai:MODEL"` and the like: a word is lost where an LLM finds it omitted."""

from collections.abc import Iterator, Sequence

from mtprobe.integrity.checker import Checker, Pair
from mtprobe.meaning.measures import Contrast, Word
from mtprobe.meaning.stage import Meaning
from mtprobe.pathological.difference import PIECE
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.tracing.reading import Reading, Trace
from mtprobe.pathological.tracing.tracer import Tracer
from mtprobe.runs.active import ActiveRun
from mtprobe_validators.findings import Finding
from mtprobe_validators.meaning.rules import UNRELATED


class JudgedTracer(Tracer):
    step = 100

    def __init__(self, run: ActiveRun[PathologicalRun], judge: Meaning, checker: Checker) -> None:
        super().__init__(run)
        self._judge = judge
        self._checker = checker

    def notes(self) -> list[str]:
        return [f"Requests sent to the judge of meaning: {self._judge.calls:,}.", *self._judge.notes()]

    def _read(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Reading | None]:
        for (text, _), findings in zip(pairs, self._findings(pairs), strict=True):
            yield None if findings is None else _reading(text, findings)

    def _trace(self, contrasts: Sequence[Contrast]) -> Iterator[Trace | None]:
        """An edit left no trace if the translation that lost words is a sound one of the other sentence."""
        own = [pair for one, other, first, second in contrasts for pair in ((one, first), (other, second))]
        crossed = [
            pair for one, other, first, second in contrasts for pair in ((other, first), (one, second))
        ]
        readings = self.readings(own)
        asked = [
            pair
            for pair, reading in zip(crossed, readings, strict=True)
            if reading and any(reading.stretches())
        ]
        faults = dict(zip(asked, self._findings(asked), strict=True))
        for at in range(0, len(own), 2):
            first, second = readings[at : at + 2]
            answers = [faults[pair] for pair in crossed[at : at + 2] if pair in faults]
            if first is None or second is None or None in answers:
                yield None
            else:
                fits_both = [] in answers
                yield Trace(first, second, float(not fits_both), fits_both)

    def _findings(self, pairs: Sequence[tuple[str, str]]) -> list[list[Finding] | None]:
        checked = Checker.check_many((Pair(self._checker, *pair, findings=[]) for pair in pairs), self._judge)
        return [None if each.pending else each.findings for each in checked]


def _reading(text: str, findings: list[Finding]) -> Reading:
    is_related = all(each.code != UNRELATED.code for each in findings)
    omitted = [each.span for each in findings if each.span and each.span.side == "source"]
    words = [
        Word(
            start,
            end,
            float(is_related and not any(each.start < end and start < each.end for each in omitted)),
        )
        for start, end in (piece.span() for piece in PIECE.finditer(text) if piece[0][0].isalnum())
    ]
    return Reading(text, words, float(is_related))
