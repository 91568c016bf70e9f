"""Telling the findings that a project had from those that are new."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from mtprobe.integrity.project.result import FileFinding


class Known(BaseModel, frozen=True):
    """What identifies a finding: neither its line nor its wording, which change while the defect stays."""

    file: str | None = None
    language: str | None = None
    key: str | None = None
    code: str
    severity: str
    expected: str | None = None
    found: str | None = None


def identify(finding: FileFinding) -> Known:
    return Known(**{name: getattr(finding, name) for name in Known.model_fields})


def not_among(findings: Sequence[FileFinding], known: Iterable[Known]) -> list[FileFinding]:
    """Each known finding excuses one. An error excuses what has become a warning, but not the reverse."""
    allowance = Counter(_identity(each, each.severity) for each in known)
    new = []
    for finding in findings:
        identities = (_identity(finding, severity) for severity in (finding.severity, "error"))
        # `found` may have come with a fix that was not offered then.
        excuses = (each for identity in identities for each in (identity, (*identity[:-1], None)))
        if excuse := next((each for each in excuses if allowance[each]), None):
            allowance[excuse] -= 1
        else:
            new.append(finding)
    return new


def not_in(findings: Sequence[FileFinding], earlier: Sequence[FileFinding]) -> list[FileFinding]:
    """A page may have several findings that look alike. The new one is that whose passage was edited."""

    def exactly(finding: FileFinding) -> object:
        return _identity(finding, finding.severity), finding.hypothesis

    unused = Counter(map(exactly, earlier))
    others = []
    for finding in findings:
        if unused[exactly(finding)]:
            unused[exactly(finding)] -= 1
        else:
            others.append(finding)
    left = {exactly(finding): finding for finding in earlier}
    return not_among(others, (identify(left[each]) for each in unused.elements()))


def _identity(finding: Known | FileFinding, severity: str) -> tuple[str | None, ...]:
    """A checkout may change the line ends."""
    texts = (text and text.replace("\r\n", "\n") for text in (finding.key, finding.expected, finding.found))
    return finding.file, finding.language, finding.code, severity, *texts
