"""Every production rule, for the reference page and for tools that describe a code."""

from importlib import import_module

from mtprobe_validators.findings import Rule

FAMILIES = {
    "output": "What LLMs do wrong",
    "inline": "D1: tags and placeholders",
    "quantities": "D2: numbers, dates and units",
    "resources": "D3: resource files",
    "documents": "D4: documents",
    "terms": "D5: glossary and memory",
}


def rules_of(family: str) -> tuple[Rule, ...]:
    rules: tuple[Rule, ...] = import_module(f"mtprobe_validators.{family}.rules").RULES
    return rules


def all_rules() -> list[Rule]:
    return [rule for family in FAMILIES for rule in rules_of(family)]
