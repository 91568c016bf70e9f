"""CLDR's rules for spelling numbers out. A language has up to a hundred sets, parsed as far as used."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from xml.etree import ElementTree

from unicode_rbnf.engine import RbnfEngine, RbnfError, RbnfRule, RbnfRuleSet

from mtprobe_validators.quantities.vocabulary.text import fold


@lru_cache(maxsize=16384)
def spellings(locale_name: str, value: int, kind: str) -> frozenset[str]:
    """A value as a `cardinal`, `numbering` or `ordinal`, in all the genders and cases that CLDR has."""
    return frozenset(each_spelling(locale_name, value, kind))


def each_spelling(locale_name: str, value: int, kind: str) -> Iterator[str]:
    """As `spellings`, for a caller that may stop at the first."""
    for name in _rule_sets(locale_name).public:
        if name.startswith(f"spellout-{kind}") and (form := _spelled(locale_name, name, value)):
            yield form


@lru_cache(maxsize=16384)
def _spelled(locale_name: str, rule_set: str, value: int) -> str | None:
    with suppress(RbnfError, RecursionError):
        form = fold("".join(_rule_sets(locale_name).engine.iter_format_number(value, rule_set)))
        return None if any(map(str.isdecimal, form)) else form.strip().lower()
    return None


class _Rules(dict[int, Any]):
    """A set's rules for whole numbers. Each stays an element of the file until the engine asks for it."""

    def __init__(self, rule_set: ElementTree.Element) -> None:
        rules = ((rule.attrib["value"], rule) for rule in rule_set.iter("rbnfrule"))
        super().__init__((int(value), rule) for value, rule in rules if value.isdecimal())

    def get(self, value: int, default: Any = None) -> Any:
        rule = super().get(value, default)
        if isinstance(rule, ElementTree.Element):
            radix = int("".join(filter(str.isdigit, rule.get("radix", "10"))))
            rule = self[value] = RbnfRule.parse(str(value), rule.text or "", radix)
        return rule


class _RuleSets(dict[str, RbnfRuleSet]):
    """An engine's table of rule sets. It is empty for a locale that has no rules of its own."""

    def __init__(self, locale_name: str) -> None:
        path = files("unicode_rbnf") / "rbnf" / f"{locale_name}.xml"
        found = ElementTree.fromstring(path.read_bytes()).iter("ruleset") if path.is_file() else ()
        self._elements = {each.attrib["type"]: each for each in found}
        self.public = [name for name, each in self._elements.items() if each.get("access") != "private"]
        self.engine = RbnfEngine(locale_name)
        self.engine.rulesets = self

    def get(self, name: str, default: Any = None) -> Any:
        if name not in self and name in self._elements:
            self[name] = RbnfRuleSet(name, _Rules(self._elements[name]))
        return super().get(name, default)


_rule_sets = cache(_RuleSets)
