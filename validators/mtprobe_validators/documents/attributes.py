"""Attributes: some are text to translate, some follow the language, and the rest must stay."""

import re

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.addresses import canonical, explain_change
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.elements import describe
from mtprobe_validators.documents.parsing.tree import Node
from mtprobe_validators.documents.prose import differ_only_in_strings
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.findings import Impact, Rule, Severity
from mtprobe_validators.language.tags import find_locale

_TEXT = re.compile(
    r"alt|title|placeholder|label|abbr|summary|aria-(?:label|description|placeholder|roledescription|valuetext)"
    r"|data-(?:.*-)?(?:title|label|tooltip|tip|text|placeholder|confirm|message|caption|description|alt)"
)
_META_TEXT = re.compile(
    r"(?:.*[:.-])?(?:description|keywords|title|alt|site_name|name|subject)|author|copyright"
)
_FOLLOWS_LANGUAGE = re.compile(r"(?:xml:)?lang|dir|accesskey|xmlns(?::.*)?|data-mtprobe-.*")
_ADDRESSES = frozenset({"href", "src", "action", "poster", "cite", "data", "formaction", "xlink:href"})
_BOOLEAN = re.compile(
    r"allowfullscreen|async|autofocus|autoplay|checked|controls|default|defer|disabled|hidden|inert|ismap|itemscope"
    r"|loop|multiple|muted|nomodule|novalidate|open|playsinline|readonly|required|reversed|selected"
)
_CASELESS = frozenset({"charset", "method", "translate", "http-equiv", "align", "valign", "scope", "rel"})
# A script of any of the template types is a template.
_FREE = {("a", "hreflang"), ("template", "type")}
_DEFAULTS = {("colspan", "1"), ("rowspan", "1"), ("start", "1"), ("class", ""), ("style", "")}
_COMPONENT_TEXT = re.compile(r".*(?:title|label|description|caption|heading|header|text|tooltip|tip|message)")
# A page works without these, though it may look otherwise.
_LOOKS = frozenset({"align", "valign", "width", "height", "start", "target", "rel", "loading"})
_SENTENCE = re.compile(r"[^\W\d_a-z][\w'’,-]*(?: [\w'’,.!?:()-]+)+")


def identity(node: Node) -> tuple[tuple[str, str], ...]:
    """The attributes that must stay, in one spelling."""
    return tuple(sorted(_settings(node, node).items()))


def text_attributes(node: Node) -> list[str]:
    return [name for name, text in node.attributes.items() if _is_text(name, node) and text.strip()]


def compare_attributes(source: Node, target: Node, report: Report) -> None:
    if not source.attributes and not target.attributes:
        return
    for name in text_attributes(source):
        _compare_text(name, source, target, report)
    if source.attributes == target.attributes:
        return
    expected, found = _settings(source, source), _settings(target, source)
    differing = [name for name in {**expected, **found} if expected.get(name) != found.get(name)]
    if len(differing) > 1 and _is_other_link(expected.get("href"), found.get("href"), report):
        differing = ["href"]
    lost = [name for name in differing if name not in found]
    for name in differing:
        # An attribute that comes as another goes is that one, renamed or torn by a stray quotation mark.
        if name in expected or not (lost or _may_be_added(name, target)):
            _report_difference(name, source, target, report)
            if name not in expected:
                break


def _is_other_link(expected: str | None, found: str | None, report: Report) -> bool:
    if not expected or not found or expected == found or expected[0] == "#":
        return False
    return explain_change(expected, found, report.context)[0] == "error"


def _compare_text(name: str, source: Node, target: Node, report: Report) -> None:
    text, translation = source.attributes[name], target.attributes.get(name, "")
    if not translation.strip():
        message = f"The {describe(source.tag)} lost its {name} text, {text[:80]!r}. Translate it."
        span = report.hypothesis.opening(target)
        impact: Impact = "cosmetic" if name == "title" and source.tag in elements.KNOWN else "misleads"
        report.add(rules.ATTRIBUTE_CHANGED.finding(message, span, expected=name, impact=impact), target.start)
    elif not source.protected or source.tag in elements.CODE:
        report.segments.append(Segment(text, translation, source, target))
    elif translation.split() != text.split():
        message = f"The {name} text {text[:80]!r} is in an element marked as not to be translated."
        span, _ = report.locate(translation, target)
        finding = rules.NO_TRANSLATE_CHANGED.finding(message, span, expected=text, found=translation)
        report.add(finding, target.start)


def _is_text(name: str, node: Node) -> bool:
    attributes = node.attributes
    if name == "value":
        return node.tag == "input" and attributes.get("type", "text").lower() in (
            "submit",
            "reset",
            "button",
            "text",
            "search",
        )
    if name == "content":
        subject = attributes.get("name") or attributes.get("property") or attributes.get("itemprop") or ""
        return node.tag == "meta" and bool(_META_TEXT.fullmatch(subject.lower()))
    if name.startswith("data-mtprobe-") or _is_expression(attributes.get(name, ""), node):
        return False
    if _TEXT.fullmatch(name) or (elements.is_component(node.tag) and _COMPONENT_TEXT.fullmatch(name)):
        return True
    # Nothing says what a component's own attributes are, but a sentence is there to be read.
    is_custom = name.startswith("data-") or (
        node.tag not in elements.KNOWN and name not in ("class", "classname", "d")
    )
    return is_custom and bool(_SENTENCE.fullmatch(attributes.get(name, "")))


def _is_expression(value: str, node: Node) -> bool:
    return elements.is_component(node.tag) and value.startswith("{")


def _settings(node: Node, model: Node) -> dict[str, str]:
    """Which attributes are text is decided by `model`, the source's element."""
    subject = " ".join(model.attributes.get(name, "") for name in ("property", "http-equiv", "name")).lower()
    settings = {
        name: _spelling(name, value)
        for name, value in node.attributes.items()
        if not (_FOLLOWS_LANGUAGE.fullmatch(name) or _is_text(name, model))
        and (node.tag, name) not in _FREE
        and not (name == "content" and re.search("locale|language", subject))
    }
    return {name: value for name, value in settings.items() if (name, value) not in _DEFAULTS}


def _spelling(name: str, value: str) -> str:
    if name in _ADDRESSES:
        return canonical(value)
    if name in ("class", "rel"):
        value = " ".join(sorted(set(value.split())))
    elif name == "style":
        return "".join(value.split()).rstrip(";")
    elif name == "download" or _BOOLEAN.fullmatch(name):
        return ""
    value = " ".join(value.split())
    return value.lower() if name in _CASELESS or (name == "type" and len(value) > 1) else value


def _may_be_added(name: str, target: Node) -> bool:
    """An id on a translated heading keeps links to the original one alive."""
    return name == "id" and target.tag in elements.HEADINGS


def _report_difference(name: str, source: Node, target: Node, report: Report) -> None:
    expected, found = source.attributes.get(name), target.attributes.get(name)
    subject = describe(source.tag)
    rule: Rule = rules.TARGET_CHANGED if name in _ADDRESSES else rules.ATTRIBUTE_CHANGED
    severity: Severity = "error"
    impact: Impact = "cosmetic" if _is_looks(name, expected, found) else "breaks"
    if expected is None:
        message = f"The {subject} has an attribute that the source lacks: {name}."
    elif found is None:
        message = f"The {subject} lost its attribute {name}={expected[:100]!r}."
    elif name in _ADDRESSES or expected.startswith(("http://", "https://")):
        if name == "href" and expected.startswith("#") and found.startswith("#") and source.tag == "a":
            return
        severity, reason = explain_change(expected, found, report.context)
        impact = "misleads" if severity == "error" else "cosmetic"
        message = f"The {subject} points to {found[:200]!r}, not to {expected[:200]!r}. {reason}"
    elif (
        expected.startswith("{")
        and differ_only_in_strings(" ".join(expected.split()), " ".join(found.split()))
    ) or _is_mirrored(_spelling(name, expected), _spelling(name, found), report.context.target_lang):
        return
    else:
        message = (
            f"The {subject} has {name}={found[:100]!r}, not {expected[:100]!r}. This attribute is not text."
        )
    span, is_exact = report.locate(found or name, target)
    fits = is_exact and found and severity == "error" and not re.search(r"""["'<>\n]""", expected or "'")
    finding = rule.finding(
        message,
        span,
        expected=expected,
        found=found,
        fix=expected if fits else None,
        severity=severity,
        impact=impact,
    )
    report.add(finding, target.start)


def _is_looks(name: str, expected: str | None, found: str | None) -> bool:
    """A style or class that was reworded no longer applies, while one that is left out is a choice."""
    if name == "class":
        return not (expected and found)
    if name == "style":
        return not (expected and found) or bool(re.fullmatch(r"text-align: ?(?:left|right|center)", found))
    return name in _LOOKS


def _is_mirrored(expected: str, found: str, lang: str) -> bool:
    """A page that reads from the right swaps its sides."""
    locale = find_locale(lang)
    sides = re.compile("left|right|ltr|rtl")
    is_rtl = locale is not None and locale.text_direction == "rtl"
    return is_rtl and sides.sub("", expected) == sides.sub("", found)
