"""The filters of file dialogs: `Logs (*.log)|*.log` in .NET and wx, `Logs (*.log);;All (*)` in Qt."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan
from mtprobe_validators.patterns import lazy_regex

_GLOB = r"[\w-]{0,30}+\*(?:\.[\w*?+-]{1,20}+){0,3}"
_GLOBS = rf"{_GLOB}(?:[ ;,]{{1,2}}{_GLOB})*+"
_WITH_BARS = lazy_regex(rf"(?:[^|\n]{{1,200}}+\| ?{_GLOBS};?(?:\||$))++\|?")
_DESCRIBED = rf"[^();|\n]{{1,80}}+\({_GLOBS}\)"
_WITH_BRACKETS = lazy_regex(rf"(?=.*\*\.){_DESCRIBED}(?:;;{_DESCRIBED})*+")
_FIELD = lazy_regex(r"(?:^|(?<=\|))[^|]*+")
_QT_TOKEN = lazy_regex(r";;|[A-Za-z0-9_-]{0,30}+\*(?:\.[\w*?+-]{1,20}+){0,3}")
_QT_FILTER = lazy_regex(r"(?:^|(?<=;;))(?:(?!;;).)++", re.DOTALL)
_QT_ENDING = lazy_regex(r"\([^()]*+\)\s*+$")


def _scan(text: str) -> Scan:
    return _scan_bars(text) if "|" in text else _scan_brackets(text)


def _scan_translation(text: str, source: Scan) -> Scan:
    if any(each.text[0] == "|" for each in source.placeholders):
        return _scan_bars(text)
    scan = _scan_brackets(text)
    for match in _QT_FILTER.finditer(text) if ";;" in source.keys else ():
        if not _QT_ENDING.search(match[0]):
            scan.reject(match, "does not end in patterns between plain brackets, so it matches no file")
    return scan


def _scan_bars(text: str) -> Scan:
    """Every second field is a list of patterns, and the others are text."""
    scan = Scan()
    fields = list(_FIELD.finditer(text.rstrip("|")))
    for field in fields[1::2]:
        start, end = field.start() - 1, field.end()
        key = ";".join(sorted(re.split(r"\s?;\s?", field[0].strip().rstrip(";").lower())))
        scan.placeholders.append(Placeholder(start, end, text[start:end], key, noun="filter"))
    if len(fields) % 2 and len(fields) > 1:
        reason = "has no bar and pattern after it, so the dialog throws"
        scan.faults.append(Fault(*fields[-1].span(), reason, nesting=True))
    return scan


def _scan_brackets(text: str) -> Scan:
    scan = Scan()
    for match in _QT_TOKEN.finditer(text):
        scan.add(match, match[0].lower(), noun="separator" if match[0] == ";;" else "pattern")
    return scan


def _mark(source: str) -> object:
    return (_WITH_BARS.fullmatch(source) and "*." in source) or _WITH_BRACKETS.fullmatch(source)


FILE_FILTER = Dialect(
    "file filter", "*", _scan, scan_translation=_scan_translation, mark=_mark, overrides=True, is_markup=True
)
