"""`mtprobe validate`: validate_record."""

from argparse import ArgumentParser, Namespace

from mtprobe import validate_record
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, validate_record, ["source", "hypothesis"])


def execute(options: Namespace) -> Exit:
    return present(call(validate_record, options), options)
