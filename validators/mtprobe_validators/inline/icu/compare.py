"""Compare two ICU messages: their choices once, then the text of each case on its own."""

from collections.abc import Callable, Iterator
from itertools import islice

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, has_errors, in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.icu.cases import check_case
from mtprobe_validators.inline.icu.message import Message
from mtprobe_validators.inline.icu.parser import Branch, Choice, IcuError, Parser
from mtprobe_validators.inline.icu.rich_text import split_pair, unpaired_tag
from mtprobe_validators.inline.icu.selectors import check_selectors
from mtprobe_validators.inline.icu.views import each_case
from mtprobe_validators.inline.leftovers import Leftovers
from mtprobe_validators.inline.sheet import Sheet

# Each case takes a pass over the message. Gender times six Arabic forms, twice over, is 36.
_MOST_CASES = 64


def parse_source(source: str, quoting: bool) -> Message | None:
    try:
        return Message.parse(Parser(source, quoting))
    except IcuError:
        return None


def compare_messages(
    source: Message,
    hypothesis: str,
    quoting: bool,
    context: Context,
    finish: Callable[[Sheet, Leftovers], None],
) -> tuple[list[Finding], list[Sheet]]:
    """Findings about the whole, and a sheet for each case, on which `finish` has run the other checks."""
    parser = Parser(hypothesis, quoting, source.text, source.names)
    try:
        target = Message.parse(parser)
    except IcuError as error:
        return [_syntax_finding(error, source, hypothesis)], []
    findings = [
        rules.UNESCAPED_CHARACTER.finding(
            f"{fault.reason}.", in_hypothesis(*fault[:2]), found=hypothesis[fault.start], fix=fault.fix
        )
        for fault in parser.faults
        if fault.fix or not source.has_loose_brace
    ]
    structural = list(_check_choices(source, target, context))
    if any(each.code != rules.ICU_MISSING_BRANCH.code for each in structural if each.severity == "error"):
        return findings + structural, []
    cases = islice(each_case(target.tree, context.target_lang), _MOST_CASES)
    sheets = [check_case(source, target, case, context, finish) for case in cases]
    # Each case may be sound though a pair of tags spans two levels.
    tag = unpaired_tag(target.tree, hypothesis) if quoting and "</" in source.text else None
    if tag and not unpaired_tag(source.tree, source.text):
        structural += [] if any(has_errors(sheet.findings()) for sheet in sheets) else [split_pair(tag)]
    return findings + structural, sheets


def _syntax_finding(error: IcuError, source: Message, hypothesis: str) -> Finding:
    start, end, reason, fix = error.fault[:4]
    if choice := source.choices.get(error.argument or ""):
        fix = choice.type
    elif (argument := source.arguments.get(error.argument or "")) and "," in argument.text:
        fix = argument.text.split(",")[1].strip(" }")
    return rules.ICU_SYNTAX.finding(
        f"{reason}.", in_hypothesis(start, end), found=hypothesis[start:end], fix=fix
    )


def _check_choices(source: Message, target: Message, context: Context) -> Iterator[Finding]:
    dropped = [choice for name, choice in source.choices.items() if name not in target.names]
    meant: dict[str, Choice] = {}
    for new in (part for part in target.tree.walk() if isinstance(part, Choice)):
        if new.name in source.names:
            yield from check_selectors(source.choices.get(new.name), new, context)
        else:
            if dropped and new.name not in meant:
                meant[new.name] = dropped.pop()
            yield _unknown_choice(new, meant.get(new.name), target.text)
    renamed = {choice.name for choice in meant.values()}
    for name, old in source.choices.items():
        unprinted = name in source.arguments and name not in target.names  # reported as missing
        if name not in target.choices and name not in renamed and not unprinted:
            yield from _flattened(old, context)


def _unknown_choice(new: Choice, old: Choice | None, text: str) -> Finding:
    start = text.index(new.name, new.start)
    rule = rules.CHANGED_PLACEHOLDER if old else rules.EXTRA_PLACEHOLDER
    name = old.name if old else None
    message = f"The source has no argument “{new.name}”" + (f"; it is called “{name}”." if old else ".")
    return rule.finding(
        message, in_hypothesis(start, start + len(new.name)), expected=name, found=new.name, fix=name
    )


def _flattened(old: Choice, context: Context) -> Iterator[Finding]:
    """A choice that became plain text is one with only `other`, which is all that Japanese needs."""
    flat = Choice(old.name, old.type, old.start, old.head_end, offset=old.offset)
    flat.branches["other"] = Branch("other", 0, 0)
    for finding in check_selectors(old, flat, context):
        yield finding.model_copy(update={"span": in_source(old.start, old.head_end)})
