"""The production rules for one segment."""

import re
from importlib import import_module

from mtprobe_validators.context import MASK, Context
from mtprobe_validators.findings import Finding
from mtprobe_validators.output import check_whole_output

_MARKUP = re.compile(r"</?\w[^<>]*>|%(?:\(\w+\)|\d+\$)?[sd@]|\{+[^{}]*\}+|https?://\S+")


def check_segment(source: str, hypothesis: str, context: Context) -> list[Finding]:
    findings = check_whole_output(source, hypothesis, context, "D1")
    if findings:
        return findings
    prose = [_MARKUP.sub(lambda match: MASK * len(match[0]), text) for text in (source, hypothesis)]
    for dimension, name, texts in (("D2", "quantities", prose), ("D5", "terms", [source, hypothesis, *prose])):
        if dimension in context.dimensions:
            try:
                check = getattr(import_module(f"mtprobe_validators.{name}"), f"check_{name}")
            except (ImportError, AttributeError):
                continue
            findings += check(*texts, context)
    return findings
