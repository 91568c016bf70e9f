"""The verdicts of a dataset or contrastive run, in the one shape that comparing them needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.integrity.benchmark.result import MEANING, DatasetItem, DatasetRun, scope_name
from mtprobe.runs.types import Run
from mtprobe_validators.findings import Side, Span


@dataclass(frozen=True, slots=True)
class Outcome:
    """`scope` is a dimension, a track, meaning or a phenomenon. What `stands_alone` is never pooled."""

    id: str
    scope: str
    stands_alone: bool
    target_lang: str | None
    source: str
    output: str | None
    passed: bool
    reason: str | None
    error_spans: tuple[Span, ...] = ()

    @property
    def key(self) -> tuple[str, str, bool]:
        """An id that stands for another source is another item. Its meaning has a verdict of its own."""
        return self.id, self.source, self.scope == MEANING

    def marks(self, side: Side) -> list[tuple[int, int]]:
        return [(span.start, span.end) for span in self.error_spans if span.side == side]


def paired(baseline: Iterable[Outcome], candidate: Iterable[Outcome]) -> list[tuple[Outcome, Outcome]]:
    """The items that both runs judged."""
    before = {old.key: old for old in baseline}
    return [(before[new.key], new) for new in candidate if new.key in before]


def outcomes(run: Run[Any]) -> Iterator[Outcome]:
    """Every item that has a verdict. One that could not be translated has failed."""
    if isinstance(run, DatasetRun):
        has_meaning = any(group.scope == MEANING for group in run.headline_groups())
        is_rated = run.rates_behaviours()
        for record in run.stream_items():
            if record.behaviour and not is_rated:
                # No behaviour can be passed without a verdict on meaning, but the rules can.
                yield _outcome(record, scope_name(None, None), record.passed is not False)
            elif record.intact is not None:
                yield _outcome(record, scope_name(record.dimension, record.track), record.intact)
            if has_meaning and (record.error or record.meaning_passed is not None):
                yield _outcome(record, MEANING, bool(record.meaning_passed))
    elif isinstance(run, ContrastiveRun):
        for pair in run.stream_items():
            yield Outcome(
                id=pair.id,
                scope=pair.phenomenon,
                stands_alone=False,
                target_lang=pair.target_lang,
                source=pair.source,
                output=None,
                passed=pair.passed,
                reason=pair.error or (None if pair.passed else "The correct translation did not win."),
            )


def _outcome(record: DatasetItem, scope: str, passed: bool) -> Outcome:
    own = [fault for fault in record.faults if (fault.dimension == MEANING) == (scope == MEANING)]
    faults = [] if passed else own or record.faults
    return Outcome(
        id=record.id,
        scope=scope,
        stands_alone=scope == MEANING or record.dimension == "D5",
        target_lang=record.target_lang,
        source=record.source,
        output=record.hypothesis,
        passed=passed,
        reason=record.error or (faults[0].message if faults else record.failure_class),
        error_spans=tuple(fault.span for fault in faults if fault.span),
    )
