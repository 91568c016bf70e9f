"""The work of a dataset run: get an output for each record, judge it, and keep the results."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from mtprobe.integrity.benchmark.plan import Plan, stored_cases
from mtprobe.integrity.benchmark.requests import is_applicable, requests_for
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun
from mtprobe.integrity.benchmark.scoring import Scorer, awaiting_item, blank_item, failed_item, item_id_for
from mtprobe.integrity.benchmark.submissions import read_submission, write_submission
from mtprobe.integrity.benchmark.summary import verdict_notes
from mtprobe.integrity.benchmark.tally import Tally
from mtprobe.integrity.cases import Case
from mtprobe.runs.active import ActiveRun
from mtprobe.translators.base import Request
from mtprobe.translators.dispatch import Dispatcher

# Checking for a cancel touches the disk, which costs more than judging a short segment.
_RECORDS_PER_CHECKPOINT = 50


@dataclass(frozen=True, slots=True)
class _Place:
    position: int
    item_id: str
    target_lang: str


class Job:
    """One attempt at a run. Outputs are what is kept between attempts; verdicts are cheap to redo."""

    def __init__(self, run: ActiveRun[DatasetRun], plan: Plan) -> None:
        self._run, self._state, self._plan = run, run.state, plan
        self._scorer = Scorer(plan.rules, plan.dimensions, plan.gives_second_opinion)
        self._tally = Tally(official=plan.rules == "prompsit", repeats=plan.repeats)
        self._submission_path = run.folder.path / "submission.jsonl"
        self._places: dict[str, _Place] = {}
        self._outputs: dict[str, str] = {}

    def score_supplied(self, output_for: Callable[[Case], str | None]) -> None:
        """Judge outputs that all exist already. A record without one is an error."""

        def items() -> Iterator[DatasetItem]:
            for case in self._cases():
                if (output := output_for(case)) is None:
                    yield self._counted(case, failed_item(case, 0, "No output was supplied for this record."))
                else:
                    yield self._scored(case, output)

        self._run.replace_items(items())
        self._finish()
        if missing := self._state.total - len(self._outputs):
            self._state.message = (
                f"{missing} of {self._state.total} records have no output and count as errors. Supply them, "
                "or narrow the run. To hand hypotheses in by batches, first call with nothing to score."
            )
        elif self._state.errors:
            self._state.message = self._first_error()

    def score_batch(self, batch: Mapping[str, str]) -> None:
        """Add the calling agent's `batch` to its earlier ones. Until all are in, the items are the rest."""
        earlier = self._earlier_batches()
        if revised := sum(earlier.get(key, output) != output for key, output in batch.items()):
            self._state.notes.append(f"{revised} hypotheses of this batch replaced earlier ones.")
        self._outputs = earlier | dict(batch)
        waiting = self._state.total - len(self._outputs)
        self._export()

        def items() -> Iterator[DatasetItem]:
            for case in self._cases():
                if case.key not in self._outputs:
                    yield awaiting_item(case)
                    continue
                item = self._scored(case, self._outputs[case.key])
                if not waiting:
                    yield item

        self._run.replace_items(items())
        self._finish()
        if waiting:
            self._state.status = "awaiting_translations"
            # The reply's room is better spent on sources than on the details of half a run.
            self._state.groups = self._state.headline_groups()
            self._state.message = (
                f"{waiting} of {self._state.total} records await translation. Translate each item's source, "
                "keeping to its format, glossary and tm, then call run_dataset with this run_id and "
                "hypotheses [{item_id, target_lang, hypothesis}]. Each reply lists the next items."
            )

    def translate(self, dispatcher: Dispatcher) -> None:
        """Translate what earlier attempts did not, storing each item as it arrives."""
        failures = self._recall_items()
        dispatcher.cache_hits += len(self._outputs)
        dispatcher.report(self._state)
        self._run.replace_items(self._needing_no_call(dispatcher))
        try:
            for outcome in dispatcher.translate(self._requests(dispatcher, failures), self._state):
                case, repeat = outcome.request.tag, outcome.request.repeat
                if outcome.translation is not None:
                    self._run.add(self._scored(case, outcome.translation, repeat))
                elif error := outcome.error or failures.get(item_id_for(case, repeat)):
                    self._run.add(self._counted(case, failed_item(case, repeat, error)))
                self._run.checkpoint()
        finally:
            self._finish()
        self._run.replace_items(self._in_input_order())
        if left := self._state.total - self._state.done:
            self._state.status = "partial"
            self._state.message = (
                f"max_calls stopped the run with {left} of {self._state.total} records "
                "untranslated and not in the rates. Repeat the call to go on."
            )
        elif self._state.errors:
            self._state.message = f"{self._first_error()} Repeat the call to retry them."

    def _first_error(self) -> str:
        first = next(item for item in self._state.stream_items() if item.error)
        return f"{self._state.errors} records count as errors, such as {first.id[:80]} ({first.error})."

    def _recall_items(self) -> dict[str, str]:
        """Take up the outputs of earlier attempts, and give their errors by item."""
        failures = {}
        for item in self._state.stream_items():
            if item.hypothesis is not None:
                self._outputs[item.id] = item.hypothesis
            elif item.error:
                failures[item.id] = item.error
        return failures

    def _cases(self) -> Iterator[Case]:
        for position, case in enumerate(stored_cases(self._run.folder)):
            self._places[case.key] = _Place(position, case.item_id, case.target_lang)
            if position % _RECORDS_PER_CHECKPOINT == 0:
                self._run.checkpoint()
            yield case

    def _scored(self, case: Case, output: str, repeat: int = 0) -> DatasetItem:
        self._outputs[item_id_for(case, repeat)] = output
        return self._counted(case, self._scorer.score(case, output, repeat))

    def _counted(self, case: Case, item: DatasetItem) -> DatasetItem:
        self._tally.add(case, item)
        self._state.done += 1
        self._state.errors += item.error is not None
        return item

    def _needing_no_call(self, dispatcher: Dispatcher) -> Iterator[DatasetItem]:
        for case in self._cases():
            for repeat in range(self._plan.repeats):
                if not is_applicable(case, dispatcher.translator):
                    yield self._counted(case, blank_item(case, repeat, not_applicable=True))
                elif (output := self._outputs.get(item_id_for(case, repeat))) is not None:
                    yield self._scored(case, output, repeat)

    def _requests(self, dispatcher: Dispatcher, failures: Collection[str]) -> Iterator[Request]:
        """Retries come last, or texts that always fail would use up every call's `max_calls`."""
        retries = []
        for request in requests_for(
            stored_cases(self._run.folder), dispatcher.translator, self._plan.repeats
        ):
            item_id = item_id_for(request.tag, request.repeat)
            if item_id in failures:
                retries.append(request)
            elif item_id not in self._outputs:
                yield request
        yield from retries

    def _in_input_order(self) -> Iterator[DatasetItem]:
        """The stored items, sorted by their offsets so that they need not all be held at once."""
        self._run.close_journal()
        with self._run.folder.items_path.open("rb") as file:
            ranked, offset = [], 0
            for line in file:
                item = DatasetItem.model_validate_json(line)
                place = self._places[item.id.rpartition("#")[0] if item.repeat else item.id]
                ranked.append((place.position, item.repeat, offset))
                offset += len(line)
            for *_, offset in sorted(ranked):
                file.seek(offset)
                yield DatasetItem.model_validate_json(file.readline())

    def _earlier_batches(self) -> dict[str, str]:
        keys = {case.key for case in self._cases()}
        if not self._submission_path.is_file():
            return {}
        return read_submission(None, self._submission_path, keys, self._plan.languages).outputs

    def _export(self) -> None:
        if self._outputs:
            given = (
                (place, self._outputs[key]) for key, place in self._places.items() if key in self._outputs
            )
            write_submission(self._submission_path, ((p.item_id, p.target_lang, text) for p, text in given))
            self._state.submission_path = str(self._submission_path)

    def _finish(self) -> None:
        self._state.groups = self._tally.groups()
        self._state.notes = [*self._state.notes, *verdict_notes(self._state, self._plan)]
        self._export()
