"""`mtprobe pairs`: generate_pathological_pairs."""

from argparse import ArgumentParser, Namespace

from mtprobe import generate_pathological_pairs
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, generate_pathological_pairs, ["path"])


def execute(options: Namespace) -> Exit:
    return present(call(generate_pathological_pairs, options), options)
