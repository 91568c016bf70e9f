"""TOML messages, as go-i18n and Hugo keep them: a string, or a table of plural forms with a description."""

from mtprobe_validators.formats.catalog import Catalog, Entry, KeyPath
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.formats.toml_syntax import parse_toml
from mtprobe_validators.formats.tree import Node, add_tree, below_locale_key
from mtprobe_validators.language.plurals import CATEGORIES

_NOTES = ("id", "description", "hash", "leftdelim", "rightdelim")


def read(catalog: Catalog) -> None:
    for name, value in below_locale_key(catalog, parse_toml(catalog.text)).members:
        _add(catalog, value, (name.text,), name)


def _add(catalog: Catalog, node: Node, path: KeyPath, name: Node) -> None:
    fields = {key.text.lower(): value for key, value in node.members if key.text.lower() not in _NOTES}
    if _is_message(fields, catalog.counterpart(path)) and node.kind == "group":
        # `other` alone is how a message without a plural is written.
        is_plural = list(fields) != ["other"] or bool((ours := catalog.counterpart(path)) and ours.is_plural)
        forms = [value.form(category if is_plural else None) for category, value in fields.items()]
        entry = catalog.entries[path] = Entry(path, name.start, name.end, forms)
        entry.comment = node.text_of("description") or node.text_of("Description")
        if forms and not fields.keys() & CATEGORIES:
            message = f"A message's text stands under other, untranslated, not under {next(iter(fields))}."
            catalog.report(ENTRY_INVALID, message, forms[0].start, forms[0].end, entry.key)
            entry.kind = "reported"
    elif node.kind == "group":
        catalog.entries[path] = Entry(path, name.start, name.end, kind="group")
        for key, value in node.members:
            _add(catalog, value, (*path, key.text), key)
    else:
        add_tree(catalog, node, path, name)


def _is_message(fields: dict[str, Node], counterpart: Entry | None) -> bool:
    if any(value.kind != "text" for value in fields.values()):
        return False
    return (
        counterpart.kind == "text" if counterpart else "other" in fields and fields.keys() <= set(CATEGORIES)
    )
