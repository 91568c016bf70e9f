"""A finding about a value, moved to its place in the file, with its fix as the file spells it."""

import html
import re

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Form
from mtprobe_validators.formats.escapes import C_ESCAPES, join_surrogates
from mtprobe_validators.formats.spelling import CDATA, Place
from mtprobe_validators.passage import locate

_ESCAPE = re.compile(
    r"\\u(?P<high>[dD][89abAB][0-9a-fA-F]{2})\\u(?P<low>[0-9a-fA-F]{4})"
    r"|\\(?:[uU](?P<unit>[0-9a-fA-F]{4})|x(?P<byte>[0-9a-fA-F]{2})|u\{(?P<point>[0-9a-fA-F]{1,5})\}|(?P<sign>[^\r\n]))"
    r"|(?P<entity>&#?\w{1,10};)|(?P<doubled>'')|\r\n"
)
# What a loader may pass over: quotes, indentation, joins of lines and strings, and XML that holds no text.
_SILENT = re.compile(r"""<!\[CDATA\[|\]\]>|</?(?:\w+:g|mrk|v)\b[^<>]*+>|[\s"'`\\+.|>-]""")


def placed(finding: Finding, form: Form, key: str, catalog: Catalog, format: Format, model: Form) -> Finding:
    """It points at the fault if that can be found, else at the value. `model` is the source's form."""
    span, fix = (form.start, form.end), None
    if finding.span and finding.span.side == "hypothesis":
        spelled = catalog.text[form.start : form.end]
        if exact := _in_spelling(form.text, finding.span.start, finding.span.end, spelled):
            span = form.start + exact[0], form.start + exact[1]
            if finding.fix is not None:
                fix = format.spell(finding.fix, _place(catalog, form, spelled[: exact[0]], model))
    if fix and "\n" in fix and "\r\n" in catalog.text:
        fix = fix.replace("\n", "\r\n")
    changes = {"span": in_hypothesis(*span), "fix": fix, "key": key, "line": catalog.line_at(span[0])}
    return finding.model_copy(update=changes)


def _place(catalog: Catalog, form: Form, before: str, model: Form) -> Place:
    opening = re.search(r"""(?:"{3}|'{3}|["'`])?\Z""", catalog.text[max(0, form.start - 3) : form.start])
    quote = CDATA if before.rfind(CDATA) > before.rfind("]]>") else opening[0] if opening else ""
    return Place(quote, form.has_elements or model.has_elements, catalog.text.isascii())


def _in_spelling(value: str, start: int, end: int, spelled: str) -> tuple[int, int] | None:
    if spelled == value:
        return start, end
    # `&amp;` is one character in XML and five in JSON. The right reading fits the whole value.
    spans = _character_spans(value, spelled, literal_first=False) or _character_spans(
        value, spelled, literal_first=True
    )
    if not spans:
        return locate(value, start, end, spelled)
    if start == end:
        at = spans[start - 1][1] if start else spans[0][0]
        return at, at
    return spans[start][0], spans[end - 1][1]


def _character_spans(value: str, spelled: str, *, literal_first: bool) -> list[tuple[int, int]]:
    """Where each character of a value is spelled; nothing if the two cannot be walked side by side."""
    spans: list[tuple[int, int]] = []
    at = 0
    while len(spans) < len(value):
        character, escape = value[len(spans)], _ESCAPE.match(spelled, at)
        if escape and literal_first and value.startswith(escape[0], len(spans)):
            escape = None
        silent = _SILENT.match(spelled, at)
        if escape and _is_same(_meaning(escape), character):
            spans.append(escape.span())
        elif _is_same(spelled[at : at + 1], character) and not (
            silent and _is_markup(silent[0], value, len(spans))
        ):
            spans.append((at, at + 1))
        elif silent:
            at = silent.end()
            continue
        else:
            return []
        at = spans[-1][1]
    return [] if _SILENT.sub("", spelled[at:]) else spans


def _is_markup(silent: str, value: str, at: int) -> bool:
    return len(silent) > 1 and not value.startswith(silent, at)


def _is_same(spelled: str, loaded: str) -> bool:
    """Loaders fold line breaks into spaces."""
    return spelled == loaded or (loaded == " " and spelled in ("\n", "\r", "\t"))


def _meaning(escape: re.Match[str]) -> str:
    if escape["high"]:
        return join_surrogates(chr(int(escape["high"], 16)) + chr(int(escape["low"], 16)))
    if code := escape["unit"] or escape["byte"] or escape["point"]:
        return chr(int(code, 16))
    if sign := escape["sign"]:
        return C_ESCAPES.get(sign, sign)
    return html.unescape(escape["entity"]) if escape["entity"] else escape[0][-1]
