"""Parsing a document and its translation, and pairing their blocks."""

import re
from dataclasses import replace
from functools import lru_cache

from mtprobe_validators.context import Context, Policy
from mtprobe_validators.documents import rules
from mtprobe_validators.documents.blocks import BlockComparison
from mtprobe_validators.documents.front_matter import compare_front_matter, read_front_matter
from mtprobe_validators.documents.parsing.html_tree import parse_html
from mtprobe_validators.documents.parsing.markdown_tree import has_formulas, parse_markdown
from mtprobe_validators.documents.parsing.tree import Document, TooDeep
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.sections import row_numbers
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Side
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.limits import NESTING

# XHTML has no quirks mode, so its declaration serves as well.
_DOCTYPE = re.compile(r"<!doctype\s|<\?xml\s", re.IGNORECASE)


def paired(source: str, hypothesis: str, format: str, context: Context) -> Report:
    """Raises `TooDeep` for the translation, and `InputError` for the source."""
    report = _paired(source, hypothesis, format, context.target_lang, context.source_lang, context.policy)
    return replace(report, context=context, placed=list(report.placed))


@lru_cache(maxsize=1)
def _paired(source: str, hypothesis: str, format: str, lang: str, source_lang: str, policy: Policy) -> Report:
    """Remembered, since a page's passages are asked for right after its findings."""
    original = _parsed_source(source, format)
    page = _parse(hypothesis, "hypothesis", format, formulas=original.has_formulas)
    report = Report(original, page, Context(lang, source_lang, policy=policy))
    if page.is_markdown:
        compare_front_matter(read_front_matter(source), read_front_matter(hypothesis), report)
    else:
        _compare_declarations(report)
    BlockComparison(report).run()
    return report


@lru_cache(maxsize=4)
def _parsed_source(source: str, format: str) -> Document:
    """Remembered for the source's other translations."""
    formulas = has_formulas(source)
    try:
        document = _parse(source, "source", format, formulas=formulas)
    except TooDeep:
        raise InputError(NESTING.refusal("source")) from None
    document.has_formulas, document.row_numbers = formulas, row_numbers(document.root)
    return document


def _parse(text: str, side: Side, format: str, *, formulas: bool) -> Document:
    if format == "html":
        return parse_html(text, side)
    start = matter.end if (matter := read_front_matter(text)) else 0
    return parse_markdown(text, side, body_start=start, formulas=formulas, is_mdx=format == "mdx")


def _compare_declarations(report: Report) -> None:
    context, page = report.context, report.hypothesis
    if "<!doctype" in report.source.text[:1000].lower() and not _DOCTYPE.search(page.text, 0, 1000):
        message = "The doctype is lost, so browsers will use quirks mode."
        report.add(rules.BLOCK_MISSING.finding(message, impact="breaks"), 0)
    declared = page.root.attributes.get("lang", "")
    if language_of(declared.lower()) == language_of(context.source_lang) != language_of(context.target_lang):
        span, is_exact = report.locate(declared, page.root)
        message = f"The page still declares lang={declared!r}, which screen readers and search engines go by."
        report.add(rules.DECLARATION.finding(message, span, fix=context.target_lang if is_exact else None), 0)
