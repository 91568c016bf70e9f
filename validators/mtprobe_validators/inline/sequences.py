"""Unnumbered placeholders, which take their values in the order in which they stand."""

from collections import Counter, defaultdict, deque

from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder
from mtprobe_validators.inline.leftovers import Leftovers
from mtprobe_validators.inline.sheet import Sheet

# Formatters differ in how far they count, and a fix is checked by reading the text again.
_MOST_NUMBERED = 99


def compare_sequences(
    dialect: Dialect, expected: list[Placeholder], found: list[Placeholder], sheet: Sheet, left: Leftovers
) -> bool:
    """Deal with a loss, gain or move among unnumbered placeholders, which shifts all that follow it."""
    wanted, present = [each.kind for each in expected], [each.kind for each in found]
    if all(old == new for old, new in zip(wanted, present, strict=False)):
        return False
    lost, gained = Counter(wanted) - Counter(present), Counter(present) - Counter(wanted)
    if not lost and not gained:
        _report_order(dialect, expected, found, sheet)
        return True
    if len(wanted) == len(present):
        return False
    left.missing += _unmatched(expected, present, lost)
    left.extra += _unmatched(found, wanted, gained)
    return True


def _unmatched(
    placeholders: list[Placeholder], others: list[str], surplus: Counter[str]
) -> list[Placeholder]:
    """Those of the surplus kinds, taken where the two sequences part."""
    unmatched: list[Placeholder] = []
    for index, each in enumerate(placeholders):
        at = index - len(unmatched)
        if surplus[each.kind] and others[at : at + 1] != [each.kind]:
            surplus[each.kind] -= 1
            unmatched.append(each)
    return unmatched or placeholders[len(others) :]


def _report_order(
    dialect: Dialect, expected: list[Placeholder], found: list[Placeholder], sheet: Sheet
) -> None:
    start, end = found[0].start, found[-1].end
    fix = None
    advice = "Keep the source's order."
    if dialect.numbered and len(found) <= _MOST_NUMBERED and not any("*" in each.text for each in found):
        advice = "Number them, or keep the source's order."
        keys = defaultdict[str, deque[str]](deque)
        for each in expected:
            keys[each.kind].append(each.key)
        pieces, done = [], start
        for each in found:
            pieces += [
                sheet.hypothesis.raw[done : each.start],
                dialect.numbered(each.text, keys[each.kind].popleft()),
            ]
            done = each.end
        fix = "".join(pieces)
    sheet.report(
        rules.PLACEHOLDER_ORDER.finding(
            f"Unnumbered placeholders changed places, so they get each other's values. {advice}",
            in_hypothesis(start, end),
            expected=" ".join(each.text for each in expected),
            found=" ".join(each.text for each in found),
            fix=fix,
        )
    )
