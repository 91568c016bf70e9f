"""Flutter's Application Resource Bundle: flat JSON of ICU messages, with `@` metadata."""

from mtprobe_validators.formats.catalog import Catalog, has_directive
from mtprobe_validators.formats.json_syntax import parse_json_object
from mtprobe_validators.formats.rules import ENTRY_INVALID, PROTECTED_VALUE
from mtprobe_validators.formats.tree import Node, add_tree, unique_members


def read(catalog: Catalog) -> None:
    descriptions = {}
    for key, value in unique_members(catalog, parse_json_object(catalog.text)):
        if key.text == "@@locale":
            catalog.declare(value.text, value.start, value.end, "@@locale", impact="breaks")
        elif not key.text.startswith("@"):
            if "'{'" in value.text or "'}'" in value.text:
                catalog.mark("escaping")
            add_tree(catalog, value, (key.text,), key)
        elif not key.text.startswith("@@") and value.kind != "group":
            message = "Metadata must be a JSON object, or gen-l10n stops."
            catalog.report(ENTRY_INVALID, message, key.start, key.end, key.text)
        else:
            _check_types(catalog, key.text[1:], value)
            descriptions[key.text[1:]] = value.text_of("description")
    # Flutter's `use-escaping` is off by default, so an apostrophe quotes nothing as it would in ICU.
    syntax = "icu" if "escaping" in catalog.marks else "flutter"
    for entry in catalog.entries.values():
        is_printf = has_directive(entry.forms) and "{" not in entry.forms[0].text
        entry.syntax = None if is_printf else syntax
        entry.comment = descriptions.get(entry.key)


def _check_types(catalog: Catalog, key: str, metadata: Node) -> None:
    for name, placeholder in metadata.members_of("placeholders"):
        if dart_type := placeholder.get("type"):
            is_typed, is_same = catalog.mark((key, name.text)), catalog.mark((key, name.text, dart_type.text))
            if is_typed and not is_same:
                message = f"The type of {name.text} must be the source's, or gen-l10n stops."
                catalog.report(
                    PROTECTED_VALUE, message, dart_type.start, dart_type.end, key, found=dart_type.text
                )
