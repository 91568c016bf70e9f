"""Speed of the segment checks beside translate-toolkit's, and how it grows with a segment's length.

Run from the repository root, with MTPROBE_TEST_DATA naming the folder of outside data.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from translate.filters.checks import CheckerConfig, StandardChecker
from translate.storage.base import TranslationUnit

import mtprobe

PEER_CHECKS = ["printf", "pythonbraceformat", "variables", "xmltags", "urls"]
ROUNDS = 5
LENGTHS = (10_000, 40_000)
# Each is repeated to length, as source and translation.
SHAPES = {
    "sound prose": ("Open <b>%(name)s</b> in 3 days. ", "Öffne <b>%(name)s</b> in 3 Tagen. "),
    "lost markup": ("<b>{name}</b> `a` **b** ", "Text ohne alles davon. "),
    "open braces": ("{a ", "{b "),
    "open plurals": ("{n, plural, one {", "{n, plural, other {"),
    "open tags": ('<a href="x ', "<b <i "),
    "unclosed elements": ("<b>x", "<i>y"),
    "open brackets": ("[a](", "[[b]("),
    "open percents": ("%(a", "%(b"),
    "open emphasis": ("*a _b `", "**c __d ``"),
}


def seconds(job: Callable[[], object], rounds: int) -> float:
    """The least CPU time of several rounds."""
    times = []
    for _ in range(rounds):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


def validate(source: str, hypothesis: str, lang: str) -> object:
    return mtprobe.validate_record(
        source=source, hypothesis=hypothesis, target_lang=lang, dimensions=["D1", "D2"]
    )


def compare(rows: list[tuple[str, str, str]]) -> None:
    checkers = {
        lang: StandardChecker(CheckerConfig(targetlanguage=lang), limitfilters=PEER_CHECKS)
        for lang in {lang for _, _, lang in rows}
    }
    units = []
    for source, hypothesis, lang in rows:
        unit = TranslationUnit(source)
        unit.target = hypothesis
        units.append((checkers[lang], unit))
    jobs: dict[str, Callable[[], object]] = {
        "mtprobe, D1 and D2": lambda: [validate(*row) for row in rows],
        "translate-toolkit": lambda: [checker.run_filters(unit) for checker, unit in units],
    }
    # Rounds alternate, so that both meet the same machine.
    times = [[seconds(job, 1) for job in jobs.values()] for _ in range(ROUNDS)]
    ours, theirs = (min(column) for column in zip(*times, strict=True))
    for name, taken in zip(jobs, (ours, theirs), strict=True):
        print(f"{name:20} {len(rows) / taken:9,.0f} segments a second")
    print(f"{'ratio':20} {theirs / ours:9.2f}")


def repeated(text: str, length: int) -> str:
    return text * (length // len(text))


def scale() -> None:
    print(f"\nTime for {LENGTHS[1]:,} characters, and over that for {LENGTHS[0]:,} (linear is 4):")
    for name, (source, hypothesis) in SHAPES.items():
        short, long = (
            seconds(partial(validate, repeated(source, length), repeated(hypothesis, length), "de"), 3)
            for length in LENGTHS
        )
        print(f"{name:20} {long * 1000:6.0f} ms {long / short:5.1f}")


def main() -> None:
    folder = os.environ.get("MTPROBE_TEST_DATA") or sys.exit("Set MTPROBE_TEST_DATA to the outside data.")
    lines = Path(folder, "shipped", "django.jsonl").read_bytes().splitlines()
    compare([(row["source"], row["hypothesis"], row["target_lang"]) for row in map(json.loads, lines)])
    scale()


if __name__ == "__main__":
    main()
