"""`compare_runs`: which runs are better, at what, and how surely."""

from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.results.comparing.result import Comparison
from mtprobe.results.comparing.study import compare
from mtprobe.results.kinds import open_run, open_runs
from mtprobe_validators.errors import InputError


@tool
def compare_runs(
    *,
    run_ids: Annotated[list[str] | None, Field(description="Two or more runs to rank.")] = None,
    baseline_run_id: Annotated[str | None, Field(description="Instead: the run before a change.")] = None,
    candidate_run_id: Annotated[str | None, Field(description="The run after it.")] = None,
    rank_by: Annotated[
        str | None,
        Field(description="A column, such as D1, meaning_faults or cost. Default: chrf, else no_fault."),
    ] = None,
    report: Annotated[bool, Field(description="Also write an HTML page for people.")] = False,
    seed: Annotated[int, Field(description="For the bootstrap.")] = 0,
    offset: Annotated[int, Field(ge=0, description="Systems to skip; of two runs, changed items.")] = 0,
) -> Comparison:
    """Rank dataset or contrastive runs, with significance. Of two runs, also list what broke."""
    if run_ids is not None and baseline_run_id is None and candidate_run_id is None:
        runs = open_runs(run_ids)
    elif run_ids is None and baseline_run_id is not None and candidate_run_id is not None:
        runs = [open_run(baseline_run_id, "baseline_run_id"), open_run(candidate_run_id, "candidate_run_id")]
    else:
        raise InputError("Give either run_ids, or both baseline_run_id and candidate_run_id.")
    result = compare(runs, as_ranking=run_ids is not None, rank_by=rank_by, seed=seed)
    if report:
        from mtprobe.results.report.writing import keep_report

        result.report_path = str(keep_report(runs, result, as_ranking=run_ids is not None))
    if len(runs) > 2:
        result.ranking = result.ranking[offset:]
    result.newly_fixed = result.newly_fixed[max(0, offset - len(result.newly_broken)) :]
    result.newly_broken = result.newly_broken[offset:]
    return result
