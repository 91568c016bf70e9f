"""Asks the real loaders about damaged messages, and prints how often mtprobe agrees."""

import argparse
import json
import sys
from pathlib import Path

from tests.oracles.asking import VERDICTS, verdicts_of
from tests.oracles.cases import cases_for, digest, errors_of
from tests.oracles.loaders import LOADERS

ANSWERS = Path(__file__).with_name("answers.json")
RECORDED_SEED = 0
TARGET = 0.99


def compare(loader, cases, verdicts, show):
    misses = alarms = 0
    for case, verdict in zip(cases, verdicts, strict=True):
        errors = errors_of(loader, case)
        if bool(errors) != (verdict != "."):
            misses, alarms = misses + (not errors), alarms + bool(errors)
            if show >= misses + alarms:
                said = errors[0].message if errors else "no error"
                print(f"    {'+'.join(case.kinds)}: {case.damaged.text!r} {VERDICTS[verdict]}; {said}")
    agreement = 1 - (misses + alarms) / len(cases)
    broken = len(cases) - verdicts.count(".")
    tally = f"{broken} broken, {misses} missed, {alarms} false alarms"
    print(f"{loader.name:20} {agreement:6.1%} of {len(cases)}; {tally}")
    return agreement


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.oracles", description=__doc__)
    parser.add_argument("loaders", nargs="*", help="the start of their names; by default all")
    parser.add_argument("--seed", type=int, default=RECORDED_SEED, help="any other is not recorded")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N disagreements of each")
    options = parser.parse_args()
    recorded = json.loads(ANSWERS.read_bytes()) if ANSWERS.exists() else {}
    agreements = []
    for loader in LOADERS:
        if loader.name.startswith(tuple(options.loaders) or ""):
            cases = cases_for(loader, options.seed)
            verdicts = verdicts_of(loader, cases)
            recorded[loader.name] = {"cases": digest(cases), "verdicts": verdicts}
            agreements.append(compare(loader, cases, verdicts, options.show))
    if options.seed == RECORDED_SEED:
        ANSWERS.write_text(json.dumps(recorded, indent=1) + "\n", encoding="utf-8")
    return min(agreements) < TARGET


if __name__ == "__main__":
    sys.exit(main())
