"""DistilLingEval's shape: a folder of three line-aligned files, or a folder of such folders."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from mtprobe.contrastive.cases import DISTILLINGEVAL, Case, CaseSource
from mtprobe.paths import user_path
from mtprobe.reading.text import stream_lines
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import find_locale, normalize_tag

_STEMS = ("src", "tgt.correct", "tgt.incorrect")


def find_sets(folder: Path) -> list[Path]:
    """The folder if it is a set, else the sets in it or in its `data` folder, by name."""
    for pattern in ("tgt.correct.*", "*/tgt.correct.*", "data/*/tgt.correct.*"):
        if found := {path.parent for path in folder.glob(pattern)}:
            return sorted(found)
    return []


def read(sets: list[Path], name: str) -> CaseSource:
    return CaseSource(name, DISTILLINGEVAL, _cases(sets))


def _cases(sets: list[Path]) -> Iterator[Case]:
    first_line = 0
    for folder in sets:
        named = [_one_file(folder, stem) for stem in _STEMS]
        files = [user_path(path, "testset") for path in named]
        count = _aligned_count(files)
        source_lang, target_lang = (_language(path) for path in named[:2])
        rows = zip(*(islice(stream_lines(path), count) for path in files), strict=True)
        for number, row in enumerate(rows):
            source, correct, incorrect = (line.strip() for line in row)
            yield Case(
                id=f"{folder.name}:{number + 1}",
                phenomenon=folder.name,
                source=source,
                correct=correct,
                incorrect=[incorrect],
                lines=[first_line + number, first_line + count + number],
                source_lang=source_lang,
                target_lang=target_lang,
            )
        first_line += 2 * count


def _one_file(folder: Path, stem: str) -> Path:
    found = sorted(path for path in folder.glob(f"{stem}.*") if path.stem == stem)
    if len(found) != 1:
        has = ", ".join(path.name for path in found) or "none"
        raise InputError(f"testset: {folder} needs one file named {stem}.LANGUAGE, and has {has}.")
    return found[0]


def _language(path: Path) -> str | None:
    """What the suffix says, unless it is one such as `.txt`."""
    try:
        tag = normalize_tag(path.suffix[1:])
    except InputError:
        return None
    return tag if find_locale(tag) else None


def _aligned_count(files: list[Path]) -> int:
    """The number of pairs. Blank lines at the end are dropped as far as all three files allow."""
    shapes = [_shape(path) for path in files]
    longest, (_, count, blank) = max(zip(files, shapes, strict=True), key=lambda pair: pair[1][1])
    # A file may end on an empty text, unless a stray blank line in the longest would explain that.
    if all((last_text if blank else length) >= count for length, last_text, _ in shapes):
        return count
    counts = ", ".join(f"{path.name} has {shape[1]}" for path, shape in zip(files, shapes, strict=True))
    cause = f" Line {blank} of {longest.name} is blank, which may have shifted the rest." if blank else ""
    raise InputError(f"testset: the files in {files[0].parent} must have as many lines, but {counts}.{cause}")


def _shape(path: Path) -> tuple[int, int, int | None]:
    """A file's length, its last line with text, and the first blank line before that."""
    length = last_text = 0
    blank = None
    for length, line in enumerate(stream_lines(path), 1):
        if line.strip():
            last_text = length
        elif blank is None:
            blank = length
    return length, last_text, blank if blank and blank < last_text else None
