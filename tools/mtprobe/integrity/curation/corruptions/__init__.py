"""Ways to damage a reference, one for each of the benchmark's failure classes.

They find their targets with patterns of their own and never ask the validators: an audit of the
validators must not share their blind spots.
"""

from collections.abc import Callable, Iterator, Mapping

from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions import documents, inline, quantities, resources, terms

# From a record and its reference to the damaged reference, or None where it does not apply.
Operator = Callable[[Case, str], str | None]

_MODULES = {"D1": inline, "D2": quantities, "D3": resources, "D4": documents, "D5": terms}


def corruptions(case: Case, reference: str) -> Iterator[tuple[str, str]]:
    """Each failure class that the record can show, with a translation that shows it."""
    operators: Mapping[str, Operator] = _MODULES[case.scope()[0] or "D1"].OPERATORS
    for failure_class, operator in operators.items():
        damaged = operator(case, reference)
        if damaged and damaged.strip() and damaged != reference:
            yield failure_class, damaged


def structure_blind(case: Case, reference: str) -> str | None:
    """What a system would write that has the wording right and no notion of this record's structure."""
    operator: Operator = _MODULES[case.scope()[0] or "D1"].blind
    damaged = operator(case, reference)
    return None if damaged == reference else damaged
