"""Most translations have no syntax, or repeat their source's placeholders, and need no comparison."""

import re
from functools import lru_cache
from string import ascii_letters, digits

from mtprobe_validators.inline.dialects import DIALECTS, ICU_SYNTAXES
from mtprobe_validators.inline.dialects.grammar import Dialect, Scan
from mtprobe_validators.inline.inference import (
    INVENTED_SIGNS,
    LONGEST_REMEMBERED,
    SIGNS,
    WHOLE_STRING_MARKS,
    dialects_of,
    infer_icu,
)
from mtprobe_validators.inline.markup import MARKUP_SIGNS
from mtprobe_validators.inline.sheet import without_placeholders
from mtprobe_validators.text import MASK

# One character class is searched much faster than a choice of words, so those are looked for apart.
_WORDS = [sign for sign in MARKUP_SIGNS if sign[0].isalpha()]
_ALWAYS = INVENTED_SIGNS + "".join(sign[0] for sign in MARKUP_SIGNS if sign not in _WORDS)
_ALNUM = frozenset(ascii_letters + digits + "_")
_ICU_SIGNS = "{}"

# Each dialect of a source with what it found (None where it has no sign of one), the source without those
# placeholders, and the signs that must not be left in a translation.
Reading = tuple[list[tuple[Dialect, Scan]] | None, str, re.Pattern[str]]


@lru_cache(maxsize=64)
def _signs(syntax: str | None) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The signs that may start something in a source, and those that need the checks if they are left."""
    named = _ICU_SIGNS if syntax in ICU_SYNTAXES else "".join(d.signs for d in DIALECTS.get(syntax or "", ()))
    return re.compile(f"[{re.escape(_ALWAYS + named + SIGNS)}]"), re.compile(
        f"[{re.escape(_ALWAYS + named)}]"
    )


def prose_if_intact(source: str, hypothesis: str, syntax: str | None) -> tuple[str, str] | None:
    """The masked texts where nothing can be wrong with their syntax; None where the checks must tell."""
    reading = (_read_once if len(source) <= LONGEST_REMEMBERED else _read)(source, syntax)
    if reading is None:
        return None
    scans, prose, left = reading
    if scans is not None:
        if "|" in hypothesis or (syntax in ICU_SYNTAXES and "'" in hypothesis + source):
            return None
        for dialect, expected in scans:
            rest = _without_copies(expected, hypothesis) if dialect.self_contained else None
            if rest and not left.search(rest):
                hypothesis = rest
                continue
            found = dialect.read(hypothesis, expected)
            if found.faults or not expected.has_same_placeholders(found):
                return None
            hypothesis = without_placeholders(hypothesis, found.placeholders)
    for word in _WORDS:
        if word in hypothesis:
            return None
    return None if left.search(hypothesis) else (prose, hypothesis)


def _without_copies(source: Scan, text: str) -> str | None:
    """The text with the source's placeholders masked, if it has them letter for letter and in order."""
    done, previous = 0, None
    for each in source.placeholders:
        start = text.find(each.text, done)
        done = start + len(each.text)
        if (
            start < 0
            or each.key == previous
            or text[start - 1 : start].isdigit()
            or text[done : done + 1] in _ALNUM
        ):
            return None
        text, previous = f"{text[:start]}{MASK * len(each.text)}{text[done:]}", each.key
    return text


def _read(source: str, syntax: str | None) -> Reading | None:
    opening, left = _signs(syntax)
    if any(word in source for word in _WORDS):
        return None
    if not opening.search(source):
        is_named = not all(dialect.signs for dialect in DIALECTS.get(syntax or "", ()))
        return None if is_named or any(mark(source) for mark in WHOLE_STRING_MARKS) else (None, source, left)
    if len(source) > LONGEST_REMEMBERED or "|" in source or "://" in source:
        return None
    if "{" in source and infer_icu(source, "", None):
        return None
    firm, doubtful, _ = dialects_of(source, syntax)
    scans = []
    for dialect in (*firm, *doubtful):
        scans.append((dialect, scan := dialect.scan(source)))
        source = without_placeholders(source, scan.placeholders)
    return None if left.search(source) else (scans, source, left)


# A project's source strings are met again in each of its languages.
_read_once = lru_cache(maxsize=8192)(_read)
