"""`mtprobe compare`: a baseline and a candidate, or a ranking of more runs."""

from argparse import ArgumentParser, Namespace

from mtprobe import compare_runs
from mtprobe.results.kinds import open_run
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, compare_runs, ["baseline_run_id", "candidate_run_id"])
    parser.add_argument("others", nargs="*", metavar="RUN_ID", help="More runs, to rank them all.")


def execute(options: Namespace) -> Exit:
    if options.others:
        bare = [vars(options).pop(f"bare_{role}_run_id") for role in ("baseline", "candidate")]
        options.run_ids = [*bare, *options.others, *getattr(options, "run_ids", ())]
    result = call(compare_runs, options)
    status = present(result, options)
    if "run_ids" in options:
        # A ranking has no candidate that could fail.
        status = Exit.FINE
    run_ids = getattr(options, "run_ids", None) or [result.baseline_run_id, result.candidate_run_id]
    # What was never translated might have failed, so a gate must not open.
    is_unfinished = any(open_run(run_id).status != "complete" for run_id in run_ids)
    return Exit.COULD_NOT if is_unfinished and status == Exit.FINE else status
