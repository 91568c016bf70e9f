"""What every reader yields. Offsets count code points from the start of the file's text."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

from mtprobe_validators.findings import Finding, Impact, Rule, Severity, in_hypothesis
from mtprobe_validators.formats.rules import KEY_DUPLICATE, LOCALE_MISMATCH
from mtprobe_validators.language.tags import same_language, tag_or_none
from mtprobe_validators.text import line_starts

KeyPath = tuple[str | int, ...]
# `group` and `list` hold other entries; a `setting` is data that each locale chooses freely;
# a `reported` entry is too broken to compare, and its reader has said so.
Kind = Literal["text", "group", "list", "number", "boolean", "null", "reference", "setting", "reported"]


_CATEGORY, _TEXT = attrgetter("category"), attrgetter("text")
_DIRECTIVE = re.compile(r"%(?:\d+\$)?[-+#,]*\d*(?:\.\d+)?[a-zA-Z@%]")


class MalformedError(Exception):
    """The format's loader would refuse the file. `fix` may replace the character at `offset`."""

    def __init__(self, reason: str, offset: int, fix: str | None = None) -> None:
        super().__init__(reason, offset, fix)
        self.fix = fix
        self.reason = reason
        self.offset = offset


@dataclass(slots=True)
class Form:
    """A value as the loader delivers it, and where the file spells it. A plural has several."""

    text: str
    start: int
    end: int
    # A CLDR category, or a PO index.
    category: str | None = None
    # Tells apart the plurals and variants of one entry: a variable's or a device's name.
    variant: str = ""
    # The counts that select this form, where the file says so and CLDR does not.
    counts: tuple[float, ...] | None = None
    # The categories that a default form is left to cover, in a format that lets any be left out.
    stands_for: tuple[str, ...] = ()
    # Whether the tags in `text` are XML elements of the file, not escaped text.
    has_elements: bool = False
    # Parts of the text that the file marks as not for translation.
    verbatim: tuple[str, ...] = ()


@dataclass(slots=True)
class Entry:
    """One key. `start` and `end` enclose its name."""

    path: KeyPath
    start: int
    end: int
    forms: list[Form] = field(default_factory=list)
    kind: Kind = "text"
    # The source text, in formats that keep it beside the translation.
    original: list[Form] | None = None
    # The placeholder dialect, where the format or the entry implies one.
    syntax: str | None = None
    # A list's number of items.
    length: int = 0
    # Must keep the source's value; may be left out.
    protected: bool = False
    # May be in either file without being in the other.
    optional: bool = False
    # Why the loader ignores this translation, as in "is marked fuzzy".
    pending: str | None = None
    # In force, but marked as not done.
    needs_review: bool = False
    ordinal: bool = False
    # Whether the plural needs no `other` where only fractions would reach it.
    whole_counts_only: bool = False
    # Placeholders that the framework offers, to be used or not.
    optional_arguments: tuple[str, ...] = ()
    # What to call the entry, where its path would not do.
    label: str | None = None
    # What the developer wrote for the translator, where the format has a place for it.
    comment: str | None = None

    @property
    def key(self) -> str:
        if self.label is not None:
            return self.label
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path if step != "")
        return "".join(steps).removeprefix(".")

    @property
    def is_plural(self) -> bool:
        return any(map(_CATEGORY, self.forms))

    @property
    def is_blank(self) -> bool:
        return not any(map(_TEXT, self.forms))


@dataclass(slots=True, eq=False)
class Catalog:
    """One language's entries in one file, and what its loader would object to."""

    text: str
    lang: str
    # The source's catalogue, when this is a translation: it settles what the syntax leaves open.
    source: "Catalog | None" = None
    # False for work in progress, where what merely deserves tidying is a warning.
    finished: bool = True
    entries: dict[KeyPath, Entry] = field(default_factory=dict)
    problems: list[Finding] = field(default_factory=list)
    # The language that the file says it is in.
    declared_lang: str | None = None
    # Facts that a source's reader leaves for the reader of its translations.
    marks: set[object] = field(default_factory=set)
    # The same, where a fact has a value.
    facts: dict[str, Any] = field(default_factory=dict)
    # Groups that also take keys from another file, so that none can be called absent.
    inheriting: set[KeyPath] = field(default_factory=set)
    _line_starts: list[int] | None = None

    @property
    def lapse(self) -> Severity:
        """The severity of a fault that loaders survive: only a finished translation fails on it."""
        return "error" if self.finished else "warning"

    def line_at(self, offset: int) -> int:
        if self._line_starts is None:
            self._line_starts = line_starts(self.text)
        return bisect_right(self._line_starts, offset)

    def report(
        self,
        rule: Rule,
        message: str,
        start: int,
        end: int,
        key: str | None = None,
        *,
        severity: Severity | None = None,
        impact: Impact | None = None,
        expected: str | None = None,
        found: str | None = None,
        fix: str | None = None,
    ) -> None:
        span, line = in_hypothesis(start, end), self.line_at(start)
        self.problems.append(
            rule.finding(
                message,
                span,
                key=key,
                line=line,
                severity=severity,
                impact=impact,
                expected=expected,
                found=found,
                fix=fix,
            )
        )

    def add(self, entry: Entry, *, must_be_unique: bool = False) -> None:
        """Keep an entry. Of two with one key the last wins, unless the format's compiler refuses both."""
        earlier = self.entries.get(entry.path)
        self.entries[entry.path] = entry
        if earlier is not None:
            same = [form.text for form in earlier.forms] == [form.text for form in entry.forms]
            self.report_duplicate(entry, earlier.start, fatal=must_be_unique, same=same)

    def report_duplicate(self, entry: Entry, first: int, *, fatal: bool, same: bool) -> None:
        effect = "the build fails" if fatal else "one of them is ignored"
        message = f"This key is also defined on line {self.line_at(first)}, so {effect}. Keep one."
        severity = self.lapse if same and not fatal else "error"
        impact: Impact = "breaks" if fatal else "cosmetic" if same else "misleads"
        self.report(
            KEY_DUPLICATE, message, entry.start, entry.end, entry.key, severity=severity, impact=impact
        )

    def mark(self, fact: object) -> bool:
        """Note a fact about this file, and say whether it holds for the source too."""
        self.marks.add(fact)
        return self.source_has(fact)

    def source_has(self, fact: object) -> bool:
        return self.source is not None and fact in self.source.marks

    def counterpart(self, path: KeyPath) -> Entry | None:
        return self.source.entries.get(path) if self.source else None

    def declare(
        self,
        name: str,
        start: int,
        end: int,
        what: str,
        severity: Severity = "error",
        impact: Impact | None = None,
    ) -> None:
        """Take note of the language that the file names, and object if it is not the one expected."""
        self.declared_lang = tag_or_none(name)
        if self.declared_lang is None or not same_language(self.declared_lang, self.lang):
            message = f"{what} is {name[:40]!r}, but this file is for {self.lang}."
            self.report(
                LOCALE_MISMATCH,
                message,
                start,
                end,
                severity=severity,
                impact=impact,
                expected=self.lang,
                found=name,
            )


def has_directive(forms: list[Form]) -> bool:
    """Whether a text goes through printf, and does not merely hold a percent sign."""
    return any(_DIRECTIVE.search(form.text) for form in forms)
