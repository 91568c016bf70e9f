"""The tool that checks a project's translated files."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.integrity.project.gate.baseline import new_findings
from mtprobe.integrity.project.result import ProjectReport
from mtprobe.integrity.project.settings import SETTINGS_FILE, inside
from mtprobe.paths import user_path
from mtprobe_validators.findings import Severity
from mtprobe_validators.rulebook import require_known


@tool
def validate_files(
    *,
    path: Annotated[
        str | Path | None, Field(description="Project folder or one file; default: current folder")
    ] = None,
    source_path: Annotated[str | Path | None, Field(description="Instead of path: a source file")] = None,
    target_path: Annotated[str | Path | None, Field(description="Its translation")] = None,
    target_langs: Annotated[list[str] | None, Field(description="Only these languages")] = None,
    source_lang: Annotated[str | None, Field(description="Default: en")] = None,
    glossary_path: Annotated[
        str | Path | None, Field(description="TBX, CSV, TSV, XLSX or JSON glossary")
    ] = None,
    baseline_path: Annotated[str | Path | None, Field(description="Known findings to ignore")] = None,
    severity: Annotated[Severity | None, Field(description="List only this severity")] = None,
    codes: Annotated[list[str] | None, Field(description="List only these codes")] = None,
    offset: Annotated[int, Field(description="Findings to skip, for paging", ge=0)] = 0,
) -> ProjectReport:
    """Find a project's translated resource files and documents, and report what would break.

    Covers syntax, keys, plurals, placeholders, tags, numbers and terms, by file, line and key.
    """
    # The readers and the rules are loaded on first use, so that the server starts fast.
    from mtprobe.integrity.project.checking.checkers import project_checkers
    from mtprobe.integrity.project.checking.scan import scan
    from mtprobe.integrity.project.discovery.finder import UNDETERMINED
    from mtprobe.integrity.project.discovery.project import open_project

    require_known(codes or (), "codes")
    project = open_project(path, source_path, target_path, target_langs or (), source_lang)
    settings = project.settings
    require_known(
        (rule.code for rule in settings.suppress if rule.code and "*" not in rule.code), SETTINGS_FILE
    )
    baseline = None if baseline_path is None else user_path(baseline_path, "baseline_path")
    if baseline is None and settings.baseline and (project.root / settings.baseline).exists():
        baseline = inside(project.root, settings.baseline)

    checkers = project_checkers(project, glossary_path)
    found = scan(project, checkers)
    present = [finding for finding in found if not any(rule.hides(finding) for rule in settings.suppress)]
    new = new_findings(present, baseline) if baseline else present
    errors = sum(finding.severity == "error" for finding in new)
    listed = [item for item in new if severity in (None, item.severity) and (not codes or item.code in codes)]
    report = ProjectReport(
        passed=not errors,
        files_checked=len({translation.path for translation in project.translations}),
        errors=errors,
        warnings=len(new) - errors,
        by_code=dict(Counter(finding.code for finding in new).most_common()),
        languages=sorted({translation.lang for translation in project.translations} - {UNDETERMINED}),
        baselined=len(present) - len(new),
        suppressed=len(found) - len(present),
        root=str(project.root),
        notes=project.notes,
        signature=checkers.signature,
        findings=listed[offset:],
    )
    report.remember(present)
    return report
