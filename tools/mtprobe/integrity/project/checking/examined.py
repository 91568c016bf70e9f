"""What is known of one translation once its file has been checked."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.places import encodable
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.findings import Finding
from mtprobe_validators.passage import Passage
from mtprobe_validators.resources.states import StringState

# A long text may have a hundred findings.
_LONGEST_TEXT = 2_000


@dataclass(eq=False)
class Examined:
    translation: Translation
    # Relative to the project's root.
    file: str
    findings: list[FileFinding] = field(default_factory=list)
    # A resource file has strings, and a document passages.
    strings: list[StringState] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    # The keys whose translation only repeats a sentence of the source.
    copied: frozenset[str] = frozenset()
    # Why the strings or passages are not known.
    obstacle: str | None = None
    # Changes with anything that the above depends on.
    fingerprint: str | None = None

    @cached_property
    def by_key(self) -> dict[str, StringState]:
        return {string.key: string for string in self.strings}

    def is_translated(self, string: StringState) -> bool:
        """Whether users read this string in their language."""
        return string.status not in ("absent", "empty", "pending") and string.key not in self.copied

    def placed(
        self, finding: Finding, source: str | None = None, hypothesis: str | None = None
    ) -> FileFinding:
        """A finding as one of this file. One that has a key gets that string's texts and line."""
        fields: dict[str, Any] = dict(finding) | {"file": self.file, "language": self.translation.lang}
        if string := self.by_key.get(finding.key or ""):
            fields["line"] = finding.line or string.line
            if source is None:
                source, hypothesis = string.source, string.translation
        for name, text in (("source", source), ("hypothesis", hypothesis)):
            fields[name] = f"{text[:_LONGEST_TEXT]}…" if text and text[_LONGEST_TEXT:] else text
        fields |= {name: encodable(value) for name, value in fields.items() if isinstance(value, str)}
        return FileFinding.model_construct(**fields)
