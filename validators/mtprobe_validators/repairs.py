"""An agent applies a fix without thinking, so each one is tried before it is offered."""

from collections import Counter
from collections.abc import Callable

from mtprobe_validators.findings import Finding
from mtprobe_validators.inline.rules import ICU_SYNTAX

Check = Callable[[str], list[Finding]]

# A trial checks the whole text again, so a long text gets few.
_MOST_TRIALS = 20
_MOST_CHARACTERS = 20_000


def with_proven_fixes(findings: list[Finding], hypothesis: str, check: Check) -> list[Finding]:
    """The findings, less any fix that leaves its defect, causes an error, or could not be tried."""
    offered = [each for each in findings if each.fix is not None]
    trials = min(_MOST_TRIALS, 1 + _MOST_CHARACTERS // (len(hypothesis) + 1))
    proven = [each for each in offered[:trials] if _repairs(each, findings, hypothesis, check)]
    return [
        each if each.fix is None or each in proven else each.model_copy(update={"fix": None})
        for each in findings
    ]


def with_exact_found(findings: list[Finding], hypothesis: str) -> list[Finding]:
    """Agents edit by text and not by offset, so beside a fix, `found` is exactly what it replaces."""
    return [
        each.model_copy(update={"found": hypothesis[each.span.start : each.span.end] or None})
        if each.fix is not None and each.span
        else each
        for each in findings
    ]


def _repairs(finding: Finding, findings: list[Finding], hypothesis: str, check: Check) -> bool:
    span = finding.span
    assert span is not None
    remaining = check(f"{hypothesis[: span.start]}{finding.fix}{hypothesis[span.end :]}")
    if finding.code == ICU_SYNTAX.code:
        # A message that does not parse hides its other defects.
        return all(each.code != finding.code or each.message != finding.message for each in remaining)
    added = _tally(remaining) - _tally([each for each in findings if each is not finding])
    return not any(code == finding.code or severity == "error" for code, severity in added)


def _tally(findings: list[Finding]) -> Counter[tuple[str, str]]:
    return Counter((each.code, each.severity) for each in findings)
