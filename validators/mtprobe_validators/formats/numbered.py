"""Plurals whose forms go by position, as gettext's do: in a list, or under the keys 0, 1 and 2."""

import re
from collections import Counter

from mtprobe_validators.formats.catalog import Catalog, Form, KeyPath
from mtprobe_validators.language.plurals import categories, everyday_categories

_VARIABLE = re.compile(r"\{|%[\w(]")
_ENDING = re.compile(r"(?:ie|e|y)?s?$")
_IRREGULAR = frozenset({"are", "have", "were", "people", "children"})
_WHOLE_NUMBER = re.compile(r"%(?:\d\$)?d")


def as_plural(forms: list[Form], path: KeyPath, catalog: Catalog, *, is_list: bool) -> list[Form]:
    """The forms, each with its category; none if they are separate messages."""
    if catalog.source is None:
        is_plural = len(forms) == 2 and _differ_in_number(forms[0].text, forms[1].text)
    elif (original := catalog.counterpart(path)) and original.kind == "text":
        # A language may need forms where the source has none.
        has_count = not is_list and not original.is_plural and _VARIABLE.search(original.forms[0].text)
        is_plural = original.whole_counts_only or bool(has_count)
    else:
        is_plural = False
    return _named(forms, catalog.lang) if is_plural else []


def _differ_in_number(one: str, other: str) -> bool:
    ours, theirs = (Counter(re.findall("[a-z]+", text.lower())) for text in (one, other))
    stems = {stem for word in ours - theirs for stem in (word, _ENDING.sub("", word))}
    is_inflected = any(word.endswith("s") and _ENDING.sub("", word) in stems for word in theirs - ours)
    is_inflected |= not _IRREGULAR.isdisjoint(theirs - ours)
    is_counted = "count" in ours & theirs or (one == other and bool(_WHOLE_NUMBER.search(one)))
    return bool(_VARIABLE.search(other)) and (is_inflected or is_counted)


def by_exact_count(forms: list[Form], path: KeyPath, catalog: Catalog) -> list[Form]:
    """Hexo and its like know none, one and several in every language, and fill in a `%d`."""
    named = {form.category: form for form in forms}
    is_simple = named.keys() == {"zero", "one", "other"} and "locale key" not in catalog.marks
    original = catalog.counterpart(path) if is_simple else None
    if (
        original
        and len(original.forms) == 3
        and any(_WHOLE_NUMBER.search(each.text) for each in original.forms)
    ):
        named["zero"].counts, named["one"].counts, named["other"].counts = (0,), (1,), (5, 11, 100)
        named["other"].stands_for = tuple(
            name for name in everyday_categories(catalog.lang) if name not in ("zero", "one")
        )
    return forms


def _named(forms: list[Form], lang: str) -> list[Form]:
    whole = everyday_categories(lang)
    for names in (whole, categories(lang)):
        if len(names) == len(forms):
            for form, name in zip(forms, names, strict=True):
                form.category = name
            return forms
    # The program has a rule of its own. All that is known is that the last form takes the rest.
    for count, form in enumerate(forms[:-1], 1):
        form.category, form.counts = str(count - 1), (count,)
    last = forms[-1]
    last.category, last.counts, last.stands_for = "other", (5, 11, 100), whole[len(forms) - 1 :]
    return forms
