"""Tells which dimension a benchmark record belongs to, and hands it to that dimension's gates."""

import re
from collections.abc import Iterable, Mapping, Set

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
# These two are judged from the source alone, so a record cut down to it is still known by its id.
_ITEM_ID = re.compile(r"(d[14])-\d{6}")
_CLASS_OF_WITHHELD_GATE = {"value_translated": "value_untranslated", "term_correct": "fuzzy_discernment"}


def dimension_of(record: Mapping[str, object]) -> Dimension | None:
    """The dimension of a benchmark record; None for any other record."""
    for name, kind in _BY_FIELD.items():
        if isinstance(record.get(name), list | dict):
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
    return read_record(record).judge(hypothesis)


def classes_shown(gates: Mapping[str, bool] | None, failure_class: str | None, offered: Set[str]) -> set[str]:
    """The failure classes that an output counts against, among those that its record `offered`.

    D1 names no class, so each opportunity tag stands or falls with its gate.
    """
    if failure_class or not gates:
        return {failure_class} if failure_class else set()
    return {name for name in offered if not gates.get(GATE_OF_CLASS.get(name, ""), True)}


def classes_in_doubt(unjudged: Iterable[str]) -> set[str]:
    """The failure classes that the `unjudged` gates might have shown."""
    return {_CLASS_OF_WITHHELD_GATE[gate] for gate in unjudged}
