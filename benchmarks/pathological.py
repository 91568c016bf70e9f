"""The figures in docs/pathological.md. MTPROBE_TEST_DATA names the folder of outside data.

python benchmarks/pathological.py recall|published|planted|speed|t5
"""

import argparse
import json
import os
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from mtprobe import generate_pathological_pairs
from mtprobe_validators.meaning.sentences import sentences as sentence_ranges

T5 = "hf:google-t5/t5-small"
# Model-written, without regard to WordNet, so that the synonym filter cannot know them all.
SYNONYMS = """
big large huge; small little tiny; begin start commence; began started commenced; buy purchase; said stated
remarked; says states; show display; help assist aid; company firm corporation; companies firms corporations;
students pupils; job position; jobs positions; increased rose grew; important significant; get obtain; need
require; think believe; country nation; movie film; cars automobiles vehicles; plan scheme; decided resolved;
make produce; former previous; major main; people persons individuals; money cash; chief head; goal aim
objective; found discovered; wanted wished; use employ utilize; try attempt; talks discussions negotiations;
happen occur; entire whole; several various; rivals competitors; threat danger; workers employees
"""
NOT_ADVERBS = {"family", "july", "italy", "ally", "supply", "apply", "rally", "early", "daily", "likely"}
IGNORED = {
    "not": re.compile(r"\bnot\b"),
    "adverb": re.compile(r"\b(?:[a-z]{2,}ly|still|also|again|very|almost|often|soon|already)\b"),
    "number": re.compile(r"\d+(?:[.,]\d+)*"),
}


def data() -> Path:
    return Path(os.environ.get("MTPROBE_TEST_DATA") or sys.exit(__doc__)) / "pathological"


def paper_sentences() -> list[str]:
    texts = (data().joinpath(name).read_text(encoding="utf-8") for name in ("business.txt", "politics.txt"))
    return [line.strip() for text in texts for line in text.split("\n") if line.strip()]


def published_errors() -> list[dict[str, str]]:
    with data().joinpath("published-errors.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(1, whole):.1%})"


def recall(_: argparse.Namespace) -> None:
    """How many of the paper's published variants are generated at top_k=100."""
    sentences = {letters(sentence): sentence for sentence in paper_sentences()}
    rows = [row for row in published_errors() if letters(row["source"]) in sentences]
    sources = list(dict.fromkeys(sentences[letters(row["source"])] for row in rows))
    run = generate_pathological_pairs(sentences=sources, top_k=100)
    made = {(letters(item.source), letters(item.variant)) for item in run.stream_items()}
    for kind in ("replace", "remove"):
        wanted = {(letters(row["source"]), letters(row["variant"])) for row in rows if row["kind"] == kind}
        print(f"{kind}: {share(len(wanted & made), len(wanted))}")


def published(_: argparse.Namespace) -> None:
    """The tiers of the paper's published errors, given as ready-made pairs."""
    by_system = defaultdict(list)
    for row in published_errors():
        by_system[row["system"], row["target_lang"]].append(row)
    tiers: Counter[str | None] = Counter()
    for (_system, language), rows in by_system.items():
        run = generate_pathological_pairs(
            pairs=[{"source": row["source"], "variant": row["variant"]} for row in rows],
            translations=[
                {"text": row[side], "translation": row["translation"]}
                for row in rows
                for side in ("source", "variant")
            ],
            target_lang=language,
        )
        found = {(item.source, item.variant): item.tier for item in run.items}
        tiers.update(found.get((row["source"].strip(), row["variant"].strip())) for row in rows)
    print(f"reported: {share(tiers.total() - tiers[None], tiers.total())}")
    print(f"likely: {share(tiers['likely'], tiers.total())}")


def without_ignored(text: str) -> list[str]:
    text = text.lower()
    for pattern in IGNORED.values():
        text = pattern.sub(lambda match: match[0] if match[0] in NOT_ADVERBS else "", text)
    return ["a" if word == "an" else word for word in re.findall(r"\w+", text)]


class PlantedFaults:
    """Ignores "not", adverbs and numbers, which is wrong, and merges synonyms, which is right."""

    def __init__(self) -> None:
        self.merged = {word: group[0] for group in map(str.split, SYNONYMS.split(";")) for word in group}

    def translate(self, text: str, target_lang: str) -> str:
        return " ".join(self.merged.get(word, word)[::-1] for word in without_ignored(text))


def planted(arguments: argparse.Namespace) -> None:
    """A fault is one ignored word of one sentence. It is found if an issue's edit covers that word."""
    sentences = paper_sentences()[:: 200 // arguments.sentences]
    run = generate_pathological_pairs(
        sentences=sentences, translator=PlantedFaults(), target_lang="de", max_calls=20 * len(sentences)
    )
    real = [item for item in run.items if without_ignored(item.source) == without_ignored(item.variant)]
    for name, pattern in IGNORED.items():
        faults = [
            match for text in sentences for match in pattern.finditer(text) if match[0] not in NOT_ADVERBS
        ]
        tiers = [
            {
                item.tier
                for item in real
                if item.source == fault.string
                and item.source_span[0] < fault.end()
                and fault.start() < item.source_span[1]
            }
            for fault in faults
        ]
        likely = sum("likely" in found for found in tiers)
        print(f"{name}: found {share(sum(map(bool, tiers)), len(faults))}, {likely} as likely")
    likely = sum(item.tier == "likely" for item in real)
    print(f"likely issues that were planted: {share(likely, run.issues['likely'])}")
    merges = [item.tier for item in run.items if item not in real]
    print(f"merged synonyms: {len(merges)} issues, {merges.count('likely')} of them likely")
    print(f"calls: {run.translator_calls} for {len(sentences)} sentences")


def speed(_: argparse.Namespace) -> None:
    """Generating all variants of the paper's 200 sentences, loading the model included."""
    started, cpu_started = time.perf_counter(), time.process_time()
    run = generate_pathological_pairs(sentences=paper_sentences())
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    print(f"{run.total:,} pairs in {seconds:.0f} s ({cpu_seconds:.0f} s of CPU)")


def held_out_sentences() -> list[str]:
    """Every second of the paper's sentences, and 200 of WMT24's news. The aim was tuned on none of them."""
    news = (
        data().with_name("wmt24-en-cs").joinpath("source.txt").read_text(encoding="utf-8").split("\n")[1:150]
    )
    pieces = dict.fromkeys(line[start:end] for line in news for start, end in sentence_ranges(line))
    return paper_sentences()[1::2] + [piece for piece in pieces if 8 <= len(piece.split()) <= 35][:200]


def t5(arguments: argparse.Namespace) -> None:
    """What t5-small's calls find, with `--meaning local` or without."""
    run = generate_pathological_pairs(
        sentences=held_out_sentences(),
        translator=T5,
        target_lang="de",
        max_calls=arguments.calls,
        meaning=arguments.meaning,
    )
    likely = [item for item in run.items if item.tier == "likely"]
    for item in likely:
        rows = item.source, item.variant, item.translation, item.variant_translation
        print(f"[{item.kind}] {item.reason}", *filter(None, rows), sep="\n    ")
    for name, items in (("likely", likely), ("all", run.items)):
        sentences = {item.original or item.source for item in items}
        print(
            f"{name}: {len(items)} issues in {len(sentences)} sentences, for {run.translator_calls:,} calls"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for figure in (recall, published, planted, speed, t5):
        command = commands.add_parser(figure.__name__, help=figure.__doc__)
        command.set_defaults(figure=figure)
        if figure is planted:
            command.add_argument("--sentences", type=int, default=40, help="taken evenly from the 200")
        if figure is t5:
            command.add_argument("--calls", type=int, default=1000, help="in all")
            command.add_argument("--meaning", help="local, to aim the search")
    arguments = parser.parse_args()
    # Cache hits are free and a finished run is not redone, so only an empty home measures anything.
    with tempfile.TemporaryDirectory() as home:
        os.environ["MTPROBE_HOME"] = home
        arguments.figure(arguments)


if __name__ == "__main__":
    main()
