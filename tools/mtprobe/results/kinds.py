"""Opening a stored run of any method."""

from collections.abc import Sequence
from typing import Any

from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.pathological.result import PathologicalRun
from mtprobe.runs.engine import wait_for
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import Run
from mtprobe_validators.errors import InputError, MtprobeError
from mtprobe_validators.limits import RANKED_RUNS

_RUN_TYPES: dict[str, type[Run[Any]]] = {
    "run_dataset": DatasetRun,
    "score_contrastive": ContrastiveRun,
    "generate_pathological_pairs": PathologicalRun,
}


def open_runs(run_ids: Sequence[str]) -> list[Run[Any]]:
    """The runs of a ranking. One that is named twice counts once."""
    distinct = list(dict.fromkeys(map(str.strip, run_ids)))
    if len(distinct) < 2:
        raise InputError(
            "run_ids: give at least two different runs. The same outputs under the same name are one run."
        )
    RANKED_RUNS.enforce(len(distinct), "run_ids")
    return [open_run(run_id, "run_ids") for run_id in distinct]


def open_run(run_id: str, argument: str = "run_id", wait_seconds: float = 0) -> Run[Any]:
    try:
        folder = RunFolder.existing(run_id.strip())
    except InputError as error:
        raise InputError(str(error).replace("run_id", argument, 1)) from None
    tool = folder.stored_fields().get("tool")
    if tool not in _RUN_TYPES:
        raise MtprobeError(f"Run {run_id} was made by {tool}, which this mtprobe lacks. Upgrade mtprobe.")
    return wait_for(folder, _RUN_TYPES[tool], wait_seconds)
