"""Ranks ten WMT24 systems, and says how well each column agrees with people.

    MTPROBE_TEST_DATA=path/to/data python benchmarks/ranking.py [--meaning local --limit N]

It runs `mtprobe rank` in an empty home, checks its chrF against sacreBLEU's, and gives each column's
Spearman correlation with the mean human scores of the eight systems that have one.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sacrebleu.metrics import CHRF

from mtprobe.results.comparing.columns import columns_of
from mtprobe.results.comparing.result import Comparison


def ranks(values):
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def spearman(first, second):
    return statistics.correlation(ranks(first), ranks(second)) if len(set(first)) > 1 else float("nan")


def lines_of(path):
    return path.read_bytes().decode().removesuffix("\n").split("\n")


def rank(folder, flags):
    command = [sys.executable, "-m", "mtprobe_server", "rank", "--json", "--target-lang", "cs", *flags]
    command += ["--source", folder / "source.txt", "--reference", folder / "reference.txt"]
    started = time.perf_counter()
    done = subprocess.run(
        [*command, *sorted(folder.glob("systems/*.txt"))], check=True, stdout=subprocess.PIPE
    )
    seconds, used = time.perf_counter() - started, os.times()
    print(f"time: {seconds:.0f} s, {used.children_user + used.children_system:.0f} s of CPU")
    return Comparison.model_validate(json.loads(done.stdout))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--meaning")
    parser.add_argument("--limit")
    parser.add_argument("--home", help="Keep the runs and the report here.")
    options = parser.parse_args()
    folder = Path(os.environ["MTPROBE_TEST_DATA"], "wmt24-en-cs")
    flags = [f"--{name}={value}" for name in ("meaning", "limit") if (value := getattr(options, name))]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MTPROBE_HOME"] = options.home or scratch
        result = rank(folder, flags)
    columns = columns_of(result.ranking)
    print(result.verdict, "", "\t".join(["cluster", *(column.name for column in columns)]), sep="\n")
    for row in result.ranking:
        print(row.cluster, *(column.shown(row.value(column.name)) for column in columns), row.name, sep="\t")
    if not options.limit:
        chrf = CHRF(references=[lines_of(folder / "reference.txt")])
        own = {
            row.name: chrf.corpus_score(lines_of(folder / "systems" / f"{row.name}.txt"), None).score
            for row in result.ranking
        }
        print(
            f"\nchrF equals sacreBLEU's: {all(row.chrf == round(own[row.name], 4) for row in result.ranking)}"
        )
    with (folder / "human.tsv").open(encoding="utf-8") as file:
        human = {row["system"]: float(row["mean_score"]) for row in csv.DictReader(file, delimiter="\t")}
    judged = [row for row in result.ranking if row.name in human]
    print(f"\nSpearman correlation with the human scores of {len(judged)} systems; above 0 is agreement:")
    for column in columns:
        values = [row.value(column.name) * (-1 if column.lower_is_better else 1) for row in judged]
        print(f"  {column.name}: {spearman(values, [human[row.name] for row in judged]):+.2f}")


if __name__ == "__main__":
    main()
