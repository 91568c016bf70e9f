"""Checking a document, and damaging one."""

from mtprobe_validators.context import Context
from mtprobe_validators.documents import check_document


def check(source, hypothesis, format, lang="de", **settings):
    """The findings, once their lines and spans are seen to lie within the texts."""
    findings = check_document(source, hypothesis, format, Context(lang, **settings))
    for finding in findings:
        if finding.span:
            text = source if finding.span.side == "source" else hypothesis
            assert 0 <= finding.span.start <= finding.span.end <= len(text)
    return findings


def errors(*arguments, **settings):
    return [finding.code for finding in check(*arguments, **settings) if finding.severity == "error"]


def edited(text, *edits):
    """`text` with each (old, new) replaced once."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text
