"""The tool that checks a project's translated files."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.integrity.project.checking.collector import collecting_seldom
from mtprobe.integrity.project.result import ProjectReport, Unread
from mtprobe.integrity.project.settings import SETTINGS_FILE, FailOn, inside
from mtprobe.meaning.stage import Meaning, MeaningArgument
from mtprobe.paths import user_path
from mtprobe.translators.arguments import DryRun
from mtprobe_validators.findings import IMPACTS, Finding, Severity, gravity
from mtprobe_validators.rulebook import require_known


@tool
@collecting_seldom()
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
    since: Annotated[
        str | None, Field(description="Git revision, such as HEAD: only findings new since then count")
    ] = None,
    meaning: MeaningArgument = None,
    max_calls: Annotated[int | None, Field(ge=0, description="Most requests to a judge")] = None,
    dry_run: DryRun = False,
    fail_on: Annotated[
        FailOn | None,
        Field(description="A severity (default: error), or the least impact of a failing error"),
    ] = None,
    min_coverage: Annotated[
        float | None, Field(ge=0, le=1, description="Share of strings that each language must translate")
    ] = None,
    severity: Annotated[Severity | None, Field(description="List only this severity")] = None,
    codes: Annotated[list[str] | None, Field(description="List only these codes")] = None,
    offset: Annotated[int, Field(description="Findings to skip, for paging", ge=0)] = 0,
) -> ProjectReport:
    """Find a project's translated resource files and documents, and report what would break.

    Covers syntax, keys, plurals, placeholders, tags, numbers and terms, by file, line and key.
    """
    # The readers and the rules are loaded on first use, so that the server starts fast.
    from mtprobe.integrity.project.checking.checkers import project_checkers
    from mtprobe.integrity.project.discovery.omissions import unread_notes
    from mtprobe.integrity.project.discovery.project import open_project
    from mtprobe.integrity.project.discovery.translation import UNDETERMINED
    from mtprobe.integrity.project.gate.baseline import read_baseline
    from mtprobe.integrity.project.review import Review

    require_known(codes or (), "codes")
    project = open_project(path, source_path, target_path, target_langs or (), source_lang)
    settings = project.settings
    require_known(settings.named_codes, SETTINGS_FILE)
    judge = meaning or settings.meaning
    stage = Meaning(judge, max_calls=max_calls, dry_run=dry_run) if judge and judge != "off" else None
    baseline_file = None if baseline_path is None else user_path(baseline_path, "baseline_path")
    if baseline_file is None and settings.baseline and (project.root / settings.baseline).exists():
        baseline_file = inside(project.root, settings.baseline)
    baseline = read_baseline(baseline_file) if baseline_file else None

    review = Review(project, project_checkers(project, glossary_path), since)
    if stage:
        review.add_meaning(stage)
    review.add_habits()
    if baseline:
        review.apply(baseline)
    findings = review.conclude(settings.min_coverage if min_coverage is None else min_coverage)
    unread = review.unread(findings)
    errors = sum(finding.severity == "error" for finding in findings)
    listed = [
        item for item in findings if severity in (None, item.severity) and (not codes or item.code in codes)
    ]
    report = ProjectReport(
        passed=not (review.unjudged or any(_fails(each, fail_on or settings.fail_on) for each in findings)),
        files_checked=len({translation.path for translation in project.translations} - unread.keys()),
        errors=errors,
        warnings=len(findings) - errors,
        by_code=dict(Counter(finding.code for finding in findings).most_common()),
        languages=sorted({translation.lang for translation in project.translations} - {UNDETERMINED}),
        unread=[Unread(file=project.name_of(file), reason=reason) for file, reason in unread.items()],
        unjudged=review.unjudged,
        coverage={lang: each.share for lang, each in review.coverage.items()},
        preexisting=review.preexisting,
        baselined=review.baselined,
        suppressed=review.suppressed,
        root=str(project.root),
        notes=[*project.notes, *unread_notes(unread, project.root), *review.notes],
        signature=review.checkers.signature(meaning=stage and stage.signature),
        findings=listed[offset:],
    )
    report.remember(review)
    return report


def _fails(finding: Finding, fail_on: FailOn) -> bool:
    if finding.severity == "warning" or fail_on in ("error", "warning"):
        return fail_on == "warning" or finding.severity == "error"
    # Whoever sets min_coverage wants it to hold.
    return finding.code == "low_coverage" or gravity(finding)[1] <= IMPACTS.index(fail_on)
