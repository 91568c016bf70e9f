"""Each translated value through the segment rules, with findings moved to their place in the file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, has_errors, in_hypothesis
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Form
from mtprobe_validators.formats.rules import (
    MARKUP_ESCAPING,
    PLURAL_FORM_MISSING,
    WRONG_ENCODING,
)
from mtprobe_validators.output.garbling import find_mojibake
from mtprobe_validators.resources.alignment import Pair
from mtprobe_validators.resources.escaping import check_escapes
from mtprobe_validators.resources.placing import placed
from mtprobe_validators.resources.plural_forms import Counts, counts_of, originals_of
from mtprobe_validators.resources.running_text import in_its_cue
from mtprobe_validators.resources.tolerance import is_tolerable
from mtprobe_validators.segment import check_segment

_TAG = re.compile(r"</\w+>|<\w[^<>]*/>")


def forms_in_use(pair: Pair, lang: str, format: Format) -> Iterator[tuple[Form, Counts | None, list[Form]]]:
    """Each form that can be shown, with the counts that select it and the source forms it may translate."""
    for form in pair.target.forms:
        counts = counts_of(form, pair.target, lang, format)
        if counts != ():
            yield form, counts, originals_of(form, counts, pair.source)


def check_values(catalog: Catalog, pair: Pair, format: Format, context: Context) -> list[Finding]:
    findings: list[Finding] = []
    # The same slip in several forms of one plural is one defect.
    earlier: set[object] = set()
    syntax = context.syntax or pair.syntax
    for form, counts, originals in forms_in_use(pair, catalog.lang, format):
        settings = context
        if syntax or counts or originals[0].verbatim:
            protected = context.do_not_translate + originals[0].verbatim
            settings = _for_form(context, syntax, counts, protected)
        found = _check_form(form, originals, settings)
        slip = check_escapes(originals[0].text, form.text, catalog.text[form.start : form.end])
        if slip and not has_errors(found) and all(item.key != pair.target.key for item in catalog.problems):
            found = [slip]
        if not found:
            continue
        found = [item for item in found if _identity(item) not in earlier]
        earlier.update(map(_identity, found))
        for finding in found:
            if is_tolerable(finding, pair, counts, catalog, syntax):
                finding = finding.model_copy(update={"severity": "warning"})
            finding, entry = in_its_cue(finding, pair.cues) if pair.cues else (finding, pair.target)
            holder = entry.forms[0] if pair.cues else form
            findings.append(placed(finding, holder, entry.key, catalog, format, originals[0]))
    return findings


@lru_cache(maxsize=16)
def _for_form(
    context: Context, syntax: str | None, counts: Counts | None, protected: tuple[str, ...]
) -> Context:
    return replace(context, syntax=syntax, plural_counts=counts, do_not_translate=protected)


def _identity(finding: Finding) -> object:
    return finding.code, finding.expected, finding.found


def _check_form(form: Form, originals: list[Form], context: Context) -> list[Finding]:
    source = originals[0]
    if not form.text and source.text:
        return [
            PLURAL_FORM_MISSING.finding(
                f"The form {form.category or form.variant} is empty, so nothing is shown."
            )
        ]
    if garbled := find_mojibake(source.text, form.text):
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
