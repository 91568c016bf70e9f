"""`validate_files(meaning="local")` on a project in five languages, against the plain use of the same models.

    MTPROBE_TEST_DATA=... python benchmarks/meaning.py

The plain way runs transformers in float32, in batches of like length: LaBSE on both sides of every pair, and
the entailment model in both directions. Each way has a new process, and its time includes loading.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import mtprobe
from mtprobe.integrity.checker import checker_for
from mtprobe.models.pinned import ENTAILMENT, MEANING_MODELS, SIMILARITY

LANGUAGES = ("de", "fr", "ja", "pl", "ru")
BATCH = 32


def pairs_of(project):
    def text(folder):
        return (project / folder / "strings.xml").read_text(encoding="utf-8")

    return [
        passage[:2]
        for language in LANGUAGES
        for passage in checker_for(language, format="android").passages(
            text("values"), text(f"values-{language}")
        )
        if passage.source != passage.hypothesis
    ]


def plain(project):
    import torch
    import transformers

    transformers.logging.disable_progress_bar()
    pairs = pairs_of(project)
    work = (
        (SIMILARITY, transformers.AutoModel, [(text,) for pair in pairs for text in pair]),
        (ENTAILMENT, transformers.AutoModelForSequenceClassification, pairs + [pair[::-1] for pair in pairs]),
    )
    for pinned, kind, inputs in work:
        tokenizer = transformers.AutoTokenizer.from_pretrained(pinned.name, revision=pinned.commit)
        model = kind.from_pretrained(pinned.name, revision=pinned.commit, dtype=torch.float32)
        inputs.sort(key=lambda texts: len(tokenizer(*texts)["input_ids"]))
        for at in range(0, len(inputs), BATCH):
            columns = map(list, zip(*inputs[at : at + BATCH], strict=True))
            with torch.inference_mode():
                model(**tokenizer(*columns, padding=True, truncation=True, return_tensors="pt"))
    return f"{len(pairs)} pairs"


def ours(project):
    result = mtprobe.validate_files(path=project, meaning="local")
    assert not result.unjudged
    doubts = sum(finding.dimension == "meaning" for finding in result.findings)
    return f"{doubts} doubts, {'with' if 'torch' in sys.modules else 'without'} torch"


def measured(way, project):
    outcome = way(project)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return outcome, time.process_time(), peak / 1e9


def main():
    project = Path(os.environ["MTPROBE_TEST_DATA"], "shipped", "projects", "android-firebaseui")
    for model in MEANING_MODELS:
        model.download()
    seconds = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"MTPROBE_HOME": home, "MTPROBE_DEVICE": "cpu"}
        for name, way in (("plain", plain), ("first check", ours), ("repeated check", ours)):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                outcome, seconds[name], peak = pool.submit(measured, way, project).result()
            print(
                f"{name:<15} {seconds[name]:6.1f} CPU seconds {peak:5.2f} GB at most   {outcome}", flush=True
            )
    print(
        f"The first check is {seconds['plain'] / seconds['first check']:.1f} times as fast as the plain way."
    )


if __name__ == "__main__":
    main()
