"""Runs under heavy use: handing back an agent's translations, paging, and refusing oversized input.

    python benchmarks/runs.py [refusals] [handback] [paging]

Times are CPU seconds. The last two are measured at two sizes, through the layer that trims a result for MCP.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mtprobe
from mtprobe_server.serving.paging import fit_result
from mtprobe_validators.limits import ITEM_COUNT

SIZES = (5_000, 50_000)
STEP = 50
OVER = ITEM_COUNT.most + 1000

RECORD = json.dumps({"source": "Open the file", "target": "Datei öffnen", "target_lang": "de"})
UNIT = '<tu><tuv xml:lang="en"><seg>Open</seg></tuv><tuv xml:lang="de"><seg>Auf</seg></tuv></tu>\n'
DATASET = "run_dataset(dataset=path, target_langs=['de'])"
TERMS = "validate_record(source='Open', hypothesis='Auf', target_lang='de', {}_path=path)"
# A file's name; its start, repeated part, count and end; and the call that must refuse it.
OVERSIZED = [
    ("records.jsonl", ("", f"{RECORD}\n", OVER, ""), DATASET),
    ("records.json", ("[", f"{RECORD}, ", OVER, f"{RECORD}]"), DATASET),
    ("records.csv", ("source,target_lang\n", '"Open, please",de\n', OVER, ""), DATASET),
    ("sources.txt", ("", "Open the file\n", OVER, ""), DATASET.replace("dataset=", "source_path=")),
    ("twice.jsonl", ("", '{"source": "Open"}\n', OVER // 2, ""), DATASET.replace("'de'", "'de', 'fr'")),
    (
        "twice.txt",
        ("", "Open the file\n", OVER // 2, ""),
        "run_dataset(source_path=path, target_langs=['de', 'fr'])",
    ),
    ("glossary.tsv", ("source\ttarget\n", "file\tDatei\n", OVER, ""), TERMS.format("glossary")),
    (
        "glossary.json",
        ('{"entries": [\n', f"    {RECORD},\n", OVER, f"{RECORD}]}}"),
        TERMS.format("glossary"),
    ),
    ("memory.tmx", ("<tmx><body>\n", UNIT, OVER, "</body></tmx>"), TERMS.format("tm")),
]
REFUSING = """
import resource, sys, time, mtprobe
path = sys.argv[1]
try:
    mtprobe.{call}
except mtprobe.InputError as error:
    assert "over the limit" in str(error), error
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{{time.process_time():.1f}} s, {{peak:.0f}} MB")
"""


def sources(folder, size):
    path = folder / f"sources-{size}.txt"
    path.write_text("".join(f"Open {{file{number}}}\n" for number in range(size)), encoding="utf-8")
    return {"source_path": path, "target_langs": ["de"]}


def translation(number):
    return {"item_id": str(number + 1), "hypothesis": f"{{file{number}}} öffnen"}


def handback(folder, size):
    started = time.process_time()
    run_id = mtprobe.run_dataset(**sources(folder, size)).run_id
    for first in range(0, size, STEP):
        run = mtprobe.run_dataset(
            run_id=run_id, hypotheses=list(map(translation, range(first, first + STEP)))
        )
        fit_result("run_dataset", {}, run)
    assert run.status == "complete"
    return time.process_time() - started


def paging(folder, size):
    run = mtprobe.run_dataset(**sources(folder, size), hypotheses=list(map(translation, range(size))))
    started = time.process_time()
    for offset in range(0, size, STEP):
        query = {"run_id": run.run_id, "order": "worst", "offset": offset, "limit": STEP}
        fit_result("get_run", query, mtprobe.get_run(**query))
    return time.process_time() - started


def refusals(folder):
    for name, (start, repeated, count, end), call in OVERSIZED:
        path = folder / name
        with path.open("w", encoding="utf-8") as file:
            file.writelines([start, *[repeated * 500] * (count // 500), end])
        print(f"refusing {name} (target: under 5 s and 300 MB): ", end="", flush=True)
        subprocess.run([sys.executable, "-c", REFUSING.format(call=call), path], check=True)
        path.unlink()


def main():
    chosen = sys.argv[1:] or ["handback", "paging", "refusals"]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MTPROBE_HOME"] = scratch
        # First, since a child's peak memory starts at its parent's.
        if "refusals" in chosen:
            refusals(Path(scratch))
        for work in (work for work in (handback, paging) if work.__name__ in chosen):
            work(Path(scratch), STEP)  # pays for the imports
            small, large = (work(Path(scratch), size) for size in SIZES)
            print(
                f"{work.__name__}, {STEP} at a time: {SIZES[0]:,} records {small:.2f} s, "
                f"{SIZES[1]:,} records {large:.2f} s, {large / small:.1f} times (target: about 10)"
            )


if __name__ == "__main__":
    main()
