"""A report as SARIF 2.1.0, for code scanning services and editors."""

import os
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mtprobe.identity import digest
from mtprobe.integrity.project.gate.known import identify
from mtprobe.integrity.project.places import relative_name
from mtprobe.integrity.project.result import FileFinding, ProjectReport
from mtprobe.version import __version__
from mtprobe_validators.findings import Rule
from mtprobe_validators.rulebook import all_rules

_ROOT = "PROJECTROOT"


def to_sarif(result: ProjectReport) -> dict[str, Any]:
    codes = sorted({finding.code for finding in result.findings})
    rules = {rule.code: rule for rule in all_rules()}
    descriptions = [_description(rules[code]) for code in codes]
    # GitHub takes every path as relative to the repository, whatever base is named.
    root = Path(result.root)
    base = next((folder for folder in (root, *root.parents) if os.path.lexists(folder / ".git")), root)
    seen: Counter[str] = Counter()
    results = []
    for finding in result.findings:
        identity = digest(identify(finding).model_dump())[:32]
        seen[identity] += 1
        file = relative_name(root / (finding.file or ""), base)
        results.append(_result(finding, file, codes.index(finding.code), f"{identity}:{seen[identity]}"))
    run = {
        "tool": {"driver": {"name": "mtprobe", "version": __version__, "rules": descriptions}},
        "originalUriBaseIds": {_ROOT: {"uri": base.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _description(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.code,
        "shortDescription": {"text": rule.summary},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: FileFinding, file: str, rule_index: int, fingerprint: str) -> dict[str, Any]:
    artifact = {"uri": quote(file), "uriBaseId": _ROOT}
    region = {"startLine": finding.line or 1}
    entry: dict[str, Any] = {
        "ruleId": finding.code,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": {"text": _plain(f"{finding.key}: {finding.message}" if finding.key else finding.message)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"mtprobe/v1": fingerprint},
        "properties": finding.model_dump(
            include={"dimension", "impact", "language", "key", "expected", "found"}, exclude_none=True
        ),
    }
    if finding.span and finding.column:
        characters = {"charOffset": finding.span.start, "charLength": finding.span.end - finding.span.start}
        region["startColumn"] = finding.column
        if finding.fix is not None:
            replacement = {"deletedRegion": characters, "insertedContent": {"text": finding.fix}}
            entry["fixes"] = [
                {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
            ]
    return entry


def _plain(text: str) -> str:
    """SARIF reads `{0}` as an argument and `[text](target)` as a link, even in plain messages."""
    return text.replace("{", "{{").replace("}", "}}").replace("[", "\\[").replace("]", "\\]")
