"""Whether a plural has the forms that its language needs, and what each form translates."""

import re

from mtprobe_validators.findings import Impact, Severity
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.rules import ENTRY_INVALID, KEY_DUPLICATE, PLURAL_FORM_MISSING
from mtprobe_validators.language.plurals import CATEGORIES, counts_for, everyday_categories, one_form_serves
from mtprobe_validators.language.tags import english_name, find_locale

Counts = tuple[float, ...]

_VARIABLE = re.compile(r"[%{$#@<\d]|:\w")


def check_plural(catalog: Catalog, entry: Entry, format: Format) -> None:
    """Report forms that are absent, repeated or misnamed. Forms that bring their own counts were judged."""
    variants: dict[str, list[Form]] = {}
    for form in entry.forms:
        if form.counts is None:
            variants.setdefault(form.variant, []).append(form)
        elif len(left := [name for name in everyday_categories(catalog.lang) if name in form.stands_for]) > 1:
            _report_missing(catalog, entry, [name for name in left if name != "other"], catalog.lapse)
    for forms in variants.values():
        # A form without a category is a fallback for all of them.
        if all(form.category for form in forms) and _has_sound_names(catalog, entry, forms):
            _check_coverage(catalog, entry, {form.category for form in forms}, format)


def counts_of(form: Form, entry: Entry, lang: str, format: Format) -> Counts | None:
    """The counts that select a form: None if it is no plural form, empty if none ever does."""
    if form.counts is not None or form.category is None:
        return form.counts
    counts = counts_for(lang, form.category, ordinal=entry.ordinal)
    if format.explicit_zero and not entry.ordinal:
        if form.category == "zero":
            return counts or (0,)
        if any(other.category == "zero" and other.variant == form.variant for other in entry.forms):
            return tuple(count for count in counts if count)
    return counts


def originals_of(form: Form, counts: Counts | None, source: list[Form]) -> list[Form]:
    """The source forms that `form` may translate, the likeliest first.

    The source's `one` may leave out the number, so it is no model for a form that 21 also selects.
    """
    if len(source) == 1:
        return source
    related = [other for other in source if other.variant == form.variant] or source
    general = [other for other in related if other.category in ("other", None)] or related[-1:]
    if counts is None:
        return general[::-1] if related is source else general
    if any(count > 2 or count % 1 for count in counts):
        return general + [
            other
            for other in related
            if other.category == form.category and other.category in ("few", "many")
        ]
    names = {0: ("zero", "=0"), 1: ("one", "=1"), 2: ("two", "=2")}
    wanted = [name for count in sorted(counts, reverse=True) for name in names.get(int(count), ())]
    particular = [other for name in wanted for other in related if other.category == name]
    return particular + general


def _has_sound_names(catalog: Catalog, entry: Entry, forms: list[Form]) -> bool:
    seen = set()
    for form in forms:
        if form.category not in CATEGORIES:
            message = f"{form.category!r} is no plural category. Use {', '.join(CATEGORIES)}, untranslated."
            catalog.report(ENTRY_INVALID, message, form.start, form.end, entry.key, found=form.category)
            return False
        if form.category in seen:
            message = f"The form {form.category} is given twice. Keep one."
            catalog.report(KEY_DUPLICATE, message, form.start, form.end, entry.key, impact="breaks")
            return False
        seen.add(form.category)
    return True


def _check_coverage(catalog: Catalog, entry: Entry, present: set[str | None], format: Format) -> None:
    lang = catalog.lang
    needed = everyday_categories(lang, entry.ordinal) if find_locale(lang) else ("other",)
    missing = [name for name in needed if name not in present]
    if "other" not in present:
        if missing or not entry.whole_counts_only:
            # Where whole numbers never reach `other`, only a fraction would miss it.
            names = list(dict.fromkeys([*missing, "other"]))
            _report_missing(catalog, entry, names, "error" if missing else catalog.lapse, "breaks")
    elif missing and not one_form_serves(lang) and _may_need_no_more(catalog, entry, format):
        _report_missing(catalog, entry, missing, "warning")
    elif missing and not format.other_is_fallback:
        _report_missing(catalog, entry, missing, "error", "breaks")
    elif missing and not one_form_serves(lang):
        # `other` may have been written for the one category that is left to it.
        is_covered = len(missing) == 1 and "other" not in needed
        _report_missing(catalog, entry, missing, catalog.lapse if is_covered else "error")


def _may_need_no_more(catalog: Catalog, entry: Entry, format: Format) -> bool:
    """In "Open one of these links" no word agrees with a number, so `other` may serve every count."""
    # i18next, whose keys have suffixes, does not fall back on `other`.
    falls_back = format.other_is_fallback or "suffixed plurals" not in catalog.marks
    original = catalog.counterpart(entry.path)
    forms = [*entry.forms, *(original.forms if original else ())]
    return falls_back and not catalog.finished and not any(_VARIABLE.search(form.text) for form in forms)


def _report_missing(
    catalog: Catalog, entry: Entry, names: list[str], severity: Severity, impact: Impact = "misleads"
) -> None:
    """Where another form stands in, the message works, but its grammar is wrong."""

    def described(name: str) -> str:
        counts = counts_for(catalog.lang, name, ordinal=entry.ordinal)
        return f"{name} (for {', '.join(f'{count:g}' for count in counts[:3])})" if counts else name

    message = f"{english_name(catalog.lang)} also needs: {'; '.join(map(described, names))}."
    catalog.report(
        PLURAL_FORM_MISSING,
        message,
        entry.start,
        entry.end,
        entry.key,
        severity=severity,
        impact=impact,
        expected=", ".join(names),
    )
