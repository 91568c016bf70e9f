"""Entries from values that a person or a model wrote."""

import re
from collections.abc import Iterator

from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import ITEM_COUNT
from mtprobe_validators.termbase.glossary import GlossaryEntry


def inline_entries(values: object, argument: str) -> Iterator[GlossaryEntry]:
    if not isinstance(values, list):
        raise InputError(f"{argument}: give a list of objects with source and target.")
    ITEM_COUNT.enforce(len(values), argument)
    for index, value in enumerate(values):
        where = f"{argument}[{index}]"
        if not isinstance(value, dict) or "source" not in value or "target" not in value:
            raise InputError(f"{where}: give an object with source and target.")
        entry = make_entry(value["source"], value["target"], value.get("forbidden"), where)
        if entry is None:
            raise InputError(f"{where}: source and target must not be empty.")
        yield entry


def make_entry(source: object, target: object, forbidden: object, where: str) -> GlossaryEntry | None:
    """None for an entry that asks nothing, as when a term is not yet translated."""
    if isinstance(forbidden, str):
        forbidden = re.split(r"[;|,\n、，；]", forbidden)
    if not isinstance(forbidden, list | None):
        raise InputError(f"{where}: forbidden must be a list of terms.")
    entry = GlossaryEntry(source=_text(source, "source", where), target=_text(target, "target", where))
    if terms := [term for term in forbidden or () if _text(term, "each forbidden term", where).strip()]:
        entry["forbidden"] = terms
    return entry if entry["source"].strip() and (entry["target"].strip() or terms) else None


def _text(value: object, name: str, where: str) -> str:
    if not isinstance(value, str | None):
        raise InputError(f"{where}: {name} must be text, not {str(value)[:40]}.")
    return value or ""
