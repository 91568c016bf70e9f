"""Applying the certain fixes of a check, and changing no other byte."""

import difflib
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.examining import FileChecks, Job
from mtprobe.integrity.project.discovery.loading import decoded
from mtprobe.integrity.project.result import FileFinding, ProjectReport
from mtprobe.integrity.project.review import Review
from mtprobe.paths import replacing
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import Format

# Each trial checks the whole file.
_MOST_TRIALS = 16


@dataclass(frozen=True, slots=True)
class Repair:
    """The fixes of one file."""

    path: Path
    format: Format
    before: bytes
    after: bytes
    findings: list[FileFinding]

    def write(self) -> None:
        path = self.path.resolve()
        if path.read_bytes() != self.before:
            raise InputError(f"{path} changed while it was being checked. Repeat the command.")
        with replacing(path) as file:
            file.write(self.after)
            shutil.copymode(path, file.name)

    def diff(self, name: str) -> Iterator[str]:
        """As `git apply` takes it, where the file is UTF-8."""
        old, new = (_lines(data, self.path, self.format) for data in (self.before, self.after))
        for line in difflib.unified_diff(old, new, f"a/{name}", f"b/{name}"):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def repairs_of(result: ProjectReport) -> Iterator[Repair]:
    """For the findings that the report lists. Nothing is written yet."""
    review: Review = result.review
    offered, files = defaultdict(list), defaultdict(list)
    for finding in result.findings:
        if finding.fix is not None and finding.span and finding.span.side == "hypothesis":
            offered[finding.file or ""].append(finding)
    for each in review.examined:
        files[each.file].append(each)
    seen = set()
    for file, findings in offered.items():
        # Two languages may be links to one file.
        if file in files and (path := files[file][0].translation.path.resolve()) not in seen:
            seen.add(path)
            yield from _Trials(review, files[file]).repair(findings)


class _Trials:
    """The rules have tried each fix alone. Here they are tried together, in the file's own bytes."""

    def __init__(self, review: Review, languages: list[Examined]) -> None:
        self._checks = FileChecks(review.project.root, review.checkers)
        self._languages = languages
        self._translation = languages[0].translation
        self._source, self._data = self._translation.read(review.project.tree)
        self._text, _, encoding = decoded(self._data, self._translation.path.name, self._translation.format)
        self._encoding = encoding or "ascii"
        self._trials = 0

    def repair(self, findings: list[FileFinding]) -> Iterator[Repair]:
        if not self._data.endswith(self._text.encode(self._encoding, "replace")):
            return
        if proven := self._proven([], list(self._applicable(findings))):
            translation = self._translation
            yield Repair(translation.path, translation.format, self._data, self._patched(proven), proven)

    def _applicable(self, findings: list[FileFinding]) -> Iterator[FileFinding]:
        """Of two that touch, the first."""
        reached = -1
        for finding in sorted(findings, key=_extent):
            start, end = _extent(finding)
            fix = finding.fix or ""
            is_spellable = fix.encode(self._encoding, "replace").decode(self._encoding) == fix
            if start > reached and is_spellable and self._text[start:end] == (finding.found or ""):
                reached = max(start, end - 1)
                yield finding

    def _proven(self, kept: list[FileFinding], tried: list[FileFinding]) -> list[FileFinding]:
        """`kept`, and as many of `tried` as halving finds to be sound."""
        self._trials += 1
        if not tried or self._trials > _MOST_TRIALS:
            return kept
        if self._is_sound(kept + tried):
            return kept + tried
        half = len(tried) // 2
        return self._proven(self._proven(kept, tried[:half]), tried[half:]) if half else kept

    def _is_sound(self, fixes: list[FileFinding]) -> bool:
        data = self._patched(fixes)
        for old in self._languages:
            own = [each for each in fixes if each.language == old.translation.lang]
            new = self._checks.examine(Job(old.translation, self._source, data))
            if old.obstacle:
                # What did not load hid its other faults.
                if new.obstacle:
                    return False
                continue
            added = _tally(new.findings) - (_tally(old.findings) - _tally(own))
            fixed = {(each.key, each.code) for each in own}
            hid_others = {each.key for each in own if each.code == "icu_syntax"}
            if any(
                (key, code) in fixed or (severity == "error" and key not in hid_others)
                for key, code, severity in added
            ):
                return False
        return True

    def _patched(self, fixes: Sequence[FileFinding]) -> bytes:
        text, pieces, reached = self._text, [], 0
        for finding in fixes:
            start, end = _extent(finding)
            line_end = re.compile(r"\r\n?|\n").search(text, start) or re.search(r"\r\n?|\n", text)
            pieces += [
                text[reached:start],
                re.sub(r"\r\n?|\n", line_end[0] if line_end else "\n", finding.fix or ""),
            ]
            reached = end
        mark = self._data[: len(self._data) - len(text.encode(self._encoding))]
        return mark + "".join([*pieces, text[reached:]]).encode(self._encoding)


def _extent(finding: FileFinding) -> tuple[int, int]:
    assert finding.span is not None
    return finding.span.start, finding.span.end


def _tally(findings: Sequence[FileFinding]) -> Counter[tuple[str | None, str, str]]:
    return Counter((each.key, each.code, each.severity) for each in findings)


def _lines(data: bytes, path: Path, format: Format) -> list[str]:
    mark = "\ufeff" if data.startswith(b"\xef\xbb\xbf") else ""
    return re.findall(r"[^\n]*\n|[^\n]+", mark + decoded(data, path.name, format).text)
