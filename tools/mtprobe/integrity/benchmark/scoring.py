"""One record and its output, turned into an item under either rule set."""

from dataclasses import dataclass
from typing import Any

from mtprobe.integrity.behaviour.checks import check_behaviour
from mtprobe.integrity.behaviour.suite import VERBATIM
from mtprobe.integrity.benchmark.result import MEANING, DatasetItem
from mtprobe.integrity.cases import Case
from mtprobe.integrity.checker import Rules
from mtprobe_validators.context import Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension, Finding, has_errors


def item_id_for(case: Case, repeat: int) -> str:
    return f"{case.key}#{repeat + 1}" if repeat else case.key


def blank_item(case: Case, repeat: int = 0, **fields: Any) -> DatasetItem:
    dimension, track = case.scope()
    return DatasetItem(
        id=item_id_for(case, repeat),
        item_id=case.item_id,
        target_lang=case.target_lang,
        dimension=dimension,
        track=track,
        category=next(iter(case.categories), None),
        repeat=repeat,
        source=case.source,
        **fields,
    )


def failed_item(case: Case, repeat: int, error: str) -> DatasetItem:
    return blank_item(case, repeat, error=error, passed=False)


def awaiting_item(case: Case) -> DatasetItem:
    """All that a translator may see. The benchmark does not show its protected terms."""
    return blank_item(
        case,
        source_lang=case.source_lang,
        format=case.format,
        glossary=case.glossary or None,
        tm=case.tm or None,
        do_not_translate=None if case.official else case.do_not_translate or None,
    )


@dataclass(frozen=True, slots=True)
class Scorer:
    """`dimensions` narrows the checks on records that name no dimension of their own."""

    rules: Rules
    dimensions: tuple[Dimension, ...] = ()
    # Whether an official verdict comes with that of the production rules.
    second_opinion: bool = True

    def score(self, case: Case, hypothesis: str, repeat: int = 0) -> DatasetItem:
        if not case.source.strip():
            return blank_item(case, repeat, hypothesis=hypothesis, not_applicable=True)
        try:
            verdict = self._official(case, hypothesis) or self._production(case, hypothesis)
        except InputError as error:
            return failed_item(case, repeat, f"Could not be judged: {error}")
        return blank_item(case, repeat, hypothesis=hypothesis, **verdict)

    def _findings(self, case: Case, hypothesis: str) -> list[Finding]:
        checker = case.checker(() if case.dimension else self.dimensions, Policy.BENCHMARK)
        return checker.check(case.source, hypothesis)

    def _production(self, case: Case, hypothesis: str) -> dict[str, Any]:
        findings = self._findings(case, hypothesis)
        if case.behaviour and not has_errors(findings):
            if fault := check_behaviour(case, hypothesis):
                findings = [fault, *(each for each in findings if each.code != fault.code)]
            elif case.behaviour not in VERBATIM:
                return {"findings": findings, "unjudged": [MEANING]}
        first_error = next((finding.code for finding in findings if finding.severity == "error"), None)
        return {"passed": first_error is None, "failure_class": first_error, "findings": findings}

    def _official(self, case: Case, hypothesis: str) -> dict[str, Any] | None:
        if self.rules != "prompsit" or case.official is None:
            return None
        verdict = case.official.judge(hypothesis)
        return {
            "passed": verdict.passed if verdict.is_settled else None,
            "failure_class": verdict.failure_class,
            "findings": verdict.findings,
            "gates": verdict.gates,
            "severity": verdict.severity,
            "unjudged": verdict.unjudged or None,
            **self._second_opinion(case, hypothesis, explain=all(verdict.gates.values())),
        }

    def _second_opinion(self, case: Case, hypothesis: str, *, explain: bool) -> dict[str, Any]:
        if not self.second_opinion:
            return {}
        try:
            findings = self._findings(case, hypothesis)
        except InputError:
            # What the production rules refuse to read still has its official verdict.
            return {}
        if not has_errors(findings):
            return {"production_passed": True}
        return {"production_passed": False, "production_findings": findings if explain else None}
