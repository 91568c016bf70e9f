"""`--fail-under`: a pass rate as a gate for CI."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from typing import Any

from mtprobe.runs.types import Run
from mtprobe_server.cli.status import Exit


def add_gate(parser: ArgumentParser, subject: str) -> None:
    parser.add_argument(
        "--fail-under",
        type=_rate,
        metavar="RATE",
        help=f"Exit 1 only if {subject} is under this: 0.95 or 95%%.",
    )


def apply_gate(run: Run[Any], rates: Mapping[str, float | None], least: float) -> Exit:
    """A gate never opens on a run that is unfinished, or has a group that could not be judged."""
    measured = {name: rate for name, rate in rates.items() if rate is not None}
    if run.status != "complete" or not measured or len(measured) < len(rates):
        print(
            f"--fail-under needs a complete run with a rate for each group ({run.status}).", file=sys.stderr
        )
        return Exit.COULD_NOT
    short = [f"{name} {rate:.1%}" for name, rate in measured.items() if rate < least]
    if short:
        print(f"Under {least:.1%}: {', '.join(short)}", file=sys.stderr)
    return Exit.FAILED if short else Exit.FINE


def _rate(text: str) -> float:
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = -1
    rate = number / 100 if text.endswith("%") or number > 1 else number
    if not 0 <= rate <= 1:
        raise ArgumentTypeError(f"{text!r} is not a rate such as 0.95 or 95%")
    return rate
