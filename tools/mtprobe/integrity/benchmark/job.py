"""The work of a dataset run: get an output for each record, judge it, and keep the results."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from mtprobe.integrity.benchmark.behaviours import settled
from mtprobe.integrity.benchmark.conclusion import conclude
from mtprobe.integrity.benchmark.doubts import Doubts, Scored
from mtprobe.integrity.benchmark.plan import Plan, stored_cases
from mtprobe.integrity.benchmark.requests import is_applicable, requests_for
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun
from mtprobe.integrity.benchmark.scoring import Scorer, blank_item, failed_item, item_id_for
from mtprobe.integrity.benchmark.spending import record_spending
from mtprobe.integrity.benchmark.systems import OutputFor, System
from mtprobe.integrity.benchmark.tally import Tally, headlines_of
from mtprobe.integrity.benchmark.worklist import Worklist, open_worklist
from mtprobe.integrity.cases import Case
from mtprobe.models.pinned import download_notice
from mtprobe.runs.active import ActiveRun
from mtprobe.translators.base import Request, Translator
from mtprobe.translators.dispatch import Dispatcher

# Checking for a cancel touches the disk, which costs more than judging a short segment.
_RECORDS_PER_CHECKPOINT = 50
# Listing all that is left after every batch would cost the square of the run's size.
_LEAST_LISTED, _BATCHES_LISTED = 500, 10


@dataclass(frozen=True, slots=True)
class Budget:
    """What one call may send, to the translator and the judge together."""

    max_calls: int | None = None
    concurrency: int | None = None


class Job:
    """One attempt at a run. Outputs are what is kept between attempts; verdicts are cheap to redo."""

    def __init__(self, run: ActiveRun[DatasetRun], plan: Plan, budget: Budget) -> None:
        self._run, self._state, self._plan, self._budget = run, run.state, plan, budget
        self._scorer = Scorer(plan.rules, plan.dimensions, plan.gives_second_opinion)

    def score(self, system: System) -> None:
        if system.translator:
            self._translate(system.translator)
        elif system.output_for:
            self._score_supplied(system.output_for)
        else:
            self.score_batch({})

    def _score_supplied(self, output_for: OutputFor) -> None:
        """Judge outputs that all exist already. A record without one is an error."""
        missing = 0

        def scored() -> Iterator[Scored]:
            nonlocal missing
            for case in self._cases():
                if (output := output_for(case)) is None:
                    missing += 1
                    yield case, failed_item(case, 0, "No output was supplied for this record.")
                else:
                    yield case, self._scorer.score(case, output)

        self._conclude(scored(), are_counted=False)
        if missing:
            self._state.message = (
                f"{missing} of {self._state.total} records have no output and count as errors. Supply them, "
                "or narrow the run. To hand hypotheses in by batches, first call with nothing to score."
            )
        elif self._state.errors:
            self._state.message = self._first_error()

    def score_batch(self, batch: Mapping[str, str]) -> None:
        """Add the calling agent's `batch` to its earlier ones. Until all are in, the items are the rest."""
        with open_worklist(self._run.folder, self._plan) as worklist:
            if revised := worklist.add(batch):
                self._state.notes.append(f"{revised} hypotheses of this batch replaced earlier ones.")
            if worklist.done < self._state.total:
                self._await(worklist, max(_LEAST_LISTED, _BATCHES_LISTED * len(batch)) if batch else None)
                return
            outputs = worklist.outputs()
        self._score_supplied(lambda case: outputs[case.key])

    def _await(self, worklist: Worklist, most_listed: int | None) -> None:
        state = self._state
        worklist.keep_verdicts(self._scorer.score(case, output) for case, output in worklist.unscored())
        self._run.folder.save_lines(worklist.awaiting_lines(most_listed))
        # The reply's room is better spent on sources than on the details of half a run.
        state.groups = headlines_of(worklist.verdicts())
        state.done, state.errors = worklist.done, sum(group.errors for group in state.groups)
        state.submission_path = str(worklist.submission_path) if state.done else None
        state.status = "awaiting_translations"
        state.message = (
            f"{state.total - state.done} of {state.total} records await translation. Translate each item's "
            "source, keeping to its format, glossary and tm, then call run_dataset with this run_id and "
            "hypotheses [{item_id, target_lang, hypothesis}]. Each reply lists the next items."
        )

    def _translate(self, translator: Translator) -> None:
        """Translate what earlier attempts did not, storing each item as it arrives."""
        budget, state = self._budget, self._state
        dispatcher = Dispatcher(
            translator,
            max_calls=budget.max_calls,
            concurrency=budget.concurrency,
            stopping=self._run.stopping,
        )
        # For the figures of a run that stops early.
        tally = Tally(official=self._plan.rules == "prompsit", repeats=self._plan.repeats)
        try:
            self._translate_rest(dispatcher, tally)
        finally:
            state.groups = tally.groups()
            record_spending(self._plan.account or state.run_id, dispatcher.calls, dispatcher.usage)
        self._conclude(self._in_input_order(), are_counted=True)
        if left := state.total - state.done:
            state.status = "partial"
            state.message = (
                f"max_calls stopped the run with {left} of {state.total} records "
                "untranslated and not in the rates. Repeat the call to go on."
            )
        elif state.errors:
            state.message = f"{self._first_error()} Repeat the call to retry them."

    def _translate_rest(self, dispatcher: Dispatcher, tally: Tally) -> None:
        def counted(case: Case, item: DatasetItem) -> DatasetItem:
            tally.add(case, item)
            return self._counted(item)

        outputs, failures = self._earlier_attempts()
        dispatcher.cache_hits += len(outputs)
        dispatcher.report(self._state)
        self._run.replace_items(
            counted(*each) for each in self._needing_no_call(dispatcher.translator, outputs)
        )
        for outcome in dispatcher.translate(
            self._requests(dispatcher.translator, outputs, failures), self._state
        ):
            case, repeat = outcome.request.tag, outcome.request.repeat
            if outcome.translation is not None:
                self._run.add(counted(case, self._scorer.score(case, outcome.translation, repeat)))
            elif error := outcome.error or failures.get(item_id_for(case, repeat)):
                self._run.add(counted(case, failed_item(case, repeat, error)))
            self._run.checkpoint()

    def _conclude(self, scored: Iterable[Scored], *, are_counted: bool) -> None:
        state, doubts = self._state, self._doubts()
        if self._plan.tests_behaviour:
            scored = settled(scored, doubts, self._run.checkpoint)
        elif doubts:
            scored = doubts.added_to(scored)
        if not are_counted:
            scored = ((case, self._counted(item)) for case, item in scored)
        # While the models download, a caller sees only the running run.
        notice = doubts and doubts.stage.is_local and download_notice()
        if notice:
            state.notes.append(notice)
            self._run.folder.save(state)
        try:
            conclude(self._run, self._plan, scored)
        finally:
            state.notes = [note for note in state.notes if note != notice]
            if doubts:
                doubts.report(state)
        state.notes += doubts.stage.notes() if doubts else []
        if doubts and doubts.pending:
            state.status = "partial"
            state.message = (
                f"The meaning of {doubts.pending} records is not judged yet. Repeat the call to go on."
            )

    def _doubts(self) -> Doubts | None:
        if self._plan.meaning is None:
            return None
        most = self._budget.max_calls
        left = None if most is None else max(0, most - self._state.translator_calls)
        return Doubts(
            self._plan.meaning,
            max_calls=left,
            concurrency=self._budget.concurrency,
            stopping=self._run.stopping,
        )

    def _first_error(self) -> str:
        first = next(item for item in self._state.stream_items() if item.error)
        return f"{self._state.errors} records count as errors, such as {first.id[:80]} ({first.error})."

    def _earlier_attempts(self) -> tuple[dict[str, str], dict[str, str]]:
        """Their outputs and their errors, by item."""
        outputs, failures = {}, {}
        for item in self._state.stream_items():
            if item.hypothesis is not None:
                outputs[item.id] = item.hypothesis
            elif item.error:
                failures[item.id] = item.error
        return outputs, failures

    def _cases(self) -> Iterator[Case]:
        for position, case in enumerate(stored_cases(self._run.folder)):
            if position % _RECORDS_PER_CHECKPOINT == 0:
                self._run.checkpoint()
            yield case

    def _counted(self, item: DatasetItem) -> DatasetItem:
        self._state.done += 1
        self._state.errors += item.error is not None
        return item

    def _needing_no_call(self, translator: Translator, outputs: Mapping[str, str]) -> Iterator[Scored]:
        for case in self._cases():
            for repeat in range(self._plan.repeats):
                if not is_applicable(case, translator):
                    yield case, blank_item(case, repeat, not_applicable=True)
                elif (output := outputs.get(item_id_for(case, repeat))) is not None:
                    yield case, self._scorer.score(case, output, repeat)

    def _requests(
        self, translator: Translator, done: Collection[str], failed: Collection[str]
    ) -> Iterator[Request]:
        """Retries come last, or texts that always fail would use up every call's `max_calls`."""
        retries = []
        for request in requests_for(stored_cases(self._run.folder), translator, self._plan.repeats):
            item_id = item_id_for(request.tag, request.repeat)
            if item_id in failed:
                retries.append(request)
            elif item_id not in done:
                yield request
        yield from retries

    def _in_input_order(self) -> Iterator[Scored]:
        """The stored items, found by their offsets so that they need not all be held at once."""
        self._run.close_journal()
        with self._state.open_items() as file:
            starts = {item.id: start for start, item in self._state.located_items(file)}
            for case in self._cases():
                for repeat in range(self._plan.repeats):
                    if (start := starts.get(item_id_for(case, repeat))) is not None:
                        file.seek(start)
                        yield case, DatasetItem.model_validate_json(file.readline())
