"""`mtprobe validate`: validate_record, on texts and never on the names of files."""

import shlex
from argparse import ArgumentParser, Namespace
from os.path import isfile

from mtprobe import InputError, validate_record
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags, tool_arguments
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, validate_record, ["source", "hypothesis"])


def execute(options: Namespace) -> Exit:
    given = tool_arguments(options, validate_record)
    source, hypothesis = given.get("source", ""), given.get("hypothesis", "")
    # Two file names would be compared as texts, and pass. Path.is_file raises on a long text.
    if source != hypothesis and isfile(source) and isfile(hypothesis):  # noqa: PTH113
        command = shlex.join(["mtprobe", "check", "--source-path", source, "--target-path", hypothesis])
        raise InputError(f"validate takes texts, and these are files. Run: {command}")
    return present(call(validate_record, options), options)
