"""`validate_files` on a documentation project, beside another checkout of mtprobe.

    python benchmarks/documents.py [FOLDER] [--against CHECKOUT] [--profile]

Each run is a fresh process, and the two checkouts take turns. Start-up is left out: a process first checks a
project of one short page in each of the folder's languages, which loads the libraries and the languages'
tables. Then the CPU time of one check of the folder is taken, that of any worker processes included.
"""

import argparse
import cProfile
import gc
import json
import os
import pstats
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOTS = ("server", "tools", "validators")
# The numbers differ, so that each language's words for numbers are loaded as well.
PAGES = (
    "# Start\n\nThe *tool* needs `make` to run.\n\nTwo, 7 GB\n",
    "# Anfang\n\nDas *Werkzeug* braucht `make` dazu.\n\nX, 3 GB\n",
)


def cpu_seconds():
    return sum(os.times()[:4])


def measure(folder, languages, *, profile):
    import mtprobe

    with tempfile.TemporaryDirectory() as scratch:
        for language in ("en", *languages):
            page = Path(scratch, "docs", language, "start.md")
            page.parent.mkdir(parents=True)
            page.write_text(PAGES[language != "en"], "utf-8")
        mtprobe.validate_files(path=scratch)
    gc.collect()  # what importing left behind
    profiler = cProfile.Profile()
    started = cpu_seconds()
    result = (
        profiler.runcall(mtprobe.validate_files, path=folder)
        if profile
        else mtprobe.validate_files(path=folder)
    )
    figures = [cpu_seconds() - started, started, result.files_checked, result.errors, result.warnings]
    if profile:
        pstats.Stats(profiler, stream=sys.stderr).sort_stats("cumulative").print_stats(60)
    print(json.dumps(figures))


def run(checkout):
    """A home of its own, so that no run finds the results of another."""
    with tempfile.TemporaryDirectory() as home:
        paths = os.pathsep.join(str(checkout / root) for root in ROOTS)
        environment = os.environ | {"PYTHONPATH": paths, "MTPROBE_HOME": home}
        command = [sys.executable, __file__, *sys.argv[1:], "--child"]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", help="default: FastAPI's pages under MTPROBE_TEST_DATA")
    parser.add_argument("--languages", default="de,ja,pt,ru", help="those that start-up loads")
    parser.add_argument("--against", type=Path, help="a checkout of an earlier version")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="also print where the time goes")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not (arguments.folder or os.environ.get("MTPROBE_TEST_DATA")):
        parser.error("name a folder, or set MTPROBE_TEST_DATA")
    folder = arguments.folder or str(Path(os.environ["MTPROBE_TEST_DATA"], "shipped", "harder", "fastapi"))
    if arguments.child:
        measure(folder, arguments.languages.split(","), profile=arguments.profile)
        return
    checkouts = [Path(__file__).resolve().parents[1], *filter(None, [arguments.against])]
    rounds = [[run(checkout) for checkout in checkouts] for _ in range(arguments.rounds)]
    medians = []
    for checkout, runs in zip(checkouts, zip(*rounds, strict=True), strict=True):
        seconds, start_up = (statistics.median(figures[index] for figures in runs) for index in (0, 1))
        outcome = "{:,} files, {:,} errors, {:,} warnings".format(*runs[0][2:])
        print(f"{checkout.name:16} {seconds:5.2f} s CPU, after {start_up:.2f} s of start-up  {outcome}")
        medians.append(seconds)
    if arguments.against:
        print(f"{medians[1] / medians[0]:.1f} times as fast")


if __name__ == "__main__":
    main()
