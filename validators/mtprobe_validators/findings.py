"""What a validator reports, and the rules that it reports under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

Dimension = Literal["D1", "D2", "D3", "D4", "D5"]
# What a finding is about: one of the five dimensions, or the meaning.
Aspect = Literal[Dimension, "meaning"]
# What is at stake: it throws or shows raw syntax; it gives a wrong fact, language or meaning; or only looks.
Impact = Literal["breaks", "misleads", "cosmetic"]
Severity = Literal["error", "warning"]
Side = Literal["source", "hypothesis"]

DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)
# The worst first.
IMPACTS: tuple[Impact, ...] = get_args(Impact)

# Part of every signature and run identity: raise it when a production verdict can change.
PRODUCTION_RULES_VERSION = "2"


class Span(BaseModel):
    """Half-open code-point offsets into the source or the hypothesis."""

    model_config = ConfigDict(frozen=True)

    side: Side
    start: int
    end: int


def in_source(start: int, end: int) -> Span:
    return Span(side="source", start=start, end=end)


def in_hypothesis(start: int, end: int) -> Span:
    return Span(side="hypothesis", start=start, end=end)


class Finding(BaseModel):
    """One defect. Only an `error` fails a translation.

    `fix` is given where there is one right repair. It replaces `span`, whose text is then in `found`.
    """

    model_config = ConfigDict(frozen=True)

    dimension: Aspect
    code: str
    severity: Severity
    # None only in runs that were stored without it.
    impact: Impact | None = None
    message: str
    file: str | None = None
    key: str | None = None
    line: int | None = None
    span: Span | None = None
    expected: str | None = None
    found: str | None = None
    fix: str | None = None
    # From 0 to 1, where a model made the finding.
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Rule:
    """A kind of defect. `example` holds `validate_record` arguments that show it, for docs and tests."""

    code: str
    dimension: Aspect
    severity: Severity
    summary: str
    example: Mapping[str, object]
    impact: Impact = "misleads"

    def finding(
        self,
        message: str,
        span: Span | None = None,
        *,
        expected: str | None = None,
        found: str | None = None,
        fix: str | None = None,
        key: str | None = None,
        line: int | None = None,
        severity: Severity | None = None,
        impact: Impact | None = None,
    ) -> Finding:
        return Finding(
            dimension=self.dimension,
            code=self.code,
            severity=severity or self.severity,
            impact=impact or self.impact,
            message=message,
            span=span,
            expected=expected,
            found=found,
            fix=fix,
            key=key,
            line=line,
        )


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def gravity(finding: Finding) -> tuple[bool, int]:
    """Sorts the worst first: errors before warnings, and each by impact."""
    return finding.severity != "error", IMPACTS.index(finding.impact or "misleads")
