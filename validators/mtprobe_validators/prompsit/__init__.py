"""The official rules of the Prompsit MT Integrity Benchmark, quirks included, so that numbers compare."""

from mtprobe_validators.prompsit.documents import DocumentRecord
from mtprobe_validators.prompsit.inline import InlineRecord
from mtprobe_validators.prompsit.locale_data import LocaleRecord
from mtprobe_validators.prompsit.resource_files import ResourceRecord
from mtprobe_validators.prompsit.scorer import (
    SCORER_VERSION,
    classes_in_doubt,
    classes_shown,
    dimension_of,
    judge,
    read_record,
)
from mtprobe_validators.prompsit.slots import with_slot
from mtprobe_validators.prompsit.terms import TermRecord
from mtprobe_validators.prompsit.verdict import Record, Verdict

__all__ = [
    "SCORER_VERSION",
    "DocumentRecord",
    "InlineRecord",
    "LocaleRecord",
    "Record",
    "ResourceRecord",
    "TermRecord",
    "Verdict",
    "classes_in_doubt",
    "classes_shown",
    "dimension_of",
    "judge",
    "read_record",
    "with_slot",
]
