"""Pairing a translation's entries with the source's: keys, types, lengths and protected values."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Entry, Form, KeyPath
from mtprobe_validators.formats.rules import ARRAY_LENGTH, PROTECTED_VALUE, TYPE_CHANGED
from mtprobe_validators.language.tags import same_language

_KIND_NAMES = {"text": "text", "group": "a group of keys", "list": "a list", "null": "empty"}


@dataclass(slots=True)
class Pair:
    """A translated entry, and the source text that it translates."""

    source: list[Form]
    target: Entry
    syntax: str | None
    # The cues that were joined to make it.
    cues: list[Entry] = field(default_factory=list)


@dataclass(slots=True)
class Alignment:
    pairs: list[Pair] = field(default_factory=list)
    # Source entries that the translation lacks.
    absent: list[Entry] = field(default_factory=list)
    # Entries that are there, but empty or not in force.
    blank: list[Entry] = field(default_factory=list)
    extra: list[Entry] = field(default_factory=list)


def align(source: Catalog | None, target: Catalog, format: Format) -> Alignment:
    """Match entries by key. What differs in structure is reported to `target`, once at its root."""
    aligner = _Aligner(source, target, format)
    for entry in source.entries.values() if source else ():
        aligner.match(entry)
    for entry in target.entries.values():
        if source is None or entry.path not in source.entries:
            aligner.take_unmatched(entry)
    return aligner.result


def source_forms(entry: Entry, catalog: Catalog) -> list[Form]:
    """A source entry's text. A bilingual file in the source language may keep it as the translation."""
    if entry.original is None:
        return entry.forms
    is_filled = not entry.is_blank and same_language(catalog.declared_lang or catalog.lang, catalog.lang)
    return entry.forms if is_filled else entry.original


def report_type(target: Catalog, ours: Entry, theirs: Entry) -> None:
    expected, found = _kind_name(ours), _kind_name(theirs)
    message = (
        f"The source has {expected} here, but this is {found}{' of another kind' * (expected == found)}."
    )
    target.report(TYPE_CHANGED, message, theirs.start, theirs.end, theirs.key)


class _Aligner:
    def __init__(self, source: Catalog | None, target: Catalog, format: Format) -> None:
        self.source = source
        self.target = target
        self.format = format
        self.result = Alignment()
        # Containers that have been reported, or are no concern, with all that they hold.
        self.settled: set[KeyPath] = set()

    def is_settled(self, path: KeyPath) -> bool:
        return any(path[:length] in self.settled for length in range(len(path)))

    def match(self, ours: Entry) -> None:
        if self.settled and self.is_settled(ours.path):
            return
        theirs = self.target.entries.get(ours.path)
        if theirs is None:
            self.take_absent(ours)
        elif ours.kind == theirs.kind == "text" and ours.length == theirs.length:
            self.match_text(ours, theirs)
        elif ours.kind == theirs.kind == "reference":
            self.match_reference(ours, theirs)
        elif {ours.kind, theirs.kind} & {"setting", "reference", "reported"} or ours.kind == "null":
            self.settled.add(ours.path)
        elif theirs.kind == "null" and ours.kind in ("text", "group", "list"):
            self.settled.add(ours.path)
            self.result.blank.append(theirs)
        elif ours.kind != theirs.kind:
            self.settled.add(ours.path)
            report_type(self.target, ours, theirs)
        elif ours.length != theirs.length:
            self.settled.add(ours.path)
            message = f"This list has {theirs.length} items; the source has {ours.length}."
            self.target.report(ARRAY_LENGTH, message, theirs.start, theirs.end, theirs.key)
        elif ours.forms and _data(ours) != _data(theirs):
            self.report_protected(ours.forms, theirs, is_lapse=True)

    def take_absent(self, ours: Entry) -> None:
        if ours.kind == "group" and not ours.optional and not self.target.finished:
            # A project's summary counts the messages in it.
            return
        self.settled.add(ours.path)
        has_text = ours.kind != "text" or any(form.text.strip() for form in ours.original or ours.forms)
        is_message = ours.kind in ("text", "list", "group")
        if ours.path[:-1] in self.target.inheriting and self.target.finished:
            return
        if not (ours.optional or ours.protected) and (self.target.finished or (has_text and is_message)):
            self.result.absent.append(ours)

    def match_text(self, ours: Entry, theirs: Entry) -> None:
        assert self.source is not None
        if _texts(ours.original) != _texts(theirs.original):
            if not self.target.finished:
                # The source has moved on; the entry is judged by the text that it was made from.
                self.take_unmatched(theirs)
                return
            if ours.original and theirs.original:
                message = "The source text beside the translation was changed."
                form = theirs.original[-1]
                expected = ours.original[-1].text
                self.target.report(
                    PROTECTED_VALUE, message, form.start, form.end, theirs.key, expected=expected
                )
                return
        forms = source_forms(ours, self.source)
        if ours.original and self.source.declared_lang is None and _texts(forms) == _texts(theirs.forms):
            # The "source" is the translated file itself.
            forms = ours.original
        self.take_text(forms, ours, theirs)

    def take_text(self, forms: list[Form], ours: Entry, theirs: Entry) -> None:
        is_blank = theirs.is_blank
        if ours.protected:
            if _texts(forms) != _texts(theirs.forms) and not (is_blank and self.format.bilingual):
                self.report_protected(forms, theirs, is_lapse=False)
        elif not any(form.text.strip() for form in forms):
            return
        elif is_blank or theirs.pending:
            if not ours.optional:
                self.result.blank.append(theirs)
        else:
            self.result.pairs.append(Pair(forms, theirs, ours.syntax))

    def take_unmatched(self, theirs: Entry) -> None:
        if self.settled and self.is_settled(theirs.path):
            return
        if theirs.original is not None and not (self.source and self.target.finished):
            if theirs.kind == "text":
                self.take_text(theirs.original, theirs, theirs)
            return
        self.settled.add(theirs.path)
        if not theirs.optional and not (self.source and theirs.path[:-1] in self.source.inheriting):
            self.result.extra.append(theirs)

    def match_reference(self, ours: Entry, theirs: Entry) -> None:
        """A language may point to another key, but a translated name points to none."""
        self.settled.add(ours.path)
        if ours.forms and theirs.forms and _referent(theirs) not in self.known_names:
            self.report_protected(ours.forms, theirs, is_lapse=True)

    @cached_property
    def known_names(self) -> set[str]:
        entries = list(self.source.entries.values()) if self.source else []
        referents = {_referent(entry) for entry in entries if entry.kind == "reference" and entry.forms}
        return referents.union(entry.key for entry in (*entries, *self.target.entries.values()))

    def report_protected(self, forms: list[Form], theirs: Entry, *, is_lapse: bool) -> None:
        pairs = zip_longest(forms, theirs.forms, fillvalue=Form("", theirs.start, theirs.end))
        expected, found = next((ours, form) for ours, form in pairs if ours.text != form.text)
        self.target.report(
            PROTECTED_VALUE,
            "This value is not for translation, and must stay as in the source.",
            found.start,
            found.end,
            theirs.key,
            severity=self.target.lapse if is_lapse else None,
            expected=expected.text,
            found=found.text,
            fix=(self.source or self.target).text[expected.start : expected.end] if theirs.forms else None,
        )


def _texts(forms: list[Form] | None) -> list[str]:
    return [form.text for form in forms or ()]


def _referent(reference: Entry) -> str:
    """The name in `@string/name` or `:name`."""
    return re.split("[/:]", reference.forms[0].text)[-1].strip("'\"")


def _data(entry: Entry) -> object:
    text = entry.forms[0].text.lower()
    if entry.kind == "boolean":
        return text in ("true", "yes", "on")
    try:
        return float(text)
    except ValueError:
        return text


def _kind_name(entry: Entry) -> str:
    return "a plural" if entry.is_plural else _KIND_NAMES.get(entry.kind, f"a {entry.kind}")
