"""A run's settings and records, stored with it, so that a later batch needs only the run's id."""

from collections.abc import Iterable, Iterator

from pydantic import BaseModel, ValidationError

from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.integrity.benchmark.selection import read_stored_case
from mtprobe.integrity.cases import Case
from mtprobe.integrity.checker import Rules
from mtprobe.paths import replacing
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import DamagedRunError
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension

_PLAN_FILE = "plan.json"
_RECORDS_FILE = "records.jsonl"
# The production rules and chrF take several times as long as the official rules. All published splits fit.
_MOST_SECOND_OPINIONS = 20_000


class Plan(BaseModel):
    dataset: str
    system: str
    rules: Rules
    signature: str
    languages: list[str]
    dimensions: tuple[Dimension, ...]
    records: int
    repeats: int
    notes: list[str]
    # Whether the calling agent is the translator.
    takes_batches: bool
    records_bytes: int = 0
    meaning: str | None = None
    # An LLM's instructions, for the report.
    prompt: str | None = None
    # Where to find the translator's prices, and its spending on these sources.
    profile: str | None = None
    account: str | None = None
    # Whether the records are those of the behaviour suite.
    tests_behaviour: bool = False

    @property
    def gives_second_opinion(self) -> bool:
        return self.rules == "prompsit" and self.records <= _MOST_SECOND_OPINIONS

    @property
    def scores_overlap(self) -> bool:
        return self.rules == "production" or self.gives_second_opinion

    def fresh_run(self, run_id: str = "") -> DatasetRun:
        shared = self.model_dump(include={"dataset", "system", "rules", "signature", "notes"})
        return DatasetRun(run_id=run_id, total=self.records * self.repeats, **shared)

    def store(self, folder: RunFolder, lines: Iterable[bytes]) -> None:
        """A run's id fixes its records, so whole ones are left alone: another process may be reading them."""
        folder.create()
        with folder.gate():
            if _whole_plan(folder):
                return
            with replacing(folder.path / _RECORDS_FILE) as file:
                self.records_bytes = sum(map(file.write, lines))
            with replacing(folder.path / _PLAN_FILE) as file:
                file.write(self.model_dump_json().encode())


def stored_plan(folder: RunFolder) -> Plan:
    plan = _whole_plan(folder)
    if plan is None:
        raise InputError(
            f"run_id: {folder.run_id} is not a run of run_dataset, or has lost its records. "
            "Call run_dataset with the dataset again; hypotheses already handed in are kept."
        )
    return plan


def intact_plan(folder: RunFolder) -> Plan:
    """For readers of a run that is known to be one of `run_dataset`."""
    if plan := _whole_plan(folder):
        return plan
    raise DamagedRunError(folder.run_id, folder.path / _RECORDS_FILE, f"does not agree with {_PLAN_FILE}")


def stored_cases(folder: RunFolder) -> Iterator[Case]:
    return (case for _, case in located_cases(folder))


def located_cases(folder: RunFolder) -> Iterator[tuple[int, Case]]:
    """Each record, with the offset by which `case_at` finds it."""
    start = 0
    with (folder.path / _RECORDS_FILE).open("rb") as lines:
        for line in lines:
            yield start, _case_of(folder, line)
            start += len(line)


def case_at(folder: RunFolder, start: int) -> Case:
    with (folder.path / _RECORDS_FILE).open("rb") as lines:
        lines.seek(start)
        return _case_of(folder, lines.readline())


def _case_of(folder: RunFolder, line: bytes) -> Case:
    try:
        return read_stored_case(line)
    except ValueError:
        # Without its plan, a repeated call stores the records afresh.
        (folder.path / _PLAN_FILE).unlink(missing_ok=True)
        raise DamagedRunError(folder.run_id, folder.path / _RECORDS_FILE, "has an unreadable line") from None


def _whole_plan(folder: RunFolder) -> Plan | None:
    try:
        plan = Plan.model_validate_json((folder.path / _PLAN_FILE).read_bytes())
        return plan if (folder.path / _RECORDS_FILE).stat().st_size == plan.records_bytes else None
    except (FileNotFoundError, ValidationError):
        return None
