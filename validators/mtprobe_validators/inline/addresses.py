"""URLs and e-mail addresses in running text."""

import re
from typing import NamedTuple

from mtprobe_validators.findings import Severity, in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Sheet, Text, shown
from mtprobe_validators.inline.urls import is_localised
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

# Scripts written without spaces, and Korean particles, follow an address directly, so they end it.
_LETTER = r"A-Za-z0-9\u00c0-\u024f\u0370-\u052f"
_BARE_HOST = r"(?<![./@-])[A-Z]?(?:[a-z0-9-]{1,40}+\.){1,4}(?:com|org|net|io|dev|app|gov|edu|co|ly)(?=/\w)"
_ADDRESS = lazy_regex(
    rf"""(?<![A-Za-z0-9])(?:[a-zA-Z][a-zA-Z0-9+]{{1,15}}://|www\.(?=\w)|{_BARE_HOST})
        [{_LETTER}\-._~:/?\#\[\]@!$&'()*+,;=%{MASK}]*+
      |(?<![{_LETTER}._%+])[{_LETTER}][{_LETTER}._%+-]{{0,63}}+@[{_LETTER}-]++(?:\.[{_LETTER}-]{{2,}}+)++""",
    re.VERBOSE,
)
# Turkish and Finnish case endings, and German compounds. Other languages put endings after a hyphen.
_ENDING = lazy_regex(r"/?(?:[':][a-zà-ž]{1,12}|-[A-Z][a-zà-ž]{1,20})")
_HYPHENATED_ENDING = lazy_regex(r"/?-[^\W\d]{1,8}")
_HYPHENATE_ENDINGS = ("hu", "az", "kk", "ky", "ro", "sq", "mn", "et", "sr", "hr", "bs")
_EXAMPLE_HOST = lazy_regex(
    r"(?i)(?:^|[/.@])(?:example|(?:my|your|some)?-?(?:domain|company|site|website|server|host)(?:name)?)(?:[./:]|$)"
)
_GENERIC_MAILBOX = lazy_regex(
    r"(?i)(?:you|your|user|name|someone|some|john|jane|joe|me@|my|foo|e?mail|first|test|ex)"
)
_EXAMPLE_CUE = lazy_regex(
    r"(?i)\b(?:e\.? ?g\b|ex\.|example|for instance|such as|like|format|form)\W[^/@]{0,25}$"
)
_PLAIN_CUE = lazy_regex(r"(?i)\b(?:e\.g\.|for example|example:)\W{0,4}$")
_HOST = lazy_regex(r"(?:[^/@]*://|[^@]*@)?([^/]*)(.*)", re.DOTALL)


class Address(NamedTuple):
    start: int
    end: int
    value: str  # with placeholders as their keys


def find_addresses(text: Text) -> list[Address]:
    found = []
    for match in _ADDRESS.finditer(text.rest):
        end = match.start() + _length(match[0], text.raw[match.start() : match.end()])
        found.append(Address(match.start(), end, text.canonical(match.start(), end)))
    return found


def _length(candidate: str, raw: str) -> int:
    """Without a tag that follows, the sentence's punctuation, or a bracket that it did not open."""
    end = len(candidate)
    if stop := re.search(r"[<>{}](?<!\{\{)|&[a-z]{2,6};(?<!&amp;)|\]\(", raw):
        is_placeholder = (
            stop[0] == "{" and raw[stop.start() - 1] in "/=.-_$%" and candidate[stop.start()] == MASK
        )
        after = re.search(r"[<>]", raw) if is_placeholder else stop
        end = after.start() if after else end
    unopened = {")": candidate.count(")", 0, end) - candidate.count("(", 0, end)}
    unopened["]"] = candidate.count("]", 0, end) - candidate.count("[", 0, end)
    while end and (candidate[end - 1] in ".,;:!?'*_-([" or unopened.get(candidate[end - 1], 0) > 0):
        end -= 1
        if candidate[end] in unopened:
            unopened[candidate[end]] -= 1
    return end


def check_addresses(sheet: Sheet) -> None:
    expected, found = find_addresses(sheet.source), find_addresses(sheet.hypothesis)
    wanted, present = {each.value: each for each in expected}, {each.value: each for each in found}
    missing = [each for value, each in wanted.items() if value not in present]
    extra = [each for value, each in present.items() if value not in wanted]
    lost = []
    for old in missing[:MOST_SEARCHES]:
        if not _take_equivalent(old, extra, sheet) and not _report_split(old, extra, sheet):
            lost.append(old)
    for old in lost:
        kindred = [each for each in extra if _is_mailbox(each) == _is_mailbox(old)]
        if kindred:
            extra.remove(kindred[0])
            _report_changed(old, kindred[0], sheet)
        else:
            _report_missing(old, sheet)
    for old in missing[MOST_SEARCHES:]:
        _report_missing(old, sheet)
    for new in extra:
        text = sheet.hypothesis.raw[new.start : new.end]
        span = in_hypothesis(new.start, new.end)
        sheet.report(rules.EXTRA_ADDRESS.finding(f"The source has no {shown(text)}.", span, found=text))
    sheet.source.mask(each[:2] for each in expected)
    sheet.hypothesis.mask(each[:2] for each in found)


def _is_mailbox(address: Address) -> bool:
    return "@" in address.value and "/" not in address.value


def _take_equivalent(old: Address, extra: list[Address], sheet: Sheet) -> bool:
    """The same address with a case ending, in other letter case, or for the target language."""
    ending = _HYPHENATED_ENDING if sheet.context.target_lang.startswith(_HYPHENATE_ENDINGS) else _ENDING
    for new in extra[:MOST_SEARCHES]:
        inflected = new.value.startswith(old.value) and ending.fullmatch(new.value, len(old.value))
        same_host = _host_lowered(old.value) == _host_lowered(new.value)
        if inflected or same_host or is_localised(old.value, new.value, sheet.context):
            extra.remove(new)
            return True
    return False


def _parts(value: str) -> tuple[str, str, str]:
    """What comes before the host, the host, and the path."""
    match = _HOST.fullmatch(value)
    return (value[: match.start(1)], match[1], match[2]) if match else ("", value, "")


def _host_lowered(value: str) -> str:
    before, host, path = _parts(value)
    return before + host.lower() + path


def _report_split(old: Address, extra: list[Address], sheet: Sheet) -> bool:
    expected = sheet.source.raw[old.start : old.end]
    pieces = re.findall(r"\w+|.", expected)
    match = len(pieces) < 100 and re.search(r"\s?".join(map(re.escape, pieces)), sheet.hypothesis.visible)
    if not match:
        return False
    start, end = match.span()
    overlapping = [each for each in extra if each.start < end and each.end > start]
    if match[0] == expected:
        return not overlapping  # it is there, inside a link or a tag
    extra[:] = [each for each in extra if each not in overlapping]
    message = f"A space splits {shown(expected)}."
    finding = rules.CHANGED_ADDRESS.finding(
        message, in_hypothesis(start, end), expected=expected, found=match[0], fix=expected
    )
    sheet.report(finding, old[:2])
    sheet.hypothesis.mask([(start, end)])
    return True


def _is_example(old: Address, sheet: Sheet) -> bool:
    """Whether the address only shows what one looks like."""
    before, host, path = _parts(old.value)
    lead = sheet.source.raw[max(0, old.start - 40) : old.start]
    if not _EXAMPLE_HOST.search(host):
        return "." not in host or bool(_PLAIN_CUE.search(lead))
    if _EXAMPLE_CUE.search(lead):
        return True
    if _is_mailbox(old):
        return bool(_GENERIC_MAILBOX.match(before))
    return path in ("", "/") or sheet.source.raw.strip() == old.value


def _report_changed(old: Address, new: Address, sheet: Sheet) -> None:
    expected, found = sheet.source.raw[old.start : old.end], sheet.hypothesis.raw[new.start : new.end]
    secured = new.value == old.value.replace("http://", "https://", 1)
    same_scheme = _is_mailbox(old) or _parts(old.value)[0] == _parts(new.value)[0]
    severity: Severity = "warning" if secured or (same_scheme and _is_example(old, sheet)) else "error"
    finding = rules.CHANGED_ADDRESS.finding(
        f"The address {shown(expected)} became {shown(found)}.",
        in_hypothesis(new.start, new.end),
        expected=expected,
        found=found,
        fix=expected,
        severity=severity,
    )
    sheet.report(finding, old[:2])


def _report_missing(old: Address, sheet: Sheet) -> None:
    expected = sheet.source.raw[old.start : old.end]
    # A scheme alone, or an example in a script that the search does not follow.
    remnant = "@" if _is_mailbox(old) else "://"
    harmless = expected.endswith("://") or (remnant in sheet.hypothesis.rest and _is_example(old, sheet))
    finding = rules.MISSING_ADDRESS.finding(
        f"The address {shown(expected)} is missing.",
        in_source(old.start, old.end),
        expected=expected,
        severity="warning" if harmless else None,
    )
    sheet.report(finding, old[:2])
