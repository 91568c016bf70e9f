"""The official rules of the Prompsit MT Integrity Benchmark, quirks included, so that numbers compare."""

from mtprobe_validators.prompsit.scorer import SCORER_VERSION, classes_shown, dimension_of, judge, read_record
from mtprobe_validators.prompsit.verdict import Verdict

__all__ = ["SCORER_VERSION", "Verdict", "classes_shown", "dimension_of", "judge", "read_record"]
