"""Laravel: `:name`, which `:Name` and `:NAME` print in other letter case, and `{1} one|[2,*] many`."""

import re
from math import inf

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Plurals, Scan, Split, has
from mtprobe_validators.inline.dialects.intervals import NUMBER, Part, assign_counts, damaged_interval
from mtprobe_validators.patterns import lazy_regex

_PARAMETER = lazy_regex(r"(?<![A-Za-z0-9:]):([A-Za-z][A-Za-z0-9_]*+)(?!:[\w`]|://)")
_AFTER_COLON = lazy_regex(r":([A-Za-z][A-Za-z0-9_]*+|(?<![^ |]:)[^\W\d]++)")
_BOUND = rf"[ ]*+{NUMBER}[ ]*+|\*"
_PART = lazy_regex(
    rf"""(?:^|(?<=\|))
      (?:[{{\[](?P<low>{_BOUND})(?:,(?P<high>{_BOUND}))?[}}\]]|(?P<unread>[{{\[][^\w\[\]{{}}|]?\d[^\[\]{{}}|]*+[}}\]]))?
      (?P<text>[^|]*+)""",
    re.VERBOSE,
)
_INTERVALS = r"(?:^|\|)\[(?:[0-9]++|\*), ?(?:[0-9]++|\*)\](?:(?<=\*\])|[^|]*+\|)"
_LONGEST_NAME = 60


def _scan(text: str) -> Scan:
    found = _PARAMETER.finditer(text)
    return Scan([Placeholder(*match.span(), match[0], match[1].lower()) for match in found])


def _scan_translation(text: str, source: Scan) -> Scan:
    """Laravel replaces the names that it was given wherever they stand, even inside a word."""
    names = {each.text[1:] for each in source.placeholders}
    names |= {name.lower() for name in names if name.isupper()} | {n[0].lower() + n[1:] for n in names}
    spellings = {form for name in names for form in (name, name[0].upper() + name[1:], name.upper())}
    scan = Scan()
    for match in _AFTER_COLON.finditer(text):
        word = match[1]
        length = next((n for n in range(min(len(word), _LONGEST_NAME), 0, -1) if word[:n] in spellings), 0)
        if length or word in spellings:
            known = word if word in spellings else word[:length]
            scan.add(match, known.lower(), style=word[len(known) :])
        elif not word.isascii() or _PARAMETER.match(text, match.start()):
            scan.add(match, match[0])
    return scan


def _split(text: str, lang: str) -> Split:
    parts: list[Part] = []
    unread = {}
    faults: list[Fault] = []
    for match in _PART.finditer(text):
        low, high = match["low"], match["high"] or match["low"]
        bounds = low and [(-inf if low == "*" else float(low), inf if high == "*" else float(high))]
        if match["unread"]:
            unread[len(parts)] = match.span("unread")
        parts.append(Part(*match.span("text"), bounds or None))
        faults += filter(None, [damaged_interval(text, *match.span("text"))])
    forms, unserved = assign_counts(parts, list(range(len(parts))), lang, fallback=0)
    for index, span in unread.items():
        # Laravel strips what it cannot read, and goes by the form's place, which may be right by luck.
        is_shown = index < len(forms) and forms[index].counts
        faults.append(Fault(*span, "is not read as an interval", severity="warning" if is_shown else "error"))
    return Split(forms, sorted(faults, key=lambda fault: fault.severity), unserved)


LARAVEL = Dialect(
    "colon",
    ":|",
    _scan,
    scan_translation=_scan_translation,
    # Only trans_choice splits. A bar between spaces, with no count in sight, is a title's.
    plurals=Plurals(_split, has(r":count\b|[^\s|]\|[^\s|]|\|[{\[]")),
    mark=has(rf":(?<![^ |]:)(?<![^a-z,\]}}] :)[a-z][a-z_]{{2,}}+(?![:\w]| ?[=(\[])|{_INTERVALS}"),
    proof=has(rf"{_INTERVALS}|:count [^|]*+\|:count "),
)
