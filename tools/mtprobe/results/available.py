"""`list_available`."""

from pydantic import BaseModel

from mtprobe.definition import tool
from mtprobe.downloads.published import DATASETS, find_downloaded
from mtprobe.integrity.benchmark.suites import SUITES
from mtprobe.models.device import describe_device
from mtprobe.results.kinds import open_run
from mtprobe.runs.store import RunFolder
from mtprobe.translators.registry import TranslatorStatus, usable_translators
from mtprobe_validators.errors import MtprobeError

_RECENT_RUNS = 10


class DatasetStatus(BaseModel):
    """A name that `tool` takes. One that is not `ready` needs `download_dataset` first."""

    name: str
    tool: str
    ready: bool


class RunSummary(BaseModel):
    run_id: str
    # A run's status, or `unreadable`, with the reason as its headline.
    status: str
    headline: str


class Available(BaseModel):
    datasets: list[DatasetStatus]
    translators: list[TranslatorStatus]
    device: str
    runs: list[RunSummary]


@tool
def list_available() -> Available:
    """List the datasets, the translators usable here, the device for local models, and recent runs."""
    published = [
        DatasetStatus(name=name, tool=dataset.tool, ready=find_downloaded(name) is not None)
        for name, dataset in DATASETS.items()
    ]
    return Available(
        datasets=[*(DatasetStatus(name=name, tool="run_dataset", ready=True) for name in SUITES), *published],
        translators=usable_translators(),
        device=describe_device(),
        runs=recent_runs(_RECENT_RUNS),
    )


def recent_runs(count: int) -> list[RunSummary]:
    return [_summary(folder.run_id) for folder in RunFolder.newest_first()[:count]]


def _summary(run_id: str) -> RunSummary:
    try:
        run = open_run(run_id)
    except MtprobeError as error:
        return RunSummary(run_id=run_id, status="unreadable", headline=str(error))
    return RunSummary(run_id=run_id, status=run.status, headline=run.headline())
