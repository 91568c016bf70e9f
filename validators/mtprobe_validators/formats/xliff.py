"""XLIFF 1.2 and 2."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.formats.xml_syntax import Element, parse_xml
from mtprobe_validators.language.tags import tag_or_none

_UNFINISHED = ("new", "needs-translation")
_IDENTIFYING = ("id", "rid", "startRef", "dataRef", "dataRefStart", "dataRefEnd")
# In XLIFF 2, Angular finds a placeholder by this. To other tools it is a hint, and not in capitals.
_ANGULAR_NAME = re.compile(r'\sequiv(?:Start|End)?="([A-Z][A-Z0-9_]+)"')
_ANGULAR_TAG = re.compile(r'<x id="(START|CLOSE)_')


def languages(text: str) -> tuple[str | None, list[str]]:
    """The source and target language that the file names."""

    def named(attributes: str) -> str | None:
        match = re.search(rf"""\s(?:{attributes})\s*=\s*["']([^"']*)""", text)
        return tag_or_none(match[1]) if match else None

    target = named("target-language|trgLang")
    return named("source-language|srcLang"), [target] if target else []


def read(catalog: Catalog) -> None:
    root = parse_xml(catalog, "xliff")
    files = root.children("file")
    if not files:
        raise MalformedError("<xliff> must hold a <file>", root.start)
    for holder, attribute in ((root, "trgLang"), *((file, "target-language") for file in files)):
        if name := holder.attributes.get(attribute):
            catalog.declare(name, *holder.span_of(attribute, catalog.text), attribute, catalog.lapse)
    for number, file in enumerate(files):
        scope = file.attributes.get("original") or file.attributes.get("id") or str(number)
        _read_units(catalog, file, f"{scope}/" if len(files) > 1 else "", protected=False)


def _read_units(catalog: Catalog, parent: Element, scope: str, *, protected: bool) -> None:
    protected = _is_protected(parent, protected)
    for child in parent.children():
        if child.name in ("body", "group"):
            _read_units(catalog, child, scope, protected=protected)
        elif child.name in ("trans-unit", "unit"):
            _read_unit(catalog, child, scope, protected=_is_protected(child, protected))


def _is_protected(element: Element, inherited: bool) -> bool:
    return element.attributes.get("translate", "no" if inherited else "yes") == "no"


def _read_unit(catalog: Catalog, unit: Element, scope: str, *, protected: bool) -> None:
    name = unit.attributes.get("id")
    # In XLIFF 2, tools may split a unit's segments anew and move codes among them.
    parts = unit.children("segment", "ignorable") or [unit]
    sources = [source for part in parts if (source := part.child("source"))]
    if not name or len(sources) != len(parts):
        message = f"<{unit.tag}> needs an id and a <source>."
        catalog.report(ENTRY_INVALID, message, unit.start, unit.inner_start, name)
        return
    original = _form(sources)
    entry = Entry((scope + name,), *unit.span_of("id", catalog.text), original=[original])
    entry.protected = protected
    # Angular's plurals and selects are ICU's, but for its apostrophes.
    entry.syntax = "flutter" if re.match(r"\s*\{VAR_(?:PLURAL|SELECT)", sources[0].text) else None
    notes = (unit.child("notes") or unit).children("note")
    entry.comment = " ".join(
        note.text.strip() for note in notes if note.attributes.get("category") != "location"
    )
    targets = [
        part.child("target") or (part.child("source") if part.name == "ignorable" else None) for part in parts
    ]
    if all(targets):
        present = [target for target in targets if target]
        entry.forms = [_form(present)]
        is_copy = entry.forms[0].text == original.text
        if is_copy and (state := present[0].attributes.get("state")) in _UNFINISHED:
            entry.pending = f"has the state {state}"
        states = (element.attributes.get("state", "") for element in (*present, *parts))
        entry.needs_review = any(state.startswith(("new", "needs-", "initial")) for state in states)
        if not is_copy:
            _check_length(catalog, unit, entry)
            _check_angular_codes(catalog, entry.key, original, entry.forms[0])
    catalog.add(entry)


def _check_length(catalog: Catalog, unit: Element, entry: Entry) -> None:
    form, most = entry.forms[0], unit.attributes.get("maxwidth", "")
    is_limited = unit.attributes.get("size-unit") == "char" and re.fullmatch(r"[0-9]{1,9}", most)
    if is_limited and not form.has_elements and len(form.text) > int(most):
        message = f"This has {len(form.text)} characters, but maxwidth allows {most}."
        catalog.report(
            ENTRY_INVALID, message, form.start, form.end, entry.key, severity=catalog.lapse, impact="cosmetic"
        )


def _check_angular_codes(catalog: Catalog, key: str, source: Form, form: Form) -> None:
    """Angular names its placeholders, and writes an element as two of them: `START_…` and `CLOSE_…`."""
    ours, theirs = (_ANGULAR_TAG.findall(each.text) for each in (source, form))
    if sorted(ours) == sorted(theirs) and _closes_early(theirs) and not _closes_early(ours):
        message = "A CLOSE_ placeholder comes before its START_, so Angular cannot build the element."
        catalog.report(ENTRY_INVALID, message, form.start, form.end, key)
    known = set(_ANGULAR_NAME.findall(catalog.text, source.start, source.end))
    names = _ANGULAR_NAME.finditer(catalog.text, form.start, form.end) if known else ()
    if unknown := next((name for name in names if name[1] not in known), None):
        message = f"The source has no placeholder {unknown[1]}. Its name is never translated."
        catalog.report(ENTRY_INVALID, message, *unknown.span(1), key, found=unknown[1])


def _closes_early(tags: list[str]) -> bool:
    return any(depth < 0 for depth in accumulate(1 if tag == "START" else -1 for tag in tags))


def _form(elements: list[Element]) -> Form:
    inline = _Inline()
    text = "".join(map(inline.content, elements))
    start, end = elements[0].inner_start, elements[-1].inner_end
    return Form(text, start, end, has_elements=inline.has_elements, verbatim=tuple(inline.verbatim))


@dataclass(slots=True)
class _Inline:
    has_elements: bool = False
    verbatim: list[str] = field(default_factory=list)

    def content(self, element: Element) -> str:
        return "".join(part if isinstance(part, str) else self.code(part) for part in element.content)

    def code(self, element: Element) -> str:
        """An inline code with only the attributes that say which one it is; annotations are dropped."""
        inner = self.content(element)
        if element.name in ("mrk", "sm", "em"):
            if inner.strip() and (
                element.attributes.get("mtype") == "protected" or _is_protected(element, False)
            ):
                self.verbatim.append(inner.strip())
            return inner
        self.has_elements = True
        if element.name in ("ph", "bpt", "ept", "it"):
            # Their content is the original format's code, which is no part of this text's markup.
            inner = inner.replace("<", "&lt;").replace(">", "&gt;")
        return element.wrap(inner, _IDENTIFYING.__contains__)
