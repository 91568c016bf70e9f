"""`mtprobe audit`: is a dataset whole, and do the rules tell its references from damaged ones?"""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mtprobe.checksums import CHECKSUMS_FILE, mismatches
from mtprobe.definition import tool
from mtprobe.downloads.splits import SPLIT_FILES, Split
from mtprobe.identity import signature
from mtprobe.integrity.benchmark.datasets import Dataset, open_dataset
from mtprobe.integrity.benchmark.scoring import Scorer
from mtprobe.integrity.cases import Case, read_case
from mtprobe.integrity.checker import RULE_VERSIONS, Rules
from mtprobe.integrity.curation.acceptance import Check, Separation, checked, discrimination, false_alarms
from mtprobe.paths import user_path
from mtprobe.reading.text import read_text
from mtprobe_validators.errors import InputError


class Audit(BaseModel):
    """`inconclusive` means that nothing failed, but every class was too small for K1."""

    verdict: Literal["passed", "failed", "inconclusive"]
    checks: list[Check]
    classes: list[Separation]
    signature: str


@dataclass(slots=True)
class _Contents:
    """The records of each split, and what was wrong with those that could not be read."""

    splits: dict[str, list[Case]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def read(self, dataset: Dataset) -> None:
        try:
            for where, record in dataset.records():
                try:
                    split = dataset.split or str(record.get("split", "dev"))
                    self.splits.setdefault(split, []).append(read_case(record))
                except InputError as error:
                    self.problems.append(f"{where}: {error}")
        except InputError as error:
            self.problems.append(str(error))

    def records(self) -> list[Case]:
        return [case for split, cases in self.splits.items() if split != "contrastive" for case in cases]


@tool
def audit_dataset(
    *,
    dataset: Annotated[
        str | Path, Field(description="A downloaded name, a dataset folder or a file of records.")
    ],
    seed: Annotated[int, Field(description="For the bootstrap.")] = 0,
) -> Audit:
    """Check a dataset's files, and run the benchmark's acceptance checks K1 and K2 on its references."""
    opened = open_dataset(dataset)
    if len(opened.files) != 1:
        raise InputError(f"dataset: {dataset} is not one dataset with references. Audit one at a time.")
    contents = _read(opened)
    records = contents.records()
    referenced = [(case, case.reference) for case in records if case.reference is not None]
    if not referenced:
        raise InputError(
            " ".join([f"dataset: {dataset} has no record with a reference.", *contents.problems[:1]])
        )
    rules: Rules = "prompsit" if all(case.official for case in records) else "production"
    scorer = Scorer(rules)
    root = opened.files[0].parent.parent if opened.split else None
    k1, classes = discrimination(referenced, scorer, seed)
    checks = [
        checked("schema", f"{len(records):,} records", contents.problems),
        _unique_keys(records),
        _overlap(contents),
        _manifest_counts(root, contents),
        _checksums(root),
        _contrastive_pack(contents.splits.get("contrastive", []), scorer),
        k1,
        false_alarms(referenced, scorer),
    ]
    has_failed = any(check.state == "failed" for check in checks)
    return Audit(
        verdict="failed" if has_failed else "passed" if k1.state == "passed" else "inconclusive",
        checks=checks,
        classes=classes,
        signature=signature(dataset=opened.name, rules=RULE_VERSIONS[rules], seed=seed),
    )


def _read(opened: Dataset) -> _Contents:
    contents = _Contents()
    contents.read(opened)
    if opened.split == "dev":
        others: tuple[Split, ...] = ("test", "contrastive")
        for split in others:
            if (path := opened.files[0].with_name(SPLIT_FILES[split])).is_file() and path.stat().st_size:
                contents.read(Dataset(opened.name, [user_path(path, "dataset")], split))
        dev, test = contents.splits.get("dev", []), contents.splits.get("test", [])
        contents.problems += [
            f"{case.key}: a dev record has no reference" for case in dev if case.reference is None
        ]
        contents.problems += [
            f"{case.key}: a test input shows its reference" for case in test if case.reference
        ]
    return contents


def _unique_keys(records: list[Case]) -> Check:
    counts = Counter(case.key for case in records)
    repeated = [f"{key} occurs {count} times" for key, count in counts.items() if count > 1]
    return checked("unique_keys", f"{len(counts):,} keys of item_id and target_lang", repeated)


def _overlap(contents: _Contents) -> Check:
    dev, test = contents.splits.get("dev"), contents.splits.get("test")
    if not (dev and test):
        return Check(name="splits", state="skipped", detail="there is only one")
    ids, sources = {case.item_id for case in dev}, {case.source for case in dev}
    shared = {case.item_id for case in test if case.item_id in ids or case.source in sources}
    problems = [f"{item_id} has an id or a source that dev has too" for item_id in sorted(shared)]
    return checked("splits", f"{len(dev):,} dev and {len(test):,} test records", problems)


def _manifest_counts(root: Path | None, contents: _Contents) -> Check:
    if root is None or not (root / "manifest.json").is_file():
        return Check(name="manifest", state="skipped", detail="there is no manifest.json")
    try:
        stated = dict(json.loads(read_text(user_path(root / "manifest.json", "dataset")))["splits_records"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return checked("manifest", "manifest.json", ["it is not JSON with splits_records"])
    found = {split: len(contents.splits.get(split, ())) for split in SPLIT_FILES if split in stated}
    wrong = [
        f"{split}: it says {stated[split]}, and there are {n}"
        for split, n in found.items()
        if stated[split] != n
    ]
    return checked("manifest", f"counts of {', '.join(found)}", wrong)


def _checksums(root: Path | None) -> Check:
    if root is None or not (root / CHECKSUMS_FILE).is_file():
        return Check(name="checksums", state="skipped", detail=f"there is no {CHECKSUMS_FILE}")
    return checked(
        "checksums", CHECKSUMS_FILE, mismatches(root, (f"data/{name}" for name in SPLIT_FILES.values()))
    )


def _contrastive_pack(rows: list[Case], scorer: Scorer) -> Check:
    if not rows:
        return Check(name="contrastive", state="skipped", detail="there is no contrastive pack")
    passing = [case for case in rows if scorer.score(case, case.hypothesis or "").passed]
    problems = [f"{case.key} ({', '.join(case.categories)}) passes" for case in passing]
    return checked(
        "contrastive", f"{len(rows) - len(passing):,} of {len(rows):,} corrupted rows fail", problems
    )
