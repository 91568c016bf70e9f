"""What the number rules cost, and how much of real catalogues they reject.

    python benchmarks/quantities.py [FOLDER...]

Reads every compiled gettext catalogue under the folders; by default, those of the installed Django.
"""

import gettext
import sys
import time
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from mtprobe_validators.context import Context
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import language_of, normalize_tag
from mtprobe_validators.quantities import check_quantities
from mtprobe_validators.segment import check_segment

SEGMENTS = {
    "no number": ("Enter a valid email address.", "Bitte eine gültige E-Mail-Adresse eingeben."),
    "a right number": ("The trail is 2.5 km long.", "Der Weg ist 2,5 km lang."),
    "a wrong number": ("The trail is 2.5 km long.", "Der Weg ist 25 km lang."),
}
# Each is repeated to length, as source and translation.
SHAPES = {
    "right prose": ("Pay $1,200.50 by March 3, 2027. ", "Zahle 1.200,50 $ bis zum 3. März 2027. "),
    "all wrong": ("5 km ", "7 m "),
    "digits and dashes": ("1-", "1:"),
}
LANGUAGES = ("ar", "cs", "de", "es", "fr", "hi", "it", "ja", "ko", "nl", "pl", "ru", "tr", "zh-Hans")
GERMAN = Context("de")


def seconds(source: str, hypothesis: str, rounds: int) -> float:
    started = time.process_time()
    for _ in range(rounds):
        check_quantities(source, hypothesis, GERMAN)
    return (time.process_time() - started) / rounds


def translations(folders: list[Path]) -> Iterator[tuple[str, str, str]]:
    for path in sorted(path for folder in folders for path in folder.rglob("LC_MESSAGES/*.mo")):
        try:
            lang = normalize_tag(path.parent.parent.name)
            with path.open("rb") as file:
                catalog = gettext.GNUTranslations(file)._catalog
        except (InputError, OSError, ValueError):
            continue
        for source, hypothesis in catalog.items() if language_of(lang) != "en" else ():
            if isinstance(source, str) and source and hypothesis:
                yield lang, source.rpartition("\x04")[2], hypothesis


def time_loading(rows: list[tuple[str, str, str]]) -> None:
    """The first pass of a process builds each language's tables, so this has to run before all else."""
    contexts = {lang: Context(lang) for lang in LANGUAGES}
    rows = [row for row in rows if row[0] in contexts]
    for name in ("first", "second"):
        started = time.process_time()
        for lang, source, hypothesis in rows:
            check_quantities(source, hypothesis, contexts[lang])
        print(f"{name} pass over {len(rows):,} translations: {time.process_time() - started:.2f} seconds")


def main() -> None:
    rows = sorted(set(translations([Path(folder) for folder in sys.argv[1:] or [str(files("django"))]])))
    time_loading(rows)
    for name, pair in SEGMENTS.items():
        seconds(*pair, 1)
        print(f"{name}: {seconds(*pair, 5000) * 1e6:.1f} microseconds")
    for name, (source, hypothesis) in SHAPES.items():
        short, long = (seconds(source * count, hypothesis * count, 1) for count in (1000, 4000))
        print(f"{name}: four times the length takes {long / short:.1f} times as long")
    rejected: Counter[str] = Counter()
    for lang, source, hypothesis in rows:
        findings = check_segment(source, hypothesis, Context(lang))
        rejected.update([f.code for f in findings if f.dimension == "D2" and f.severity == "error"][:1])
    languages = len({row[0] for row in rows})
    print(f"{rejected.total():,} of {len(rows):,} translations in {languages} locales have a D2 error")
    print(dict(rejected.most_common()))


if __name__ == "__main__":
    main()
