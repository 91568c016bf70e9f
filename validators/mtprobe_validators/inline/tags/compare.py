"""Match the tags of a translation with those of its source, and report the rest."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable

from mtprobe_validators.findings import in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Sheet, Text, masked, shown
from mtprobe_validators.inline.tags.attributes import check_attributes, structure_of
from mtprobe_validators.inline.tags.content import Pairs, check_contents, check_nesting
from mtprobe_validators.inline.tags.scanner import Tag, find_tags

# A language may need these where English does not: ordinals, readings, titles, changes of direction.
_FORMATTING = frozenset(
    ["b", "i", "u", "s", "em", "strong", "sup", "sub", "small", "big", "mark", "br", "wbr", "nobr", "q", "cite", "abbr", "bdi", "bdo", "ruby", "rt", "rp", "span", "code", "kbd", "tt", "var", "emph", "emphasis", "xliff:g", "!comment"]
)
_CLOSING_IS_OPTIONAL = frozenset({"p", "li"})


def check_tags(sheet: Sheet) -> None:
    expected, words = find_tags(sheet.source.rest)
    found, _ = find_tags(sheet.hypothesis.rest, {tag.name for tag in expected}, words)
    if not expected and not found:
        return
    pairs, missing, extra = _match(expected, found, sheet)
    if missing or extra or _closings(expected) != _closings(found):
        _Differences(expected, found, pairs, missing, extra, sheet).report()
    if _closings(expected) == _closings(found):
        check_nesting(pairs, expected, found, sheet)
    check_contents(pairs, sheet)
    sheet.source.mask([(tag.start, tag.end) for tag in expected])
    sheet.hypothesis.mask([(tag.start, tag.end) for tag in found])


def _closings(tags: list[Tag]) -> Counter[str]:
    """For each name, how many more tags open than close."""
    balance: Counter[str] = Counter()
    for tag in tags:
        if tag.role != "void":
            balance[tag.name] += 1 if tag.role == "open" else -1
    return balance


def _match(expected: list[Tag], found: list[Tag], sheet: Sheet) -> tuple[Pairs, list[Tag], list[Tag]]:
    """Pair opening and empty tags: first the identical, then those of the same name."""
    missing = [tag for tag in expected if tag.role != "close"]
    extra = [tag for tag in found if tag.role != "close"]
    same, missing, extra = _pair_by(_identity, missing, extra, sheet)
    similar, missing, extra = _pair_by(lambda tag, _: (tag.name, tag.role), missing, extra, sheet)
    for old, new in similar:
        check_attributes(old, new, sheet)
    return same + similar, missing, extra


def _identity(tag: Tag, text: Text) -> Hashable:
    return tag.name, tag.role, frozenset(structure_of(tag, text).items())


def _pair_by(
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


class _Differences:
    """Tags that are lost or new, explained by as few defects as possible."""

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
        _, lost_closers, new_closers = _pair_by(lambda tag, _: tag.name, lone[0], lone[1], sheet)
        unclosed = [old.partner for old, new in pairs if old.partner and not new.partner]
        # A closing tag that came before its opening tag is a matter of nesting.
        _, unclosed, new_closers = _pair_by(lambda tag, _: tag.name, unclosed, new_closers, sheet)
        self.overclosed = [
            new.partner
            for old, new in pairs
            if new.partner and not old.partner and old.name not in _CLOSING_IS_OPTIONAL
        ]
        self.missing = sorted([*missing, *unclosed, *lost_closers], key=lambda tag: tag.start)
        # The closing tag of a lost opening tag is part of the same defect.
        _, _, new_closers = _pair_by(
            lambda tag, _: tag.name, [tag for tag in missing if tag.partner], new_closers, sheet
        )
        self.extra = sorted([*extra, *new_closers, *self.overclosed], key=lambda tag: tag.start)
        self.half_lost = {tag.name for tag in lone[1]}

    def report(self) -> None:
        for old in self.missing[:MOST_SEARCHES]:
            if not self._report_damaged(old) and not self._report_replaced(old):
                self._report_missing(old)
        for old in self.missing[MOST_SEARCHES:]:
            self._report_missing(old)
        for new in self.extra:
            self._report_extra(new)

    def _source(self, tag: Tag) -> str:
        return self.sheet.source.raw[tag.start : tag.end]

    def _report_damaged(self, old: Tag) -> bool:
        name = re.escape(old.name.removeprefix("&")[:100])
        slash = r"[/\\]\s?" if old.role == "close" else ""
        body = r"(?:\s[^<>]{0,300}+)?" if old.role != "close" and "=" in self._source(old) else r"\s?/?\s?"
        shapes = rf"(?:<|&lt;)\s?{slash}{name}\b{body}(?:>|&gt;)?|(?<!\w){slash}{name}{body}>"
        match = re.search(shapes, self.text, re.IGNORECASE) if old.name[0] != "!" else None
        if match is None:
            return False
        start, end = match.start(), match.start() + len(match[0].rstrip())
        closed = match[0].endswith((">", "&gt;"))
        if not closed and "=" in match[0]:
            end = start + len(re.findall(r"""^.*?=\s*(?:"[^"]*"|'[^']*'|\S*)""", match[0], re.DOTALL)[0])
        found, expected = self.sheet.hypothesis.raw[start:end], self._source(old)
        message = f"{shown(found)} is not read as the tag {shown(expected)}."
        finding = rules.BROKEN_TAG.finding(
            message, in_hypothesis(start, end), expected=expected, found=found, fix=expected
        )
        self.sheet.report(finding, (old.start, old.end))
        self.text = masked(self.text, [(start, end)])
        self.sheet.hypothesis.mask([(start, end)])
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
        if old.role == "open" and old.partner and old.name not in self.half_lost:
            message = f"The tags {shown(expected)} and {shown(self._source(old.partner))} are missing."
        harmless = old.name == "!comment" or old.name == "wbr"
        finding = rules.MISSING_TAG.finding(
            message,
            in_source(old.start, old.end),
            expected=expected,
            severity="warning" if harmless else None,
        )
        self.sheet.report(finding, (old.start, old.end))

    def _report_extra(self, new: Tag) -> None:
        found = self.sheet.hypothesis.raw[new.start : new.end]
        span = in_hypothesis(new.start, new.end)
        whole = new.role == "void" or (new.role == "open" and new.partner is not None)
        if whole and new.name.removeprefix("&") in _FORMATTING:
            finding = rules.ADDED_FORMATTING.finding(
                f"The source has no {shown(found)} here.", span, found=found
            )
        else:
            fix = None if new.role == "open" and new.partner else ""
            message = f"The tag {shown(found)} " + ("is not in the source." if whole else "has no partner.")
            finding = rules.EXTRA_TAG.finding(message, span, found=found, fix=fix)
        self.sheet.report(finding)


def _may_replace(old: Tag, new: Tag) -> bool:
    return old.role == new.role and old.name[0] != "!" and new.name[0] != "!"
