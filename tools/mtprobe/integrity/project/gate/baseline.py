"""The findings that a project already has, so that only new ones fail it."""

import json
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ValidationError

from mtprobe.integrity.project.result import FileFinding, ProjectReport
from mtprobe.paths import replacing, user_path
from mtprobe.reading.text import read_text
from mtprobe_validators.errors import InputError

FORMAT_VERSION = 1


class Known(BaseModel, frozen=True):
    """What identifies a finding: neither its line nor its wording, which change while the defect stays."""

    file: str | None = None
    language: str | None = None
    key: str | None = None
    code: str
    severity: str
    expected: str | None = None
    found: str | None = None


class _Version(BaseModel):
    mtprobe_baseline: int


class _Baseline(_Version):
    findings: list[Known]


def identify(finding: FileFinding) -> Known:
    return Known(**{name: getattr(finding, name) for name in Known.model_fields})


def write_baseline(result: ProjectReport, path: str | Path) -> int:
    """Record every finding of a check, whatever it filtered or already knew. Returns their number."""
    target = user_path(path, "baseline", must_exist=False)
    if not target.parent.is_dir() or target.is_dir():
        raise InputError(f"baseline: {path} must name a file in a folder that exists.")
    if target.exists() and target.stat().st_size and b"mtprobe_baseline" not in target.read_bytes():
        raise InputError(f"baseline: {path} exists and is not a baseline. Name another file.")
    known = (identify(finding).model_dump(exclude_none=True) for finding in result.everything_present())
    # One sorted line a finding keeps diffs small.
    lines = sorted(f"  {json.dumps(entry, ensure_ascii=False)}" for entry in known)
    body = ",\n".join(lines)
    with replacing(target) as file:
        file.write(f'{{"mtprobe_baseline": {FORMAT_VERSION}, "findings": [\n{body}\n]}}\n'.encode())
    return len(lines)


def new_findings(findings: list[FileFinding], path: Path) -> list[FileFinding]:
    """Those that the baseline does not hold. Each of its lines excuses one finding."""
    allowance = Counter(_read(path))
    new = []
    for finding in findings:
        identity = identify(finding)
        allowance[identity] -= 1
        if allowance[identity] < 0:
            new.append(finding)
    return new


def _read(path: Path) -> list[Known]:
    text = read_text(path)
    try:
        version = _Version.model_validate_json(text).mtprobe_baseline
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} has baseline format {version}, from a newer mtprobe. Upgrade, or write it anew."
            )
        return _Baseline.model_validate_json(text).findings
    except ValidationError as error:
        problem = error.errors()[0]
        reason = f"{'.'.join(map(str, problem['loc']))} {problem['msg']}".strip()
        raise InputError(
            f"{path} is not a baseline ({reason}). Write one with: mtprobe check --write-baseline FILE"
        ) from None
