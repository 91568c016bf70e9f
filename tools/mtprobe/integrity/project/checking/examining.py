"""Checking one translated file. What goes wrong with it is a finding, so the others are still checked."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.discovery.finder import Translation
from mtprobe.integrity.project.discovery.loading import load
from mtprobe.integrity.project.discovery.project import relative_name
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.errors import InputError
from mtprobe_validators.files import read_source
from mtprobe_validators.findings import Finding
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import MalformedError
from mtprobe_validators.formats.rules import FILE_UNPARSABLE
from mtprobe_validators.resources.check import unparsable
from mtprobe_validators.text import line_starts


@dataclass(frozen=True, slots=True)
class FileChecks:
    """Reads each file for its checker, and names it in the findings. Plain data, for a worker."""

    root: Path
    checkers: Checkers

    def __call__(self, translations: Sequence[Translation]) -> list[FileFinding]:
        return [finding for translation in translations for finding in self._check(translation)]

    def _check(self, translation: Translation) -> list[FileFinding]:
        format, source = translation.format, ""
        if translation.source:
            try:
                source = load(translation.source, format).text
                if not format.is_document:
                    read_source(source, format, translation.source_lang)
            except (InputError, MalformedError) as error:
                fault = _refusal(error, source, format)
                fault = fault.model_copy(
                    update={"message": f"{fault.message} Its translations were not checked."}
                )
                return self._in_file([fault], translation.source, source, translation.source_lang)
        text = ""
        try:
            text, encoding_fault = load(translation.path, format)
            if encoding_fault and encoding_fault.severity == "error":
                findings = [encoding_fault]
            else:
                findings = [encoding_fault] if encoding_fault else []
                findings += self.checkers.of(translation).check(source, text)
        except InputError as error:
            findings = [_refusal(error, text, format)]
        return self._in_file(findings, translation.path, text, translation.lang)

    def _in_file(self, findings: list[Finding], path: Path, text: str, lang: str) -> list[FileFinding]:
        starts = line_starts(text) if findings else []
        file = relative_name(path, self.root)
        placed = []
        for finding in findings:
            fields = dict(finding) | {"file": file, "language": lang}
            if finding.span and finding.span.side == "hypothesis":
                line = bisect_right(starts, finding.span.start)
                fields |= {"line": line, "column": finding.span.start - starts[line - 1] + 1}
            placed.append(
                FileFinding.model_construct(**{name: _encodable(value) for name, value in fields.items()})
            )
        return placed


def _refusal(error: InputError | MalformedError, text: str, format: Format) -> Finding:
    if isinstance(error, MalformedError):
        return unparsable(error, text, format)
    return FILE_UNPARSABLE.finding(str(error), line=1)


def _encodable(value: object) -> Any:
    """File names and JSON escapes can hold lone surrogates, which no output can."""
    return value.encode("utf-8", "replace").decode("utf-8") if isinstance(value, str) else value
