"""`mtprobe check`: validate_files, with a baseline and SARIF for CI."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.gate.baseline import write_baseline
from mtprobe.integrity.project.sarif import to_sarif
from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags, tool_arguments
from mtprobe_server.cli.status import Exit

_FILTERS = ("baseline_path", "severity", "codes", "offset")


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, validate_files, ["path"])
    parser.add_argument(
        "--sarif", nargs="?", const="-", metavar="FILE", help="Write SARIF 2.1.0 to this file, or print it."
    )
    parser.add_argument(
        "--write-baseline", metavar="FILE", help="Record today's findings, for --baseline-path to pass over."
    )


def execute(options: Namespace) -> Exit:
    if options.write_baseline and tool_arguments(options, validate_files).keys() & _FILTERS:
        raise InputError("--write-baseline records every finding. Leave out --baseline-path and the filters.")
    result = call(validate_files, options)
    if options.write_baseline:
        write_baseline(result, Path(options.write_baseline))
        print(f"Recorded today's findings. Check with --baseline-path {options.write_baseline} from now on.")
        return Exit.FINE
    if options.sarif:
        sarif = json.dumps(to_sarif(result), indent=2, ensure_ascii=False)
        if options.sarif == "-":
            print(sarif)
            return Exit.FINE if result.passed else Exit.FAILED
        Path(options.sarif).write_text(sarif + "\n", encoding="utf-8")
    return present(result, options)
