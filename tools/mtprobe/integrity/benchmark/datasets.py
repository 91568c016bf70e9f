"""Finds a dataset by name or path, and reads its records one at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from mtprobe.downloads.published import find_downloaded
from mtprobe.downloads.splits import SPLIT_FILES, SPLIT_PATHS, Split, read_manifest
from mtprobe.integrity.benchmark.aligned import AlignedSet
from mtprobe.integrity.benchmark.suites import BEHAVIOUR, BUILTIN, Suite, find_suite
from mtprobe.paths import user_path
from mtprobe.reading.excess import refuse_excess
from mtprobe.reading.records import read_records
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import checked_tag, normalize_tag
from mtprobe_validators.limits import ITEM_COUNT
from mtprobe_validators.prompsit import SCORER_VERSION, with_slot

Record = dict[str, Any]
# A record, and where it stands, for messages.
Located = tuple[str, Record]

# Of all languages, the one that most translators cover, t5-small among them.
DEFAULT_TARGET_LANG = "de"
FIELD_ALIASES = {
    "id": "item_id",
    "src": "source",
    "ref": "reference",
    "source_language": "source_lang",
    **dict.fromkeys(("lang", "language", "locale", "target_language"), "target_lang"),
    **dict.fromkeys(("hyp", "mt", "output", "translation"), "hypothesis"),
}
RECORD_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

_OPTIONAL_FIELDS = (
    *("item_id", "target_lang", "source_lang", "format", "syntax", "glossary", "tm", "do_not_translate"),
    *("reference", "hypothesis", "dimension", "track", "category", "split"),
)
# Only contrastive rows and the behaviour suite have these: in a user's file they are just other columns.
_OWN_FIELDS = ("variant", "behaviour", "twin")
_NO_LANGUAGE = "und"
_ARCHIVE_SUFFIXES = (".gz", ".tgz", ".tar", ".zip")


@dataclass(frozen=True, slots=True)
class Dataset:
    """The files that hold one split. A `suite` has none."""

    name: str
    files: Sequence[Path] = ()
    split: Split | None = None
    notes: list[str] = field(default_factory=list)
    # The one file's contents, where it holds a source on each line.
    aligned: AlignedSet | None = None
    # For records that name none.
    source_lang: str | None = None
    suite: Suite | None = None

    @property
    def is_behaviour_suite(self) -> bool:
        return self.suite is not None and self.suite.name == BEHAVIOUR

    def from_language(self, source_lang: str | None) -> "Dataset":
        tag = checked_tag(source_lang or "en", "source_lang")
        if tag != "en" and not self.files:
            raise InputError(f"source_lang: {self.name} is in English. Leave source_lang out.")
        return self if tag == "en" else replace(self, source_lang=tag)

    def records(self, target_langs: Sequence[str] = ()) -> Iterator[Located]:
        """Every record. One that names no target language comes once for each of `target_langs`."""
        for where, record in self._records(target_langs):
            lacks_language = self.source_lang and not record.get("source_lang")
            yield where, record | {"source_lang": self.source_lang} if lacks_language else record

    def refuse_excess(self, target_langs: Sequence[str], repeats: int) -> None:
        """Where languages and repeats multiply a file past the limit, say so before checking it."""
        copies = max(1, len(target_langs)) * repeats
        if self.aligned:
            ITEM_COUNT.enforce(
                self.aligned.source.extent.filled * copies, "source_path times languages and repeats"
            )
        elif copies > 1 and self.files and not self.split:
            # The first records say whether the file names its own languages.
            first = islice(self._records([_NO_LANGUAGE]), 1000)
            if not target_langs or all(record["target_lang"] == _NO_LANGUAGE for _, record in first):
                refuse_excess(self.files[0], copies)

    def _records(self, target_langs: Sequence[str]) -> Iterator[Located]:
        if self.suite:
            yield from _suite_records(self.suite, target_langs or [DEFAULT_TARGET_LANG])
        for path in self.files:
            if self.aligned:
                yield from _completed(self.aligned.records(), path, None, target_langs)
            elif self.split == "contrastive":
                for where, row, record in contrastive_rows(path, "dataset"):
                    yield where, record | {"category": row.get("mutation") or failure_class_of(row)}
            else:
                yield from _file_records(path, self.split, target_langs)


def open_dataset(dataset: str | Path, split: Split | None = None) -> Dataset:
    """A suite, a downloaded name, a benchmark folder, a folder of those, or one file."""
    if suite := find_suite(dataset):
        if split not in (None, "dev"):
            raise InputError(f"split: the built-in suite has no {split} split. Leave split out.")
        return Dataset(f"{suite.name}-{suite.version}", suite=suite)
    path = _locate(dataset)
    if path.is_dir():
        return _open_folder(path, split or "dev")
    if path.suffix.lower() in _ARCHIVE_SUFFIXES:
        raise InputError(f"dataset: {path.name} is an archive. Unpack it, or give it to download_dataset.")
    return Dataset(path.name, [path], "contrastive" if path.name == SPLIT_FILES["contrastive"] else split)


def open_aligned(source_path: str | Path, reference_path: str | Path | None) -> Dataset:
    path = user_path(source_path, "source_path")
    references = None if reference_path is None else user_path(reference_path, "reference_path")
    return Dataset(path.name, [path], aligned=AlignedSet.read(path, references))


def _locate(dataset: str | Path) -> Path:
    if isinstance(dataset, str) and (downloaded := find_downloaded(dataset)):
        return downloaded
    path = user_path(dataset, "dataset", must_exist=False)
    if not path.exists():
        raise InputError(
            f'dataset: there is no {dataset} (looked for {path}). Give a file, a folder, "{BUILTIN}", '
            f'"{BEHAVIOUR}", '
            "or a name such as prompsit-d1 once download_dataset has fetched it."
        )
    return path


def _open_folder(folder: Path, split: Split) -> Dataset:
    own = _split_file(folder, split)
    found = (
        [own] if own else [path for inner in sorted(folder.iterdir()) if (path := _split_file(inner, split))]
    )
    if not found:
        raise InputError(
            f"dataset: {folder} has no {SPLIT_PATHS[split]}. "
            "Give an unpacked benchmark folder, another split, or one file of records."
        )
    manifests = [read_manifest(path.parents[path.parent.name == "data"]) for path in found]
    notes = [
        f"{manifest.get('name')} is release {manifest['version']}; the official scorer is {SCORER_VERSION}."
        for manifest in manifests
        if str(manifest.get("version", "")).startswith("1.0")
    ]
    name = str((own and manifests[0].get("name")) or folder.name)[:100]
    return Dataset(name, [user_path(path, "dataset") for path in found], split, notes)


def _split_file(folder: Path, split: Split) -> Path | None:
    candidates = (folder / SPLIT_PATHS[split], folder / SPLIT_FILES[split])
    return next((path for path in candidates if path.is_file()), None)


def _suite_records(suite: Suite, target_langs: Sequence[str]) -> Iterator[Located]:
    for target_lang in target_langs:
        for record in suite.records(target_lang):
            yield f"built-in item {record['item_id']}", {**record, "target_lang": target_lang}


def _file_records(path: Path, split: Split | None, target_langs: Sequence[str]) -> Iterator[Located]:
    records = read_records(path, required=("source",), optional=_OPTIONAL_FIELDS, aliases=FIELD_ALIASES)
    try:
        yield from _completed(records, path, split, target_langs)
    except InputError as error:
        if path.suffix.lower() in RECORD_SUFFIXES:
            raise
        raise InputError(f"{error} If each line is a source, give the file as source_path.") from None


def _completed(
    records: Iterable[tuple[int, Record]], path: Path, split: Split | None, target_langs: Sequence[str]
) -> Iterator[Located]:
    """The records of `split`, each with an id and a target language."""
    for number, (line, record) in enumerate(records, 1):
        where = f"{path}, line {line}"
        if split and str(record.get("split") or split).strip().lower() != split:
            continue
        for name in _OWN_FIELDS:
            record.pop(name, None)
        given_id = record.get("item_id")
        record["item_id"] = ("" if given_id is None else str(given_id).strip()) or str(number)
        if record.get("target_lang"):
            yield where, record
        elif target_langs:
            yield from ((where, record | {"target_lang": target_lang}) for target_lang in target_langs)
        else:
            raise InputError(f"{where}: the record has no target_lang. Add it, or give target_langs.")


def contrastive_rows(path: Path, argument: str) -> Iterator[tuple[str, Record, Record]]:
    """Where each row stands, the row, and the dev record that it corrupts, with the corrupted output."""
    dev_path = user_path(
        path.with_name(SPLIT_FILES["dev"]), f"{argument} (contrastive rows need their dev split)"
    )
    dev = {_join_key(record): record for _, record in _file_records(dev_path, None, ())}
    seen: Counter[tuple[str, str]] = Counter()
    for line, row in read_records(user_path(path, argument), required=("item_id", "target_lang")):
        where, key = f"{path}, line {line}", _join_key(row)
        if key not in dev:
            raise InputError(f"{where}: {dev_path.name} has no record {key[0][:80]} for {key[1]}.")
        seen[key] += 1
        yield (
            where,
            row,
            dev[key] | {"hypothesis": _corrupted_output(row, dev[key], where), "variant": seen[key]},
        )


def failure_class_of(row: Record) -> object:
    """D1's rows have their own name for it."""
    return row.get("failure_class") or row.get("error_class")


def _join_key(record: Record) -> tuple[str, str]:
    return str(record["item_id"]), normalize_tag(str(record["target_lang"]))


def _corrupted_output(row: Record, record: Record, where: str) -> object:
    """Release 1.0 has no `hypothesis`, but its D1 and D2 rows say enough to rebuild one."""
    for name in ("hypothesis", "corrupted_reference"):
        if row.get(name) is not None:
            return row[name]
    if "corrupt_render" in row and "reference" in record:
        return with_slot(str(record["reference"]), str(row["corrupt_render"]))
    raise InputError(
        f"{where}: the row has no hypothesis, as in release 1.0. Use release 1.1, or the dev split."
    )
