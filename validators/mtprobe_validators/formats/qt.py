"""Qt Linguist's .ts, as lrelease compiles it."""

import re
from functools import lru_cache

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError
from mtprobe_validators.formats.rules import PLURAL_FORM_MISSING
from mtprobe_validators.formats.xml_syntax import Element, parse_xml
from mtprobe_validators.language.plurals import SAMPLE_COUNTS, qt_form_of
from mtprobe_validators.language.tags import english_name, tag_or_none

_PARTS = {
    "TS": "context|defaultcodec|dependencies|extra-.+",
    "context": "name|comment|message",
    "message": "(?:old)?source|(?:old|extra|translator)?comment|translation|location|userdata|extra-.+",
}


def languages(text: str) -> tuple[str | None, list[str]]:
    """The source and target language that the root element names."""
    root = re.search(r"<TS\b[^<>]*", text)
    named = dict(re.findall(r"""\s(\w*language)\s*=\s*["']([^"']*)""", root[0] if root else ""))
    target = tag_or_none(named.get("language", ""))
    return tag_or_none(named.get("sourcelanguage", "")), [target] if target else []


def read(catalog: Catalog) -> None:
    root = parse_xml(catalog, "TS")
    if name := root.attributes.get("language"):
        catalog.declare(name, *root.span_of("language", catalog.text), "language", catalog.lapse)
    for context in (part for part in _parts(catalog, root) if part.tag == "context"):
        scope = _text(context.child("name"))
        for message in (part for part in _parts(catalog, context) if part.tag == "message"):
            _read_message(catalog, scope, message)


def _parts(catalog: Catalog, parent: Element) -> list[Element]:
    """lrelease refuses text between elements, and elements that it does not know."""
    at = parent.inner_start
    for part in parent.content:
        if isinstance(part, Element):
            if not re.fullmatch(_PARTS[parent.tag], part.tag):
                raise MalformedError(f"<{part.tag}> is no part of a <{parent.tag}>", part.start)
            at = part.inner_end
        elif stray := part.split():
            raise MalformedError("there is text between elements", max(at, catalog.text.find(stray[0], at)))
    return parent.children()


def _read_message(catalog: Catalog, scope: str, message: Element) -> None:
    _parts(catalog, message)
    source, translation = message.child("source"), message.child("translation")
    state = translation.attributes.get("type") if translation else None
    if state in ("obsolete", "vanished"):
        return
    original = _form(source) if source else Form("", message.start, message.inner_start)
    sense = _text(message.child("comment"))
    name = message.attributes.get("id") or "|".join(filter(None, (scope, original.text, sense)))
    entry = Entry((name,), original.start, original.end, original=[original])
    entry.comment = " ".join(filter(None, (_text(message.child("extracomment")), sense)))
    # lrelease ships an unfinished translation, unless it is told not to.
    entry.needs_review = state == "unfinished"
    entry.syntax = "qt"
    if message.attributes.get("numerus") == "yes":
        _read_plural(catalog, entry, translation or message)
    elif translation:
        entry.forms = _variants(translation)
    catalog.add(entry)


def _read_plural(catalog: Catalog, entry: Entry, translation: Element) -> None:
    reach = _reach(catalog.lang)
    for index, element in enumerate(translation.children("numerusform")):
        for form in _variants(element):
            # lrelease drops the forms that the language has no use for.
            form.category, form.counts = str(index), reach[index] if index < len(reach) else ()
            entry.forms.append(form)
    held = len(translation.children("numerusform"))
    if held < len(reach) and translation.tag == "translation" and translation.text.strip():
        message = f"{english_name(catalog.lang)} needs {len(reach)} <numerusform> in Qt, but this has {held}."
        start, end = translation.start, translation.inner_start
        severity = catalog.lapse if entry.needs_review else "error"
        catalog.report(PLURAL_FORM_MISSING, message, start, end, entry.key, severity=severity)
        entry.kind = "text" if held else "reported"
    if not entry.forms:
        entry.forms = [Form("", translation.inner_start, translation.inner_start, "0", counts=reach[0])]


def _variants(element: Element) -> list[Form]:
    """A translation may come in several lengths, for a widget to choose from."""
    lengths = element.children("lengthvariant")
    forms = [_form(each) for each in lengths or [element]]
    for index, form in enumerate(forms[1:], 1):
        form.variant = str(index)
    return forms


def _form(element: Element) -> Form:
    return Form(_text(element), element.inner_start, element.inner_end)


def _text(element: Element | None) -> str:
    parts = element.content if element else []
    return "".join(part if isinstance(part, str) else _character(part) for part in parts)


def _character(element: Element) -> str:
    code = re.fullmatch(r"x([0-9a-fA-F]{1,4})|([0-9]{1,5})", element.attributes.get("value", ""))
    if element.tag != "byte" or code is None:
        raise MalformedError(f"<{element.tag}> is not allowed here; in text, write < as &lt;", element.start)
    return chr(int(code[1], 16) if code[1] else int(code[2]))


@lru_cache(maxsize=256)
def _reach(lang: str) -> tuple[tuple[int, ...], ...]:
    """The counts that select each form."""
    counts: dict[int, list[int]] = {}
    for count in SAMPLE_COUNTS:
        counts.setdefault(qt_form_of(lang, count), []).append(count)
    return tuple(tuple(counts[index]) for index in sorted(counts))
