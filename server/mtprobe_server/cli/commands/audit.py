"""`mtprobe audit`: audit_dataset."""

from argparse import ArgumentParser, Namespace

from mtprobe.integrity.curation.audit import audit_dataset
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, audit_dataset, ["dataset"])


def execute(options: Namespace) -> Exit:
    return present(call(audit_dataset, options), options)
