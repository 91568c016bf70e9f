"""Speed of the segment checks beside translate-toolkit's, and how it grows with a segment's length.

Each round is a fresh process that checks 10,000 of the translations that Django ships, so all that is
loaded on first use is counted. Run from the repository root.
"""

import compileall
import gettext
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

LANGUAGES = ("ar", "ca", "de", "es", "fr", "hi", "it", "ja", "nl", "pl", "pt", "ru", "tr", "zh_Hans")
STRINGS = 10_000
PEER_CHECKS = ["printf", "pythonbraceformat", "variables", "xmltags", "urls"]
ROUNDS = 5
LENGTHS = (10_000, 40_000)
# Each is repeated to length, as source and translation.
SHAPES = {
    "sound prose": ("Open <b>%(name)s</b> in 3 days. ", "Öffne <b>%(name)s</b> in 3 Tagen. "),
    "lost markup": ("<b>{name}</b> `a` **b** ", "Text ohne alles davon. "),
    "open braces": ("{a ", "{b "),
    "open plurals": ("{n, plural, one {", "{n, plural, other {"),
    "open tags": ('<a href="x ', "<b <i "),
    "unclosed elements": ("<b>x", "<i>y"),
    "open brackets": ("[a](", "[[b]("),
    "open percents": ("%(a", "%(b"),
    "open emphasis": ("*a _b `", "**c __d ``"),
    "open images": ("![", "![ "),
    "swapped printf": ("%s %d ", "%d %s "),
    "plural bars": ("{n} a | ", "{n} b |"),
    "a loop": ("Wait here. ", "Warte, warte, "),
    "stray words": ("Close it. ", "Jetzt bitte alles 关 "),
}


def seconds(job: Callable[[], object], rounds: int) -> float:
    """The least CPU time of several rounds."""
    times = []
    for _ in range(rounds):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


Check = Callable[[str, str, str], object]


def mtprobe_check() -> Check:
    from mtprobe import validate_record

    return lambda source, text, lang: validate_record(source=source, hypothesis=text, target_lang=lang)


def peer_check() -> Check:
    from translate.filters.checks import CheckerConfig, StandardChecker
    from translate.storage.base import TranslationUnit

    checkers = {}

    def check(source: str, text: str, lang: str) -> object:
        if lang not in checkers:
            checkers[lang] = StandardChecker(CheckerConfig(targetlanguage=lang), limitfilters=PEER_CHECKS)
        unit = TranslationUnit(source)
        unit.target = text
        return checkers[lang].run_filters(unit)

    return check


CONTENDERS = {"mtprobe": mtprobe_check, "translate-toolkit": peer_check}


def django_strings() -> list[tuple[str, str, str]]:
    """Each source, translation and language that the installed Django ships."""
    rows = set()
    for path in Path(str(files("django"))).glob("**/locale/*/LC_MESSAGES/*.mo"):
        with path.open("rb") as file:
            catalog = gettext.GNUTranslations(file)._catalog
        rows |= {
            (source.rpartition("\x04")[2], text, path.parents[1].name)
            for source, text in catalog.items()
            if source and isinstance(source, str)
        }
    return sorted(rows)


def shipped_strings() -> list[tuple[str, str, str]]:
    """A fixed sample, one language after another, as a project's files would give them."""
    rows = [row for row in django_strings() if row[2] in LANGUAGES]
    return sorted(random.Random(0).sample(rows, STRINGS), key=lambda row: row[2])


def one_round(name: str) -> None:
    """Print the CPU time of the import, of a first pass, and of a second."""
    rows = json.load(sys.stdin)
    started = time.process_time()
    check = CONTENDERS[name]()
    imported = time.process_time() - started
    print(imported, *(seconds(lambda: all(check(*row) is not None for row in rows), 1) for _ in range(2)))


def in_fresh_process(name: str, rows: str) -> list[float]:
    done = subprocess.run(
        [sys.executable, __file__, name], input=rows, capture_output=True, text=True, check=True
    )
    return [float(each) for each in done.stdout.split()]


def compare() -> None:
    # An installed package has its bytecode, as the peer does.
    for folder in ("tools", "validators"):
        compileall.compile_dir(folder, quiet=1)
    rows = json.dumps(shipped_strings())
    # Rounds alternate, so that both meet the same machine.
    rounds = [[in_fresh_process(name, rows) for name in CONTENDERS] for _ in range(ROUNDS)]
    least = [[min(times) for times in zip(*own, strict=True)] for own in zip(*rounds, strict=True)]
    ours, theirs = ([first, imported + first, second] for imported, first, second in least)
    print(f"{'CPU seconds':24} {'mtprobe':>8} {'toolkit':>8} {'ratio':>6}")
    for name, own, peer in zip(
        ("first pass", "import and first pass", "second pass"), ours, theirs, strict=True
    ):
        print(f"{name:24} {own:8.3f} {peer:8.3f} {peer / own:6.2f}")


def repeated(text: str, length: int) -> str:
    return text * (length // len(text))


def scale() -> None:
    print(f"\nTime for {LENGTHS[1]:,} characters, and over that for {LENGTHS[0]:,} (linear is 4):")
    for name, (source, hypothesis) in SHAPES.items():
        short, long = (
            seconds(partial(mtprobe_check(), repeated(source, length), repeated(hypothesis, length), "de"), 3)
            for length in LENGTHS
        )
        print(f"{name:20} {long * 1000:6.0f} ms {long / short:5.1f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        one_round(sys.argv[1])
    else:
        compare()
        scale()
