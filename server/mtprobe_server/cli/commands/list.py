"""`mtprobe list`: list_available."""

from argparse import ArgumentParser, Namespace

from mtprobe import list_available
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, list_available)


def execute(options: Namespace) -> Exit:
    return present(call(list_available, options), options)
