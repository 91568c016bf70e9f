"""Emphasis and strikethrough, by CommonMark's rules for runs of delimiters."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from mtprobe_validators.findings import Severity, in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Sheet, shown
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

_RUN = lazy_regex(r"\\.|\*+|_+|~+", re.DOTALL)
_UNDERSCORED_NAME = lazy_regex(r"__[a-z][A-Za-z0-9.]{0,40}+__")
_WORDLIKE = lazy_regex(rf"[^\W_]|{MASK}")
_NOT_EMPHASIS = lazy_regex(r"[./\\,;)|]|(?:init|name|main|all|str|repr|file|doc|dict|class|call|future)__")
_ONLY_A_STARRED_WORD = lazy_regex(r"[^*_`\[<]*+\*[^\W\d_]++\*[^*_`\[<]*+")
_TRAILING_PUNCTUATION = lazy_regex(r"(.*?)([^\w\s]{1,3})", re.DOTALL)


class Emphasis(NamedTuple):
    start: int
    end: int
    marker: str

    @property
    def kind(self) -> str:
        return "strikethrough" if self.marker == "~~" else "bold" if len(self.marker) == 2 else "italics"


@dataclass(slots=True)
class _Run:
    start: int  # of the part that is still unused
    end: int
    sign: str
    length: int
    opens: bool
    closes: bool


def _is_punctuation(character: str) -> bool:
    # A placeholder stands for a word.
    return character != MASK and unicodedata.category(character)[0] in "PS"


def _run(match: re.Match[str]) -> _Run:
    text, (start, end) = match.string, match.span()
    before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
    mark_before, mark_after = _is_punctuation(before), _is_punctuation(after)
    left = not after.isspace() and (not mark_after or before.isspace() or mark_before)
    right = not before.isspace() and (not mark_before or after.isspace() or mark_after)
    if match[0][0] == "_":
        left, right = left and (not right or mark_before), right and (not left or mark_after)
    return _Run(start, end, match[0][0], end - start, left, right)


def find_emphasis(text: str) -> list[Emphasis]:
    found = []
    openers: list[_Run] = []
    # Where the search for an opener last failed, for each kind of closer: this keeps the time linear.
    floors: dict[tuple[str, bool, int], int] = {}
    for match in _RUN.finditer(text):
        if match[0][0] == "\\" or (match[0][0] == "~" and len(match[0]) != 2):
            continue
        run = _run(match)
        while run.closes and run.start < run.end and (opener := _take_opener(run, openers, floors)):
            width = min(2, opener.end - opener.start, run.end - run.start)
            opener.end -= width
            run.start += width
            found.append(Emphasis(opener.end, run.start, run.sign * width))
            if opener.start < opener.end:
                openers.append(opener)
        if run.opens and run.start < run.end:
            openers.append(run)
    return found


def _take_opener(closer: _Run, openers: list[_Run], floors: dict[tuple[str, bool, int], int]) -> _Run | None:
    kind = (closer.sign, closer.opens, closer.length % 3)
    for index in range(len(openers) - 1, -1, -1):
        opener = openers[index]
        if opener.start < floors.get(kind, 0):
            break
        ambiguous = opener.closes or closer.opens
        rule_of_three = ambiguous and (opener.length + closer.length) % 3 == 0 and closer.length % 3 != 0
        if opener.sign == closer.sign and not rule_of_three:
            del openers[index:]
            return opener
    floors[kind] = closer.start
    return None


def _is_meant(emphasis: Emphasis, text: str) -> bool:
    """Products (`a*b*c`), wildcards (`*.c,*.h`) and `__init__` parse as emphasis by accident."""
    start, end, marker = emphasis
    inner = start + len(marker)
    before, after = text[start - 1 : start], text[end : end + 1]
    if len(marker) == 1 and any(side.isascii() and side.isalnum() for side in (before, after)):
        return False
    if before in ("/", ".") or _NOT_EMPHASIS.match(text, inner):
        return False
    return bool(_WORDLIKE.search(text, inner, min(end, inner + 200)))


def _mask_kept_variables(sheet: Sheet) -> None:
    """`__count__` is a variable of early i18next. Where it stays as it is, it need not render as bold."""
    sides = (sheet.source, sheet.hypothesis)
    kept = set.intersection(*(set(_UNDERSCORED_NAME.findall(side.rest)) for side in sides))
    for side in sides if kept else ():
        side.mask([match.span() for match in _UNDERSCORED_NAME.finditer(side.rest) if match[0] in kept])


def check_emphasis(sheet: Sheet) -> None:
    _mask_kept_variables(sheet)
    source, hypothesis = sheet.source.rest, sheet.hypothesis.rest
    parsed, found = find_emphasis(source), find_emphasis(hypothesis)
    lost: list[Emphasis] = []
    kept: list[Emphasis] = []
    added: list[Emphasis] = []
    for kind in ("bold", "italics", "strikethrough"):
        possible = [each for each in parsed if each.kind == kind]
        expected = [each for each in possible if _is_meant(each, source)]
        present = [each for each in found if each.kind == kind]
        lost += expected[len(present) :]
        kept += present[: len(expected)]
        added += [each for each in present if _is_meant(each, hypothesis)][len(possible) :]
        sheet.source.mask(where for each in expected for where in _markers(each))
    sheet.hypothesis.mask(where for each in kept for where in _markers(each))
    for index, old in enumerate(lost):
        if index >= MOST_SEARCHES or not _report_unrendered(old, sheet):
            text = sheet.source.raw[old.start : min(old.end, old.start + 200)]
            message = f"The {old.kind} of {shown(text)} is missing."
            span = in_source(old.start, old.end)
            severity: Severity = "warning" if _is_stress(old, sheet.source.raw) else "error"
            sheet.report(rules.MISSING_MARKDOWN.finding(message, span, expected=text, severity=severity))
    for new in added[len(lost) :]:
        message = f"The source has no {new.kind} here."
        sheet.report(rules.ADDED_FORMATTING.finding(message, in_hypothesis(new.start, new.end)))


def _is_stress(emphasis: Emphasis, source: str) -> bool:
    """People star a word in chat, where nothing renders Markdown, and a translation may use wording."""
    return emphasis.marker == "*" and bool(_ONLY_A_STARRED_WORD.fullmatch(source))


def _markers(emphasis: Emphasis) -> list[tuple[int, int]]:
    start, end, marker = emphasis
    return [(start, start + len(marker)), (end - len(marker), end)]


def _report_unrendered(old: Emphasis, sheet: Sheet) -> bool:
    """Markers that are still there, but with a space or punctuation on the wrong side, or no partner."""
    marker, sign = re.escape(old.marker), re.escape(old.marker[0])
    text = sheet.hypothesis.rest
    match = re.search(rf"{marker}([^{sign}\n]{{1,500}}+){marker}", text) or re.search(marker, text)
    if match is None:
        return False
    found = sheet.hypothesis.raw[match.start() : match.end()]
    fix = _repaired(old.marker, found, text, match) if match.lastindex else None
    reason = (
        "a space or punctuation is on the wrong side of a marker" if match.lastindex else "it has no partner"
    )
    message = f"{shown(found)} is shown literally, not as {old.kind}: {reason}."
    sheet.report(rules.BROKEN_MARKDOWN.finding(message, in_hypothesis(*match.span()), found=found, fix=fix))
    sheet.hypothesis.mask(
        [(match.start(), match.start() + len(old.marker)), (match.end() - len(old.marker), match.end())]
    )
    return True


def _repaired(marker: str, found: str, text: str, match: re.Match[str]) -> str | None:
    inner = found[len(marker) : -len(marker)].strip()
    stars = marker.replace("_", "*")
    candidates = [f"{marker}{inner}{marker}", f"{stars}{inner}{stars}"]
    if len(inner) > 2 and _is_punctuation(inner[0]) and _is_punctuation(inner[-1]):
        candidates.append(f"{inner[0]}{stars}{inner[1:-1]}{stars}{inner[-1]}")
    if parts := _TRAILING_PUNCTUATION.fullmatch(inner):
        candidates.append(f"{stars}{parts[1]}{stars}{parts[2]}")
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    return next((each for each in candidates if find_emphasis(before + each + after)), None)
