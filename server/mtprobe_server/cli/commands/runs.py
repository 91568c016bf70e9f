"""`mtprobe runs`: get_run and cancel_run; with no id, the recent runs."""

from argparse import ArgumentParser, Namespace

from pydantic import TypeAdapter

from mtprobe import InputError, cancel_run, get_run
from mtprobe.results.available import RunSummary, recent_runs
from mtprobe_server.cli.calling import call, new_console, present
from mtprobe_server.cli.flags import add_tool_flags, tool_arguments
from mtprobe_server.cli.status import Exit
from mtprobe_server.cli.views.list import show_runs

_RUNS_LISTED = 30


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, get_run, ["run_id"])
    parser.add_argument("--cancel", action="store_true", help="Stop the run. Finished work is kept.")


def execute(options: Namespace) -> Exit:
    if "run_id" in tool_arguments(options, get_run):
        present(call(cancel_run if options.cancel else get_run, options), options)
    elif options.cancel:
        raise InputError("--cancel needs a run id. `mtprobe runs` lists them.")
    elif options.json:
        print(TypeAdapter(list[RunSummary]).dump_json(recent_runs(_RUNS_LISTED), indent=2).decode())
    else:
        show_runs(recent_runs(_RUNS_LISTED), new_console())
    return Exit.FINE
