"""Tells which dimension a benchmark record belongs to, and hands it to that dimension's gates."""

import re
from collections.abc import Mapping

from pydantic import ValidationError

from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension
from mtprobe_validators.prompsit.documents import DocumentRecord
from mtprobe_validators.prompsit.inline import GATE_OF_CLASS, InlineRecord
from mtprobe_validators.prompsit.locale_data import LocaleRecord
from mtprobe_validators.prompsit.resource_files import ResourceRecord
from mtprobe_validators.prompsit.terms import TermRecord
from mtprobe_validators.prompsit.verdict import Record, Verdict

SCORER_VERSION = "1.1"

# No field names the dimension, but each has a field that the others lack.
_BY_FIELD: dict[str, type[Record]] = {
    "assets": InlineRecord,
    "entities": LocaleRecord,
    "src_keyvals": ResourceRecord,
    "source_signature": DocumentRecord,
    "resources": TermRecord,
}
_BY_DIMENSION: dict[str, type[Record]] = {kind.dimension: kind for kind in _BY_FIELD.values()}
_ITEM_ID = re.compile(r"(d[1-5])-\d{6}")


def dimension_of(record: Mapping[str, object]) -> Dimension | None:
    """The dimension of a benchmark record; None for any other record."""
    for name, kind in _BY_FIELD.items():
        if name in record:
            return kind.dimension
    match = _ITEM_ID.fullmatch(str(record.get("item_id")))
    return _BY_DIMENSION[match[1].upper()].dimension if match else None


def read_record(record: Mapping[str, object]) -> Record:
    """`record` checked against its dimension's shape."""
    dimension = dimension_of(record)
    if dimension is None:
        raise InputError(
            f"The prompsit rules need a benchmark record, which has one of: {', '.join(_BY_FIELD)}. "
            'Use rules="production" for any other text.'
        )
    try:
        return _BY_DIMENSION[dimension].model_validate(record)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "record"
        raise InputError(
            f"This {dimension} record cannot be judged: {place}: {problem['msg']}. "
            "Give the record whole, as the benchmark publishes it."
        ) from None


def judge(record: Mapping[str, object], hypothesis: str) -> Verdict:
    """The official verdict on `hypothesis`, which is scored raw."""
    return read_record(record).judge(hypothesis)


def classes_shown(verdict: Verdict) -> set[str]:
    """The failure classes that an output counts against. D1 names none, so its gates stand for them."""
    if verdict.dimension == "D1":
        return {name for name, gate in GATE_OF_CLASS.items() if not verdict.gates[gate]}
    return {verdict.failure_class} if verdict.failure_class else set()
