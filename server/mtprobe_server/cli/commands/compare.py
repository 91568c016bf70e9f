"""`mtprobe compare`: compare_runs."""

from argparse import ArgumentParser, Namespace

from mtprobe import compare_runs
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, compare_runs, ["baseline_run_id", "candidate_run_id"])


def execute(options: Namespace) -> Exit:
    return present(call(compare_runs, options), options)
