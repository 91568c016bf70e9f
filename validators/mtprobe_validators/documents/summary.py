"""A project has many pages, so each says only what someone would act on."""

from collections import Counter, defaultdict

from mtprobe_validators.documents import rules
from mtprobe_validators.findings import Finding
from mtprobe_validators.output import rules as output_rules
from mtprobe_validators.project.rules import DOCUMENT_OUTDATED

_BLOCK_CODES = frozenset({rules.BLOCK_MISSING.code, rules.BLOCK_ADDED.code, rules.BLOCK_CHANGED.code})
# What editing the source does to a translation that was right.
_DRIFT_CODES = _BLOCK_CODES | {
    rule.code
    for rule in (
        rules.DIRECTIVE_CHANGED,
        rules.BLOCK_MOVED,
        rules.TEXT_LOST,
        rules.ELEMENT_MISSING,
        rules.ELEMENT_ADDED,
        rules.TARGET_CHANGED,
    )
}
_COPIED_CODES = frozenset({rules.CODE_CHANGED.code, rules.ATTRIBUTE_CHANGED.code})
_FOLDED_CODES = _DRIFT_CODES | _COPIED_CODES | {output_rules.UNTRANSLATED.code}
_OF_THE_OUTPUT = frozenset(rule.code for rule in output_rules.RULES) - {output_rules.CUT_OFF.code}
# A page lags if blocks differ in this many places, or in one and so do this many things in all.
_FEWEST_GAPS = 3
_FEWEST_DIFFERENCES = 6
_FEWEST_LIKE_ERRORS = 3
_MOST_LINES = 8


def summed_up(findings: list[Finding]) -> list[Finding]:
    """What only looks different fails no project, a lag is one error, and like findings are one."""
    return _folded([_as_choice(each) for each in _with_lag([_lenient(finding) for finding in findings])])


def _as_choice(finding: Finding) -> Finding:
    """Translators add, split and reorder blocks on purpose, and the reader loses nothing by it."""
    is_choice = (
        finding.code in (rules.BLOCK_ADDED.code, rules.BLOCK_MOVED.code) and finding.impact != "breaks"
    )
    return finding.model_copy(update={"severity": "warning"}) if is_choice else finding


def _lenient(finding: Finding) -> Finding:
    is_looks = finding.impact == "cosmetic" and finding.severity == "error"
    return finding.model_copy(update={"severity": "warning"}) if is_looks else finding


def _is_drift(finding: Finding) -> bool:
    """Whether editing the source could cause it. Raw syntax is wrong whichever source was translated."""
    if finding.key is not None or finding.code in _OF_THE_OUTPUT:
        return False
    is_other_include = finding.code == rules.DIRECTIVE_CHANGED.code and (finding.found or "").startswith("{")
    if finding.code in _COPIED_CODES or is_other_include:
        return True
    return finding.impact != "breaks" and (finding.code in _DRIFT_CODES or finding.dimension in ("D1", "D2"))


def _is_gap(finding: Finding) -> bool:
    """Headings of another level are a translator's habit."""
    is_heading = all("heading" in (kind or "") for kind in (finding.expected, finding.found))
    return finding.code in _BLOCK_CODES and not is_heading


def _with_lag(findings: list[Finding]) -> list[Finding]:
    errors = [finding for finding in findings if finding.severity == "error" and _is_drift(finding)]
    gaps = list(filter(_is_gap, errors))
    if len(gaps) < _FEWEST_GAPS and not (gaps and len(errors) >= _FEWEST_DIFFERENCES):
        return findings
    counts = ", ".join(f"{count} {code}" for code, count in Counter(each.code for each in errors).items())
    message = (
        f"The page differs from its source in {len(errors)} places ({_lines(errors)}), as if it translated "
        f"another version. Bring it up to date. First: {gaps[0].message}"
    )
    # Where sections have another order, blocks that seem lost may only have been matched wrongly.
    is_reordered = sum(each.code == rules.BLOCK_MOVED.code for each in errors) >= _FEWEST_GAPS
    is_proved = not is_reordered and any(_as_choice(each).severity == "error" for each in errors)
    lag = DOCUMENT_OUTDATED.finding(
        message, gaps[0].span, found=counts, line=gaps[0].line, severity=None if is_proved else "warning"
    )
    return [lag, *(finding for finding in findings if not _is_drift(finding))]


def _folded(findings: list[Finding]) -> list[Finding]:
    kinds = [_kind(finding) for finding in findings]
    counts = Counter(kinds)
    groups: dict[object, list[Finding]] = defaultdict(list)
    for index, (finding, kind) in enumerate(zip(findings, kinds, strict=True)):
        folds = kind and (finding.severity == "warning" or counts[kind] >= _FEWEST_LIKE_ERRORS)
        groups[kind if folds else index].append(finding)
    return [_standing_for(first, rest) if rest else first for first, *rest in groups.values()]


def _kind(finding: Finding) -> tuple[object, ...] | None:
    """An error with a fix stays by itself, so that the fix can be applied."""
    folds = finding.code in _FOLDED_CODES if finding.severity == "warning" else finding.fix is None
    return (finding.code, finding.severity, finding.impact) if folds and finding.key is None else None


def _standing_for(first: Finding, rest: list[Finding]) -> Finding:
    update = {"message": f"{first.message} {len(rest)} more like it: {_lines(rest)}."}
    if first.severity == "error":
        # A baseline knows a finding by this, and must not hide one more error.
        update["found"] = f"{first.found or ''} (and {len(rest)} more)".lstrip()
    return first.model_copy(update=update)


def _lines(findings: list[Finding]) -> str:
    lines = list(dict.fromkeys(str(finding.line) for finding in findings))
    return (
        f"line{'s' * (len(lines) > 1)} {', '.join(lines[:_MOST_LINES])}{', …' * (len(lines) > _MOST_LINES)}"
    )
