"""A PO file's Plural-Forms header: whether it suits the language, and which counts reach each msgstr."""

import re
from functools import lru_cache

from mtprobe_validators.findings import Impact, Severity
from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.rules import PLURAL_FORM_MISSING, PLURAL_HEADER
from mtprobe_validators.language.plurals import (
    ENGLISH_RULE,
    SAMPLE_COUNTS,
    counts_by_form,
    counts_for,
    customary_rule,
    everyday_categories,
    one_form_serves,
)
from mtprobe_validators.language.tags import english_name, find_locale

_HEADER = re.compile(r"^Plural-Forms:(.*)", re.MULTILINE | re.IGNORECASE)
_RULE = re.compile(r"\s*nplurals\s*=\s*(\d{1,2})\s*;\s*plural\s*=([^;]+)")
# Welsh and Breton have rival rules, of four to six forms.
_ENOUGH_FORMS = 4

# The counts that reach each form, by its index.
Reach = tuple[tuple[int, ...], ...]


def assign_counts(catalog: Catalog, header: Form | None) -> None:
    """Give each plural msgstr the counts that select it, and report a rule or an entry that falls short."""
    plurals = [entry for entry in catalog.entries.values() if entry.is_plural]
    in_use = [entry for entry in plurals if not entry.pending and any(form.text for form in entry.forms)]
    reach = _judge_header(catalog, header, in_use) if in_use else None
    for entry in plurals:
        # Without a sound rule, nothing is known of a form's counts.
        known = reach or counts_by_form(*customary_rule(catalog.lang))
        for index, form in enumerate(entry.forms):
            form.counts = known[index] if index < len(known) else () if reach else tuple(SAMPLE_COUNTS)
    if reach:
        _check_form_counts(catalog, header, in_use, reach)


def _judge_header(catalog: Catalog, header: Form | None, in_use: list[Entry]) -> Reach | None:
    lang, usual = catalog.lang, customary_rule(catalog.lang)
    line = _HEADER.search(header.text) if header else None
    if line is None:
        if usual[0] > 2 or any(len(entry.forms) != 2 for entry in in_use):
            # A file without any header is an excerpt, or has been reported already.
            severity: Severity = "error" if header and usual[0] > 1 else "warning"
            _report(
                catalog,
                header,
                "There is no Plural-Forms header, so English rules choose the form.",
                severity,
            )
            return None
        return counts_by_form(*ENGLISH_RULE)
    rule = _RULE.match(line[1])
    try:
        reach = counts_by_form(int(rule[1]), rule[2].strip()) if rule else counts_by_form(0, "0")
    except (ValueError, SyntaxError, ArithmeticError, RecursionError, IndexError):
        message = "Plural-Forms needs a formula that gives 0 to nplurals - 1 for every count."
        _report(catalog, header, message, impact="breaks")
        return None
    if find_locale(lang) is None:
        return reach
    reached = sum(map(bool, reach))
    if reached < min(usual[0], len(everyday_categories(lang)), _ENOUGH_FORMS) and not one_form_serves(lang):
        _report(
            catalog, header, f"Plural-Forms tells {reached} forms apart, too few for {english_name(lang)}."
        )
    elif reached > 1 and (confused := _confused_counts(lang, reach)):
        message = (
            f"Plural-Forms gives {confused[0]} and {confused[1]} one form; {english_name(lang)} has two."
        )
        _report(catalog, header, message, catalog.lapse)
    return reach


def _report(
    catalog: Catalog,
    header: Form | None,
    message: str,
    severity: Severity = "error",
    impact: Impact = "misleads",
) -> None:
    start = max(header.start, catalog.text.find("Plural-Forms", header.start, header.end)) if header else 0
    end = start + len("Plural-Forms") * catalog.text.startswith("Plural-Forms", start)
    expected = "nplurals={}; plural={};".format(*customary_rule(catalog.lang))
    catalog.report(PLURAL_HEADER, message, start, end, severity=severity, impact=impact, expected=expected)


def _check_form_counts(catalog: Catalog, header: Form | None, in_use: list[Entry], reach: Reach) -> None:
    def severity(held: int) -> Severity:
        return "error" if any(reach[held:]) else catalog.lapse

    held, *others = {len(entry.forms) for entry in in_use}
    stated = f"The header has nplurals={len(reach)}"
    if len(in_use) > 1 and not others and held != len(reach):
        _report(
            catalog, header, f"{stated}, but all {len(in_use)} plurals have {held} forms.", severity(held)
        )
        return
    for entry in in_use:
        held = len(entry.forms)
        if held != len(reach):
            rule = PLURAL_FORM_MISSING if held < len(reach) else PLURAL_HEADER
            message = f"{stated}, but this message has {held}."
            catalog.report(
                rule,
                message,
                entry.start,
                entry.end,
                entry.key,
                severity=severity(held),
                impact="misleads" if held < len(reach) else "cosmetic",
            )


@lru_cache(maxsize=256)
def _confused_counts(lang: str, reach: Reach) -> tuple[int, int] | None:
    """Two counts that share a form, though both CLDR and gettext's custom keep them apart."""
    category = {count: name for name in everyday_categories(lang) for count in counts_for(lang, name)}
    customary = {
        count: index for index, counts in enumerate(counts_by_form(*customary_rule(lang))) for count in counts
    }
    for counts in reach:
        # Usage differs on zero.
        first, *others = [count for count in counts if count] or [0]
        for count in others:
            if category.get(count) != category.get(first) and customary[count] != customary[first]:
                return first, count
    return None
