"""Every production rule, for the reference page and for tools that describe a code."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module

from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Rule

FAMILIES = {
    "output": "What LLMs do wrong",
    "inline": "D1: tags and placeholders",
    "quantities": "D2: numbers, dates and units",
    "formats": "D3: resource files",
    "documents": "D4: documents",
    "terms": "D5: glossary and memory",
    "project": "Projects",
    "meaning": "Meaning: does it say what the source says?",
}


def rules_of(family: str) -> tuple[Rule, ...]:
    rules: tuple[Rule, ...] = import_module(f"mtprobe_validators.{family}.rules").RULES
    return rules


def all_rules() -> list[Rule]:
    return [rule for family in FAMILIES for rule in rules_of(family)]


def require_known(codes: Iterable[str], argument: str) -> None:
    """A misspelled code would match nothing, and look like a clean result."""
    for code in codes:
        known = [rule.code for rule in all_rules()]
        if code not in known:
            close = get_close_matches(code, known, n=3, cutoff=0.5)
            advice = f"Did you mean {' or '.join(close)}?" if close else "A result's by_code lists its codes."
            raise InputError(f"{argument}: {code[:60]!r} is not a finding's code. {advice}")
