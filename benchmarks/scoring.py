"""Time and memory of scoring 100,000 supplied hypotheses with `run_dataset`.

    python benchmarks/scoring.py [--records N] [--rules prompsit|production]

With MTPROBE_TEST_DATA, the records are the conformance cases, a mix of right and wrong outputs, in the
proportions of the benchmark's dimensions. Without it, they are the built-in suite, copied unchanged.
"""

import argparse
import itertools
import json
import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import mtprobe
from mtprobe.integrity.builtin import builtin_records

# Records of each dimension in the benchmark's dev split.
DEV_SIZES = {"d1": 639, "d2": 630, "d3": 378, "d4": 144, "d5": 459}


def examples():
    """Pairs of a record and an output."""
    data = os.environ.get("MTPROBE_TEST_DATA")
    if not data:
        return [(record | {"target_lang": "de"}, record["source"]) for record in builtin_records("de")]
    pairs = []
    for name, size in DEV_SIZES.items():
        lines = Path(data, "prompsit", "conformance", f"{name}.jsonl").read_bytes().splitlines()
        rows = itertools.islice(itertools.cycle(map(json.loads, lines)), size)
        pairs += [(row["record"], row["hypothesis"]) for row in rows]
    return pairs


def write_inputs(folder, count):
    dataset, outputs = folder / "dataset.jsonl", folder / "outputs.jsonl"
    with dataset.open("w", encoding="utf-8") as records, outputs.open("w", encoding="utf-8") as hypotheses:
        for number, (record, output) in zip(range(count), itertools.cycle(examples())):
            key = {"item_id": f"item-{number}", "target_lang": record["target_lang"]}
            print(json.dumps(record | key), file=records)
            print(json.dumps(key | {"hypothesis": output}), file=hypotheses)
    return dataset, outputs


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--rules", choices=["prompsit", "production"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MTPROBE_HOME"] = scratch
        dataset, outputs = write_inputs(Path(scratch), options.records)
        started, cpu_started = time.perf_counter(), time.process_time()
        run = mtprobe.run_dataset(dataset=dataset, hypotheses_path=outputs, rules=options.rules)
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
        print(
            f"{run.status}: {run.done:,} records ({dataset.stat().st_size / 1e6:.0f} MB), {run.rules} rules"
        )
    print(f"time: {seconds:.1f} s, {cpu_seconds:.1f} s of CPU (target for 100,000: under 60 s)")
    print(f"peak memory: {peak_megabytes():.0f} MB (target: under 500 MB)")


if __name__ == "__main__":
    main()
