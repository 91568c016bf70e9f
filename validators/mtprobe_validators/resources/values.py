"""Each translated value through the segment rules, with findings moved to their place in the file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Form
from mtprobe_validators.resources.alignment import Pair
from mtprobe_validators.resources.plural_forms import Counts, counts_of, originals_of
from mtprobe_validators.resources.rules import MARKUP_ESCAPING, PLURAL_FORM_MISSING, WRONG_ENCODING
from mtprobe_validators.segment import check_segment

# UTF-8 read as Latin-1 or Windows-1252: a lead byte of a Latin or Cyrillic letter or of punctuation.
_CONTINUATION = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MOJIBAKE = re.compile(
    f"(?<=[a-z])[ÃÅÄ]{_CONTINUATION}|Ã[¡-ª¬-º¼-¿]|â€{_CONTINUATION}|(?:[ÐÑ]{_CONTINUATION}){{2}}|\ufffd"
)
_TAG = re.compile(r"</\w+>|<\w+[^<>]*/>")


def forms_in_use(pair: Pair, lang: str, format: Format) -> Iterator[tuple[Form, Counts | None, list[Form]]]:
    """Each form that can be shown, with the counts that select it and the source forms it may translate."""
    for form in pair.target.forms:
        counts = counts_of(form, pair.target, lang, format)
        if counts != ():
            yield form, counts, originals_of(form, counts, pair.source)


def check_values(catalog: Catalog, pair: Pair, format: Format, context: Context) -> list[Finding]:
    findings: dict[object, Finding] = {}
    syntax = context.syntax or pair.syntax
    for form, counts, originals in forms_in_use(pair, catalog.lang, format):
        settings = context
        if syntax or counts or originals[0].verbatim:
            protected = context.do_not_translate + originals[0].verbatim
            settings = replace(context, syntax=syntax, plural_counts=counts, do_not_translate=protected)
        for finding in _check_form(form, originals, settings):
            # The same slip in several forms of one plural is one defect.
            identity = finding.code, finding.expected, finding.found, finding.fix and form.start
            if identity not in findings or not pair.target.forms[1:]:
                findings[identity if pair.target.forms[1:] else len(findings)] = _placed(
                    finding, form, pair.target.key, catalog, format
                )
    return list(findings.values())


def _check_form(form: Form, originals: list[Form], context: Context) -> list[Finding]:
    source = originals[0]
    if not form.text and source.text:
        return [
            PLURAL_FORM_MISSING.finding(
                f"The form {form.category or form.variant} is empty, so nothing is shown."
            )
        ]
    if not form.text.isascii() and (garbled := _MOJIBAKE.search(form.text)) and garbled[0] not in source.text:
        message = "This text was saved in one encoding and read in another."
        return [WRONG_ENCODING.finding(message, in_hypothesis(*garbled.span()), found=garbled[0])]
    if form.has_elements != source.has_elements and _TAG.search(form.text) and _TAG.search(source.text):
        wanted = "as XML elements" if source.has_elements else "escaped, with &lt; or CDATA"
        return [
            MARKUP_ESCAPING.finding(f"Write the tags as the source does, {wanted}, or they stop working.")
        ]
    if form.text == source.text and not any(map(str.isalpha, form.text)):
        return []
    outcomes = []
    for original in originals:
        findings = check_segment(original.text, form.text, context)
        if not findings:
            return []
        outcomes.append(findings)
    return min(outcomes, key=lambda found: (sum(item.severity == "error" for item in found), len(found)))


def _placed(finding: Finding, form: Form, key: str, catalog: Catalog, format: Format) -> Finding:
    """A finding about a value, pointing into the file: at the fault if it can be found, else at the value."""
    span, fix = (form.start, form.end), None
    if finding.span and finding.span.side == "hypothesis":
        exact = _locate(form, finding.span.start, finding.span.end, catalog.text)
        if exact:
            span, fix = exact, None if finding.fix is None else format.spell(finding.fix)
    changes = {"span": in_hypothesis(*span), "fix": fix, "key": key, "line": catalog.line_at(span[0])}
    return finding.model_copy(update=changes)


def _locate(form: Form, start: int, end: int, text: str) -> tuple[int, int] | None:
    """Where a part of a value is spelled, given that escapes and quotes may lie before it."""
    raw, part = text[form.start : form.end], form.text[start:end]
    if raw.startswith(form.text[:end]) and (part or raw == form.text):
        return form.start + start, form.start + end
    if not part or raw.count(part) != form.text.count(part):
        return None
    at = -len(part)
    for _ in range(form.text.count(part, 0, start) + 1):
        at = raw.find(part, at + len(part))
    return (form.start + at, form.start + at + len(part)) if at >= 0 else None
