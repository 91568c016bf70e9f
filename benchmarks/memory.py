"""How the cost of checking a segment grows with the size of the memory and the glossary.

Run from the repository root: python benchmarks/memory.py
The texts are made of seeded nonsense words with the frequencies of natural ones (Zipf's law).
"""

import itertools
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from mtprobe.integrity.terminology.loading import load_glossary, load_memory
from mtprobe_validators.context import Context
from mtprobe_validators.terms import check_terms

SEGMENTS = 1000
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
WORDS = ["".join(parts) + "k" for parts in itertools.product(SYLLABLES, repeat=3)]
random.Random(0).shuffle(WORDS)
COMMON = WORDS[:30_000]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(COMMON) + 1)))

Pair = tuple[str, str]


def sentence(rng: random.Random) -> str:
    return " ".join(rng.choices(COMMON, cum_weights=WEIGHTS, k=rng.randint(6, 16))) + "."


def translate(text: str) -> str:
    return text.replace("a", "e")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def write_tmx(path: Path, sources: Sequence[str]) -> None:
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="de"><seg>{}</seg></tuv></tu>\n'
    units = "".join(unit.format(source, translate(source)) for source in sources)
    path.write_text(f'<tmx version="1.4"><body>\n{units}</body></tmx>', encoding="utf-8")


def errors_in(pairs: Sequence[Pair], context: Context) -> int:
    findings = (check_terms(*pair, *pair, context) for pair in pairs)
    return sum(any(finding.severity == "error" for finding in found) for found in findings)


def measure_memory(size: int, folder: Path) -> None:
    rng = random.Random(size)
    sources = [sentence(rng) for _ in range(size)]
    path = folder / f"{size}.tmx"
    write_tmx(path, sources)
    reading = seconds(lambda: load_memory(None, path, "en", "de"))
    memory = load_memory(None, path, "en", "de")
    assert memory is not None
    context = Context("de", memory=memory)
    # Each source gains a word, and gets the translation of the entry that it came from.
    originals = rng.sample(sources, SEGMENTS)
    pasted = [(f"never {source}", translate(source)) for source in originals]
    indexing = seconds(lambda: (errors_in(pasted[:1], context), memory.relevant("warm")))
    checking = seconds(lambda: errors_in(pasted, context))
    suggesting = seconds(lambda: [memory.relevant(source) for source, _ in pasted])
    suggested = ([entry["source"] for entry in memory.relevant(source)] for source, _ in pasted)
    found = sum(original in best for original, best in zip(originals, suggested, strict=True))
    print(
        f"memory   {size:>7,}: read {reading:.2f} s, index {indexing:.2f} s, "
        f"check {checking / SEGMENTS * 1e6:.0f} µs, suggest {suggesting / SEGMENTS * 1e6:.0f} µs a segment; "
        f"of {SEGMENTS} pasted matches {errors_in(pasted, context)} caught, {found} suggested"
    )


def measure_glossary(size: int, folder: Path) -> None:
    """Each segment holds two terms, whatever the glossary's size."""
    rng = random.Random(size)
    rare = WORDS[len(COMMON) :]
    terms = [" ".join(rng.sample(rare, rng.randint(1, 3))) for _ in range(size)]
    path = folder / f"{size}.csv"
    path.write_text("en,de\n" + "".join(f"{term},{translate(term)}\n" for term in terms), encoding="utf-8")
    reading = seconds(lambda: load_glossary(None, path, "en", "de"))
    context = Context("de", glossary=load_glossary(None, path, "en", "de"))
    sources = [f"{rng.choice(terms)} {sentence(rng)} {rng.choice(terms)}." for _ in range(SEGMENTS)]
    pairs = [(source, translate(source)) for source in sources]
    indexing = seconds(lambda: errors_in([("warm", "warm")], context))
    checking = seconds(lambda: errors_in(pairs, context))
    print(
        f"glossary {size:>7,}: read {reading:.2f} s, index {indexing:.2f} s, "
        f"check {checking / SEGMENTS * 1e6:.0f} µs a segment; "
        f"{errors_in(pairs, context)} of {SEGMENTS} right translations rejected"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for size in (1_000, 10_000, 100_000):
            measure_memory(size, Path(folder))
        for size in (500, 5_000, 50_000):
            measure_glossary(size, Path(folder))


if __name__ == "__main__":
    main()
