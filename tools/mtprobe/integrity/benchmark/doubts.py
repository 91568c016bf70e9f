"""A run's judgement of meaning, added to items that the rules have already judged."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from mtprobe.integrity.benchmark.result import MEANING, DatasetItem, DatasetRun
from mtprobe.integrity.cases import Case
from mtprobe.integrity.checker import Checker, Pair
from mtprobe.meaning.checked import Checked
from mtprobe.meaning.stage import Meaning
from mtprobe.runs.types import Usage
from mtprobe_validators.context import Policy

Scored = tuple[Case, DatasetItem]

# The first steps are small, so that progress shows; later ones fill a GPU or a cluster.
_FIRST_STEP, _LARGEST_STEP = 128, 2048


class Doubts:
    """`pending` counts the records that a repeated call may still judge."""

    def __init__(self, judge: str, **options: Any) -> None:
        self.stage = Meaning(judge, in_background=True, **options)
        self.pending = 0

    def added_to(self, scored: Iterable[Scored]) -> Iterator[Scored]:
        rest, size = iter(scored), _FIRST_STEP
        while step := list(islice(rest, size)):
            self._judge(
                [each for each in step if each[1].hypothesis is not None and not each[1].not_applicable]
            )
            yield from step
            size = min(2 * size, _LARGEST_STEP)

    def report(self, run: DatasetRun) -> None:
        """Add what the judge was sent to what the translator was."""
        run.translator_calls += self.stage.calls
        if used := self.stage.usage:
            run.usage = run.usage or Usage()
            run.usage.input_tokens += used.input_tokens
            run.usage.output_tokens += used.output_tokens
            run.usage.reasoning_tokens += used.reasoning_tokens

    def _judge(self, scored: Sequence[Scored]) -> None:
        # The stage goes by the production rules' findings, which an officially judged item does not hold.
        pairs = [
            Pair(
                case.checker(policy=Policy.BENCHMARK),
                case.source,
                item.hypothesis or "",
                findings=item.findings if item.gates is None else None,
            )
            for case, item in scored
        ]
        for (_, item), checked in zip(scored, Checker.check_many(pairs, self.stage), strict=True):
            self.pending += checked.pending > 0
            _add(item, checked)


def _add(item: DatasetItem, checked: Checked) -> None:
    """What the rules found to be no translation has lost its meaning, but gets no second finding."""
    doubts = [finding for finding in checked.findings if finding.dimension == MEANING]
    item.findings = [*item.findings, *doubts]
    if doubts or checked.rejected:
        item.meaning_passed = False
    elif checked.judged and not (checked.pending or checked.unknown):
        item.meaning_passed = True
    error = next((finding for finding in doubts if finding.severity == "error"), None)
    # An official verdict is the official scorer's alone.
    if error and item.passed and item.gates is None:
        item.passed, item.failure_class = False, error.code
