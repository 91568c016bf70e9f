"""What the official scorer says of one output, and the part of a record that every dimension reads."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import BaseModel

from mtprobe_validators import limits
from mtprobe_validators.findings import Dimension, Finding, Impact, Severity, Span

_CRITICAL = {"missing_entity", "parser_break", "roundtrip_failure"}
_MINOR = {"wrong_grouping", "wrong_unit_format"}
_QUOTED_LENGTH = 80


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a gate is false."""

    message: str
    span: Span | None = None
    expected: str | None = None
    found: str | None = None
    fix: str | None = None
    key: str | None = None
    line: int | None = None

    def finding(self, dimension: Dimension, gate: str, severity: Severity = "error") -> Finding:
        details = {name: getattr(self, name) for name in self.__slots__}
        impact: Impact = "misleads" if dimension in ("D2", "D5") else "breaks"
        return Finding(dimension=dimension, code=gate, severity=severity, impact=impact, **details)


@dataclass(frozen=True, slots=True)
class Verdict:
    """`unjudged` names the gates that a withheld field would be needed to decide."""

    dimension: Dimension
    passed: bool
    gates: dict[str, bool]
    findings: list[Finding]
    failure_class: str | None = None
    track: str | None = None
    unjudged: list[str] = field(default_factory=list)

    @property
    def severity(self) -> str | None:
        if self.failure_class is None:
            return None
        if self.failure_class in _CRITICAL:
            return "Critical"
        return "Minor" if self.failure_class in _MINOR else "Major"

    @property
    def is_settled(self) -> bool:
        """Whether the withheld fields could not change the outcome."""
        return not self.unjudged or not all(self.gates.values())


class Record(BaseModel):
    """A benchmark record, as far as its dimension's gates read it."""

    dimension: ClassVar[Dimension]

    source: str
    target_lang: str
    reference: str | None = None
    failure_opportunity_tags: tuple[str, ...] = ()

    def judge(self, hypothesis: str) -> Verdict:
        """The official verdict on `hypothesis`, which is scored raw."""
        limits.SEGMENT_LENGTH.enforce(len(self.source), "source")
        limits.SEGMENT_LENGTH.enforce(len(hypothesis), "hypothesis")
        return self._judge(hypothesis)

    @abstractmethod
    def _judge(self, hypothesis: str) -> Verdict: ...

    def verdict(
        self, faults: dict[str, Fault | None], failure_class: str | None = None, track: str | None = None
    ) -> Verdict:
        """The verdict from each gate's fault. A fault that shuts several gates is reported once."""
        first_gates: dict[Fault, str] = {}
        for gate, fault in faults.items():
            if fault:
                first_gates.setdefault(fault, gate)
        return Verdict(
            dimension=self.dimension,
            passed=not first_gates,
            gates={gate: fault is None for gate, fault in faults.items()},
            findings=[fault.finding(self.dimension, gate) for fault, gate in first_gates.items()],
            failure_class=failure_class if first_gates else None,
            track=track,
        )


def quoted(value: object) -> str:
    text = str(value)
    return f"“{text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + '…'}”"
