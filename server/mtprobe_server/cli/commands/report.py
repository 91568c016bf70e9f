"""`mtprobe report`: a run, a comparison of two or a ranking of more, as a file to pass around."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mtprobe.results.report.writing import write_report
from mtprobe_server.cli.status import Exit


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("run_id", metavar="RUN_ID", help="The run, or the baseline of a comparison.")
    parser.add_argument(
        "candidate", nargs="?", metavar="CANDIDATE_RUN_ID", help="The run to compare it with."
    )
    parser.add_argument("others", nargs="*", metavar="RUN_ID", help="More runs, to rank them all.")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="A name ending in .html or .csv. Default: RUN_ID.html."
    )


def execute(options: Namespace) -> Exit:
    name = "ranking" if options.others else "-vs-".join(filter(None, (options.run_id, options.candidate)))
    print(
        write_report(
            options.run_id, options.candidate, Path(options.output or f"{name}.html"), options.others
        )
    )
    return Exit.FINE
