"""From runs to a report on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

from mtprobe.identity import digest
from mtprobe.paths import home_folder, replacing, user_path
from mtprobe.results.comparing.columns import columns_of
from mtprobe.results.comparing.result import Change, Comparison
from mtprobe.results.comparing.study import compare
from mtprobe.results.kinds import open_run
from mtprobe.results.report.comparison_page import comparison_page
from mtprobe.results.report.page import Page, to_html
from mtprobe.results.report.ranking_page import ranking_page
from mtprobe.results.report.run_pages import run_page
from mtprobe.results.report.spreadsheet import write_csv
from mtprobe.runs.types import Run
from mtprobe_validators.errors import InputError


def keep_report(
    runs: Sequence[Run[Any]], comparison: Comparison | None = None, *, as_ranking: bool = False
) -> Path:
    """Write the page under `MTPROBE_HOME`. The same question gets the same file."""
    name = runs[0].run_id
    if comparison:
        question = [[run.run_id for run in runs], comparison.ranked_by, comparison.signature]
        name = f"{'ranking' if as_ranking else 'comparison'}-{digest(question)[:12]}"
    return save_report(home_folder("reports") / f"{name}.html", runs, comparison, as_ranking=as_ranking)


def write_report(run_id: str, candidate_run_id: str | None, output: Path, others: Sequence[str] = ()) -> Path:
    """The report on one run, on its comparison with a candidate, or with `others` on the ranking of all."""
    runs = [open_run(each) for each in (run_id, candidate_run_id, *others) if each is not None]
    path = report_path(output)
    comparison = compare(runs, as_ranking=bool(others)) if len(runs) > 1 else None
    return save_report(path, runs, comparison, as_ranking=bool(others))


def report_path(output: str | Path) -> Path:
    path = user_path(output, "--output", must_exist=False)
    if path.suffix.lower() not in (".html", ".htm", ".csv"):
        raise InputError(f"--output: {output} must end in .html or .csv.")
    return path


def save_report(
    path: Path, runs: Sequence[Run[Any]], comparison: Comparison | None, *, as_ranking: bool
) -> Path:
    """The suffix of `path` picks the form."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        if path.suffix.lower() == ".csv":
            _write_table(file, runs[0], comparison, as_ranking)
        else:
            file.write(to_html(_page(runs, comparison, as_ranking)).encode(errors="replace"))
    return path


def _page(runs: Sequence[Run[Any]], comparison: Comparison | None, as_ranking: bool) -> Page:
    if comparison is None:
        return run_page(runs[0])
    return (ranking_page if as_ranking else comparison_page)(runs, comparison)


def _write_table(file: BinaryIO, run: Run[Any], comparison: Comparison | None, as_ranking: bool) -> None:
    if comparison is None:
        items = (item.model_dump(mode="json", exclude_none=True) for item in run.stream_items())
        write_csv(file, list(run.item_type.model_fields), items)
    elif as_ranking:
        columns = [column.name for column in columns_of(comparison.ranking)]
        standings = (each.model_dump() | (each.integrity or {}) for each in comparison.ranking)
        write_csv(file, ["rank", "cluster", "name", *columns, "interval", "run_id"], standings)
    else:
        changes = {"broken": comparison.newly_broken, "fixed": comparison.newly_fixed}
        rows = ({"change": kind, **change.model_dump()} for kind in changes for change in changes[kind])
        write_csv(file, ["change", *Change.model_fields], rows)
