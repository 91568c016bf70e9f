"""Checking one translated file. What goes wrong with it is a finding, so the others are still checked."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.checker import Checker
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.discovery.loading import decoded
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.places import relative_name
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.errors import InputError
from mtprobe_validators.files import read_source, string_states
from mtprobe_validators.findings import Finding
from mtprobe_validators.formats.catalog import MalformedError
from mtprobe_validators.formats.rules import FILE_UNPARSABLE, FILE_UNTRANSLATED, KEY_MISSING
from mtprobe_validators.output.rules import UNTRANSLATED
from mtprobe_validators.passage import Passage
from mtprobe_validators.project.rules import FILE_EMPTY
from mtprobe_validators.resources.syntax_fault import unparsable
from mtprobe_validators.text import line_starts

BROKEN_SOURCE = "its source does not load"
BROKEN = "it does not load"


class Job(NamedTuple):
    """A translation with its source's bytes and its own."""

    translation: Translation
    source: bytes
    own: bytes


@dataclass(frozen=True, slots=True)
class FileChecks:
    """Plain data, for a worker."""

    root: Path
    checkers: Checkers

    def examine(self, job: Job) -> Examined:
        translation, format = job.translation, job.translation.format
        if broken := self._broken_source(job):
            return broken
        checker = self.checkers.of(translation)
        examined = Examined(translation, relative_name(translation.path, self.root))
        try:
            text, fault, _ = decoded(job.own, translation.path.name, format)
            source = translation.source_text(job.source, text)
            findings = [fault] if fault else []
            is_legible = not (fault and fault.severity == "error")
            findings += _check(checker, source, text) if translation.exists and is_legible else []
        except InputError as error:
            return self.refused(translation, error)
        if is_legible:
            _add_texts(examined, checker, source, text, findings)
        else:
            examined.obstacle = BROKEN
        examined.findings = list(in_file(findings, examined, checker, source, text))
        return examined

    def refused(self, translation: Translation, error: InputError) -> Examined:
        examined = Examined(translation, relative_name(translation.path, self.root), obstacle=BROKEN)
        examined.findings = [examined.placed(FILE_UNPARSABLE.finding(str(error), line=1))]
        return examined

    def _broken_source(self, job: Job) -> Examined | None:
        translation, source = job.translation, ""
        if translation.source is None:
            return None
        try:
            source = translation.source_text(job.source, "")
            if not translation.format.is_document:
                read_source(source, translation.format, translation.source_lang)
            return None
        except MalformedError as error:
            fault = unparsable(error, source, translation.format)
        except InputError as error:
            fault = FILE_UNPARSABLE.finding(str(error), line=1)
        fault = fault.model_copy(update={"message": f"{fault.message} Its translations were not checked."})
        origin = Examined(
            replace(translation, lang=translation.source_lang), relative_name(translation.source, self.root)
        )
        findings = [_with_column(origin.placed(fault), line_starts(source))]
        return Examined(
            translation, relative_name(translation.path, self.root), findings, obstacle=BROKEN_SOURCE
        )


def in_file(
    findings: Sequence[Finding], examined: Examined, checker: Checker, source: str, text: str
) -> Iterator[FileFinding]:
    """The findings, each with its place and with the texts that it is about."""
    starts = line_starts(text) if findings else []
    passages = examined.passages
    if not passages and any(_needs_passage(finding, examined) for finding in findings):
        with suppress(InputError):
            passages = checker.passages(source, text)
    by_line = {passage.line: passage for passage in passages}
    ordered = sorted((passage for passage in passages if passage.span), key=_start)
    for finding in findings:
        passage = _passage_of(finding, ordered) or (by_line.get(finding.line) if finding.span else None)
        if passage and (examined.passages or (passage.key or "").startswith(finding.key or "\0")):
            placed = examined.placed(finding, passage.source, passage.hypothesis)
        elif examined.translation.format.is_document and (span := finding.span):
            quoted = _lines_around(source if span.side == "source" else text, span.start, span.end)
            placed = examined.placed(finding, *((quoted, None) if span.side == "source" else (None, quoted)))
        else:
            placed = examined.placed(finding)
        yield _with_column(placed, starts)


def _check(checker: Checker, source: str, text: str) -> list[Finding]:
    findings = checker.check(source, text)
    if text.strip() or not findings:
        return findings
    return [FILE_EMPTY.finding("This file is empty. Restore it, or delete it.", line=1)]


def _needs_passage(finding: Finding, examined: Examined) -> bool:
    """A string has only a plural's general form as text, and a bilingual file may hold further entries."""
    string = examined.by_key.get(finding.key or "")
    return bool(string.translation_forms if string else finding.key)


def _add_texts(examined: Examined, checker: Checker, source: str, text: str, findings: list[Finding]) -> None:
    format = examined.translation.format
    try:
        if format.is_document:
            examined.passages = checker.passages(source, text) if text.strip() else []
        else:
            examined.strings = string_states(source, text, format, checker.context)
    except InputError:
        examined.obstacle = BROKEN
    codes = {finding.code for finding in findings}
    same = [each for each in examined.strings if each.translation == each.source]
    if FILE_UNTRANSLATED.code in codes:
        examined.copied = frozenset(each.key for each in same)
    elif KEY_MISSING.code in codes:
        segments = Checker(checker.context)
        examined.copied = frozenset(
            each.key
            for each in same
            if len(each.source.split()) > 2
            and any(found.code == UNTRANSLATED.code for found in segments.check(each.source, each.source))
        )


def _start(passage: Passage) -> int:
    return passage.span.start if passage.span else 0


def _passage_of(finding: Finding, ordered: list[Passage]) -> Passage | None:
    span = finding.span
    at = bisect_right(ordered, span.start, key=_start) if span and span.side == "hypothesis" else 0
    around = ordered[at - 1].span if at else None
    return ordered[at - 1] if span and around and span.start <= around.end else None


def _lines_around(text: str, start: int, end: int) -> str:
    before, after = text[max(0, start - 200) : start], text[end : end + 200]
    return (before.rpartition("\n")[2] + text[start:end] + after.partition("\n")[0]).strip()


def _with_column(finding: FileFinding, starts: list[int]) -> FileFinding:
    if not finding.span or finding.span.side != "hypothesis":
        return finding
    line = bisect_right(starts, finding.span.start)
    return finding.model_copy(update={"line": line, "column": finding.span.start - starts[line - 1] + 1})
