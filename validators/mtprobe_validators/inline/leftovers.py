"""Turn unmatched placeholders into findings: one lost and one found in its place are one defect."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from mtprobe_validators.findings import Impact, in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.dialects.grammar import Fault, Placeholder
from mtprobe_validators.inline.remains import find_remains, with_garbled_letter
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Range, Sheet, masked, shown
from mtprobe_validators.text import MASK

# What the loss of each sort does, where it is not a fact that the reader lacks.
_LOSSES: dict[str, Impact] = {
    **dict.fromkeys(("bold", "italics", "line break", "comment", "tag", "code"), "cosmetic"),
    **dict.fromkeys(("filter", "separator"), "breaks"),
}


@dataclass(slots=True)
class Leftovers:
    missing: list[Placeholder] = field(default_factory=list)
    doubtful: list[Placeholder] = field(default_factory=list)  # missing, perhaps rightly
    extra: list[Placeholder] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    count: Placeholder | None = None  # the number, where the text is a plural form
    throws_if_unused: bool = False


def explain(left: Leftovers, sheet: Sheet) -> None:
    if not (left.missing or left.extra or left.faults or left.doubtful):
        return
    missing = _report_damaged(left, sheet)
    missing = _report_unknown(missing, left.extra, sheet)
    faults = [each for each in left.faults if not (each.nesting and (left.missing or left.extra))]
    for index, fault in enumerate(faults):
        _report_fault(fault, missing[index] if index < len(missing) else None, len(missing) == 1, sheet)
    for old in missing[len(faults) :]:
        _report_missing(old, left, sheet)
    for old in () if faults else left.doubtful:
        message = f"The date pattern no longer shows the {old.key} ({old.text})."
        sheet.report(
            rules.PLACEHOLDER_FORMAT.finding(message, in_source(old.start, old.end), expected=old.text)
        )


def _report_unknown(missing: list[Placeholder], extra: list[Placeholder], sheet: Sheet) -> list[Placeholder]:
    """Pair each with a missing one of its sort, and return the missing that are left."""
    renamed = set()
    for noun in dict.fromkeys(each.noun for each in extra):
        lost, gained = ([each for each in side if each.noun == noun] for side in (missing, extra))
        for old, new in zip(lost, gained, strict=False):
            _report_renamed(old, new, len(lost) == len(gained), sheet)
            renamed.add(old)
        for new in gained[len(lost) :]:
            _report_extra(new, sheet)
    return [each for each in missing if each not in renamed]


def _report_damaged(left: Leftovers, sheet: Sheet) -> list[Placeholder]:
    """Report the missing placeholders whose remains are in the translation, and return the others."""
    if not left.missing:
        return []
    unknown = set(left.extra)
    text = masked(
        sheet.hypothesis.visible, [each[:2] for each in sheet.hypothesis.placeholders if each not in unknown]
    )
    gone = []
    for old in left.missing[:MOST_SEARCHES]:
        remains = find_remains(old, text)
        if remains is None or _is_explained(remains, old, text, left):
            gone.append(old)
            continue
        start, end = remains = with_garbled_letter(remains, old, text)
        message = f"{shown(text[start:end])} is not read as the {old.noun} {shown(old.text)}."
        # Turkish puts the percent sign first, so its `%%d` has lost a sign and not gained one.
        is_percentage = text.startswith("%%", start) and sheet.source.raw.startswith("%%", old.end)
        fix = "%%" * is_percentage + old.text
        finding = rules.BROKEN_PLACEHOLDER.finding(
            message, in_hypothesis(start, end), expected=old.text, found=text[start:end], fix=fix
        )
        sheet.report(finding, (old.start, old.end))
        sheet.hypothesis.mask([remains])
        text = masked(text, [remains])
        left.extra = [each for each in left.extra if each.end <= start or each.start >= end]
        left.faults = [each for each in left.faults if each.end <= start or each.start >= end]
    return gone + left.missing[MOST_SEARCHES:]


def _is_explained(remains: Range, old: Placeholder, text: str, left: Leftovers) -> bool:
    """Whether the remains are only part of a malformed placeholder, or of one with another name."""
    start, end = remains
    if text[start:end] == old.text:
        return True
    others = [each[:2] for each in left.extra] + [each[:2] for each in left.faults]
    words = re.findall(r"\w+", text[start:end])
    return any(
        re.findall(r"\w+", text[first:last]) != words
        for first, last in others
        if first <= start and end <= last
    )


def _report_renamed(old: Placeholder, new: Placeholder, certain: bool, sheet: Sheet) -> None:
    effect = ", which nothing fills in" if old.noun == "placeholder" else ""
    finding = rules.CHANGED_PLACEHOLDER.finding(
        f"The {old.noun} {shown(old.label or old.text)} became {shown(new.label or new.text)}{effect}.",
        in_hypothesis(new.start, new.end),
        expected=old.text,
        found=new.text,
        fix=old.text if certain and bool(old.label) == bool(new.label) else None,
    )
    sheet.report(finding, (old.start, old.end))


def _report_extra(new: Placeholder, sheet: Sheet) -> None:
    """Only a stutter can simply go: anything else may be words that the sentence needs."""
    before = sheet.hypothesis.raw[max(0, new.start - len(new.text) - 1) : new.start]
    start, fix = new.start, None
    if before.rstrip(" ").endswith(new.text):
        start, fix = start - before.endswith(" "), ""
    message = f"The source has no {shown(new.label or new.text)} for this one to stand for."
    impact: Impact | None = "cosmetic" if new.if_added == "warning" else None
    finding = rules.EXTRA_PLACEHOLDER.finding(
        message, in_hypothesis(start, new.end), found=new.text, fix=fix, severity=new.if_added, impact=impact
    )
    sheet.report(finding)


def _stray_repair(fault: Fault, sheet: Sheet) -> str | None:
    """A sign is escaped where it is meant to show. A brace that only clings to a placeholder goes."""
    raw = sheet.hypothesis.raw
    sign = raw[fault.start]
    if sign not in "%{}" or sign * 2 in sheet.source.rest:
        return fault.fix
    if sign == "%":
        follows_number = raw[max(0, fault.start - 2) : fault.start].strip()[-1:].isdigit()
        return fault.fix if follows_number else None
    neighbour = fault.start - 1 if sign == "}" else fault.end
    clings = sheet.hypothesis.rest[neighbour : neighbour + 1] == MASK and raw[neighbour] == sign
    return "" if clings else None


def _report_fault(fault: Fault, old: Placeholder | None, certain: bool, sheet: Sheet) -> None:
    if old is not None:
        fault = fault._replace(end=with_garbled_letter(fault[:2], old, sheet.hypothesis.raw)[1])
    found = sheet.hypothesis.raw[fault.start : fault.end]
    span = in_hypothesis(fault.start, fault.end)
    if fault.stray and old is None:
        message = f"{fault.reason}." + (f" To show it, write {shown(fault.fix)}." if fault.fix else "")
        fix = _stray_repair(fault, sheet)
        sheet.report(rules.UNESCAPED_CHARACTER.finding(message, span, found=found, fix=fix))
        if found != "@":  # which would pass for a new e-mail address
            return
    elif old is None:
        message = f"{shown(found)} {fault.reason}."
        sheet.report(
            rules.BROKEN_PLACEHOLDER.finding(
                message, span, found=found, fix=fault.fix, severity=fault.severity
            )
        )
    else:
        whole = len(found) > 2 and not fault.stray and old.text.count("{") == old.text.count("}")
        reason = f"{shown(found)} {fault.reason}" if not fault.stray else f"The {old.noun} here is malformed"
        message = f"{reason}; the source has {shown(old.label or old.text)}."
        fix = old.text if certain and whole and not old.sequential else None
        finding = rules.BROKEN_PLACEHOLDER.finding(message, span, expected=old.text, found=found, fix=fix)
        sheet.report(finding, (old.start, old.end))
    sheet.hypothesis.mask([(fault.start, fault.end)])


def _report_missing(old: Placeholder, left: Leftovers, sheet: Sheet) -> None:
    span = in_source(old.start, old.end)
    counts = sheet.context.plural_counts or ()
    if old == left.count and len(counts) > 1:
        finding = rules.MISSING_COUNT.finding(
            needs_number("This form", counts, old.text), span, expected=old.text
        )
    else:
        message = f"The {old.noun} {shown(old.label or old.text)} is missing."
        impact = "breaks" if old.sequential and left.throws_if_unused else _LOSSES.get(old.noun)
        finding = rules.MISSING_PLACEHOLDER.finding(
            message, span, expected=old.text, severity=old.if_lost, impact=impact
        )
    sheet.report(finding, (old.start, old.end))


def listed(counts: Sequence[float]) -> str:
    return ", ".join(f"{count:g}" for count in counts[:3]) + ("…" if len(counts) > 3 else "")


def needs_number(form: str, counts: tuple[float, ...], number: str) -> str:
    return f"{form} is used for several counts ({listed(counts)}), so it must show {shown(number)}."
