"""`java.text.MessageFormat`, in which every single apostrophe starts or ends a quotation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import inf, nextafter
from typing import NamedTuple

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
_EMPTY_GROUP = lazy_regex(r"^[^',]*+,(?![#0,])")
_APOSTROPHE = "MessageFormat drops a single apostrophe and prints what follows literally"
_READ_TWICE = "An option with an argument is read twice, and each reading halves its apostrophes"
_CHOICE = "choice of "
_MOST_CHOICES = 12


class _Option(NamedTuple):
    argument: str
    limit: float  # the least value that selects it
    start: int
    end: int
    keys: set[str]


@dataclass(slots=True)
class _Message(Scan):
    choices: list[list[_Option]] = field(default_factory=list)

    def taken(self, argument: str, count: float) -> list[_Option]:
        """The option of each choice for a value of one argument; for the others, the last."""
        return [
            next((o for o in reversed(options) if o.argument != argument or o.limit <= count), options[0])
            for options in self.choices
        ]

    def shown(self, taken: list[_Option]) -> set[str]:
        heads = [(options[0].start, options[-1].end) for options in self.choices]
        outside = {each.key for each in self.placeholders if not any(a <= each.start < b for a, b in heads)}
        return outside.union(*(option.keys for option in taken))


def _scan(text: str) -> _Message:
    scan = _Message()
    _read(text, 0, len(text), scan)
    printed = scan.keys
    for index, each in enumerate(scan.placeholders if scan.choices else ()):
        if each.key.startswith(_CHOICE):
            # A language may need no choice.
            is_printed = each.key.removeprefix(_CHOICE) in printed
            scan.placeholders[index] = each._replace(optional=is_printed, if_lost="warning")
    return scan


def _scan_translation(text: str, source: Scan) -> Scan:
    """Any argument of the source may be chosen on or shown."""
    scan, wanted = _scan(text), source.keys
    known = {key.removeprefix(_CHOICE) for key in wanted}
    for index, each in enumerate(scan.placeholders):
        if each.key not in wanted:
            scan.placeholders[index] = each._replace(optional=each.key.removeprefix(_CHOICE) in known)
    if isinstance(source, _Message) and 0 < len(scan.choices) + len(source.choices) <= _MOST_CHOICES:
        scan.faults += [] if scan.faults else islice(_lacking_arguments(scan, source), 1)
    return scan


def _lacking_arguments(scan: _Message, source: _Message) -> Iterator[Fault]:
    """Options that leave out what the source shows for their counts, though other options have it."""
    for options in scan.choices:
        argument = options[0].argument
        for count in (0, 1, 2, 5, 100):
            taken = scan.taken(argument, count)
            option = taken[scan.choices.index(options)]
            lacking = (source.shown(source.taken(argument, count)) & scan.keys) - scan.shown(taken)
            # An option for one count may spell it out, and a first option is seldom asked for 0.
            neighbours = (other for other in (count - 1, count + 1) if other >= option.limit)
            if count < option.limit or all(option not in scan.taken(argument, other) for other in neighbours):
                lacking.discard(argument)
            if keys := sorted(key for key in lacking if not key.startswith(_CHOICE)):
                yield Fault(option.start, option.end, f"is shown for {count}, and lacks {{{keys[0]}}}")


def _read(text: str, start: int, end: int, scan: _Message, *, twice: bool = False) -> None:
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


def _read_argument(match: re.Match[str], scan: _Message) -> None:
    index, style = match["index"], match["style"] or ""
    name = (match["type"] or "").strip().lower()
    if not (index.isascii() and index.isdigit()):
        scan.reject(match, "does not start with an argument number")
    elif name not in _KINDS:
        scan.reject(match, "has a type other than number, date, time or choice")
    elif name == "number" and _EMPTY_GROUP.search(style):
        scan.reject(match, "has a comma in its pattern with no digit after it")
    elif name == "choice":
        _read_choice(match, scan)
    else:
        scan.add(match, name_key(index), *message_format_kind(_KINDS[name], style))


def _read_choice(match: re.Match[str], scan: _Message) -> None:
    """The head and the limits are syntax; the rest is text, with arguments of its own."""
    text, offset = match.string, match.start("style")
    options = list(_OPTION.finditer((match["style"] or "").removesuffix("|")))
    limits = [limit for option in options if (limit := _LIMIT.match(option[0]))]
    if len(limits) < len(options):
        scan.reject(match, "has an option that does not start with a limit such as 1#")
        return
    bounds = [float(limit["limit"].replace("∞", "inf")) for limit in limits]
    bounds = [
        nextafter(at, inf) if limit["sign"] == "<" else at for at, limit in zip(bounds, limits, strict=True)
    ]
    if bounds != sorted(set(bounds)):
        scan.reject(match, "has limits that do not rise")
        return
    argument, start, read = name_key(match["index"]), match.start(), []
    for option, limit, bound in zip(options, limits, bounds, strict=True):
        first, last = offset + option.start() + limit.end(), offset + option.end()
        head = Placeholder(start, first, text[start:first], _CHOICE + argument, "number", noun="choice")
        scan.placeholders.append(head)
        read.append(_Option(argument, bound, first, last, _read_option(text, first, last, scan)))
        start = last
    scan.choices.append(read)


def _read_option(text: str, start: int, end: int, scan: _Message) -> set[str]:
    for sign in _LIMIT_SIGN.finditer(text, start, end):
        if sign[1]:
            scan.stray(sign.start(), f"In a choice, {sign[1]} ends a limit, so Java throws", f"'{sign[1]}'")
    before = len(scan.placeholders)
    _read(text, start, end, scan, twice="{" in text[start:end])
    return {each.key for each in scan.placeholders[before:]}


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
