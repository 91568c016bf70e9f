"""The contrastive rows of the Prompsit MT Integrity Benchmark, joined to its dev records' sources."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from mtprobe.contrastive.cases import OWN_PAIRS, Case, CaseSource
from mtprobe.contrastive.testsets.entries import text_field
from mtprobe.downloads.splits import SPLIT_FILES, SPLIT_PATHS
from mtprobe.integrity.benchmark.datasets import contrastive_rows, failure_class_of
from mtprobe.integrity.benchmark.requests import target_of
from mtprobe.integrity.benchmark.selection import checked_case


def is_pack(path: Path) -> bool:
    return path.name == SPLIT_FILES["contrastive"]


def find_packs(folder: Path) -> list[Path]:
    """The pack of one unpacked benchmark, or those of a folder of them."""
    patterns = (SPLIT_FILES["contrastive"], SPLIT_PATHS["contrastive"], f"*/{SPLIT_PATHS['contrastive']}")
    return next((found for pattern in patterns if (found := sorted(folder.glob(pattern)))), [])


def read(packs: list[Path], name: str) -> CaseSource:
    lines = count()
    return CaseSource(name, OWN_PAIRS, (case for pack in packs for case in _cases(pack, lines)))


def _cases(pack: Path, lines: Iterator[int]) -> Iterator[Case]:
    """Each source comes with its languages and resources, as `run_dataset` would hand it to a translator."""
    for where, row, record in contrastive_rows(pack, "testset"):
        given = checked_case(where, record)
        yield Case(
            id=given.key,
            phenomenon=str(failure_class_of(row) or "all"),
            correct=text_field(record | row, "reference", where),
            incorrect=[text_field(record, "hypothesis", where)],
            lines=[next(lines), next(lines)],
            target_lang=target_of(given),
            **given.model_dump(include={"source", "source_lang", "format", "glossary", "tm"}),
        )
