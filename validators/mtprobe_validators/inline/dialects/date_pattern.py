"""A string that is nothing but a date pattern, as Java, ICU, .NET or Moment read it: `d MMM yyyy`."""

import re
from collections import Counter
from itertools import groupby

from mtprobe_validators.findings import Severity
from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan
from mtprobe_validators.patterns import lazy_regex

_FIELD = (
    r"[yY]{1,4}|M{1,5}|L{3,4}|[dD]{1,4}o?|E{1,5}|c{3,4}|HH?|hh?|kk?|mm?|ss?|S{1,3}|f{3}|[aAGT]|tt|[zZXx]{1,4}"
)
_LITERAL = r"'[^']*+'|\[[^\[\]]*+\]|\"[^\"]*+\"|\\."
_PATTERN = lazy_regex(rf"(?=.{{2,80}}$)(?:(?:{_FIELD})(?![b-ce-gi-ln-rt-x])|{_LITERAL}|[-\s,./:()·–|@])++")
_TELLING = lazy_regex(r"yy|YY|MMM|LLL|EEE|dddd|[Hh]:mm|HH:MM|mm:ss|MM?[-/.]dd|dd?[-/.]MM")
_TOKEN = lazy_regex(rf"{_LITERAL}|(?P<word>[A-Za-z]++)|(?P<foreign>[^\W\dA-Za-z_]++)|'")
_COMMON = {"year": "yY", "month": "ML", "hour": "HhkK", "minute": "m", "second": "s", "fraction": "Sf"}
_COMMON |= {"weekday": "Eec", "period": "aAtB", "zone": "zZXxvVO", "era": "G", "day": "dD"}
_MEANING = {letter: name for name, letters in _COMMON.items() for letter in letters}
# What a language may add to a pattern, and the field that it needs beside it.
_ADDITIONS = {"period": "hour", "era": "year", "weekday": "day", "day": "weekday", "year": "month"}
_LONGEST = {"day": 2, "hour": 2, "minute": 2, "second": 2, "period": 2}
_HINT = lazy_regex("(?:dd|mm|yy|hh|ss)++|(?!.*MMM)(?:DD|MM|YY|HH|SS)++")
# The signs that follow a field in Chinese, Japanese and Korean.
_LABELS = {
    "year": "年년",
    "month": "月월",
    "day": "日일",
    "hour": "時时点點시",
    "minute": "分분",
    "second": "秒초",
}
_DISPENSABLE = frozenset({"period", "era", "weekday", "zone"})


def _fields(word: str) -> list[tuple[str, str]]:
    """Each run of one letter, with what it shows."""
    runs = ["".join(run) for _, run in groupby(word.replace("Do", "D"))]
    return [(run, "weekday" if run.startswith("ddd") else _MEANING.get(run[0], "")) for run in runs]


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _TOKEN.finditer(text):
        for run, name in _fields(match["word"] or ""):
            # Y is the year of the week, and D the day of the year, except to Moment.
            style = run[0] if name in ("year", "day") else ""
            scan.add(match, name, style=style, optional=name in _DISPENSABLE or not name)
        if match[0] == "'":
            scan.reject(match, "opens a quotation that is never closed, so the formatter throws")
    return scan


def _scan_translation(text: str, source: Scan) -> Scan:
    """Letters must be the source's fields, each once. Words need quotes."""
    scan = Scan(faults=_scan(text).faults)
    wanted = {each.key: each for each in source.placeholders}
    spellings = {each.text for each in source.placeholders if not each.key}
    letters = "".join(each.text for each in source.placeholders)
    # "dd/mm/yyyy" and "MM/DD/YYYY" are as often a hint to people, who need their own letters.
    is_hint = _HINT.fullmatch(letters)
    severity: Severity = "warning" if is_hint else "error"
    left = Counter(each.key for each in source.placeholders)
    left.update(name for name, beside in _ADDITIONS.items() if beside in wanted and name not in wanted)
    foreign, unknown = [], []
    for match in _TOKEN.finditer(text):
        fields = _fields(match["word"] or "")
        if match["foreign"]:
            foreign.append(match)
        elif all(left[name] > 0 and _is_field(run, name, wanted.get(name)) for run, name in fields):
            for run, name in fields:
                left[name] -= 1
                scan.add(match, name, style=run[0] if name in ("year", "day") else "", optional=True)
        elif match[0] not in spellings:
            unknown.append(match)
        else:
            scan.add(match, "", optional=True)
    if lost := (+left).keys() & wanted.keys() - _DISPENSABLE - {""}:
        labels = "".join(signs for name, signs in _LABELS.items() if name not in lost)
        unknown += [match for match in foreign if _stands_for_field(match, labels)]
    if unknown and not scan.faults:
        start, end = min(each.start() for each in unknown), max(each.end() for each in unknown)
        reason = "is not a field of this date. Pattern letters are not translated, and words need quotes"
        scan.faults.append(Fault(start, end, reason, severity=severity))
    return scan


def _stands_for_field(word: re.Match[str], labels: str) -> bool:
    """Not the label of a field that is there, nor an ending or an abbreviation such as `г.`."""
    is_ending = word.string[word.start() - 1 : word.start()].isalpha()
    is_abbreviation = len(word[0]) == 1 and word.string[word.end() :] == "."
    return word[0][0] not in labels and not is_ending and not is_abbreviation


def _is_field(run: str, name: str, original: Placeholder | None) -> bool:
    if original and run in original.text:
        return True
    if name == "day" and original and original.style != run[0]:
        return False
    return len(run) <= _LONGEST.get(name, 5) and run not in ("e", "c", "t")


def _mark(source: str) -> object:
    # Alone, these label a box for people to fill in.
    return (
        source not in ("YY", "YYYY")
        and _PATTERN.fullmatch(source)
        and _TELLING.search(re.sub(_LITERAL, "", source))
    )


DATE_PATTERN = Dialect(
    "date",
    "",
    _scan,
    scan_translation=_scan_translation,
    mark=_mark,
    overrides=True,
    loose=True,
    is_markup=True,
)
