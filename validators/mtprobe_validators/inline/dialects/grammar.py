"""What a placeholder dialect is, and what its scanner returns."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from mtprobe_validators.findings import Severity
from mtprobe_validators.patterns import lazy_regex


class Placeholder(NamedTuple):
    start: int
    end: int
    text: str
    key: str  # which argument it takes
    kind: str = ""  # what type that argument must have; empty for any
    style: str = ""  # how it is shown
    sequential: bool = False  # its key comes from its place in the string
    optional: bool = False  # a translation may add or drop it
    noun: str = "placeholder"  # what findings call it
    if_lost: Severity = "error"
    if_added: Severity = "error"
    label: str = ""  # how findings quote it, where `text` is only a part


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
    severity: Severity = "error"


@dataclass(slots=True)
class Scan:
    placeholders: list[Placeholder] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # Escapes such as `%%` show that a string without placeholders still goes through the formatter.
    has_escapes: bool = False

    @property
    def is_formatted(self) -> bool:
        return bool(self.placeholders) or self.has_escapes

    @property
    def keys(self) -> set[str]:
        return {each.key for each in self.placeholders}

    def has_same_placeholders(self, other: "Scan") -> bool:
        return [each[2:] for each in self.placeholders] == [each[2:] for each in other.placeholders]

    def add(
        self,
        match: re.Match[str],
        key: str,
        kind: str = "",
        style: str = "",
        *,
        sequential: bool = False,
        optional: bool = False,
        noun: str = "placeholder",
        if_lost: Severity = "error",
        if_added: Severity = "error",
    ) -> None:
        start, end = match.span()
        self.placeholders.append(
            Placeholder(start, end, match[0], key, kind, style, sequential, optional, noun, if_lost, if_added)
        )

    def reject(self, match: re.Match[str], reason: str, fix: str | None = None) -> None:
        self.faults.append(Fault(*match.span(), reason, fix))

    def stray(self, position: int, reason: str, fix: str | None = None) -> None:
        self.faults.append(Fault(position, position + 1, reason, fix, stray=True))

    def reject_clinging_braces(self, match: re.Match[str]) -> None:
        """One brace too many on either side of a placeholder is shown, if nothing throws."""
        before, after = (
            match.string[match.start() - 1 : match.start()],
            match.string[match.end() : match.end() + 1],
        )
        if (before == "{") != (after == "}"):
            self.stray(match.end() if after == "}" else match.start() - 1, "This brace is one too many", "")

    def misnest(self, match: re.Match[str], reason: str) -> None:
        """Only the first of a run is noted: what follows is out of place because of it."""
        if not (self.faults and self.faults[-1].nesting):
            self.faults.append(Fault(*match.span(), reason, nesting=True))


class Form(NamedTuple):
    """The text of one plural form, between bars and after any interval."""

    start: int
    end: int
    counts: tuple[int, ...] | None  # sample counts that select it; None where the program decides


@dataclass(slots=True)
class Split:
    forms: list[Form] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    unserved: tuple[int, ...] = ()  # counts that have no form of their own


@dataclass(frozen=True, slots=True)
class Plurals:
    """How a dialect keeps all the forms of a plural in one string, with bars between them."""

    split: Callable[[str, str], Split]  # from a text and its language
    applies_to: Callable[[str], object]  # whether the program splits this source and its translations
    literal_bar: str | None = None
    throws_if_unserved: bool = False
    # Names that the formatter gives the count by itself.
    count_names: tuple[str, ...] = ()


def _untyped(source_kind: str, target_kind: str) -> bool:
    return not source_kind or not target_kind


Test = Callable[[str], object]


def has(pattern: str) -> Test:
    regex = lazy_regex(pattern)
    return lambda text: regex.search(text)


@dataclass(frozen=True, slots=True, eq=False)
class Dialect:
    # Dialects of one family compete for the same sign, so a string is in at most one of them.
    family: str
    # A string in this dialect has one of these characters. None is needed if `mark` reads it whole.
    signs: str
    scan: Callable[[str], Scan]
    # Whether a value meant for one kind of placeholder still prints in a different kind.
    accepts: Callable[[str, str], bool] = _untyped
    # Rewrites a sequential placeholder to take a given argument, where the dialect can.
    numbered: Callable[[str, str], str] | None = None
    # For a formatter that looks for the names that it was given: scans a translation, knowing its source.
    scan_translation: Callable[[str, Scan], Scan] | None = None
    plurals: Plurals | None = None

    # Whether a source is in this dialect. Without a mark, the dialect must be named.
    mark: Test | None = None
    # Whether a source shows that its whole file is.
    proof: Test | None = None
    # Whether a translation has a placeholder that no prose could be mistaken for.
    unmistakable: Test | None = None
    # The mark counts even where another syntax is named: any program may hold a date pattern.
    overrides: bool = False
    # Other families whose signs it reads.
    displaces: tuple[str, ...] = ()

    # The formatter fails unless every sequential argument is used.
    uses_every_argument: bool = False
    # Placeholders that come and go with the language, as the fields of a date do.
    loose: bool = False
    # Tokens that act where they stand, so that each is needed as often as the source has it.
    counted: bool = False
    # Every string is parsed, even one without placeholders.
    strict: bool = False
    # A placeholder reads the same wherever it stands, if no letter, digit or sign touches it.
    self_contained: bool = False
    # It marks text up and fills in no values, so a formatter may be at work beside it.
    is_markup: bool = False

    def read(self, translation: str, source: Scan) -> Scan:
        return self.scan_translation(translation, source) if self.scan_translation else self.scan(translation)


def name_key(name: str) -> str:
    """`{00}` and `{0}` take the same argument."""
    return (name.lstrip("0") or "0") if name.isdigit() else name
