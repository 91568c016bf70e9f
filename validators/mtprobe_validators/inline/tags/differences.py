"""Tags that are lost or new, explained by as few defects as possible."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from mtprobe_validators.findings import Impact, in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Range, Sheet, Text, masked, shown
from mtprobe_validators.inline.tags.content import Pairs
from mtprobe_validators.inline.tags.scanner import FORMATTING, Tag

_CLOSING_IS_OPTIONAL = frozenset({"p", "li"})


def pair_by(
    key: Callable[[Tag, Text], Hashable], expected: list[Tag], found: list[Tag], sheet: Sheet
) -> tuple[Pairs, list[Tag], list[Tag]]:
    if not expected or not found:
        return [], expected, found
    waiting = defaultdict[Hashable, deque[Tag]](deque)
    for tag in sorted(found, key=lambda tag: tag.partner is None):
        waiting[key(tag, sheet.hypothesis)].append(tag)
    pairs, missing = [], []
    for tag in sorted(expected, key=lambda tag: tag.partner is None):
        if candidates := waiting.get(key(tag, sheet.source)):
            pairs.append((tag, candidates.popleft()))
        else:
            missing.append(tag)
    taken = {new for _, new in pairs}
    return pairs, missing, [tag for tag in found if tag not in taken]


class Differences:
    def __init__(
        self,
        expected: list[Tag],
        found: list[Tag],
        pairs: Pairs,
        missing: list[Tag],
        extra: list[Tag],
        sheet: Sheet,
    ) -> None:
        self.sheet = sheet
        self.text = masked(sheet.hypothesis.rest, [(tag.start, tag.end) for tag in found])
        lone = [
            [tag for tag in tags if tag.role == "close" and not tag.partner] for tags in (expected, found)
        ]
        _, lost_closers, new_closers = pair_by(lambda tag, _: tag.name, lone[0], lone[1], sheet)
        unclosed = [old.partner for old, new in pairs if old.partner and not new.partner]
        # A closing tag that came before its opening tag is a matter of nesting.
        _, unclosed, new_closers = pair_by(lambda tag, _: tag.name, unclosed, new_closers, sheet)
        self.overclosed = [
            new.partner
            for old, new in pairs
            if new.partner and not old.partner and old.name not in _CLOSING_IS_OPTIONAL
        ]
        self.missing = sorted([*missing, *unclosed, *lost_closers], key=lambda tag: tag.start)
        # The closing tag of a lost opening tag is part of the same defect.
        _, _, new_closers = pair_by(
            lambda tag, _: tag.name, [tag for tag in missing if tag.partner], new_closers, sheet
        )
        self.extra = sorted([*extra, *new_closers, *self.overclosed], key=lambda tag: tag.start)
        self.half_lost = {tag.name for tag in lone[1]}
        self.damaged: set[Tag] = set()
        self.said: set[str] = set()

    def report(self) -> None:
        for old in self.missing[:MOST_SEARCHES]:
            if not (old in self.damaged or self._report_damaged(old) or self._report_replaced(old)):
                self._report_missing(old)
        for old in self.missing[MOST_SEARCHES:]:
            self._report_missing(old)
        for new in self.extra:
            self._report_extra(new)

    def _source(self, tag: Tag) -> str:
        return self.sheet.source.raw[tag.start : tag.end]

    def _remains_of(self, old: Tag, start: int, end: int) -> Range | None:
        """The tag with a space in it, or without one of its brackets."""
        if old.name[0] == "!":
            return None
        name = re.escape(old.name.removeprefix("&")[:100])
        slash = r"[/\\]\s?" if old.role == "close" else ""
        body = r"\b\s?/?\s?"
        if "=" in self._source(old):
            body = r"""(?:\s?[\w-]{1,30}\s?=\s?(?:"[^"<>]{0,300}"|'[^'<>]{0,300}')){1,9}\s?/?\s?"""
        unopened = slash or r"(?<![\w/])"
        shapes = rf"(?:<|&lt;)\s?{slash}{name}{body}(?:>|&gt;|(?<!\s))|{unopened}{name}{body}>"
        match = re.compile(shapes, re.IGNORECASE).search(self.text, start, end)
        return match.span() if match else None

    def _take_remains(self, old: Tag, start: int, end: int) -> dict[Range, Tag]:
        """What is left of a tag and of its closing tag, between two offsets."""
        parts = {}
        for tag in (old, old.partner) if old.role == "open" and old.partner else (old,):
            remains = self._remains_of(tag, start, end)
            if remains is None:
                break
            parts[remains], start = tag, remains[1]
        if parts:
            self.damaged.add(old)
            self.text = masked(self.text, parts)
            self.sheet.hypothesis.mask(parts)
        return parts

    def _report_damaged(self, old: Tag) -> bool:
        """Damaged tags inside a damaged pair are part of its finding, so that one fix repairs them all."""
        parts = self._take_remains(old, 0, len(self.text))
        if not parts:
            return False
        (start, inside), (closing, end) = min(parts), max(parts)
        for inner in self.missing[:MOST_SEARCHES]:
            if inner not in self.damaged:
                parts |= self._take_remains(inner, inside, closing)
        raw = self.sheet.hypothesis.raw
        fix, done = "", start
        for where in sorted(parts):
            fix, done = fix + raw[done : where[0]] + self._source(parts[where]), where[1]
        found, expected = raw[start:inside], self._source(old)
        message = f"{shown(found)} is not read as the tag {shown(expected)}."
        finding = rules.BROKEN_TAG.finding(
            message, in_hypothesis(start, end), expected=expected, found=found, fix=fix
        )
        self.sheet.report(finding, (old.start, old.end))
        return True

    def _report_replaced(self, old: Tag) -> bool:
        """A closing tag that lost its slash, or a tag with another name."""
        namesakes = [
            tag for tag in self.extra if tag.name == old.name and tag.role != old.role and not tag.partner
        ]
        new = next(iter(namesakes), None) or next((tag for tag in self.extra if _may_replace(old, tag)), None)
        if new is None:
            return False
        self.extra.remove(new)
        found, expected = self.sheet.hypothesis.raw[new.start : new.end], self._source(old)
        span, fix = in_hypothesis(new.start, new.end), expected
        if old.role == "open" and old.partner and new.partner:
            span = in_hypothesis(new.start, new.partner.end)
            fix += self.sheet.hypothesis.raw[new.end : new.partner.start] + self._source(old.partner)
        rule = rules.BROKEN_TAG if namesakes else rules.CHANGED_TAG
        message = f"The tag {shown(expected)} became {shown(found)}."
        self.sheet.report(
            rule.finding(message, span, expected=expected, found=found, fix=fix), (old.start, old.end)
        )
        return True

    def _report_missing(self, old: Tag) -> None:
        expected = self._source(old)
        message = f"The tag {shown(expected)} is missing."
        # Half a pair breaks the markup. A whole link or component is something that the reader lacks.
        is_whole = old.role == "void" or (old.role == "open" and old.name not in self.half_lost)
        only_looks = old.name.removeprefix("&") in FORMATTING or old.name in _CLOSING_IS_OPTIONAL
        impact: Impact = "breaks" if not is_whole else "cosmetic" if only_looks else "misleads"
        if is_whole and old.partner:
            message = f"The tags {shown(expected)} and {shown(self._source(old.partner))} are missing."
        harmless = old.name == "!comment" or old.name == "wbr"
        finding = rules.MISSING_TAG.finding(
            message,
            in_source(old.start, old.end),
            expected=expected,
            severity="warning" if harmless else None,
            impact=impact,
        )
        if message not in self.said:
            self.said.add(message)
            self.sheet.report(finding, (old.start, old.end))

    def _report_extra(self, new: Tag) -> None:
        found = self.sheet.hypothesis.raw[new.start : new.end]
        span = in_hypothesis(new.start, new.end)
        whole = new.role == "void" or (new.role == "open" and new.partner is not None)
        # Such a tag shielded its content from a translation service, and was to be taken off afterwards.
        is_shield = "notranslate" in found or "translate=" in found
        if whole and not is_shield and new.name.removeprefix("&") in FORMATTING:
            finding = rules.ADDED_FORMATTING.finding(
                f"The source has no {shown(found)} here.", span, found=found
            )
        else:
            fix = None if new.role == "open" and new.partner else ""
            message = f"The tag {shown(found)} " + ("is not in the source." if whole else "has no partner.")
            finding = rules.EXTRA_TAG.finding(
                message, span, found=found, fix=fix, impact=None if whole else "breaks"
            )
            self.sheet.withdraw_within(new.start, new.end)
        self.sheet.report(finding)


def _may_replace(old: Tag, new: Tag) -> bool:
    return old.role == new.role and old.name[0] != "!" and new.name[0] != "!"
