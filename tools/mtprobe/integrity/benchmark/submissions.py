"""Outputs in the benchmark's submission shape, {item_id, target_lang, hypothesis}: read, and written."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NotRequired

from pydantic import ConfigDict, with_config
from pydantic_core import to_json
from typing_extensions import TypedDict

from mtprobe.integrity.benchmark.aligned import AlignedText, Extent
from mtprobe.integrity.benchmark.datasets import FIELD_ALIASES, RECORD_SUFFIXES
from mtprobe.paths import replacing, user_path
from mtprobe.reading.records import read_records
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import normalize_tag

SUBMISSION_FILE = "submission.jsonl"


# Records without an item_id are numbered, and their numbers come back as numbers.
@with_config(ConfigDict(coerce_numbers_to_str=True))
class Hypothesis(TypedDict):
    item_id: str
    target_lang: NotRequired[str]
    hypothesis: str


@dataclass(slots=True)
class Submission:
    """`outputs` by record key. `strays` are the keys given that match no record."""

    outputs: dict[str, str] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)
    # What the system is called unless the caller names it.
    label: str | None = None

    def notes(self) -> list[str]:
        if not self.strays:
            return []
        return [f"{len(self.strays)} hypotheses match no record of this run, such as {self.strays[0][:80]}."]


def read_submission(
    inline: Sequence[Hypothesis] | None,
    path: str | Path | None,
    keys: Collection[str],
    languages: Sequence[str],
    aligned_keys: Collection[str] | None = None,
    source: Extent | None = None,
) -> Submission:
    """The supplied outputs for the records that `keys` name. A run of one language needs no `target_lang`.

    A file of plain text has a line for each of `aligned_keys`, by default `keys`, which came from `source`.
    """
    submission = Submission()
    file = None if path is None else user_path(path, "hypotheses_path")
    if file and _is_plain_text(file):
        aligned = keys if aligned_keys is None else aligned_keys
        submission = _from_lines(file, keys, languages, aligned, source)
        file = None
    for where, row in _rows(inline, file):
        key, text = _key(where, row, keys, languages), row["hypothesis"]
        if key not in keys:
            submission.strays.append(key)
        elif text is not None and submission.outputs.setdefault(key, _text(where, text)) != text:
            raise InputError(f"{where}: {key} already has another hypothesis. Keep one.")
    if submission.strays and not submission.outputs:
        raise InputError(
            f"hypotheses: none matches a record. The first is for {submission.strays[0][:80]}; records have "
            f"an item_id and target_lang such as {next(iter(keys))}. Check the dataset and the split."
        )
    return submission


def _is_plain_text(file: Path) -> bool:
    if file.suffix.lower() in RECORD_SUFFIXES:
        return False
    try:
        return next(_records(file), None) is None
    except InputError:
        return True


def _from_lines(
    file: Path,
    keys: Collection[str],
    languages: Sequence[str],
    aligned: Collection[str],
    source: Extent | None,
) -> Submission:
    if len(languages) > 1:
        raise InputError(
            f"hypotheses_path: {file.name} is plain text, which holds one language, but this run covers "
            f"{', '.join(languages)}. Give one in target_langs, or records that name their target_lang."
        )
    lines = AlignedText.read(file).beside(
        source or Extent("the dataset", len(aligned), len(aligned)), "hypotheses_path"
    )
    outputs = {key: line for key, line in zip(list(aligned), lines, strict=True) if key in keys}
    return Submission(outputs, label=name_of(file))


def name_of(file: Path) -> str:
    """What to call the system that wrote `file`. Not its stem, which for Claude-3.5 is Claude-3."""
    is_known = file.suffix.lower() in (".txt", *RECORD_SUFFIXES)
    return (file.stem if is_known else file.name).encode(errors="replace").decode()[:100]


def write_submission(path: Path, outputs: Iterable[tuple[str, str, str]]) -> None:
    with replacing(path) as file:
        file.writelines(submission_lines(outputs))


def submission_lines(outputs: Iterable[tuple[str, str, str]]) -> Iterator[bytes]:
    for output in outputs:
        yield to_json(dict(zip(("item_id", "target_lang", "hypothesis"), output, strict=True))) + b"\n"


def _rows(inline: Sequence[Hypothesis] | None, file: Path | None) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for index, given in enumerate(inline or ()):
        yield f"hypotheses[{index}]", given
    for line, row in _records(file) if file else ():
        yield f"{file}, line {line}", row


def _records(file: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    return read_records(
        file, required=("item_id", "hypothesis"), optional=("target_lang",), aliases=FIELD_ALIASES
    )


def _key(where: str, row: Mapping[str, Any], keys: Collection[str], languages: Sequence[str]) -> str:
    item_id = str(row["item_id"]).strip()
    if row.get("target_lang"):
        language = normalize_tag(str(row["target_lang"]), f"{where}: target_lang")
    elif len(languages) == 1 or item_id in keys:
        language = languages[0]
    else:
        raise InputError(f"{where}: give target_lang, since this run covers {', '.join(languages)}.")
    # An item's `id` is its key, and is easily sent in place of its `item_id`; pandas writes 7 as 7.0.
    readings = (f"{item_id}:{language}", item_id, f"{item_id.removesuffix('.0')}:{language}")
    return next((key for key in readings if key in keys), readings[0])


def _text(where: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{where}: hypothesis must be a string, not {type(value).__name__}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InputError(f"{where}: hypothesis holds half a surrogate pair. Mend its \\u escapes.") from None
    return value
