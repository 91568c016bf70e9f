"""Compare the placeholders of two texts by what the formatter would do with them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.counts import names_a_count, the_count
from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan
from mtprobe_validators.inline.dialects.tokens import dialect_of
from mtprobe_validators.inline.inference import dialects_of, infer_invented
from mtprobe_validators.inline.leftovers import Leftovers, explain
from mtprobe_validators.inline.look_alikes import without_look_alikes
from mtprobe_validators.inline.remains import damaged_copies, is_garbled
from mtprobe_validators.inline.sequences import compare_sequences
from mtprobe_validators.inline.sheet import Sheet, shown, without_placeholders
from mtprobe_validators.inline.urls import is_localised
from mtprobe_validators.patterns import lazy_regex

_NOTHING = lazy_regex(r"(?:\\? ){0,3}")  # reStructuredText drops an escaped space
_DOLLAR_LOST = lazy_regex(r"%([1-9])([a-z@]+)")


def check_placeholders(sheet: Sheet, leftovers: Leftovers | None = None) -> None:
    """`leftovers` is given for a branch of an ICU message, whose braces are dealt with."""
    is_icu = leftovers is not None
    has_arguments = is_icu and bool(sheet.context.syntax and sheet.source.placeholders)
    leftovers = leftovers or Leftovers()
    source, hypothesis = without_look_alikes(sheet)
    if sheet.context.tokens:
        source, hypothesis = _apply(dialect_of(sheet.context.tokens), source, hypothesis, sheet, leftovers)
    firm, doubtful, is_settled = dialects_of(source, sheet.context.syntax, has_arguments=has_arguments)
    if is_icu:
        firm = [dialect for dialect in firm if dialect.family != "brace"]
    elif sheet.dialect and sheet.dialect not in firm:
        firm = [sheet.dialect, *(dialect for dialect in firm if dialect.family != sheet.dialect.family)]
    for dialect in firm:
        source, hypothesis = _apply(dialect, source, hypothesis, sheet, leftovers)
    for dialect in () if is_settled else infer_invented(hypothesis, firm + doubtful):
        source, hypothesis = _apply(dialect, source, hypothesis, sheet, leftovers)
    explain(leftovers, sheet)
    if doubtful := [dialect for dialect in doubtful if dialect.scan(source).placeholders]:
        leftovers, certain = Leftovers(), len(sheet.reports)
        for dialect in doubtful:
            source, hypothesis = _apply(dialect, source, hypothesis, sheet, leftovers)
        explain(leftovers, sheet)
        sheet.reports[certain:] = [
            (finding.model_copy(update={"severity": "warning"}), origin)
            for finding, origin in sheet.reports[certain:]
        ]


def _apply(dialect: Dialect, source: str, hypothesis: str, sheet: Sheet, left: Leftovers) -> tuple[str, str]:
    """Compare under one dialect, and return the texts without its placeholders."""
    expected = dialect.scan(source)
    found = expected if hypothesis == source else dialect.read(hypothesis, expected)
    if found.faults and (expected.is_formatted or dialect.strict):
        left.faults += _new_faults(expected, found, sheet)
    if not expected.has_same_placeholders(found):
        _compare(dialect, expected.placeholders, found.placeholders, sheet, left)
    sheet.source.take(expected.placeholders)
    sheet.hypothesis.take(found.placeholders)
    return without_placeholders(source, expected.placeholders), without_placeholders(
        hypothesis, found.placeholders
    )


def _new_faults(expected: Scan, found: Scan, sheet: Sheet) -> list[Fault]:
    """The faults that the source does not share. A source that is no strict format excuses the like."""
    source, hypothesis = sheet.source.raw, sheet.hypothesis.raw
    strays = {source[fault.start] for fault in expected.faults if fault.stray}
    if strays & {"{", "}"}:
        strays |= {"{", "}"}
    reasons = {fault.reason for fault in expected.faults}
    return [
        fault
        for fault in found.faults
        if (hypothesis[fault.start] not in strays if fault.stray else fault.reason not in reasons)
    ]


def _compare(
    dialect: Dialect, expected: list[Placeholder], found: list[Placeholder], sheet: Sheet, left: Leftovers
) -> None:
    left.throws_if_unused |= dialect.uses_every_argument
    in_sequence = all(each.sequential for each in (*expected, *found))
    if in_sequence and compare_sequences(dialect, expected, found, sheet, left):
        return
    missing, extra = compare_by_key(dialect, expected, found, sheet)
    if dialect.loose:
        left.doubtful += missing
        return
    missing += damaged_copies(expected, found, sheet) if not dialect.counted else []
    if missing and extra:
        missing, extra = _without_localised(missing, extra, sheet)
    counts = sheet.context.plural_counts
    if counts is not None and not dialect.is_markup and not (dialect.uses_every_argument and in_sequence):
        count = the_count(expected)
        if count and count in missing and len(counts) <= 1 and not extra and not is_garbled(count, sheet):
            missing.remove(count)
        left.count = left.count or count
        # "One file" becomes "%d файл", where that form is for 21 as well.
        is_new = len(extra) == 1 and all(each.key.lower() != extra[0].key.lower() for each in expected)
        if is_new and not missing and (not expected or names_a_count(extra[0])):
            extra = []
    left.missing += missing
    left.extra += extra


def _without_localised(
    missing: list[Placeholder], extra: list[Placeholder], sheet: Sheet
) -> tuple[list[Placeholder], list[Placeholder]]:
    """A link may lead to the same page in the target language."""
    kept = {
        each
        for old, new in zip(missing, extra, strict=False)
        if "://" in old.key and is_localised(old.key, new.key, sheet.context)
        for each in (old, new)
    }
    return [each for each in missing if each not in kept], [each for each in extra if each not in kept]


def compare_by_key(
    dialect: Dialect, expected: Sequence[Placeholder], found: Sequence[Placeholder], sheet: Sheet
) -> tuple[list[Placeholder], list[Placeholder]]:
    """Report changes of type and format; return the missing and the unknown."""
    uses: dict[str, dict[tuple[str, str], Placeholder]] = {}
    for each in expected:
        uses.setdefault(each.key, {}).setdefault((each.kind, each.style), each)
    extra, changed = [], []
    for each in found:
        if each.key not in uses:
            if not each.optional:
                extra.append(each)
        elif (each.kind, each.style) not in uses[each.key]:
            changed.append((next(iter(uses[each.key].values())), each))
    given_up = {old.kind for old, new in changed if old.kind != new.kind}
    for old, new in changed:
        # A type added to an untyped argument may be right, unless it was taken from another.
        exchanged = not old.kind and bool(new.kind) and new.kind in given_up
        fits = old.kind == new.kind or (dialect.accepts(old.kind, new.kind) and not exchanged)
        _report_change(dialect, old, new, fits, sheet)
    if dialect.counted:
        return _used_up(expected, found), extra
    if len(found) > len(expected) and not dialect.loose:
        extra += stutters(found, sheet.hypothesis.raw)[len(stutters(expected, sheet.source.raw)) :]
    present = {each.key for each in found}
    missing = {each.key: each for each in reversed(expected) if each.key not in present and not each.optional}
    return sorted(missing.values()), extra


def _used_up(expected: Sequence[Placeholder], found: Sequence[Placeholder]) -> list[Placeholder]:
    """Those that the translation has too few of."""
    available = Counter(each.key for each in found)
    missing = []
    for each in expected:
        available[each.key] -= 1
        if available[each.key] < 0 and not each.optional:
            missing.append(each)
    return missing


def stutters(placeholders: Sequence[Placeholder], text: str) -> list[Placeholder]:
    """A sentence may need a value twice, but not twice running."""
    return [
        second._replace(if_added="error")
        for first, second in pairwise(each for each in placeholders if not each.optional)
        if first[3:6] == second[3:6]
        and second.noun in ("placeholder", "link", "role", "literal")
        and _NOTHING.fullmatch(text, first.end, second.end - len(second.label or second.text))
    ]


def _report_change(dialect: Dialect, old: Placeholder, new: Placeholder, fits: bool, sheet: Sheet) -> None:
    lost_dollar = "$" in old.text and _DOLLAR_LOST.fullmatch(new.text)
    if lost_dollar and lost_dollar[1] != new.key:
        message = f"{shown(new.text)} has lost its “$”, so it gets the value of {shown(old.text)}."
        span, fix = in_hypothesis(new.start, new.end), f"%{lost_dollar[1]}${lost_dollar[2]}"
        sheet.report(rules.BROKEN_PLACEHOLDER.finding(message, span, found=new.text, fix=fix))
        return
    if fits:
        rule, message = rules.PLACEHOLDER_FORMAT, f"shows its value differently from {shown(old.text)}"
    else:
        rule = rules.PLACEHOLDER_TYPE
        message = (
            f"does not fit the value of {shown(old.text)} ({new.kind or 'any'}, not {old.kind or 'any'})"
        )
    fix = old.text
    if old.sequential and not new.sequential and dialect.numbered:
        fix = dialect.numbered(old.text, old.key)
    span = in_hypothesis(new.start, new.end)
    finding = rule.finding(f"{shown(new.text)} {message}.", span, expected=old.text, found=new.text, fix=fix)
    sheet.report(finding, (old.start, old.end))
