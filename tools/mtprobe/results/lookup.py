"""`get_run` and `cancel_run`."""

from typing import Annotated, Any

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.results.kinds import open_run
from mtprobe.runs.selection import Order, select_items
from mtprobe.runs.store import RunFolder, snapshot
from mtprobe.runs.types import Run

RunId = Annotated[str, Field(description="From an earlier result or list_available.")]

_CANCEL_WAIT_SECONDS = 10


@tool
def get_run(
    *,
    run_id: RunId,
    wait_seconds: Annotated[float, Field(ge=0, description="Seconds to wait while it is running.")] = 0,
    only_failed: Annotated[bool, Field(description="Only failed or suspicious items.")] = False,
    labels: Annotated[
        list[str] | None,
        Field(description="Only items with all of these: dimension, language, class, phenomenon, tier."),
    ] = None,
    order: Annotated[Order, Field(description="Order of the items.")] = "input",
    offset: Annotated[int, Field(ge=0, description="Items to skip.")] = 0,
    limit: Annotated[int | None, Field(ge=0, description="Most items to return.")] = None,
    group_offset: Annotated[int | None, Field(ge=0, description="Groups to skip.")] = None,
    report: Annotated[bool, Field(description="Also write an HTML page for people.")] = False,
) -> Run[Any]:
    """Wait for a run, or read its summary and a filtered page of its items."""
    run = open_run(run_id, wait_seconds=wait_seconds)
    if report:
        from mtprobe.results.report.writing import keep_report

        run.report_path = str(keep_report([run]))
    if group_offset and hasattr(run, "groups"):
        run.groups = run.groups[group_offset:]
    return select_items(
        run, only_failed=only_failed, labels=labels or (), order=order, offset=offset, limit=limit
    )


@tool
def cancel_run(*, run_id: RunId) -> Run[Any]:
    """Stop a run's spending. Finished work is kept, and repeating the original call resumes it."""
    run = open_run(run_id)
    folder = RunFolder(run.run_id)
    if run.status == "running":
        folder.cancel_path.touch()
        run = open_run(run_id, wait_seconds=_CANCEL_WAIT_SECONDS)
    elif run.status in ("awaiting_translations", "partial"):
        with folder.gate():
            if lock := folder.claim():
                lock.release()
                run.status, run.message = "cancelled", "Cancelled. Repeat the original call to resume it."
                folder.save(run)
    return snapshot(run)
