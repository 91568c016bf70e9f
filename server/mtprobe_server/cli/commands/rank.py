"""`mtprobe rank`: run_dataset for each system, then compare_runs with its report."""

from argparse import ArgumentParser, Namespace
from typing import Any

from pydantic import TypeAdapter

from mtprobe import InputError, MtprobeError, compare_runs, run_dataset
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.results.comparing.columns import require_column
from mtprobe.results.entrants import Entrant, entrants
from mtprobe.results.report.writing import report_path, save_report
from mtprobe_server.cli.calling import call, new_console, present
from mtprobe_server.cli.flags import add_tool_flags, tool_arguments
from mtprobe_server.cli.status import Exit
from mtprobe_server.cli.text import plain

_ALIASES = {"source_path": "--source", "reference_path": "--reference"}
_SET_FOR_EACH_SYSTEM = (
    "translator",
    "prompt",
    "precision",
    "hypotheses",
    "hypotheses_path",
    "use_references",
    "name",
    "run_id",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="[NAME=]FILE", help="A system's outputs.")
    parser.add_argument(
        "--translator",
        dest="translators",
        action="append",
        default=[],
        metavar="[NAME=]TRANSLATOR",
        help="A translator to run. Give the flag once for each.",
    )
    parser.add_argument(
        "--prompt-path",
        dest="prompts",
        action="append",
        default=[],
        metavar="FILE",
        help="A prompt to give each LLM. Give the flag once for each.",
    )
    add_tool_flags(parser, run_dataset, aliases=_ALIASES, without=(*_SET_FOR_EACH_SYSTEM, "target_langs"))
    # One value at a time, so that the files may follow it.
    parser.add_argument(
        "--target-lang",
        "--target-langs",
        dest="target_langs",
        action="append",
        metavar="A,B",
        help="The language of the outputs.",
    )
    parser.add_argument("--rank-by", metavar="COLUMN", help="Default: chrf, else no_fault.")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="The report: .html or .csv. Default: in MTPROBE_HOME."
    )


def execute(options: Namespace) -> Exit:
    systems = entrants(options.files, options.translators, options.prompts)
    output = report_path(options.output) if options.output else None
    if options.rank_by:
        require_column(options.rank_by)
    shared = tool_arguments(options, run_dataset)
    if "repeats" in shared and not options.translators:
        raise InputError("--repeats needs a translator. Give one.")
    if shared.get("dry_run"):
        return _show_rehearsal([_run(system, shared) for system in systems], options)
    # A fault in the last system must show before the first is paid for.
    for system in systems if options.translators or "meaning" in shared else ():
        rehearsal = _run(system, shared | {"dry_run": True, "meaning": None})
        if rehearsal.calls_needed and shared.get("max_calls") != 0:
            system.require_ready()
    runs = _run_all(systems, shared)
    result = compare_runs(
        run_ids=[run.run_id for run in runs], rank_by=options.rank_by, report=output is None
    )
    if output:
        result.report_path = str(save_report(output, runs, result, as_ranking=True))
    present(result, options)
    return Exit.FINE if all(run.status == "complete" for run in runs) else Exit.COULD_NOT


def _run_all(systems: list[Entrant], shared: dict[str, Any]) -> list[DatasetRun]:
    """`max_calls` is for all the systems together."""
    runs, left, console = [], shared.get("max_calls"), new_console(stderr=True)
    for system in systems:
        runs.append(run := _run(system, shared | {"max_calls": left}))
        left = None if left is None else max(0, left - run.translator_calls)
        console.print(plain(" ".join(filter(None, (run.headline(), run.message))), "dim"), soft_wrap=True)
    for note in dict.fromkeys(note for run in runs for note in run.notes):
        console.print(plain(note, "yellow"), soft_wrap=True)
    if idle := [run for run in runs if not run.done]:
        raise MtprobeError(
            f"{idle[0].system} has no outputs to rank. {idle[0].message} Finished work is kept."
        )
    return runs


def _run(system: Entrant, shared: dict[str, Any]) -> DatasetRun:
    repeats = {} if system.translator else {"repeats": 1}
    run: DatasetRun = call(run_dataset, Namespace(), **shared | repeats | system.arguments())
    return run


def _show_rehearsal(runs: list[DatasetRun], options: Namespace) -> Exit:
    if options.json:
        print(TypeAdapter(list[DatasetRun]).dump_json(runs, indent=2).decode())
    else:
        for run in runs:
            new_console().print(plain(" ".join([f"{run.system}: {run.message}", *run.notes])), soft_wrap=True)
    return Exit.FINE
