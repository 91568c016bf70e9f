"""Android's string resources, by the rules of aapt2."""

import re

from mtprobe_validators.formats.android_text import read_value
from mtprobe_validators.formats.catalog import Catalog, Entry, Form, KeyPath, has_directive
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.formats.xml_syntax import Element, parse_xml

_REFERENCE = re.compile(
    r"@null|@empty|\?(?:[\w.]+:)?(?:attr/)?[a-z][\w.]*|@[*+]?(?:[\w.]+:)?"
    r"(?:anim|animator|array|attr|bool|color|dimen|drawable|font|fraction|id|integer|interpolator|layout|macro"
    r"|menu|mipmap|navigation|plurals|raw|string|style|transition|xml)/[\w.]+",
    re.ASCII,
)
# What aapt2 counts as an argument: any percent sign with something after it.
_ARGUMENT = re.compile(r"%(?:[%n]|(?P<numbered>[0-9]++\$)|(?=.)[-#+ ,(0-9]*+(?P<letter>.?))", re.DOTALL)
# These make it take the string for a time pattern, and look no further.
_TIME_LETTERS = frozenset("DFKMWZkmwyz")
_DIRECTIVE = re.compile(r"%[,0-9.]{0,6}[sdf]|%[0-9]++\$")
_RESOURCE_TYPE = re.compile(
    r"add-resource|array|attr|bool|color|declare-styleable|dimen|drawable|eat-comment|fraction|id|integer|item"
    r"|(?:integer|string)-array|java-symbol|macro|overlayable|plurals|public(?:-group)?|skip|string|style|.+:.+"
)


def read(catalog: Catalog) -> None:
    root = parse_xml(catalog, "resources")
    _refuse_stray_text(catalog, root)
    for element in root.children():
        tag = element.attributes.get("type") if element.tag == "item" else element.tag
        if not _RESOURCE_TYPE.fullmatch(element.tag):
            _invalid(catalog, element, f"<{element.tag}> is no resource type.")
        elif tag in ("string", "plurals", "string-array", "array") and not element.attributes.get("name"):
            _invalid(catalog, element, f"<{element.tag}> needs a name attribute.")
        elif tag == "string":
            _read_string(catalog, element, _add(catalog, root, element, "string"))
        elif tag == "plurals":
            _read_plurals(catalog, element, _add(catalog, root, element, "plurals"))
        elif tag in ("string-array", "array"):
            _read_array(catalog, element, _add(catalog, root, element, "array"))


def _add(catalog: Catalog, root: Element, element: Element, resource_type: str) -> Entry:
    """Each resource type has names of its own, and each product its own values."""
    name, product = element.attributes["name"], element.attributes.get("product", "default")
    label = name if product == "default" else f"{name} ({product})"
    entry = Entry((f"{resource_type}/{label}",), *element.span_of("name", catalog.text), label=label)
    notes = (element.attributes.get(name) for name in ("description", "translation_description", "comment"))
    entry.comment = next(filter(None, notes), None)
    for attributes in (root.attributes, element.attributes):
        entry.protected |= attributes.get("translatable") == "false"
        entry.optional |= "MissingTranslation" in attributes.get("tools:ignore", "")
    catalog.add(entry, must_be_unique=True)
    return entry


def _read_string(catalog: Catalog, element: Element, entry: Entry) -> None:
    if _REFERENCE.fullmatch(element.text.strip()) and not _holds_text(catalog, entry.path, element):
        entry.kind, entry.optional = "reference", True
        entry.forms = [Form(element.text.strip(), element.inner_start, element.inner_end)]
    else:
        entry.forms = [read_value(catalog, element, entry.key)]
        _choose_syntax(entry, element)
        if element.tag == "string":
            _check_percent_signs(catalog, element, entry)


def _check_percent_signs(catalog: Catalog, element: Element, entry: Entry) -> None:
    form, source = entry.forms[0], catalog.counterpart(entry.path)
    if element.attributes.get("formatted") == "false":
        catalog.mark(("unformatted", entry.path))
        return
    arguments = [match for match in _ARGUMENT.finditer(form.text) if match[0] not in ("%%", "%n")]
    if form.has_elements or entry.protected or any(each["letter"] in _TIME_LETTERS for each in arguments):
        return
    directives = [each for each in arguments if _DIRECTIVE.match(form.text, each.start())]
    # In a string that is formatted, a bare percent sign has a finding that says more.
    counted = directives if source and source.syntax else arguments
    if (
        len(counted) < 2
        or all(each["numbered"] for each in counted)
        or catalog.mark(("unnumbered", entry.path))
    ):
        return
    if catalog.source_has(("unformatted", entry.path)):
        message = 'Keep formatted="false", or aapt2 takes these percent signs for arguments without numbers.'
    elif len(directives) < 2:
        message = 'aapt2 takes these percent signs for arguments without numbers. Add formatted="false".'
    else:
        message = "aapt2 objects to several arguments without numbers. Write %1$s, %2$s."
    catalog.report(ENTRY_INVALID, message, form.start, form.end, entry.key, severity=catalog.lapse)


def _holds_text(catalog: Catalog, path: KeyPath, element: Element) -> bool:
    """Whether what looks like a theme attribute, `?word`, is a text that lacks its backslash."""
    source = catalog.counterpart(path)
    return element.text.strip().startswith("?") and source is not None and source.kind == "text"


def _read_plurals(catalog: Catalog, element: Element, entry: Entry) -> None:
    for item in _items(catalog, element, entry):
        quantity = item.attributes.get("quantity")
        if not quantity:
            _invalid(catalog, item, "An <item> of <plurals> needs a quantity attribute.", entry.key)
        elif _REFERENCE.fullmatch(item.text.strip()):
            entry.kind = "setting"
        else:
            entry.forms.append(read_value(catalog, item, entry.key))
            entry.forms[-1].category = quantity
    _choose_syntax(entry, element)


def _read_array(catalog: Catalog, element: Element, entry: Entry) -> None:
    items = _items(catalog, element, entry)
    entry.kind, entry.length = "list", len(items)
    entry.optional |= element.tag == "array" or all(_REFERENCE.fullmatch(item.text.strip()) for item in items)
    for index, item in enumerate(items):
        member = Entry((*entry.path, index), item.start, item.inner_start, label=f"{entry.key}[{index}]")
        member.protected = entry.protected
        _read_string(catalog, item, member)
        catalog.entries[member.path] = member


def _items(catalog: Catalog, element: Element, entry: Entry) -> list[Element]:
    for child in element.children():
        if child.tag not in ("item", "skip", "eat-comment") and ":" not in child.tag:
            _invalid(catalog, child, f"<{element.tag}> may hold only <item>, not <{child.tag}>.", entry.key)
    return element.children("item")


def _choose_syntax(entry: Entry, element: Element) -> None:
    if element.attributes.get("formatted") != "false" and has_directive(entry.forms):
        entry.syntax = "android"


def _refuse_stray_text(catalog: Catalog, root: Element) -> None:
    offset = root.inner_start
    for part in root.content:
        if isinstance(part, Element):
            offset = part.inner_end
        elif stray := part.strip(" \t\r\n"):
            start = max(offset, catalog.text.find(stray[:20].partition("\n")[0], offset))
            message = "aapt2 allows no text between resources."
            catalog.report(ENTRY_INVALID, message, start, start + 1, found=stray[:60])


def _invalid(catalog: Catalog, element: Element, message: str, key: str | None = None) -> None:
    catalog.report(ENTRY_INVALID, message, element.start, element.inner_start, key)
