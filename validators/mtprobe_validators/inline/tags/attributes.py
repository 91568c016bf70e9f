"""Attributes: which are text to translate, and whether the others are unchanged."""

import re
from html import unescape

from mtprobe_validators.findings import Impact, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.disguises import Disguise, describe
from mtprobe_validators.inline.names import names
from mtprobe_validators.inline.sheet import Sheet, Text, shown
from mtprobe_validators.inline.tags.scanner import Attribute, Tag, attributes_of
from mtprobe_validators.inline.urls import is_localised
from mtprobe_validators.patterns import lazy_regex

_TEXT = names(
    "alt title label placeholder summary abbr download aria-label aria-description aria-placeholder"
    " aria-roledescription aria-valuetext data-title data-tooltip data-label data-original-title"
    " data-confirm equiv-text equiv disp"
)
_TEXT_IN = {("link", "name"), ("input", "value"), ("button", "value")}
_FOLLOW_THE_LANGUAGE = frozenset({"lang", "xml:lang", "dir", "hreflang"})
_LOOKS = names("class style color size width height align target")
_CURLY = "“”„«»‘’＂"
_CURLY_QUOTE = lazy_regex(rf"=\s?([{_CURLY}])")
_QUOTE_INSIDE_VALUE = lazy_regex(r"""=\s*+(?:"[^"]*+"|'[^']*+')[^\s/>=]++(?!=)""")
_LINKS = frozenset({"href", "src", "to", "cite", "url"})


def _value(attribute: Attribute, text: Text) -> str:
    return unescape(text.canonical(attribute.value_start, attribute.value_end)).strip()


def _is_text(tag: Tag, name: str) -> bool:
    return name in _TEXT or (tag.name, name) in _TEXT_IN


def structure_of(tag: Tag, text: Text) -> dict[str, str]:
    """The attributes that identify a tag. Android strips `xliff:g`, so its notes do not count."""
    if tag.stands_for:
        return {"id": tag.stands_for}
    if tag.name == "xliff:g" or tag.attributes_at[0] == tag.attributes_at[1]:
        return {}
    structure = {}
    for name, attribute in attributes_of(tag, text).items():
        if name not in _FOLLOW_THE_LANGUAGE:
            value = "" if _is_text(tag, name) else _value(attribute, text)
            if name in ("class", "rel"):
                value = " ".join(sorted(value.split()))
            elif name == "style":
                value = "".join(value.split()).rstrip(";")
            structure[name] = value
    return structure


def curly_quote(tag: Tag, text: Text) -> str:
    """A typographic quotation mark where a value starts. Parsers take it as part of the value."""
    match = _CURLY_QUOTE.search(text.rest, *tag.attributes_at)
    return match[1] if match else ""


def _report_curly_quotes(old: Tag, new: Tag, sheet: Sheet) -> None:
    plain = re.sub(f"[{_CURLY}]", '"', sheet.hypothesis.raw[new.start : new.end])
    disguise = Disguise(new.start, new.end, plain)
    sheet.report(describe(disguise, sheet.hypothesis.raw), (old.start, old.end))


def check_attributes(old: Tag, new: Tag, sheet: Sheet) -> None:
    """Report the first difference between two tags that stand for each other."""
    if curly_quote(new, sheet.hypothesis) and not curly_quote(old, sheet.source):
        _report_curly_quotes(old, new, sheet)
        return
    wanted, present = structure_of(old, sheet.source), structure_of(new, sheet.hypothesis)
    changed = [
        name
        for name, value in wanted.items()
        if present.get(name) != value
        and not (name in _LINKS and is_localised(value, present.get(name, ""), sheet.context))
    ]
    added = [name for name in present if name not in wanted]
    if not changed and not added:
        return
    expected = sheet.source.raw[old.start : old.end]
    found = sheet.hypothesis.raw[new.start : new.end]
    span = in_hypothesis(new.start, new.end)
    fix = None if any(_is_text(old, name) for name in wanted) else expected
    name = (changed or added)[0]
    cut_short = not changed and _QUOTE_INSIDE_VALUE.search(found) and not _QUOTE_INSIDE_VALUE.search(expected)
    if cut_short:
        message = "A quotation mark inside an attribute ends its value. Use another kind, or &quot;."
    elif not changed:
        message = f"The attribute “{name}” is not in the source."
    elif name not in present:
        message = f"The attribute “{name}” of {shown(expected)} is missing."
    else:
        message = f"The attribute “{name}” is not text, and must stay as it is."
        before, after = attributes_of(old, sheet.source)[name], attributes_of(new, sheet.hypothesis)[name]
        if len(changed) == 1:
            span = in_hypothesis(after.value_start, after.value_end)
            expected = sheet.source.raw[before.value_start : before.value_end]
            fix = sheet.restoration(
                (before.value_start, before.value_end), (after.value_start, after.value_end)
            )
            found = sheet.hypothesis.raw[after.value_start : after.value_end]
    reworded = changed == ["rel"] and "rel" in present
    active = any(name in _LINKS or name.startswith("on") for name in added)
    harmless = (reworded or not changed) and not (active or cut_short)
    impact: Impact | None = "cosmetic" if harmless or set(changed + added) <= _LOOKS else None
    finding = rules.CHANGED_ATTRIBUTE.finding(
        message,
        span,
        expected=expected,
        found=found,
        fix=fix,
        severity="warning" if harmless else None,
        impact="breaks" if cut_short else impact,
    )
    sheet.report(finding, (old.start, old.end))
