"""Peak memory of `score_contrastive` at 1,000 and at 10,000 pairs, each in a process of its own.

    MTPROBE_TEST_DATA=... python benchmarks/contrastive_memory.py [MODEL]

The default model has t5-small's tokenizer and vocabulary but tiny random layers, so that the run is short and
the model's own memory hides nothing. Name a real one, such as google-t5/t5-small, to wait for that.
"""

import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

import mtprobe
from mtprobe.caller import Caller, calling_as

FILES = ("src.en", "tgt.correct.de", "tgt.incorrect.de")


def save_tiny_model(folder):
    import transformers

    transformers.logging.disable_progress_bar()
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_decoder_layers": 1, "num_heads": 2}
    config = transformers.AutoConfig.from_pretrained("google-t5/t5-small", **sizes)
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained("google-t5/t5-small").save_pretrained(folder)
    return folder


def peak_while_scoring(testset, model):
    """Resident bytes, sampled ten times a second."""
    samples = []
    with calling_as(Caller(on_progress=lambda *_: samples.append(psutil.Process().memory_info().rss))):
        run = mtprobe.score_contrastive(testset=testset, model=f"hf:{model}")
    assert run.status == "complete", run.message
    return max(samples)


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    if not os.environ.get("MTPROBE_TEST_DATA"):
        sys.exit("Set MTPROBE_TEST_DATA to the folder that holds contrastive/.")
    whole = Path(os.environ["MTPROBE_TEST_DATA"], "contrastive", "np_agreement.mt")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MTPROBE_HOME"] = scratch
        model = sys.argv[1] if sys.argv[1:] else in_new_process(save_tiny_model, Path(scratch, "tiny"))
        for count in (1_000, 10_000):
            testset = Path(scratch, str(count))
            testset.mkdir()
            for name in FILES:
                # Spread over the set, so that both sizes have sentences of like length.
                lines = (whole / name).read_bytes().split(b"\n")[: 10_000 : 10_000 // count]
                (testset / name).write_bytes(b"\n".join(lines))
            peak = in_new_process(peak_while_scoring, testset, model)
            print(f"{count:>6,} pairs: {peak / 2**20:,.0f} MB at peak")


if __name__ == "__main__":
    main()
