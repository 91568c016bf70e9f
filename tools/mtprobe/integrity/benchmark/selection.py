"""The records that a run covers: checked, filtered, sampled, and kept on disk rather than in memory."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from pydantic_core import from_json

from mtprobe.integrity.benchmark.aligned import Extent
from mtprobe.integrity.benchmark.datasets import Dataset, Record
from mtprobe.integrity.benchmark.sampling import Stratum, bundled_sample, even_sample
from mtprobe.integrity.cases import Case, read_case
from mtprobe_validators import limits
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension
from mtprobe_validators.language.tags import language_of

# A benchmark record's bulkiest fields, which no rule reads.
_UNREAD_FIELDS = ("provenance", "expected_invariants", "ref_tag_positions", "legal_moves", "resource_schema")
_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"), check_circular=False)


@dataclass(frozen=True, slots=True)
class Entry:
    """What is remembered of a record until the run starts."""

    key: str
    where: str
    stratum: Stratum
    offset: int
    question: bytes
    # Names the reference, if there is one.
    answer: bytes | None
    names_dimension: bool
    is_official: bool
    has_hypothesis: bool


@dataclass(slots=True)
class Selection:
    """`spool` holds one JSON line for each record that passed the filters."""

    spool: BinaryIO
    entries: list[Entry] = field(default_factory=list)
    # What the lines of an aligned file of outputs belong to.
    extent: Extent | None = None
    keys_before_sampling: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[bytes]:
        for entry in self.entries:
            self.spool.seek(entry.offset)
            yield self.spool.readline()

    def digest(self) -> str:
        """Names the records by their contents, however and wherever the file was saved."""
        state = hashlib.sha256()
        for line in self.lines():
            state.update(line)
        return state.hexdigest()

    def questions_digest(self) -> str:
        return _digest_of(entry.question for entry in self.entries)

    def references_digest(self) -> str | None:
        answers = [entry.answer for entry in self.entries if entry.answer]
        return _digest_of(answers) if answers else None

    def languages(self) -> list[str]:
        return sorted({entry.stratum[2] for entry in self.entries})

    def has_resources(self) -> bool:
        return any(entry.stratum[0] == "D5" for entry in self.entries)

    def add(self, where: str, record: Record, case: Case) -> None:
        dimension, track = case.scope()
        stratum = (dimension or "", track or "", case.target_lang, next(iter(case.categories), ""))
        has = (part is not None for part in (case.dimension, case.official, case.hypothesis))
        answer = None if case.reference is None else _hashed([case.key, case.reference])
        self.entries.append(Entry(case.key, where, stratum, self.spool.tell(), _question(case), answer, *has))
        self.keys_before_sampling.append(case.key)
        self.spool.write(_line(where, record | {"target_lang": case.target_lang}))


def select(
    dataset: Dataset,
    spool: BinaryIO,
    *,
    target_langs: Sequence[str] = (),
    dimensions: Sequence[Dimension] = (),
    limit: int | None = None,
    repeats: int = 1,
) -> Selection:
    """Read `dataset` once. `target_langs` are normalised; a record that names no dimension suits them all."""
    if dimensions and dataset.is_behaviour_suite:
        raise InputError("dimensions: the behaviour suite has behaviours instead. Leave it out.")
    dataset.refuse_excess(target_langs, 1 if limit or dimensions else repeats)
    selection = Selection(spool, extent=dataset.aligned.source.extent if dataset.aligned else None)
    first_seen: dict[str, str] = {}
    languages: set[str] = set()
    for where, record in dataset.records(target_langs):
        case = checked_case(where, record, may_be_empty=dataset.aligned is not None)
        if case.key in first_seen:
            raise InputError(
                f"{where}: item_id {case.item_id[:80]} for {case.target_lang} is already used at "
                f"{first_seen[case.key]}. Give each record of a language its own item_id."
            )
        first_seen[case.key] = where
        limits.ITEM_COUNT.enforce(len(first_seen), "dataset")
        languages.add(case.target_lang)
        suits_dimensions = not dimensions or case.dimension is None or case.dimension in dimensions
        if suits_dimensions and (not target_langs or _is_among(case.target_lang, target_langs)):
            selection.add(where, record, case)
    _refuse_empty(selection, dataset, languages, target_langs, dimensions)
    if limit is not None:
        kept = _sample(selection.entries, limit, of_suite=dataset.suite is not None)
        selection.entries = [selection.entries[position] for position in kept]
    limits.ITEM_COUNT.enforce(len(selection.entries) * repeats, "dataset times repeats")
    return selection


def _sample(entries: Sequence[Entry], limit: int, *, of_suite: bool) -> list[int]:
    """A suite's item is taken in all languages or in none, and with the other member of its minimal pair."""
    if not of_suite:
        return even_sample([entry.key for entry in entries], [entry.stratum for entry in entries], limit)
    # The ids of a pair differ only in a last letter.
    items = [entry.key.partition(":")[0].rstrip("ab") for entry in entries]
    return bundled_sample(items, [(*entry.stratum[:2], entry.stratum[3]) for entry in entries], limit)


def questions_digest(cases: Iterable[Case]) -> str:
    """Names what the records ask, whatever their order, outputs, references and other columns."""
    return _digest_of(map(_question, cases))


def _question(case: Case) -> bytes:
    asked = case.model_dump(
        mode="json", exclude={"hypothesis", "reference"}, exclude_defaults=True, serialize_as_any=True
    )
    return _hashed(asked)


def _hashed(value: object) -> bytes:
    return hashlib.sha256(_ENCODER.encode(value).encode(errors="replace")).digest()[:16]


def _digest_of(questions: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(sorted(questions))).hexdigest()


def read_cases(lines: Iterable[bytes]) -> Iterator[Case]:
    return map(read_stored_case, lines)


def read_stored_case(line: bytes) -> Case:
    return read_case(from_json(line))


def checked_case(where: str, record: Record, *, may_be_empty: bool = False) -> Case:
    try:
        case = read_case(record)
        if not (may_be_empty or case.source.strip()):
            raise InputError("source is empty. Fill it in, or remove the record.")
        (limits.DOCUMENT_SIZE if case.format else limits.SEGMENT_LENGTH).enforce(len(case.source), "source")
        if not case.official and (case.glossary or case.tm):
            case.checker()
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return case


def _line(where: str, record: Record) -> bytes:
    kept = {name: value for name, value in record.items() if name not in _UNREAD_FIELDS}
    try:
        return _ENCODER.encode(kept).encode() + b"\n"
    except UnicodeEncodeError:
        raise InputError(f"{where}: the record holds half a surrogate pair. Mend its \\u escapes.") from None


def _is_among(tag: str, wanted: Sequence[str]) -> bool:
    """`pt` asks for `pt-PT` too."""
    return tag in wanted or language_of(tag) in wanted


def _refuse_empty(
    selection: Selection,
    dataset: Dataset,
    languages: set[str],
    target_langs: Sequence[str],
    dimensions: Sequence[Dimension],
) -> None:
    if not languages:
        in_split = f" in its {dataset.split} split" if dataset.split else ""
        raise InputError(f"dataset: {dataset.name} has no records{in_split}.")
    for wanted in target_langs:
        if not any(_is_among(tag, [wanted]) for tag in languages):
            raise InputError(
                f"target_langs: {dataset.name} has no {wanted}. It has {', '.join(sorted(languages))}."
            )
    if not selection.entries:
        raise InputError(
            f"dimensions: {dataset.name} has no {' or '.join(dimensions)} records. Leave it out."
        )
