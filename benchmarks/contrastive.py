"""Contrastive scoring side by side, in float32: the one-at-a-time loop, CTranslate2 and mtprobe.

    MTPROBE_TEST_DATA=... python benchmarks/contrastive.py

Methods take turns over several rounds, and each one's median counts. Tokenising is included and loading is
not; mtprobe is timed through the whole tool, storing its run included. With OMP_NUM_THREADS=1 and --cpu-time
the figures hold on a busy machine.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import ctranslate2
import torch

import mtprobe
from mtprobe.contrastive.likelihood import projection, tree
from mtprobe.models.framing import framing_of
from mtprobe.models.loading import load
from mtprobe.models.reference import model_files
from mtprobe.translators.base import Request
from mtprobe.translators.local import LocalTranslator

SETS = ("subj_verb_agreement.mt", "np_agreement.mt", "polarity_particle_nicht_del.mt", "clause_omission.mt")
T5, CHAT = "google-t5/t5-small", "HuggingFaceTB/SmolLM2-135M-Instruct"
T5_PREFIX = "translate English to German: "


def read_pairs(data, each):
    """Evenly spaced lines of each set, so that no two share a source: sharing would flatter mtprobe."""
    pairs = []
    for name in SETS:
        files = [data / name / file for file in ("src.en", "tgt.correct.de", "tgt.incorrect.de")]
        rows = list(zip(*(file.read_text("utf-8").rstrip("\n").split("\n") for file in files), strict=True))
        pairs += rows[:: len(rows) // each][:each]
    return pairs


def sentences(pairs):
    return [(source, target) for source, *targets in pairs for target in targets]


def loop(name):
    """The published protocol: one forward pass for each sentence."""
    translator = LocalTranslator(name)
    loaded = load(translator.ref, "translator")

    @torch.inference_mode()
    def score_one(source, target):
        frame = framing_of(loaded).frame(translator.question(Request(source, "de")))
        words = [*framing_of(loaded).target(target), *frame.end]
        if frame.source:
            ids, labels = frame.source, words
        else:
            ids, labels = [*frame.lead, *words], [-100] * len(frame.lead) + words
        ids, labels = (torch.tensor([row], device=loaded.device) for row in (ids, labels))
        return -loaded.model(input_ids=ids, labels=labels, use_cache=False).loss.item()

    return lambda pairs: [score_one(*sentence) for sentence in sentences(pairs)]


def converted(scratch):
    folder = model_files(LocalTranslator(T5).ref)
    return ctranslate2.converters.TransformersConverter(str(folder)).convert(str(scratch / "ctranslate2"))


def with_ctranslate2(folder, inter_threads, batch_tokens, precision="float32"):
    loaded = load(LocalTranslator(T5).ref, "translator")
    threads = {"inter_threads": inter_threads, "intra_threads": torch.get_num_threads() // inter_threads}
    model = ctranslate2.Translator(folder, device=loaded.device, compute_type=precision, **threads)

    def score(pairs):
        sources = [[*loaded.tokenizer.tokenize(T5_PREFIX + text), "</s>"] for text, _ in sentences(pairs)]
        targets = [loaded.tokenizer.tokenize(text) for _, text in sentences(pairs)]
        results = model.score_batch(sources, targets, max_batch_size=batch_tokens, batch_type="tokens")
        return [statistics.fmean(result.log_probs) for result in results]

    return score


def tuned_ctranslate2(folder, pairs, clock):
    """The fastest of its settings, on a sixth of the pairs."""
    lanes = sorted({1, torch.get_num_threads()})
    tried = {}
    for settings in [(inter, tokens) for inter in lanes for tokens in (128, 256, 512)]:
        score = with_ctranslate2(folder, *settings)
        score(pairs[:2])
        tried[settings] = timed(score, pairs[::6], clock)[0]
    best = min(tried, key=tried.get)
    return {
        f"CTranslate2 (inter_threads={best[0]}, {best[1]} tokens)": with_ctranslate2(folder, *best),
        "CTranslate2, the same in int8": with_ctranslate2(folder, *best, "int8"),
    }


def with_mtprobe(name, scratch):
    def score(pairs):
        # A new home each time, or the stored run would answer.
        os.environ["MTPROBE_HOME"] = tempfile.mkdtemp(dir=scratch)
        inline = [
            {"source": source, "correct": right, "incorrect": [wrong]} for source, right, wrong in pairs
        ]
        run = mtprobe.score_contrastive(pairs=inline, model=f"hf:{name}")
        return [score for item in run.items for score in (item.correct_score, *item.incorrect_scores)]

    return score


def timed(score, pairs, clock):
    start = clock()
    scores = score(pairs)
    return clock() - start, scores


def compare(title, methods, pairs, rounds, clock):
    """The loop comes first and sets the verdicts. Being slow, it runs once."""
    seconds, scores = {name: [] for name in methods}, {}
    for number in range(rounds):
        for name, score in list(methods.items())[bool(number) :]:
            if not number:
                score(pairs[:2])
            took, scores[name] = timed(score, pairs, clock)
            seconds[name].append(took)
    print(f"\n{title}, {len(pairs)} pairs\n{'':44}pairs/s  mtprobe is  verdicts changed  largest gap")
    ours, expected = statistics.median(seconds["mtprobe"]), next(iter(scores.values()))
    for name, found in scores.items():
        took = statistics.median(seconds[name])
        changed = sum(a != b for a, b in zip(verdicts(found), verdicts(expected), strict=True))
        gap = max(abs(a - b) for a, b in zip(found, expected, strict=True))
        print(f"{name:44}{len(pairs) / took:7.2f}{took / ours:11.2f}x{changed:18}{gap:13.0e}")


def verdicts(scores):
    return [right >= wrong for right, wrong in zip(scores[::2], scores[1::2], strict=True)]


def profile(score, pairs):
    """Where mtprobe's CPU time goes, by timing its parts on the threads that run them."""
    spent, originals = Counter(), []

    def watch(owner, attribute, label):
        original = getattr(owner, attribute)

        def watched(*arguments, **options):
            start = time.thread_time()
            result = original(*arguments, **options)
            spent[label] += time.thread_time() - start
            return result

        originals.append((owner, attribute, original))
        setattr(owner, attribute, watched)

    watch(tree.TreeScorer, "score", "batches")
    watch(tree.TreeScorer, "_decode", "stacks")
    watch(tree, "attend", "attention")

    watch(projection.OutputLayer, "_log_sum_exp", "normaliser")
    whole = timed(score, pairs, time.process_time)[0]
    for owner, attribute, original in originals:
        setattr(owner, attribute, original)
    shares = {
        "layers without attention": spent["stacks"] - spent["attention"],
        "attention": spent["attention"],
        "output projection": spent["batches"] - spent["stacks"] - spent["normaliser"],
        "log-sum-exp": spent["normaliser"],
        "all else": whole - spent["batches"],
    }
    print("mtprobe's time: " + ", ".join(f"{name} {took / whole:.0%}" for name, took in shares.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cpu-time", action="store_true", help="count CPU seconds, not wall-clock ones")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["t5", "chat"])
    options = parser.parse_args()
    if not os.environ.get("MTPROBE_TEST_DATA"):
        sys.exit("Set MTPROBE_TEST_DATA to the folder that holds contrastive/.")
    data = Path(os.environ["MTPROBE_TEST_DATA"], "contrastive")
    clock = time.process_time if options.cpu_time else time.perf_counter
    print(f"{torch.get_num_threads()} threads, {torch.backends.cpu.get_cpu_capability()}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for kind, name, each in (("t5", T5, 30), ("chat", CHAT, 4)):
            if options.only not in (None, kind):
                continue
            pairs, methods = read_pairs(data, each), {"one sentence at a time": loop(name)}
            if kind == "t5":
                methods.update(tuned_ctranslate2(converted(scratch), pairs, clock))
            methods["mtprobe"] = with_mtprobe(name, scratch)
            compare(name, methods, pairs, options.rounds, clock)
            profile(methods["mtprobe"], pairs)


if __name__ == "__main__":
    main()
