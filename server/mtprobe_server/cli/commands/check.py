"""`mtprobe check`: validate_files, with fixes, a baseline, and output for CI."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.fixing import repairs_of
from mtprobe.integrity.project.gate.baseline import write_baseline
from mtprobe.integrity.project.result import ProjectReport
from mtprobe.integrity.project.sarif import to_sarif
from mtprobe_server.cli.annotations import github_annotations
from mtprobe_server.cli.calling import call, new_console, present
from mtprobe_server.cli.flags import add_tool_flags, tool_arguments
from mtprobe_server.cli.status import Exit
from mtprobe_server.cli.text import plain
from mtprobe_server.cli.views import check as view

_FILTERS = ("baseline_path", "since", "severity", "codes", "offset")
# A fix can uncover the next one, as a message that does not parse hides its other faults.
_MOST_ROUNDS = 5


def configure(parser: ArgumentParser) -> None:
    add_tool_flags(parser, validate_files, ["path"])
    parser.add_argument("--all", action="store_true", help="Show every finding, and not a screenful.")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--fix", action="store_true", help="Apply the certain fixes, and check again.")
    action.add_argument(
        "--diff", action="store_true", help="Print the certain fixes as a patch; write nothing."
    )
    action.add_argument(
        "--write-baseline", metavar="FILE", help="Record today's findings, for --baseline-path to pass over."
    )
    parser.add_argument(
        "--sarif", nargs="?", const="-", metavar="FILE", help="Write SARIF 2.1.0 to this file, or print it."
    )
    parser.add_argument(
        "--annotations", action="store_true", help="Also mark the findings for GitHub Actions."
    )


def execute(options: Namespace) -> Exit:
    if options.write_baseline and tool_arguments(options, validate_files).keys() & _FILTERS:
        raise InputError(
            "--write-baseline records every finding. Leave out --baseline-path, --since and the filters."
        )
    result = call(validate_files, options)
    if options.write_baseline:
        write_baseline(result, Path(options.write_baseline))
        print(f"Recorded today's findings. Check with --baseline-path {options.write_baseline} from now on.")
        return Exit.FINE
    if options.diff:
        _print_patch(result)
        return _status(result)
    if options.fix:
        result = _fixed(result, options)
    if options.sarif:
        sarif = json.dumps(to_sarif(result), indent=2, ensure_ascii=False)
        if options.sarif == "-":
            print(sarif)
            return _status(result)
        Path(options.sarif).write_text(sarif + "\n", encoding="utf-8")
    for line in github_annotations(result) if options.annotations else ():
        print(line, file=sys.stderr if options.json else sys.stdout)
    if options.json:
        present(result, options)
    else:
        view.show(result, new_console(), everything=options.all)
    return _status(result)


def _status(result: ProjectReport) -> Exit:
    return Exit.FAILED if view.failed(result) else Exit.FINE


def _fixed(result: ProjectReport, options: Namespace) -> ProjectReport:
    console = new_console(stderr=options.json or options.sarif == "-")
    done = []
    for _ in range(_MOST_ROUNDS):
        repairs = list(repairs_of(result))
        if not repairs:
            break
        for repair in repairs:
            repair.write()
            view.show_fixed(repair.findings, result, console)
            done += repair.findings
        result = call(validate_files, options)
    console.print(view.fixes_summed_up(done, "Fixed"), end="\n\n")
    return result


def _print_patch(result: ProjectReport) -> None:
    repairs = list(repairs_of(result))
    patch = "".join(line for each in repairs for line in each.diff(each.findings[0].file or ""))
    if sys.stdout.isatty():
        print(plain(patch.replace("\r\n", "\n")), end="")
    else:
        # A patch must keep the file's line ends.
        sys.stdout.flush()
        sys.stdout.buffer.write(patch.encode(errors="replace"))
    findings = [finding for each in repairs for finding in each.findings]
    new_console(stderr=True).print(view.fixes_summed_up(findings, "--fix would mend"))
