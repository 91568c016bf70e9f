"""`mtprobe run`: run_dataset, with a gate for CI."""

from argparse import ArgumentParser, Namespace

from mtprobe import run_dataset
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.gate import add_gate, apply_gate
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, run_dataset, ["dataset"])
    add_gate(parser, "the pass rate of a dimension or track")


def execute(options: Namespace) -> Exit:
    run = call(run_dataset, options)
    status = present(run, options)
    if options.fail_under is None:
        return status
    rates = {group.scope: group.pass_rate for group in run.headline_groups() if group.total}
    return apply_gate(run, rates, options.fail_under)
