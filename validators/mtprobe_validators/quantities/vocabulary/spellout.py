"""CLDR's rules for spelling numbers out. Ordinals are most of them, and are parsed only when asked for."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from xml.etree import ElementTree

from unicode_rbnf.engine import RbnfEngine, RbnfError

from mtprobe_validators.quantities.vocabulary.text import fold

_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=16384)
def spellings(locale_name: str, value: int, kind: str) -> frozenset[str]:
    """A value as a `cardinal`, `numbering` or `ordinal`, in all the genders and cases that CLDR has."""
    engine, found = _engine(locale_name, ordinals=kind == "ordinal"), set()
    for name, rules in engine.rulesets.items():
        if name.startswith(f"spellout-{kind}") and not rules.is_private:
            with suppress(RbnfError, RecursionError):
                found.add(fold("".join(engine.iter_format_number(value, name))).strip().lower())
    return frozenset(form for form in found if form and not _DIGIT.search(form))


@cache
def _engine(locale_name: str, *, ordinals: bool) -> RbnfEngine:
    """Empty for a locale that has no rules of its own."""
    engine, path = RbnfEngine(locale_name), files("unicode_rbnf") / "rbnf" / f"{locale_name}.xml"
    if not path.is_file():
        return engine
    root = ElementTree.fromstring(path.read_bytes())
    for group in root.iter("rulesetGrouping"):
        group[:] = [rules for rules in group if ("ordinal" in rules.get("type", "")) == ordinals]
    engine.load_xml(root)
    if ordinals:
        engine.rulesets.update(_engine(locale_name, ordinals=False).rulesets)
    return engine
