"""`mtprobe build`: a dataset in the benchmark's layout, from a project's own translations."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from mtprobe.checksums import CHECKSUMS_FILE, listing
from mtprobe.definition import tool
from mtprobe.downloads.splits import SPLIT_FILES, Split
from mtprobe.identity import digest
from mtprobe.integrity.benchmark.scoring import Scorer
from mtprobe.integrity.cases import read_case
from mtprobe.integrity.checker import RULE_VERSIONS
from mtprobe.integrity.curation.assembly import Record, Unit, assemble
from mtprobe.integrity.curation.corruptions import corruptions
from mtprobe.integrity.project.discovery.passages import project_passages
from mtprobe.integrity.project.discovery.project import open_project
from mtprobe.paths import replacing, user_path
from mtprobe_validators.errors import InputError

FORMAT_VERSION = 1

_MANIFEST = "manifest.json"
_BUILDER = "mtprobe build"
_SCORER = Scorer("production")


class Manifest(BaseModel):
    """What `manifest.json` says. It holds no time or path, so the same input gives the same bytes."""

    name: str
    built_by: str = _BUILDER
    format_version: int = FORMAT_VERSION
    rules: str = RULE_VERSIONS["production"]
    seed: int
    test_share: float
    source_lang: str
    target_langs: list[str]
    splits_records: dict[str, int]
    dimensions: dict[str, int]
    failure_classes: dict[str, int]
    # Records whose reference the rules reject, and corruptions that the rules let pass.
    references_left_out: int
    corruptions_left_out: int


class Built(Manifest):
    path: str


@tool
def build_dataset(
    *,
    path: Annotated[str | Path, Field(description="The project.")] = ".",
    output: Annotated[str | Path, Field(description="The folder to write.")] = "mtprobe-dataset",
    target_langs: Annotated[list[str] | None, Field(description="Default: all.")] = None,
    seed: Annotated[int, Field(description="Decides the split and the bundles.")] = 0,
    test_share: Annotated[float, Field(ge=0, lt=1, description="Share of the sources kept for test.")] = 0.5,
) -> Built:
    """Build dev and test splits and a contrastive pack from a project's translated resource files."""
    folder = _writable(user_path(output, "output", must_exist=False))
    project = open_project(path, target_langs=target_langs or ())
    units = sorted(_units(path, target_langs or ()), key=lambda unit: digest([seed, unit.source]))
    cut = int(len(units) * test_share)
    made = {
        split: [_identified(record, split, project.source_lang) for record in assemble(part)]
        for split, part in (("dev", units[cut:]), ("test", units[:cut]))
    }
    dev, test = (sorted(filter(_has_sound_reference, made[split]), key=_key) for split in ("dev", "test"))
    if not dev:
        raise InputError(
            f"path: {path} has no sound translated string to build from. Try `mtprobe check` on it."
        )
    rows = list(_contrastive_rows(dev))
    pack = [row for row, is_caught in rows if is_caught]
    inputs = [{name: value for name, value in record.items() if name != "reference"} for record in test]
    splits: dict[Split, list[Record]] = {"dev": dev, "test": inputs, "contrastive": pack}
    manifest = Manifest(
        name=f"project-{digest([dev, test])[:8]}",
        seed=seed,
        test_share=test_share,
        source_lang=project.source_lang,
        target_langs=sorted({record["target_lang"] for record in dev + test}),
        splits_records={split: len(records) for split, records in splits.items()},
        dimensions=_counted(record.get("dimension", "plain") for record in dev + test),
        failure_classes=_counted(row["failure_class"] for row in pack),
        references_left_out=sum(map(len, made.values())) - len(dev) - len(test),
        corruptions_left_out=len(rows) - len(pack),
    )
    _write(folder, splits, manifest)
    return Built(**manifest.model_dump(), path=str(folder))


def _writable(folder: Path) -> Path:
    """Only a new or empty folder, or an earlier build, is written to."""
    manifest = folder / _MANIFEST
    is_earlier_build = manifest.is_file() and _BUILDER.encode() in manifest.read_bytes()
    if folder.exists() and not is_earlier_build and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"output: {folder} holds something else. Name a new folder.")
    return folder


def _units(path: str | Path, target_langs: Sequence[str]) -> Iterable[Unit]:
    """One for each distinct source. A plural form is left out: alone, it has no count to be judged by."""
    units: dict[str, Unit] = {}
    project = open_project(path, target_langs=target_langs)
    values = (
        ((project.name_of(file.path), pair.key, pair.source), file.lang, pair)
        for file, pair in project_passages(project)
        if pair.key is not None and not pair.key.endswith("]")
    )
    for _, lang, pair in sorted(values, key=lambda value: value[0]):
        if pair.source.strip() and pair.hypothesis.strip():
            unit = units.setdefault(pair.source, Unit(pair.source, pair.syntax))
            if pair.hypothesis != pair.source:
                unit.translations.setdefault(lang, pair.hypothesis)
    return (unit for unit in units.values() if unit.translations)


def _identified(record: Record, split: str, source_lang: str) -> Record:
    item_id = f"{record.get('dimension', 'plain')}.{digest(record['source'])[:12]}"
    return record | {"item_id": item_id, "source_lang": source_lang, "split": split}


def _key(record: Record) -> tuple[str, str]:
    return record["item_id"], record["target_lang"]


def _has_sound_reference(record: Record) -> bool:
    return bool(_SCORER.score(read_case(record), record["reference"]).passed)


def _contrastive_rows(dev: Sequence[Record]) -> Iterator[tuple[Record, bool]]:
    for record in dev:
        case = read_case(record)
        shared = {name: record[name] for name in ("item_id", "target_lang", "reference")}
        for failure_class, damaged in corruptions(case, record["reference"]):
            row = shared | {"failure_class": failure_class, "hypothesis": damaged}
            yield row, not _SCORER.score(case, damaged).passed


def _counted(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items()))


def _write(folder: Path, splits: dict[Split, list[Record]], manifest: Manifest) -> None:
    texts = {_MANIFEST: manifest.model_dump_json(indent=2) + "\n"}
    for split, records in splits.items():
        lines = (json.dumps(record, ensure_ascii=False, sort_keys=True) + "\n" for record in records)
        texts[f"data/{SPLIT_FILES[split]}"] = "".join(lines)
    files = {name: text.encode() for name, text in texts.items()}
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in (files | {CHECKSUMS_FILE: listing(files)}).items():
        with replacing(folder / name) as file:
            file.write(content)
