"""`java.text.MessageFormat`, in which every single apostrophe starts or ends a quotation."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan, has, name_key
from mtprobe_validators.inline.dialects.styles import message_format_kind
from mtprobe_validators.patterns import lazy_regex

_TOKEN = lazy_regex(
    r"""''(?:'')?
      |(?P<quoted>'(?:[{}]|\{(?![0-9])[^'{}]*+\})++'|'[\#<≤|]')
      |(?P<hidden>'\{[0-9]++\}'(?!'))
      |'
      |\{(?P<index>[^{},]*+)(?:,(?P<type>[^{},]*+)(?:,(?P<style>(?:[^{}]|\{[^{}]*+\})*+))?)?\}
      |[{}]""",
    re.VERBOSE,
)
_KINDS = {"": "", "number": "number", "choice": "number", "date": "date", "time": "date"}
_OPTION = lazy_regex(r"(?:^|(?<=\|))(?:'\|'|[^|])*+")
_LIMIT = lazy_regex(r"[\x00- ]*+(?P<limit>[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++|∞))[\x00- ]*+(?P<sign>[#<≤])")
_LIMIT_SIGN = lazy_regex(r"'[^']*+'|([#<≤])")
_APOSTROPHE = "MessageFormat drops a single apostrophe and prints what follows literally"
_READ_TWICE = "An option with an argument is read twice, and each reading halves its apostrophes"
_CHOICE = "choice of "
# The style of an argument that only some counts show.
_IN_EARLY_OPTION = "option "


def _scan(text: str) -> Scan:
    scan = Scan()
    _read(text, 0, len(text), scan)
    printed = scan.keys
    for index, each in enumerate(scan.placeholders):
        if each.key.startswith(_CHOICE):
            # A language may need no choice.
            is_printed = each.key.removeprefix(_CHOICE) in printed
            scan.placeholders[index] = each._replace(optional=is_printed, if_lost="warning")
    return scan


def _argument(key: str) -> str:
    return key.rpartition(" ")[2]


def _scan_translation(text: str, source: Scan) -> Scan:
    """Any argument of the source may be chosen on or shown. One that it always shows must always show."""
    scan = _scan(text)
    wanted = source.keys
    known = set(map(_argument, wanted))
    for index, each in enumerate(scan.placeholders):
        argument = _argument(each.key)
        if each.key not in wanted:
            each = each._replace(optional=argument in known)
        if each.key == argument and argument not in wanted and _IN_EARLY_OPTION + argument in wanted:
            each = each._replace(key=_IN_EARLY_OPTION + argument)
        scan.placeholders[index] = each
    return scan


def _read(text: str, start: int, end: int, scan: Scan, *, twice: bool = False) -> None:
    for match in _TOKEN.finditer(text, start, end):
        if match["index"] is not None:
            _read_argument(match, scan)
        elif match["hidden"]:
            scan.faults.append(Fault(*match.span(), _APOSTROPHE, f"'{match[0]}'", stray=True))
            _read(text, match.start() + 1, match.end() - 1, scan)
        elif match[0] == "'":
            scan.stray(match.start(), _APOSTROPHE, "''''" if twice else "''")
        elif match[0] == "''" and twice:
            scan.faults.append(Fault(*match.span(), _READ_TWICE, "''''", stray=True))
        elif match[0] == "{":
            scan.reject(match, "is never closed")
        elif match[0] == "}":
            scan.stray(match.start(), "This brace closes nothing", "")
        elif match["quoted"] and "{" in match[0]:
            scan.has_escapes = True


def _read_argument(match: re.Match[str], scan: Scan) -> None:
    index, style = match["index"], match["style"] or ""
    name = (match["type"] or "").strip().lower()
    if not (index.isascii() and index.isdigit()):
        scan.reject(match, "does not start with an argument number")
    elif name not in _KINDS:
        scan.reject(match, "has a type other than number, date, time or choice")
    elif name == "choice":
        _read_choice(match, scan)
    else:
        scan.add(match, name_key(index), *message_format_kind(_KINDS[name], style))


def _read_choice(match: re.Match[str], scan: Scan) -> None:
    """The head and the limits are syntax; the rest is text, with arguments of its own."""
    text, offset = match.string, match.start("style")
    options = list(_OPTION.finditer((match["style"] or "").removesuffix("|")))
    limits = [limit for option in options if (limit := _LIMIT.match(option[0]))]
    if len(limits) < len(options):
        scan.reject(match, "has an option that does not start with a limit such as 1#")
        return
    bounds = [(float(limit["limit"].replace("∞", "inf")), limit["sign"] == "<") for limit in limits]
    if bounds != sorted(set(bounds)):
        scan.reject(match, "has limits that do not rise")
        return
    key, start = _CHOICE + name_key(match["index"]), match.start()
    for option, limit in zip(options, limits, strict=True):
        first, last = offset + option.start() + limit.end(), offset + option.end()
        scan.placeholders.append(Placeholder(start, first, text[start:first], key, "number", noun="choice"))
        _read_option(text, first, last, option is options[-1], scan)
        start = last


def _read_option(text: str, start: int, end: int, is_last: bool, scan: Scan) -> None:
    for sign in _LIMIT_SIGN.finditer(text, start, end):
        if sign[1]:
            scan.stray(sign.start(), f"In a choice, {sign[1]} ends a limit, so Java throws", f"'{sign[1]}'")
    before = len(scan.placeholders)
    _read(text, start, end, scan, twice="{" in text[start:end])
    if not is_last:
        scan.placeholders[before:] = [
            each._replace(key=_IN_EARLY_OPTION + each.key, if_lost="warning")
            for each in scan.placeholders[before:]
        ]


_TYPED = r"\{[0-9]++,(?: ?choice ?,|number|date|time)"
_MARK = has(rf"{_TYPED}|''\{{[0-9]")
_DOUBLED_APOSTROPHE = has(r"[A-Za-z]''[a-z]")
# A format after a colon, which MessageFormat would reject.
_FOREIGN = has(r"\{\w++:")


def _mark(source: str) -> bool:
    if "," not in source and "''" not in source:
        return False
    return bool(_MARK(source) or ("{0}" in source and _DOUBLED_APOSTROPHE(source))) and not _FOREIGN(source)


JAVA = Dialect(
    "brace", "{", _scan, scan_translation=_scan_translation, mark=_mark, proof=has(r"\{[0-9]++, ?choice ?,")
)
