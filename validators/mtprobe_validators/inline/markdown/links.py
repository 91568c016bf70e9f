"""Links and images: their text is translated, their targets are not."""

import re
from collections import Counter
from typing import NamedTuple

from mtprobe_validators.findings import in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Range, Sheet, Text, masked, shown
from mtprobe_validators.inline.urls import is_localised
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

_BRACKET = lazy_regex(r"\\.|!?\[|\]", re.DOTALL)
_TARGET = lazy_regex(
    r"""\(\s{0,9}+(?P<target><[^<>\n]*+>|(?:[^\s()\\]|\\.|\([^\s()]*+\))*+)
        (?:\s{1,9}+(?:"[^"\n]{0,500}+"|'[^'\n]{0,500}+'))?\s{0,9}+\)
      |\[(?P<label>[\w .-]{1,100}+)\]""",
    re.VERBOSE,
)
_LOOKS_LIKE_TARGET = lazy_regex(rf"[/.#:{MASK}]|^[\w-]{{3,}}$")


class Link(NamedTuple):
    start: int
    text_start: int
    text_end: int
    target_start: int
    target_end: int
    end: int
    target: str
    is_image: bool

    @property
    def syntax(self) -> list[Range]:
        return [(self.start, self.text_start), (self.text_end, self.end)]


def find_links(text: Text) -> list[Link]:
    links: list[Link] = []
    openers = []
    for match in _BRACKET.finditer(text.rest):
        if match[0][0] == "\\" or (links and match.start() < links[-1].end):
            continue
        if match[0] != "]":
            openers.append(match)
        elif openers:
            opener = openers.pop()
            if (tail := _TARGET.match(text.rest, match.end())) and _is_link(opener, match.start(), tail):
                where = tail.span("label" if tail["label"] else "target")
                target = text.canonical(*where).strip("<>")
                target = target.lower() if tail["label"] else target
                links.append(
                    Link(*opener.span(), match.start(), *where, tail.end(), target, opener[0] == "![")
                )
    return links


def _is_link(opener: re.Match[str], text_end: int, tail: re.Match[str]) -> bool:
    """Usage lines (`[-a][-b]`, `[file](s)`) and indexes (`a[i][j]`) have the same shape."""
    if not tail["label"]:
        return bool(_LOOKS_LIKE_TARGET.search(tail["target"]))
    text = opener.string
    before, first = text[opener.start() - 1 : opener.start()], text[opener.end() : opener.end() + 1]
    if (
        (before.isascii() and before.isalnum())
        or before in ("[", "]", ":", "-")
        or text.startswith("[", tail.end())
    ):
        return False
    words = text[opener.end() : min(text_end, opener.end() + 200)]
    return (
        first.isalpha() and not words.isupper() and tail["label"][0].isalnum() and not tail["label"].isupper()
    )


def check_links(sheet: Sheet) -> None:
    expected, found = find_links(sheet.source), find_links(sheet.hypothesis)
    missing, extra = _without(expected, found), _without(found, expected)
    lost = [old for old in missing[:MOST_SEARCHES] if not _explain(old, extra, sheet)] + missing[
        MOST_SEARCHES:
    ]
    for old in lost:
        if extra:
            _report_changed(old, extra.pop(0), sheet)
        else:
            text = sheet.source.raw[old.start : old.end]
            span = in_source(old.start, old.end)
            finding = rules.MISSING_MARKDOWN.finding(
                f"The link {shown(text)} is missing.", span, expected=text, impact="misleads"
            )
            sheet.report(finding, (old.text_end, old.end))
    for new in extra:
        text = sheet.hypothesis.raw[new.start : new.end]
        span = in_hypothesis(new.start, new.end)
        sheet.report(rules.EXTRA_ADDRESS.finding(f"The source has no link {shown(text)}.", span, found=text))
    _check_texts(expected, found, sheet)
    sheet.source.mask(where for link in expected for where in link.syntax)
    sheet.hypothesis.mask(where for link in found for where in link.syntax)


def _without(links: list[Link], others: list[Link]) -> list[Link]:
    available = Counter((link.target, link.is_image) for link in others)
    unmatched = []
    for link in links:
        available[link.target, link.is_image] -= 1
        if available[link.target, link.is_image] < 0:
            unmatched.append(link)
    return unmatched


def _explain(old: Link, extra: list[Link], sheet: Sheet) -> bool:
    """Whether the link is there for the target language, or there but broken, which is reported."""
    for new in extra[:MOST_SEARCHES]:
        if old.is_image == new.is_image and is_localised(old.target, new.target, sheet.context):
            extra.remove(new)
            return True
        if old.target == new.target and old.is_image != new.is_image:
            extra.remove(new)
            opener = sheet.source.raw[old.start : old.text_start]
            message = "An image starts with “![” and a link with “[”; this one changed from one to the other."
            span = in_hypothesis(new.start, new.text_start)
            sheet.report(rules.BROKEN_MARKDOWN.finding(message, span, expected=opener, fix=opener))
            return True
    tail = sheet.source.raw[old.text_end : old.end]
    target = re.escape(sheet.source.raw[old.target_start : old.target_end][:500])
    intact = [(link.text_end, link.end) for link in find_links(sheet.hypothesis)]
    text = masked(sheet.hypothesis.visible, intact)
    match = re.search(rf"[\]】」]\s{{0,3}}[(\[（]?\s?{target}\s?[)\]）]?|[(（]{target}[)）]", text)
    if match is None:
        # The target alone is part of the same loss, not a new address.
        sheet.hypothesis.mask(each.span() for each in re.finditer(target, text) if "://" in each[0])
        return False
    fix = tail if match[0][0] == "]" and "[" in text[: match.start()] else None
    message = f"{shown(match[0])} no longer makes a link; write [text{tail[:200]}."
    finding = rules.BROKEN_MARKDOWN.finding(
        message, in_hypothesis(*match.span()), expected=tail, found=match[0], fix=fix
    )
    sheet.report(finding, (old.text_end, old.end))
    sheet.hypothesis.mask([match.span()])
    return True


def _report_changed(old: Link, new: Link, sheet: Sheet) -> None:
    expected = sheet.source.raw[old.target_start : old.target_end]
    found = sheet.hypothesis.raw[new.target_start : new.target_end]
    message = f"The link target {shown(expected)} became {shown(found)}."
    span = in_hypothesis(new.target_start, new.target_end)
    finding = rules.CHANGED_ADDRESS.finding(message, span, expected=expected, found=found, fix=expected)
    sheet.report(finding, (old.text_end, old.end))


def _check_texts(expected: list[Link], found: list[Link], sheet: Sheet) -> None:
    labelled = {link.target for link in expected if link.text_end > link.text_start and not link.is_image}
    for link in found:
        if link.target in labelled and link.text_start == link.text_end:
            message = "The link has no text, so nothing can be clicked."
            sheet.report(rules.BROKEN_MARKDOWN.finding(message, in_hypothesis(link.start, link.end)))
