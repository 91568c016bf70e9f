"""`mtprobe contrastive`: score_contrastive, with DistilLingEval's flag names and a gate for CI."""

from argparse import ArgumentParser, Namespace

from mtprobe import score_contrastive
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.gate import add_gate, apply_gate
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, score_contrastive, ["testset"], aliases={"testset": "--testset-name"})
    add_gate(parser, "the accuracy")


def execute(options: Namespace) -> Exit:
    run = call(score_contrastive, options)
    status = present(run, options)
    if options.fail_under is None:
        return status
    return apply_gate(run, {"accuracy": run.accuracy}, options.fail_under)
