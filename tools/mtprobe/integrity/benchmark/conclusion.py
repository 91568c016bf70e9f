"""The last pass over a run's items, in input order: overlap with the references, and the figures."""

from collections.abc import Iterable, Iterator

from mtprobe.integrity.benchmark.doubts import Scored
from mtprobe.integrity.benchmark.overlap import Overlap
from mtprobe.integrity.benchmark.plan import Plan
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun
from mtprobe.integrity.benchmark.submissions import SUBMISSION_FILE, write_submission
from mtprobe.integrity.benchmark.summary import verdict_notes
from mtprobe.integrity.benchmark.tally import Tally
from mtprobe.runs.active import ActiveRun


def conclude(run: ActiveRun[DatasetRun], plan: Plan, scored: Iterable[Scored]) -> None:
    """Store the items, and write what they add up to onto the run."""
    state, overlap = run.state, Overlap()
    tally = Tally(official=plan.rules == "prompsit", repeats=plan.repeats, meaning=plan.meaning is not None)
    outputs: list[tuple[str, str, str]] = []

    def items() -> Iterator[DatasetItem]:
        for case, item in scored:
            tally.add(case, item)
            if plan.scores_overlap:
                overlap.add(case, item)
            if item.hypothesis is not None and not item.repeat:
                outputs.append((item.item_id, item.target_lang, item.hypothesis))
            yield item

    run.replace_items(items())
    overlap.store(run.folder)
    if outputs:
        state.submission_path = str(run.folder.path / SUBMISSION_FILE)
        write_submission(run.folder.path / SUBMISSION_FILE, outputs)
    state.groups, state.scores = tally.groups(), overlap.scores()
    state.notes = [*state.notes, *verdict_notes(state, plan)]
