"""`mtprobe download`: download_dataset."""

from argparse import ArgumentParser, Namespace

from mtprobe import download_dataset
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, download_dataset, ["name"])


def execute(options: Namespace) -> Exit:
    return present(call(download_dataset, options), options)
