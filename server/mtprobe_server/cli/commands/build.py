"""`mtprobe build`: build_dataset."""

from argparse import ArgumentParser, Namespace

from mtprobe.integrity.curation.build import build_dataset
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, build_dataset, ["path"])


def execute(options: Namespace) -> Exit:
    return present(call(build_dataset, options), options)
