"""What a placeholder dialect is, and what its scanner returns."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# Dialects of one family compete for the same sign, so a string is in at most one of them.
Family = Literal[
    "percent", "variable", "template", "brace", "dollar", "entity", "colon", "backslash", "bracket", "link"
]


class Placeholder(NamedTuple):
    start: int
    end: int
    text: str
    key: str  # which argument it takes
    kind: str = ""  # what type that argument must have; empty for any
    style: str = ""  # how it is shown
    sequential: bool = False  # its key comes from its place in the string
    optional: bool = False  # a translation may add or drop it


class Fault(NamedTuple):
    """Something that the formatter would reject or misread."""

    start: int
    end: int
    reason: str
    fix: str | None = None
    # A sign used as prose. A source with one shows that the string is not formatted strictly.
    stray: bool = False
    # Sections out of order. Where one is lost or renamed, that is the cause and this is not reported.
    nesting: bool = False


@dataclass(slots=True)
class Scan:
    placeholders: list[Placeholder] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # Escapes such as `%%` show that a string without placeholders still goes through the formatter.
    has_escapes: bool = False

    def add(
        self, match: re.Match[str], key: str, kind: str = "", style: str = "", *, sequential: bool = False
    ) -> None:
        self.placeholders.append(Placeholder(*match.span(), match[0], key, kind, style, sequential))

    def reject(self, match: re.Match[str], reason: str) -> None:
        self.faults.append(Fault(*match.span(), reason))

    def stray(self, position: int, reason: str, fix: str | None = None) -> None:
        self.faults.append(Fault(position, position + 1, reason, fix, stray=True))


def _untyped(source_kind: str, target_kind: str) -> bool:
    return not source_kind or not target_kind


@dataclass(frozen=True, slots=True)
class Dialect:
    family: Family
    scan: Callable[[str], Scan]
    # Whether a value meant for one kind of placeholder still prints in a different kind.
    accepts: Callable[[str, str], bool] = _untyped
    # Rewrites a sequential placeholder to take a given argument, where the dialect can.
    numbered: Callable[[str, str], str] | None = None
    # The formatter fails unless every sequential argument is used.
    uses_every_argument: bool = False
    # Placeholders that come and go with the language, as the fields of a date do.
    loose: bool = False


def name_key(name: str) -> str:
    """`{00}` and `{0}` take the same argument."""
    return (name.lstrip("0") or "0") if name.isdigit() else name
