"""Compare the placeholders of two texts by what the formatter would do with them."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from itertools import pairwise

from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.counts import names_a_count, the_count
from mtprobe_validators.inline.dialects import DIALECTS
from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan
from mtprobe_validators.inline.dialects.strftime import STRFTIME, is_date_pattern
from mtprobe_validators.inline.inference import infer_dialects, infer_invented
from mtprobe_validators.inline.leftovers import Leftovers, explain
from mtprobe_validators.inline.sheet import Sheet, masked, shown
from mtprobe_validators.language.writing import PERCENT_FIRST

_URL = re.compile(r"://[^\s<>\"]++")
_URL_ESCAPE = re.compile(r"%(?!0[0-9][dixX]|[1-9][dfF](?![\w%]))[0-9A-Fa-f]{2}")
_PERCENTAGE = re.compile(r"(?<![0-9%])([0-9]{1,3}) ?%")
_LEADING_PERCENT = re.compile(r"(?<!%)%([0-9]{1,3})(?![0-9$])")
_LEADING_DOLLAR = re.compile(r"\$(\{[^{}]++\})")
_TRAILING_DOLLAR = re.compile(r"(?<!\$)(\{[^{}]++\})\s\$(?!\{)")
_DOLLAR_LOST = re.compile(r"%([1-9])([a-z@]+)")


def check_placeholders(sheet: Sheet, leftovers: Leftovers | None = None) -> None:
    """`leftovers` is given for a branch of an ICU message, whose braces are dealt with."""
    syntax = sheet.context.syntax
    source, hypothesis = _without_look_alikes(sheet)
    chosen = _named_dialects(syntax, source) if syntax else infer_dialects(source)
    if leftovers:
        chosen = [dialect for dialect in chosen if dialect.family != "brace"]
    leftovers = leftovers or Leftovers()
    for dialect in chosen:
        source, hypothesis = _apply(dialect, source, hypothesis, sheet, leftovers)
    others = _other_dialects(syntax, chosen, source, hypothesis)
    if syntax and others:
        # The named formatter leaves these alone, but something else may fill them in.
        explain(leftovers, sheet)
        leftovers, firm = Leftovers(), len(sheet.reports)
    for dialect in others:
        source, hypothesis = _apply(dialect, source, hypothesis, sheet, leftovers)
    explain(leftovers, sheet)
    if syntax and others:
        sheet.reports[firm:] = [
            (finding.model_copy(update={"severity": "warning"}), origin)
            for finding, origin in sheet.reports[firm:]
        ]


def _named_dialects(syntax: str, source: str) -> list[Dialect]:
    dialects = DIALECTS.get(syntax, ())
    if len(dialects) > 1:
        dialects = tuple(dialect for dialect in dialects if dialect.scan(source).placeholders) or dialects
    if "%" in source and is_date_pattern(source):
        return [*(dialect for dialect in dialects if dialect.family != "percent"), STRFTIME]
    return list(dialects)


def _other_dialects(syntax: str | None, chosen: list[Dialect], source: str, hypothesis: str) -> list[Dialect]:
    if syntax:
        others = infer_dialects(source)
    elif "%" in hypothesis or "{" in hypothesis:
        others = infer_invented(hypothesis)
    else:
        return []
    families = {dialect.family for dialect in chosen}
    if syntax and ("brace" in families or syntax not in DIALECTS):
        families |= {"brace", "template"}
    return [dialect for dialect in others if dialect.family not in families]


def _without_look_alikes(sheet: Sheet) -> tuple[str, str]:
    """The texts without signs that are no syntax: in URL escapes, Turkish percentages and prices."""
    source, hypothesis = sheet.source.rest, sheet.hypothesis.rest
    if "${" in source and "} $" in hypothesis.replace("\xa0", " "):
        prices = set(_TRAILING_DOLLAR.findall(hypothesis))
        source = _LEADING_DOLLAR.sub(lambda at: f" {at[1]}" if at[1] in prices else at[0], source)
    if "%" not in source and "%" not in hypothesis:
        return source, hypothesis
    if "://" in source or "://" in hypothesis:
        source, hypothesis = _without_url_escapes(source), _without_url_escapes(hypothesis)
    if sheet.context.source_lang.startswith(PERCENT_FIRST) and not sheet.context.syntax:
        source = _LEADING_PERCENT.sub(r" \1", source)
    elif sheet.context.target_lang.startswith(PERCENT_FIRST) and "%%" not in source:
        amounts = set(_PERCENTAGE.findall(source)) - set(_LEADING_PERCENT.findall(source))
        hypothesis = _LEADING_PERCENT.sub(lambda at: f" {at[1]}" if at[1] in amounts else at[0], hypothesis)
    return source, hypothesis


def _without_url_escapes(text: str) -> str:
    return _URL.sub(lambda url: _URL_ESCAPE.sub("___", url[0]), text)


def _apply(dialect: Dialect, source: str, hypothesis: str, sheet: Sheet, left: Leftovers) -> tuple[str, str]:
    """Compare under one dialect, and return the texts without its placeholders."""
    expected, found = dialect.scan(source), dialect.scan(hypothesis)
    if found.faults:
        left.faults += _new_faults(expected, found, sheet)
    if [each[2:] for each in expected.placeholders] != [each[2:] for each in found.placeholders]:
        _compare(dialect, expected.placeholders, found.placeholders, sheet, left)
    sheet.source.take(expected.placeholders)
    sheet.hypothesis.take(found.placeholders)
    return (
        masked(source, [each[:2] for each in expected.placeholders]),
        masked(hypothesis, [each[:2] for each in found.placeholders]),
    )


def _new_faults(expected: Scan, found: Scan, sheet: Sheet) -> list[Fault]:
    """The faults that the source does not share. A source that is no strict format excuses the like."""
    formatted = bool(expected.placeholders) or expected.has_escapes
    if not formatted:
        return []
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
    in_sequence = all(each.sequential for each in (*expected, *found))
    if in_sequence and _compare_sequences(dialect, expected, found, sheet, left):
        return
    missing, extra = compare_by_key(dialect, expected, found, sheet)
    if dialect.loose:
        left.doubtful += missing
        return
    counts = sheet.context.plural_counts
    if counts is not None and not (dialect.uses_every_argument and in_sequence):
        count = the_count(expected)
        if count and len(counts) <= 1:
            missing = [each for each in missing if each.key != count.key or extra]
        left.count = count
        # "One file" becomes "%d файл", where that form is for 21 as well.
        if len(extra) == 1 and not missing and (not expected or names_a_count(extra[0])):
            extra = []
    left.missing += missing
    left.extra += extra


def compare_by_key(
    dialect: Dialect, expected: Sequence[Placeholder], found: Sequence[Placeholder], sheet: Sheet
) -> tuple[list[Placeholder], list[Placeholder]]:
    """Report changes of type and format; return the missing and the unknown. Repeats do not count."""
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
    if len(found) > len(expected) and not dialect.loose:
        extra += _stutters(found, sheet.hypothesis.raw)[len(_stutters(expected, sheet.source.raw)) :]
    present = {each.key for each in found}
    missing = {each.key: each for each in reversed(expected) if each.key not in present and not each.optional}
    return sorted(missing.values()), extra


def _stutters(placeholders: Sequence[Placeholder], text: str) -> list[Placeholder]:
    """A sentence may need a value twice, but not twice running."""
    return [
        second
        for first, second in pairwise(placeholders)
        if first[2:4] == second[2:4]
        and not second.optional
        and second.text != r"\n"
        and text[first.end : second.start] in ("", " ")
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


def _compare_sequences(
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
    if dialect.numbered and not any("*" in each.text for each in found):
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
