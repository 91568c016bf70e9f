"""The verdicts of a dataset or contrastive run, in the one shape that comparing them needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.integrity.benchmark.result import DatasetRun, scope_name
from mtprobe.runs.types import Run
from mtprobe_validators.findings import Side, Span


@dataclass(frozen=True, slots=True)
class Outcome:
    """`scope` is a dimension, a track or a phenomenon. A track is never pooled with anything else."""

    id: str
    scope: str
    is_track: bool
    target_lang: str | None
    source: str
    output: str | None
    passed: bool
    reason: str | None
    error_spans: tuple[Span, ...] = ()

    def marks(self, side: Side) -> list[tuple[int, int]]:
        return [(span.start, span.end) for span in self.error_spans if span.side == side]


def paired(baseline: Iterable[Outcome], candidate: Iterable[Outcome]) -> list[tuple[Outcome, Outcome]]:
    """The items that both runs judged. An id that stands for another source is another item."""
    before = {(old.id, old.source): old for old in baseline}
    return [(before[new.id, new.source], new) for new in candidate if (new.id, new.source) in before]


def outcomes(run: Run[Any]) -> Iterator[Outcome]:
    """Every item that has a verdict. One that could not be translated has failed."""
    if isinstance(run, DatasetRun):
        for record in run.stream_items():
            if record.passed is not None:
                errors = [finding for finding in record.findings if finding.severity == "error"]
                yield Outcome(
                    id=record.id,
                    scope=scope_name(record.dimension, record.track),
                    is_track=record.dimension == "D5",
                    target_lang=record.target_lang,
                    source=record.source,
                    output=record.hypothesis,
                    passed=record.passed,
                    reason=record.error or (errors[0].message if errors else record.failure_class),
                    error_spans=tuple(finding.span for finding in errors if finding.span),
                )
    elif isinstance(run, ContrastiveRun):
        for pair in run.stream_items():
            yield Outcome(
                id=pair.id,
                scope=pair.phenomenon,
                is_track=False,
                target_lang=pair.target_lang,
                source=pair.source,
                output=None,
                passed=pair.passed,
                reason=pair.error or (None if pair.passed else "The correct translation did not win."),
            )
