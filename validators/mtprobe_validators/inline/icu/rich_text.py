"""FormatJS reads bare tags as part of the message, and is stricter about them than HTML is."""

import re
from collections.abc import Iterator

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.icu.parser import BARE_TAG, Branch, Choice
from mtprobe_validators.inline.sheet import Sheet, shown
from mtprobe_validators.patterns import lazy_regex

_NAMED_ARGUMENT = lazy_regex(r"(?<![{%$])\{[A-Za-z_]\w*+\}")
_BEFORE_TAG = lazy_regex(r"(?<!')'(<[A-Za-z]\w*+>)")


def _own_tags(branch: Branch, text: str) -> Iterator[re.Match[str]]:
    start = branch.start
    for part in branch.parts:
        if isinstance(part, Choice):
            yield from BARE_TAG.finditer(text, start, part.start)
            start = part.end
    yield from BARE_TAG.finditer(text, start, branch.end)


def unpaired_tag(message: Branch, text: str) -> re.Match[str] | None:
    """The first tag whose partner is not in the same branch."""
    choices = (part for part in message.walk() if isinstance(part, Choice))
    for branch in (message, *(each for choice in choices for each in choice.branches.values())):
        opened: list[re.Match[str]] = []
        for tag in _own_tags(branch, text):
            if not tag["slash"]:
                opened.append(tag)
            elif not opened or opened.pop()["name"] != tag["name"]:
                return tag
        if opened:
            return opened[0]
    return None


def split_pair(tag: re.Match[str]) -> Finding:
    message = f"{shown(tag[0])} and its partner must be in the same branch, or FormatJS throws."
    return rules.TAG_NESTING.finding(message, in_hypothesis(*tag.span()), found=tag[0])


def check_possible_quoting(sheet: Sheet) -> None:
    """Named arguments among bare tags are how FormatJS is written, though they do not prove it."""
    source, match = sheet.source.raw, _BEFORE_TAG.search(sheet.hypothesis.raw)
    if match and match[1] in source and "'<" not in source and _NAMED_ARGUMENT.search(source):
        message = "If FormatJS formats this, an apostrophe before a tag makes it print the rest literally."
        span = in_hypothesis(match.start(), match.start() + 1)
        sheet.report(rules.UNESCAPED_CHARACTER.finding(message, span, found="'", fix="’", severity="warning"))
