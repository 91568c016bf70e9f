"""Findings as GitHub's workflow commands, which it shows beside the lines of a pull request."""

import os
from collections.abc import Iterator
from pathlib import Path

from mtprobe.integrity.project.result import ProjectReport

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def github_annotations(report: ProjectReport) -> Iterator[str]:
    """One line for each finding. Line breaks are escaped, so no translation can give a command."""
    checkout = os.environ.get("GITHUB_WORKSPACE") or Path.cwd()
    for finding in report.findings:
        properties = {
            "file": finding.file
            and Path(os.path.relpath(Path(report.root, finding.file), checkout)).as_posix(),
            "line": finding.line,
            "title": f"{finding.code} in {finding.key}" if finding.key else finding.code,
        }
        stated = (
            f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items() if value
        )
        yield f"::{finding.severity} {','.join(stated)}::{finding.message.translate(_IN_MESSAGE)}"
