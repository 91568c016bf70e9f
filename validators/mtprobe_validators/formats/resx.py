""".NET's .resx and .resw."""

import re

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError
from mtprobe_validators.formats.rules import BAD_ESCAPE, ENTRY_INVALID
from mtprobe_validators.formats.xml_syntax import Element, parse_xml

_MIME_TYPE = "text/microsoft-resx"
_ARGUMENT = re.compile(r"\{\d+\s*[,:}]")
_LOCKED = re.compile(r"\{Locked(?:=([^{}]*(?:\{[^{}]*\}[^{}]*)*))?\}")


def read(catalog: Catalog) -> None:
    root = parse_xml(catalog, "root")
    for header in root.children("resheader"):
        if header.attributes.get("name") == "resmimetype" and header.text.strip() != _MIME_TYPE:
            raise MalformedError(f"resmimetype must be {_MIME_TYPE}", header.start)
    for data in root.children("data"):
        name = data.attributes.get("name")
        if not name:
            catalog.report(ENTRY_INVALID, "<data> needs a name attribute.", data.start, data.inner_start)
            continue
        entry = Entry((name,), *data.span_of("name", catalog.text))
        is_string = data.attributes.get("type", "System.String").startswith("System.String")
        if is_string and "mimetype" not in data.attributes and not name.startswith(">>"):
            _read_string(catalog, data, entry)
        else:
            # Pictures, sizes and the form designer's notes.
            entry.kind, entry.optional = "setting", True
        catalog.add(entry)


def _read_string(catalog: Catalog, data: Element, entry: Entry) -> None:
    value = data.child("value") or (None if data.children() else data)
    if value is None:
        return
    form = Form(value.text, value.inner_start, value.inner_end)
    entry.forms, entry.syntax = [form], "dotnet" if _ARGUMENT.search(form.text) else None
    if tags := value.children():
        message = "A <value> holds only text: write its tags with &lt; and &gt;."
        catalog.report(BAD_ESCAPE, message, tags[0].start, tags[0].inner_start, entry.key)
        entry.kind = "reported"
    comment = data.child("comment")
    entry.comment = comment.text.strip() if comment else None
    for lock in _LOCKED.finditer(comment.text if comment else ""):
        entry.protected |= lock[1] is None
        form.verbatim += tuple(re.findall(r'"([^"]+)"', lock[1] or ""))
