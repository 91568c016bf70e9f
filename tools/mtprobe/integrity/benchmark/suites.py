"""The datasets that ship with mtprobe. They need no references, so they serve any target language."""

from collections.abc import Callable
from typing import Any, NamedTuple

BUILTIN, BEHAVIOUR = "builtin", "behaviour"
SUITES = (BUILTIN, BEHAVIOUR)


class Suite(NamedTuple):
    name: str
    version: str
    records: Callable[[str], list[dict[str, Any]]]


def find_suite(name: object) -> Suite | None:
    if name == BUILTIN:
        from mtprobe.integrity import builtin

        return Suite(BUILTIN, builtin.SUITE_VERSION, builtin.builtin_records)
    if name in (BEHAVIOUR, "behavior"):
        from mtprobe.integrity.behaviour import suite

        return Suite(BEHAVIOUR, suite.SUITE_VERSION, suite.behaviour_records)
    return None
