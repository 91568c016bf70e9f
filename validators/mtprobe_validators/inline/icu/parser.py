"""ICU MessageFormat parsed into a tree whose nodes know where they are in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mtprobe_validators.inline.dialects.grammar import Fault, Placeholder
from mtprobe_validators.inline.dialects.styles import message_format_kind
from mtprobe_validators.limits import NESTING
from mtprobe_validators.patterns import lazy_regex

_SPACE = r"[\t-\r \x85\u200e\u200f\u2028\u2029]*+"
_WORD = r"[\w\u0300-\u036f\u0900-\u0dff]++"
_SPECIAL = lazy_regex(r"[{}#']")
_HEAD = lazy_regex(
    rf"\{{{_SPACE}(?P<name>{_WORD}){_SPACE}(?:,{_SPACE}(?P<type>{_WORD}){_SPACE})?(?P<end>[,}}])"
)
_OFFSET = lazy_regex(rf"{_SPACE}offset:{_SPACE}([0-9]{{1,9}})")
_SELECTOR = lazy_regex(rf"{_SPACE}(?:(?P<key>=-?[0-9]{{1,15}}(?:\.[0-9]{{1,15}})?|[\w-]++){_SPACE}\{{|\}})")
_STYLE = lazy_regex(r"(?:'[^']*+'|[^{}']|\{[^{}]*+\})*+\}")
_QUOTATION = lazy_regex(r"'(?:[^']|'')*+'?")
_QUOTED_TEXT = lazy_regex(r"'(?!</?\w++>)[<>][^'{}<]{0,60}+'")
_NUMBER_SIGN = lazy_regex(r"#(?:[0-9]|(?<=\b[CF]#))")
_NEXT_WORD = lazy_regex(r"\s*+(\{?[^{}]{0,30}\}?)")
_QUOTED_NAME = lazy_regex(rf"'\{{{_SPACE}({_WORD}){_SPACE}[,}}]")
_KINDS = {
    **dict.fromkeys(("number", "spellout", "ordinal", "duration"), "number"),
    **dict.fromkeys(("date", "time"), "date"),
}
BARE_TAG = lazy_regex(r"<(?P<slash>/?)(?P<name>[A-Za-z][\w.-]*+)\s*+>")
_CHOICES = ("plural", "selectordinal", "select")


def _tags_of(text: str) -> str:
    return "".join(re.findall(r"<[^<>]*+>", text))


class IcuError(Exception):
    """A message does not parse. `argument` is set where that argument's type is unknown."""

    def __init__(self, fault: Fault, argument: str | None = None) -> None:
        super().__init__(fault.reason)
        self.fault = fault
        self.argument = argument


@dataclass(slots=True)
class Branch:
    key: str
    key_start: int
    start: int  # of its text, inside the braces
    end: int = 0
    parts: "list[Placeholder | Choice]" = field(default_factory=list)

    @property
    def key_range(self) -> tuple[int, int]:
        return self.key_start, self.key_start + len(self.key)

    def walk(self) -> "Iterator[Placeholder | Choice]":
        """Every argument in this branch and beneath it."""
        pending = self.parts[::-1]
        while pending:
            part = pending.pop()
            yield part
            if isinstance(part, Choice):
                pending += [inner for branch in part.branches.values() for inner in branch.parts][::-1]


@dataclass(slots=True)
class Choice:
    """A plural, selectordinal or select argument."""

    name: str
    type: str
    start: int
    head_end: int
    end: int = 0
    offset: int = 0
    branches: dict[str, Branch] = field(default_factory=dict)


@dataclass(slots=True)
class Parser:
    text: str
    quoting: bool
    # For a translation: its source, and the arguments there. An apostrophe that hides syntax
    # which the source does not hide is noted in `faults` and read as the translator meant it.
    source: str | None = None
    arguments: frozenset[str] = frozenset()
    faults: list[Fault] = field(default_factory=list)
    _quoted_in_source: frozenset[str] = frozenset()
    _has_rich_text: bool = False
    _has_number_sign: bool = False
    _words_of_source: frozenset[str] = frozenset()

    def parse(self) -> Branch:
        if self.source and "'" in self.source:
            self._quoted_in_source = frozenset(re.findall(r"(?<!')'([#}<>]|\{\w*)", self.source))
        self._has_rich_text = bool(self.source and "</" in self.source and "=" not in _tags_of(self.source))
        self._words_of_source = frozenset(re.findall(r",\s*+([A-Z]\w++)\s*+[,}]", self.source or ""))
        self._has_number_sign = bool(_NUMBER_SIGN.search(self.source or ""))
        message = Branch("", 0, 0)
        self._read_text(message, None, None, 0)
        return message

    def _read_text(self, branch: Branch, parent: Choice | None, plural: Choice | None, depth: int) -> None:
        position = branch.start
        while match := _SPECIAL.search(self.text, position):
            sign, position = match[0], match.end()
            if sign == "{":
                branch.parts.append(self._read_argument(match.start(), plural, depth))
                position = branch.parts[-1].end
            elif sign == "'":
                position = self._skip_quotation(match.start(), parent)
            elif sign == "#" and parent is plural and plural and self._is_number_sign(match.start()):
                reason = "In a plural, # prints the count"
                self.faults.append(Fault(*match.span(), reason, "'#'", stray=True))
            elif sign == "#" and plural:
                # ICU only replaces a # that is directly in the plural; some ports go deeper.
                style = "#" if parent is plural else "nested #"
                branch.parts.append(Placeholder(*match.span(), "#", plural.name, "number", style))
            elif sign == "}" and parent:
                branch.end = match.start()
                return
            elif sign == "}":
                self.faults.append(Fault(*match.span(), "This brace closes nothing", "", stray=True))
        if parent:
            raise IcuError(Fault(*branch.key_range, f"The branch “{branch.key}” is never closed"))
        branch.end = len(self.text)

    def _is_number_sign(self, at: int) -> bool:
        """Whether a translation's # is meant as text, as in "C#" and "#1", and its source has none such."""
        return bool(self.source and _NUMBER_SIGN.match(self.text, at)) and not self._has_number_sign

    def _skip_quotation(self, start: int, parent: Choice | None) -> int:
        following = self.text[start + 1 : start + 2]
        if following == "'":
            return start + 2
        signs = ("{", "}", "#") if parent and parent.type != "select" else ("{", "}")
        if self.quoting and self._quotes_for_formatjs(start):
            reason = f"An apostrophe before {following} makes FormatJS print what follows literally"
            self.faults.append(Fault(start, start + 1, reason, "''", stray=True))
        if not self.quoting or following not in signs:
            return start + 1
        if self.source is not None and self._hides_syntax(start):
            reason = f"An apostrophe before {following} makes ICU print what follows literally"
            self.faults.append(Fault(start, start + 1, reason, "''", stray=True))
            return start + 1
        quotation = _QUOTATION.match(self.text, start)
        return quotation.end() if quotation else start + 1

    def _quotes_for_formatjs(self, start: int) -> bool:
        """Only FormatJS quotes angle brackets, and bare tags in the source show that it is in use."""
        pair = self.text[start : start + 2]
        if pair not in ("'<", "'>") or not self._has_rich_text:
            return False
        # A quotation that holds no syntax is meant as one.
        return not _QUOTED_TEXT.match(self.text, start) and pair[1] not in self._quoted_in_source

    def _hides_syntax(self, start: int) -> bool:
        if named := _QUOTED_NAME.match(self.text, start):
            return named[1] in self.arguments and "{" + named[1] not in self._quoted_in_source
        sign = self.text[start + 1]
        if sign == "{" or sign in self._quoted_in_source:
            return False
        # A quoted sign is meant as text, but a # between spaces stands where the count would.
        return self.text[start + 2 : start + 3] != "'" or (
            sign == "#" and self.text[start + 3 : start + 4] == " " and not self.text[start - 1].isalpha()
        )

    def _read_argument(self, start: int, plural: Choice | None, depth: int) -> Placeholder | Choice:
        head = _HEAD.match(self.text, start)
        if head is None or (head["end"] == "," and not head["type"]):
            raise self._unexpected(start, "is not an argument such as {name} or {name, plural, …}")
        name, keyword = head["name"], head["type"] or ""
        # ICU4J takes a keyword in any case, and FormatJS does not.
        if self.source is None or (not keyword.islower() and keyword in self._words_of_source):
            keyword = keyword.lower()
        if keyword in _CHOICES and head["end"] == ",":
            return self._read_choice(Choice(name, keyword, start, head.end()), plural, depth + 1)
        if keyword and keyword not in _KINDS:
            reason = (
                f"“{head['type']}” has no branches"
                if keyword in _CHOICES
                else f"“{head['type']}” is not an ICU type"
            )
            raise IcuError(Fault(*head.span("type"), reason), None if keyword in _CHOICES else name)
        end, style = head.end(), ""
        if head["end"] == ",":
            rest = _STYLE.match(self.text, end)
            if rest is None:
                raise IcuError(Fault(start, end, f"The argument “{name}” is never closed"))
            end, style = rest.end(), rest[0][:-1].strip()
        kind, style = message_format_kind(_KINDS.get(keyword, ""), style)
        return Placeholder(start, end, self.text[start:end], name, kind, style)

    def _read_choice(self, choice: Choice, plural: Choice | None, depth: int) -> Choice:
        if depth > NESTING.most:
            raise IcuError(Fault(choice.start, choice.head_end, NESTING.refusal("The message")[:-1]))
        if choice.type != "select":
            plural = choice
            if offset := _OFFSET.match(self.text, choice.head_end):
                choice.offset, choice.head_end = int(offset[1]), offset.end()
        position = choice.head_end
        while (selector := _SELECTOR.match(self.text, position)) and selector["key"]:
            branch = Branch(selector["key"], selector.start("key"), selector.end())
            if branch.key in choice.branches:
                raise IcuError(Fault(*branch.key_range, f"The branch “{branch.key}” is given twice"))
            choice.branches[branch.key] = branch
            self._read_text(branch, choice, plural, depth)
            position = branch.end + 1
        if selector is None and self.text[position:].strip():
            raise self._unexpected(position, "stands where a key and its {text} should be")
        if selector is None:
            reason = f"The {choice.type} “{choice.name}” is never closed"
            raise IcuError(Fault(position, len(self.text), reason, "}"))
        choice.end = selector.end()
        return choice

    def _unexpected(self, position: int, reason: str) -> IcuError:
        match = _NEXT_WORD.match(self.text, position)
        start, end = match.span(1) if match else (position, position)
        return IcuError(Fault(start, end, f"“{self.text[start:end]}” {reason}"))
