"""Every finding in one state of a project: those of each file, then those that only the whole shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.comparing import Comparison
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.examining import BROKEN_SOURCE
from mtprobe.integrity.project.checking.scan import scan
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.gate.coverage import absent_files
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.formats.rules import FILE_UNPARSABLE
from mtprobe_validators.project.notices import without_shared_notices


@dataclass(frozen=True, slots=True)
class Survey:
    examined: list[Examined]
    comparison: Comparison
    findings: list[FileFinding]


def survey(project: Project, checkers: Checkers) -> Survey:
    examined = scan(project, checkers, [*project.translations, *project.absent])
    pages = {
        each.file: each.translation.lang
        for each in examined
        if each.translation.format.is_document and each.translation.exists
    }
    comparison = Comparison(project, checkers, examined)
    findings = [
        *without_shared_notices(_of_files(examined), pages),
        *comparison.lost_tokens(),
        *absent_files(examined, project),
    ]
    return Survey(examined, comparison, findings)


def _of_files(examined: Sequence[Examined]) -> list[FileFinding]:
    """A broken source, or a broken file of several languages, is met more than once."""
    findings: dict[int | Path, FileFinding] = {}
    for each in examined:
        translation = each.translation
        broken = translation.source if each.obstacle == BROKEN_SOURCE else each.obstacle and translation.path
        for finding in each.findings:
            findings.setdefault(
                broken if broken and finding.code == FILE_UNPARSABLE.code else id(finding), finding
            )
    return list(findings.values())
