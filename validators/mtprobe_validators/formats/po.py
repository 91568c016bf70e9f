"""Gettext catalogues and templates."""

import re

from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.po_plurals import assign_counts
from mtprobe_validators.formats.po_syntax import Message, parse_po
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.language.tags import tag_or_none

_SYNTAXES = {
    "c-format": "printf",
    "php-format": "php",
    "perl-format": "printf",
    "objc-format": "apple",
    "python-format": "python-format",
    "python-brace-format": "python-brace",
    "java-format": "java",
    "java-printf-format": "android",
    "csharp-format": "dotnet",
    "ruby-format": "ruby",
    "qt-format": "qt",
    "kde-format": "qt",
    "sh-format": "shell",
    "go-format": "go",
    "icu-format": "icu",
}


def languages(text: str) -> tuple[None, list[str]]:
    """The source language, which PO does not state, and the header's `Language`."""
    match = re.search(r'"Language:[ \t]*([\w@-]+)', text)
    return None, [tag] if match and (tag := tag_or_none(match[1])) else []


def read(catalog: Catalog) -> None:
    header = None
    for message in parse_po(catalog.text):
        if message.fields["msgid"].text or "msgctxt" in message.fields:
            catalog.add(_entry(catalog, message), must_be_unique=True)
        elif header is None:
            header = message.fields.get("msgstr")
    if header and header.text:
        catalog.mark("header")
        _read_language(catalog, header)
    elif catalog.source_has("header"):
        message_text = 'The header (msgid "") is gone, and with it the character set and the plural rule.'
        catalog.report(ENTRY_INVALID, message_text, 0, 0, severity=catalog.lapse)
    assign_counts(catalog, header)


def _entry(catalog: Catalog, message: Message) -> Entry:
    fields = message.fields
    singular, plural, context = fields["msgid"], fields.get("msgid_plural"), fields.get("msgctxt")
    # Gettext itself joins the two with this character.
    entry = Entry(
        (f"{context.text}\x04{singular.text}" if context else singular.text,), singular.start, singular.end
    )
    entry.label = f"{context.text}|{singular.text}" if context else singular.text
    entry.forms = [form for keyword, form in fields.items() if keyword.startswith("msgstr")]
    entry.comment = " ".join(message.notes)
    entry.original = [singular, plural] if plural else [singular]
    if plural:
        singular.category, plural.category = "one", "other"
        for index, form in enumerate(entry.forms):
            form.category = str(index)
    if message.flags:
        dialects = {_SYNTAXES[flag] for flag in message.flags if flag in _SYNTAXES}
        entry.syntax = dialects.pop() if len(dialects) == 1 else None
    if "fuzzy" in message.flags:
        entry.pending = "is marked fuzzy, so gettext ignores it"
    else:
        _check_line_ends(catalog, entry, singular.text)
    return entry


def _check_line_ends(catalog: Catalog, entry: Entry, source: str) -> None:
    for form in entry.forms:
        if "\n" not in source and "\n" not in form.text:
            continue
        for verb, has in (("begin", str.startswith), ("end", str.endswith)):
            if form.text and source and has(source, "\n") != has(form.text, "\n"):
                message = f"msgid and msgstr must both {verb} with \\n, or neither; msgfmt refuses the file."
                catalog.report(ENTRY_INVALID, message, form.start, form.end, entry.key)
                return


def _read_language(catalog: Catalog, header: Form) -> None:
    named = re.search(r"^Language:[ \t]*(\S+)", header.text, re.MULTILINE)
    if named and tag_or_none(named[1]):
        start = max(header.start, catalog.text.find(named[0], header.start, header.end))
        # Gettext goes by the folder; only editors and compilers read this.
        catalog.declare(
            named[1], start, start + len(named[0]), "The header's Language", "warning", "cosmetic"
        )
