"""Where each string of a source stands in one translation, as plain data."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.comments import comments_by_line
from mtprobe_validators.language.plurals import category_of, everyday_categories, required_categories
from mtprobe_validators.resources.alignment import source_forms
from mtprobe_validators.resources.evidence import file_syntax

# `pending` is ignored by the loader, as a fuzzy entry is; `review` is shown, but marked as not done;
# `outdated` stands beside a source text that is no longer the source's.
Status = Literal["translated", "absent", "empty", "pending", "review", "outdated"]

_ICU_PLURAL = re.compile(r"\{\s*+\w++\s*+,\s*+(plural|selectordinal)\s*+,")


class StringState(NamedTuple):
    """One string of the source. `source` and `translation` are the general form of a plural."""

    # As findings name it.
    key: str
    status: Status
    source: str
    translation: str | None
    # Every form by its name, where there are several: `one`, `other`, or `iphone:one` for a variant.
    source_forms: dict[str, str]
    translation_forms: dict[str, str]
    # The CLDR categories that the language needs.
    plural_forms: tuple[str, ...]
    comment: str | None
    line: int | None
    source_line: int
    syntax: str | None
    # Whether the source lets it go untranslated, as `tools:ignore="MissingTranslation"` does.
    optional: bool

    @property
    def is_translated(self) -> bool:
        return self.status == "translated"


def resource_states(source: Catalog | None, target: Catalog, format: Format) -> Iterator[StringState]:
    """`source` is None where a bilingual file stands alone."""
    origin = source or target
    # The source's side is the same for each of its translations.
    if "strings" not in origin.facts:
        origin.facts["strings"] = list(_source_strings(origin, format, stands_alone=source is None))
    syntax = file_syntax(origin)
    for ours, key, forms, comment, line, optional, has_plural in origin.facts["strings"]:
        theirs = target.entries.get(ours.path)
        status = _status(ours, theirs)
        translated = theirs.forms if theirs and not theirs.is_blank else []
        yield StringState(
            key,
            status,
            _general(forms),
            _general(translated) if translated else None,
            _by_name(forms, origin.lang),
            _by_name(translated, target.lang),
            _needed_forms(ours, forms, theirs, target.lang) if has_plural else (),
            comment,
            target.line_at(theirs.start) if theirs and status != "absent" else None,
            line,
            ours.syntax or syntax,
            optional,
        )


class _SourceString(NamedTuple):
    entry: Entry
    key: str
    forms: list[Form]
    comment: str | None
    line: int
    optional: bool
    has_plural: bool


def _source_strings(origin: Catalog, format: Format, *, stands_alone: bool) -> Iterator[_SourceString]:
    above = comments_by_line(origin, format.comment) if format.comment else {}
    for ours in origin.entries.values():
        parents = (origin.entries.get(ours.path[:length]) for length in range(len(ours.path) - 1, 0, -1))
        family = [ours, *filter(None, parents)]
        forms = ours.original or [] if stands_alone else source_forms(ours, origin)
        is_exempt = any(entry.protected or entry.kind == "setting" for entry in family)
        if ours.kind != "text" or is_exempt or not any(form.text.strip() for form in forms):
            continue
        # A list's comment is for its items; a group's is a heading.
        described = [entry for entry in family if entry is ours or entry.kind == "list"]
        comments = (entry.comment or above.get(origin.line_at(entry.start)) for entry in described)
        comment, optional = next(filter(None, comments), None), any(entry.optional for entry in family)
        has_forms = ours.is_plural or any(form.category for form in forms)
        has_plural = has_forms or bool(_ICU_PLURAL.search(forms[-1].text))
        yield _SourceString(ours, ours.key, forms, comment, origin.line_at(ours.start), optional, has_plural)


def _status(ours: Entry, theirs: Entry | None) -> Status:
    if theirs is None or theirs.kind in ("group", "list") or (theirs.kind == "reported" and not theirs.forms):
        return "absent"
    if theirs.kind == "null" or (theirs.kind == "text" and theirs.is_blank):
        return "empty"
    if theirs.pending:
        return "pending"
    if [form.text for form in ours.original or ()] != [form.text for form in theirs.original or ()]:
        return "outdated"
    return "review" if theirs.needs_review else "translated"


def _general(forms: list[Form]) -> str:
    if len(forms) == 1:
        return forms[0].text
    return next((form for form in forms if form.category == "other"), forms[-1]).text


def _by_name(forms: list[Form], lang: str) -> dict[str, str]:
    if not forms or (len(forms) == 1 and not forms[0].category):
        return {}
    has_variants = len({form.variant for form in forms}) > 1
    named: dict[str, str] = {}
    for index, form in enumerate(forms):
        name = ":".join(filter(None, (form.variant if has_variants else "", _category(form, lang))))
        named[name if name and name not in named else str(index)] = form.text
    return named


def _category(form: Form, lang: str) -> str:
    """A numbered form is called after the counts that select it."""
    if form.counts and form.category and form.category.isdecimal():
        return _commonest_category(lang, form.counts)
    return form.category or ""


@lru_cache(maxsize=1024)
def _commonest_category(lang: str, counts: tuple[float, ...]) -> str:
    categories = Counter(category_of(lang, count) for count in counts)
    return max(categories, key=lambda name: (categories[name], name == "one"))


def _needed_forms(ours: Entry, forms: list[Form], theirs: Entry | None, lang: str) -> tuple[str, ...]:
    inline = _ICU_PLURAL.search(forms[-1].text)
    if not inline and any((form.category or "").isdecimal() for form in ours.forms):
        # Only whole numbers reach numbered forms, and the file's own rule may tell fewer of them apart.
        reached = [form for form in theirs.forms if form.counts] if theirs else []
        if {0, 1, 2, 3, 5, 11, 21, 100} <= {count for form in reached for count in form.counts or ()}:
            return tuple(dict.fromkeys(_category(form, lang) for form in reached))
        return everyday_categories(lang) or required_categories(lang)
    return required_categories(lang, ordinal=inline[1] != "plural" if inline else ours.ordinal)
