"""`java.text.MessageFormat`, in which every single apostrophe starts or ends a quotation."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan, name_key
from mtprobe_validators.inline.dialects.styles import message_format_kind

_TOKEN = re.compile(
    r"""''
      |(?P<quoted>'(?:[{}]|\{(?![0-9])[^'{}]*+\})++')
      |(?P<hidden>'\{[0-9]++\}'(?!'))
      |'
      |\{(?P<index>[^{},]*+)(?:,(?P<type>[^{},]*+)(?:,(?P<style>(?:[^{}]|\{[^{}]*+\})*+))?)?\}
      |\{""",
    re.VERBOSE,
)
_KINDS = {"": "", "number": "number", "choice": "number", "date": "date", "time": "date"}
_CHOICE = re.compile(r"\s*-?(?:[0-9]+(?:\.[0-9]+)?|∞)\s*[#<≤]")
_APOSTROPHE = "MessageFormat drops a single apostrophe and prints what follows literally"


def _scan(text: str) -> Scan:
    scan = Scan()
    _read(text, 0, len(text), scan)
    return scan


def _read(text: str, start: int, end: int, scan: Scan) -> None:
    for match in _TOKEN.finditer(text, start, end):
        if match["index"] is not None:
            _read_argument(match, scan)
        elif match["hidden"]:
            scan.faults.append(Fault(*match.span(), _APOSTROPHE, f"'{match[0]}'", stray=True))
            _read(text, match.start() + 1, match.end() - 1, scan)
        elif match[0] == "'":
            scan.stray(match.start(), _APOSTROPHE, "''")
        elif match[0] == "{":
            scan.reject(match, "is never closed")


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
    if not all(_CHOICE.match(option) for option in (match["style"] or "").split("|")):
        scan.reject(match, "has an option that does not start with a limit such as 1#")
        return
    key = name_key(match["index"])
    start = match.start()
    position = match.start("style")
    for option in match["style"].split("|"):
        limit = _CHOICE.match(option)
        end = position + (limit.end() if limit else 0)
        scan.placeholders.append(Placeholder(start, end, match.string[start:end], key, "number"))
        position += len(option) + 1
        _read(match.string, end, position - 1, scan)
        start = position - 1


JAVA = Dialect("brace", _scan)
