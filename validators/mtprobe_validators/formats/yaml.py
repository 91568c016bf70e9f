"""YAML messages, Rails' among them."""

import json
import re

from mtprobe_validators.formats.catalog import Catalog, Entry, KeyPath
from mtprobe_validators.formats.rules import BAD_ESCAPE, PROTECTED_VALUE, TYPE_CHANGED
from mtprobe_validators.formats.tree import Node, add_tree, below_locale_key
from mtprobe_validators.formats.yaml_syntax import parse_yaml

# What Rails reads as a locale's conventions, not as messages.
_RAILS_SETTING = re.compile(
    r"(?:date|time)\.formats\.|date\.order|i18n\.|number\.(?:\w+\.)*(?:format|negative_format|nth)(?:\.|$)"
)
_COMMENT = re.compile(r"[ \t]+#[^\r\n]*")
# As in "order #1" or "order #%{id}".
_NUMBER_SIGN = re.compile(r"\s+#[\d%{]")


def read(catalog: Catalog) -> None:
    root, boolean_keys = parse_yaml(catalog.text)
    add_tree(catalog, below_locale_key(catalog, root))
    for key in boolean_keys:
        _check_boolean_key(catalog, key)
    for entry in catalog.entries.values():
        if _RAILS_SETTING.match(entry.key) and "locale key" in catalog.marks:
            if entry.key == "date.order":
                _check_date_order(catalog, entry)
            entry.kind, entry.optional = "setting", True
        elif entry.kind == "text":
            _check_comments(catalog, entry)
            _check_first_word(catalog, entry)
            entry.optional_arguments = _offered_by_rails(catalog, entry)
        elif entry.kind in ("boolean", "number", "null"):
            _check_bare_value(catalog, entry)


def _check_boolean_key(catalog: Catalog, key: Node) -> None:
    if not catalog.mark(("boolean key", key.text)):
        message = f"Without quotes, the key {key.text} loads as a boolean, so nothing under it is found."
        catalog.report(TYPE_CHANGED, message, key.start, key.end, key.text, fix=json.dumps(key.text))


def _check_date_order(catalog: Catalog, entry: Entry) -> None:
    items = (catalog.entries[*entry.path, index] for index in range(entry.length))
    forms = (form for item in items for form in item.forms)
    if wrong := next((form for form in forms if form.text.lstrip(":") not in ("day", "month", "year")), None):
        message = "Rails accepts only day, month and year here, in any order but untranslated."
        catalog.report(PROTECTED_VALUE, message, wrong.start, wrong.end, entry.key, found=wrong.text)


def _check_bare_value(catalog: Catalog, entry: Entry) -> None:
    form = entry.forms[0]
    # Lower-case `null` and `~` are meant as nothing; German `Null` is not.
    if _source_texts(catalog, entry.path) and form.text not in ("", "~", "null"):
        message = f"Without quotes, {form.text} loads as a {entry.kind} value, not as text."
        catalog.report(TYPE_CHANGED, message, form.start, form.end, entry.key, fix=json.dumps(form.text))
        entry.kind = "reported"
    elif entry.kind == "boolean" and form.text.istitle():
        # A source's bare `Yes` is its own slip; the translation is right to hold a word.
        entry.kind = "setting"


def _check_comments(catalog: Catalog, entry: Entry) -> None:
    """An unquoted ` #` silently cuts a value short."""
    for form in entry.forms:
        comment = _COMMENT.match(catalog.text, form.end)
        if comment is None or "#" in form.text or not (sources := _source_texts(catalog, entry.path)):
            continue
        if _NUMBER_SIGN.match(comment[0]) or any("#" in text for text in sources):
            form.text, form.end = form.text + comment[0].rstrip(), comment.end()
            message = "Without quotes, # starts a comment, so the rest of this value is lost."
            fix = json.dumps(form.text, ensure_ascii=False)
            catalog.report(BAD_ESCAPE, message, form.start, form.end, entry.key, fix=fix)


def _check_first_word(catalog: Catalog, entry: Entry) -> None:
    """Unquoted, a leading `&` or `!` makes the first word an anchor or a tag."""
    signs = {text[:1] for text in _source_texts(catalog, entry.path)} & {"&", "!"}
    for form in entry.forms:
        sign = catalog.text[form.start : form.start + 1]
        if sign in signs and not form.text.startswith(sign):
            message = f"Without quotes, the {sign} and the word after it are not part of the value."
            catalog.report(BAD_ESCAPE, message, form.start, form.end, entry.key)


def _offered_by_rails(catalog: Catalog, entry: Entry) -> tuple[str, ...]:
    """Rails hands these to its own messages, whether the English text uses them or not."""
    if entry.path[:2] == ("helpers", "submit"):
        return ("%{model}",)
    if "errors" not in entry.path[:2] or "locale key" not in catalog.marks:
        return ()
    source = " ".join(_source_texts(catalog, entry.path))
    return tuple(name for name in ("%{model}", "%{attribute}", "%{value}") if name not in source)


def _source_texts(catalog: Catalog, path: KeyPath) -> list[str]:
    source = catalog.counterpart(path)
    return [form.text for form in source.forms] if source and source.kind == "text" else []
