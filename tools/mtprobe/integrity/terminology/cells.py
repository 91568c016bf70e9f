"""What people put in a glossary's cell besides one term: alternatives, and marks for "none" and "keep"."""

import re
from collections.abc import Iterator

from mtprobe_validators.language.headings import KEEP_AS_IT_IS, NO_TERM
from mtprobe_validators.termbase.glossary import GlossaryEntry

# Outside parentheses, which hold notes.
_OUTSIDE = r"(?![^()]*\))"
_LISTED = re.compile(rf"[;；|\n]{_OUTSIDE}")
# These also occur within one term: "Ein / Aus", "km/h", "Name, Vorname".
_PERHAPS_LISTED = re.compile(rf"(?:[/／、，]|,(?!\d)){_OUTSIDE}")
_LONGEST_CELL = 300


def meant_terms(entry: GlossaryEntry) -> Iterator[GlossaryEntry]:
    """One entry for each pair of terms that a row stands for."""
    source, target = entry["source"].strip(), entry["target"].strip()
    if is_blank_mark(source, target):
        target = ""
    elif KEEP_AS_IT_IS.fullmatch(target) and not KEEP_AS_IT_IS.fullmatch(source):
        target = source
    forbidden = [
        term for term in map(str.strip, entry.get("forbidden", ())) if term and not NO_TERM.fullmatch(term)
    ]
    if not (target or forbidden):
        return
    for term in _parts(source, _LISTED):
        for rendering in [term] if target == source else _renderings(term, target):
            meant = GlossaryEntry(source=term, target=rendering)
            if forbidden:
                meant["forbidden"] = forbidden
            yield meant


def is_blank_mark(source: str, target: str) -> bool:
    """Whether `target` says that there is no translation, and is not one."""
    return bool(NO_TERM.fullmatch(target.strip())) and not NO_TERM.fullmatch(source.strip())


def _renderings(source: str, cell: str) -> Iterator[str]:
    for listed in _parts(cell, _LISTED):
        parts = _parts(listed, _PERHAPS_LISTED)
        # Letters on their own abbreviate one term, as in "E/A".
        is_list = all(len(part) > 2 or not part.isascii() for part in parts)
        yield from parts if is_list and len(_parts(source, _PERHAPS_LISTED)) == 1 else [listed]


def _parts(cell: str, separator: re.Pattern[str]) -> list[str]:
    parts = separator.split(cell) if len(cell) <= _LONGEST_CELL else []
    return [part.strip() for part in parts if part.strip()] or [cell]
