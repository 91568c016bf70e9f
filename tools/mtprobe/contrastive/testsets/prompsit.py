"""The contrastive rows of the Prompsit MT Integrity Benchmark, joined to its dev records' sources."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from mtprobe.contrastive.cases import OWN_PAIRS, Case, CaseSource
from mtprobe.contrastive.testsets.entries import text_field
from mtprobe.paths import user_path
from mtprobe.reading.records import read_records
from mtprobe_validators.errors import InputError
from mtprobe_validators.locales import normalize_tag

_PACK = "contrastive.dev.jsonl"
_KEY = ("item_id", "target_lang")


def is_pack(path: Path) -> bool:
    return path.name == _PACK


def find_packs(folder: Path) -> list[Path]:
    """The pack of one unpacked benchmark, or those of a folder of them."""
    patterns = (_PACK, f"data/{_PACK}", f"*/data/{_PACK}")
    return next((found for pattern in patterns if (found := sorted(folder.glob(pattern)))), [])


def read(packs: list[Path], name: str) -> CaseSource:
    lines = count()
    return CaseSource(name, OWN_PAIRS, (case for pack in packs for case in _cases(pack, lines)))


def _cases(pack: Path, lines: Iterator[int]) -> Iterator[Case]:
    dev = user_path(pack.with_name("dev.jsonl"), "testset")
    records = {
        _key(record): _given_to_system(record, f"{dev}, line {line}")
        for line, record in read_records(dev, required=[*_KEY, "source"])
    }
    for line, row in read_records(user_path(pack, "testset"), required=_KEY):
        where, key = f"{pack}, line {line}", _key(row)
        if key not in records:
            raise InputError(f"{where}: {dev.name} has no record {key[0][:40]} for {key[1][:20]}.")
        if "hypothesis" not in row:
            raise InputError(
                f"{where}: the row has no hypothesis. Version 1.0 had none: download version 1.1."
            )
        yield Case(
            id=f"{key[0]}:{key[1]}:{line}",
            phenomenon=str(row.get("failure_class") or row.get("error_class") or "all"),
            correct=text_field(row, "reference", where),
            incorrect=[text_field(row, "hypothesis", where)],
            lines=[next(lines), next(lines)],
            **records[key],
        )


def _key(record: dict[str, Any]) -> tuple[str, str]:
    return str(record["item_id"]), str(record["target_lang"])


def _given_to_system(record: dict[str, Any], where: str) -> dict[str, Any]:
    """The source, its languages and its resources, as `run_dataset` would hand them to a translator."""
    from mtprobe.integrity.cases import read_case

    try:
        given = read_case(record).model_dump(
            include={"source_lang", "target_lang", "format", "glossary", "tm"}
        )
        if locale := record.get("target_locale"):
            given["target_lang"] = normalize_tag(str(locale), "target_locale")
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return given | {"source": text_field(record, "source", where)}
