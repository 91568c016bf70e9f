"""A project has many pages, so each says only what someone would act on."""

from collections import Counter, defaultdict

from mtprobe_validators.documents import rules
from mtprobe_validators.findings import Finding
from mtprobe_validators.project.rules import DOCUMENT_OUTDATED

_BLOCK_CODES = frozenset({rules.BLOCK_MISSING.code, rules.BLOCK_ADDED.code})
# What editing the source does to a translation that was right.
_DRIFT_CODES = _BLOCK_CODES | {
    rule.code
    for rule in (
        rules.BLOCK_CHANGED,
        rules.BLOCK_MOVED,
        rules.TEXT_LOST,
        rules.ELEMENT_MISSING,
        rules.ELEMENT_ADDED,
        rules.TARGET_CHANGED,
    )
}
_COPIED_CODES = frozenset({rules.CODE_CHANGED.code, rules.ATTRIBUTE_CHANGED.code})
# A page lags if blocks differ in this many places, or in one and so do this many things in all.
_FEWEST_GAPS = 3
_FEWEST_DIFFERENCES = 6
_MOST_LINES = 8


def summed_up(findings: list[Finding]) -> list[Finding]:
    """What only looks different fails no project, a lag is one error, and like warnings are one."""
    return _folded(_with_lag([_lenient(finding) for finding in findings]))


def _lenient(finding: Finding) -> Finding:
    is_looks = finding.impact == "cosmetic" and finding.severity == "error"
    return finding.model_copy(update={"severity": "warning"}) if is_looks else finding


def _is_drift(finding: Finding) -> bool:
    """What shows raw syntax is wrong whichever source was translated."""
    if finding.key is not None:
        return False
    if finding.code in _COPIED_CODES or finding.dimension == "D2":
        return True
    return finding.impact != "breaks" and finding.code in _DRIFT_CODES


def _with_lag(findings: list[Finding]) -> list[Finding]:
    errors = [finding for finding in findings if finding.severity == "error" and _is_drift(finding)]
    gaps = [finding for finding in errors if finding.code in _BLOCK_CODES]
    if len(gaps) < _FEWEST_GAPS and not (gaps and len(errors) >= _FEWEST_DIFFERENCES):
        return findings
    counts = ", ".join(f"{count} {code}" for code, count in Counter(each.code for each in errors).items())
    message = (
        f"The page differs from its source in {len(errors)} places ({_lines(errors)}), as if it translated "
        f"another version. Bring it up to date. First: {gaps[0].message}"
    )
    lag = DOCUMENT_OUTDATED.finding(message, gaps[0].span, found=counts, line=gaps[0].line)
    return [lag, *(finding for finding in findings if not _is_drift(finding))]


def _folded(findings: list[Finding]) -> list[Finding]:
    groups: dict[object, list[Finding]] = defaultdict(list)
    for index, finding in enumerate(findings):
        folds = finding.severity == "warning" and finding.code in _DRIFT_CODES | _COPIED_CODES
        groups[(finding.code, finding.impact) if folds and finding.key is None else index].append(finding)
    return [
        first.model_copy(update={"message": f"{first.message} {len(rest)} more like it: {_lines(rest)}."})
        if rest
        else first
        for first, *rest in groups.values()
    ]


def _lines(findings: list[Finding]) -> str:
    lines = list(dict.fromkeys(str(finding.line) for finding in findings))
    return (
        f"line{'s' * (len(lines) > 1)} {', '.join(lines[:_MOST_LINES])}{', …' * (len(lines) > _MOST_LINES)}"
    )
