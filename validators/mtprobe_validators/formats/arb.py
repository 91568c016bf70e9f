"""Flutter's Application Resource Bundle: flat JSON of ICU messages, with `@` metadata."""

import re

from mtprobe_validators.formats.catalog import Catalog
from mtprobe_validators.formats.json_syntax import parse_json_object
from mtprobe_validators.formats.tree import add_tree, unique_members
from mtprobe_validators.resources.rules import ENTRY_INVALID

# Flutter's `use-escaping` is off by default, so an apostrophe quotes nothing as it would in ICU.
_QUOTING = re.compile(r"'(?=[{}#])")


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
    escaping = "escaping" in (catalog.source or catalog).marks
    for entry in catalog.entries.values():
        for form in entry.forms:
            entry.syntax = "icu" if "{" in form.text else None
            if not escaping:
                form.text = _QUOTING.sub("’", form.text)
