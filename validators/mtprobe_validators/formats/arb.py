"""Flutter's Application Resource Bundle: flat JSON of ICU messages, with `@` metadata."""

from mtprobe_validators.formats.catalog import Catalog, has_directive
from mtprobe_validators.formats.json_syntax import parse_json_object
from mtprobe_validators.formats.tree import add_tree, unique_members
from mtprobe_validators.resources.rules import ENTRY_INVALID


def read(catalog: Catalog) -> None:
    for key, value in unique_members(catalog, parse_json_object(catalog.text)):
        if key.text == "@@locale":
            catalog.declare(value.text, value.start, value.end, "@@locale")
        elif not key.text.startswith("@"):
            if "'{'" in value.text or "'}'" in value.text:
                catalog.mark("escaping")
            add_tree(catalog, value, (key.text,), key)
        elif not key.text.startswith("@@") and value.kind != "group":
            message = "Metadata must be a JSON object, or gen-l10n stops."
            catalog.report(ENTRY_INVALID, message, key.start, key.end, key.text)
    # Flutter's `use-escaping` is off by default, so an apostrophe quotes nothing as it would in ICU.
    syntax = "icu" if "escaping" in catalog.marks else "flutter"
    for entry in catalog.entries.values():
        is_printf = has_directive(entry.forms) and "{" not in entry.forms[0].text
        entry.syntax = None if is_printf else syntax
