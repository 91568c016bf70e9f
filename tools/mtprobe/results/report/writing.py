"""From run ids to a report on disk."""

from pathlib import Path

from mtprobe.paths import replacing, user_path
from mtprobe.results.comparison import Change, compare_runs
from mtprobe.results.kinds import open_run
from mtprobe.results.report.comparison_page import comparison_page
from mtprobe.results.report.page import to_html
from mtprobe.results.report.run_pages import run_page
from mtprobe.results.report.spreadsheet import write_csv
from mtprobe_validators.errors import InputError


def write_report(run_id: str, candidate_run_id: str | None, output: Path) -> Path:
    """The report on one run, or on its comparison with a candidate. The suffix of `output` picks the form."""
    run = open_run(run_id)
    path = user_path(output, "--output", must_exist=False)
    if path.suffix.lower() not in (".html", ".htm", ".csv"):
        raise InputError(f"--output: {output} must end in .html or .csv.")
    comparison = (
        compare_runs(baseline_run_id=run_id, candidate_run_id=candidate_run_id) if candidate_run_id else None
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        if path.suffix.lower() != ".csv":
            page = comparison_page(comparison) if comparison else run_page(run)
            file.write(to_html(page).encode(errors="replace"))
        elif comparison:
            changes = {"broken": comparison.newly_broken, "fixed": comparison.newly_fixed}
            rows = ({"change": kind, **change.model_dump()} for kind in changes for change in changes[kind])
            write_csv(file, ["change", *Change.model_fields], rows)
        else:
            items = (item.model_dump(mode="json", exclude_none=True) for item in run.stream_items())
            write_csv(file, list(run.item_type.model_fields), items)
    return path
