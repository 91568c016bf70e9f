"""An agent applies a fix without thinking, so each one is tried before it is offered."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable

from mtprobe_validators.findings import Finding
from mtprobe_validators.formats.rules import FILE_UNPARSABLE, KEY_CHANGED, TYPE_CHANGED
from mtprobe_validators.inline.rules import ICU_SYNTAX

Check = Callable[[str], list[Finding]]
Keys = frozenset[str | None]
# Checks a file. It may leave out the values of all but the given keys.
FileCheck = Callable[[str, Keys], list[Finding]]

# A trial checks the whole text again, so a long text gets few.
_MOST_TRIALS = 20
_MOST_CHARACTERS = 20_000
_MOST_FILE_CHARACTERS = 400_000
_FEWEST_FILE_TRIALS = 4
# These keep a file, or a value, from being checked at all. Mending one may bring other defects to light.
_HIDING = {rule.code for rule in (FILE_UNPARSABLE, KEY_CHANGED, TYPE_CHANGED, ICU_SYNTAX)}


def with_proven_fixes(findings: list[Finding], hypothesis: str, check: Check) -> list[Finding]:
    """The findings, less any fix that leaves its defect, causes an error, or could not be tried."""
    offered = [each for each in findings if each.fix is not None]
    trials = min(_MOST_TRIALS, 1 + _MOST_CHARACTERS // (len(hypothesis) + 1))
    proven = [each for each in offered[:trials] if _repairs(each, findings, hypothesis, check)]
    return [
        each if each.fix is None or each in proven else each.model_copy(update={"fix": None})
        for each in findings
    ]


def with_proven_file_fixes(findings: list[Finding], hypothesis: str, check: FileCheck) -> list[Finding]:
    """The same for a file, which may have hundreds of fixes. Those far apart share a trial."""
    waiting = _batches([each for each in findings if each.fix is not None and each.span])
    proven: set[int] = set()
    for _ in range(max(_FEWEST_FILE_TRIALS, min(_MOST_TRIALS * 2, _MOST_FILE_CHARACTERS // len(hypothesis)))):
        if not waiting:
            break
        batch = waiting.pop(0)
        faults = _left_or_caused(batch, findings, hypothesis, check)
        if not faults:
            proven.update(map(id, batch))
        elif batch[1:]:
            blamed = {each.key for each in batch} & faults - {None}
            halves = [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
            waiting += filter(
                None, [[each for each in batch if each.key not in blamed]] if blamed else halves
            )
    return [
        each if each.fix is None or id(each) in proven else each.model_copy(update={"fix": None})
        for each in findings
    ]


def _batches(offered: list[Finding]) -> list[list[Finding]]:
    """No two fixes of a batch touch the same entry or line, so each must work without the other."""
    batches: list[list[Finding]] = []
    for finding in sorted(offered, key=_bounds):
        fitting = (batch for batch in batches[: _MOST_TRIALS * 2] if _are_apart(batch[-1], finding))
        if (batch := next(fitting, None)) is None:
            batches.append([finding])
        else:
            batch.append(finding)
    return batches


def _are_apart(first: Finding, second: Finding) -> bool:
    if first.code in _HIDING or second.code in _HIDING:
        return first.code == second.code and _bounds(first)[1] < _bounds(second)[0]
    return _bounds(first)[1] < _bounds(second)[0] and (first.key or first.line) != (second.key or second.line)


def _bounds(finding: Finding) -> tuple[int, int]:
    assert finding.span is not None
    return finding.span.start, finding.span.end


def _left_or_caused(batch: list[Finding], findings: list[Finding], hypothesis: str, check: FileCheck) -> Keys:
    """The keys at which the batch leaves one of its defects, or causes an error."""
    pieces: list[str] = []
    at = length = 0
    places: dict[tuple[str | None, str], list[tuple[int, int]]] = {}
    for finding in batch:
        (start, end), fix = _bounds(finding), finding.fix or ""
        pieces += hypothesis[at:start], fix
        at, length = end, length + start - at + len(fix)
        places.setdefault((finding.key, finding.code), []).append((length - len(fix), length))
    remaining = check("".join(pieces) + hypothesis[at:], frozenset(each.key for each in batch))
    added = Counter(map(_identity, remaining + batch)) - Counter(map(_identity, findings))

    def is_fault(finding: Finding) -> bool:
        if finding.code == FILE_UNPARSABLE.code:
            return True
        if (finding.key, finding.code) in places:
            # The same slip in another form of a plural is reported only once the first is mended.
            return _touches(finding, places[finding.key, finding.code])
        return finding.severity == "error" and batch[0].code not in _HIDING

    return frozenset(each.key for each in remaining if _identity(each) in added and is_fault(each))


def _touches(finding: Finding, places: list[tuple[int, int]]) -> bool:
    span = finding.span
    if span is None or span.side == "source":
        return True
    before = bisect_right(places, span.end, key=lambda place: place[0])
    return before > 0 and places[before - 1][1] >= span.start


def _identity(finding: Finding) -> tuple[str | None, str, str]:
    return finding.key, finding.code, finding.severity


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
