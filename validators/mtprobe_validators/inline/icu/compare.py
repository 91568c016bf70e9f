"""Compare two ICU messages: their choices once, then the text of each case on its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, has_errors, in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.counts import names_a_count
from mtprobe_validators.inline.dialects.brace import BRACE
from mtprobe_validators.inline.dialects.grammar import Placeholder
from mtprobe_validators.inline.icu.parser import Branch, Choice, IcuError, Parser
from mtprobe_validators.inline.icu.rich_text import split_pair, unpaired_tag
from mtprobe_validators.inline.icu.selectors import check_selectors, reach
from mtprobe_validators.inline.icu.views import Value, Values, View, each_case, view_of
from mtprobe_validators.inline.leftovers import Leftovers, is_garbled, needs_number
from mtprobe_validators.inline.placeholders import compare_by_key, stutters
from mtprobe_validators.inline.sheet import Sheet, Text, shown
from mtprobe_validators.text import MASK

# Each case takes a pass over the message. Gender times six Arabic forms, twice over, is 36.
_MOST_CASES = 64


@dataclass(slots=True)
class Message:
    text: str
    tree: Branch
    choices: dict[str, Choice]
    arguments: dict[str, Placeholder]
    names: frozenset[str]
    has_loose_brace: bool

    @classmethod
    def parse(cls, parser: Parser) -> "Message":
        tree = parser.parse()
        parts = list(tree.walk())[::-1]
        choices = {part.name: part for part in parts if isinstance(part, Choice)}
        arguments = {part.key: part for part in parts if isinstance(part, Placeholder)}
        names = frozenset(choices) | frozenset(arguments)
        return cls(parser.text, tree, choices, arguments, names, bool(parser.faults))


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
    sheets = [_check_case(source, target, case, context, finish) for case in cases]
    # Each case may be sound though a pair of tags spans two levels.
    tag = (
        unpaired_tag(target.tree, hypothesis) if quoting and target.choices and "</" in source.text else None
    )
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


def _check_case(
    source: Message,
    target: Message,
    values: Values,
    context: Context,
    finish: Callable[[Sheet, Leftovers], None],
) -> Sheet:
    """A form for 1 and 21 may follow either the source's singular or its plural."""
    found = view_of(target.tree, values, context.target_lang, by_key=True)
    singular = {name: Value("one") if value.key == "one" else value for name, value in values.items()}
    sheets = []
    for reading in [values] if singular == values else [singular, values]:
        expected = view_of(source.tree, reading, context.source_lang, by_key=False)
        sheet = Sheet(expected.text(source.text), found.text(target.text), context)
        if found.taken and _is_blank(sheet.hypothesis) and not _is_blank(sheet.source):
            branch = found.taken[-1][1]
            message = f"The branch “{branch.key}” is empty, so nothing is shown."
            sheet.report(
                rules.ICU_MISSING_BRANCH.finding(message, in_hypothesis(branch.key_start, branch.end + 1))
            )
            sheet.source.mask([(0, len(source.text))])
            return sheet
        finish(sheet, _compare_arguments(source, expected, found, sheet))
        if not has_errors(sheet.findings()):
            return sheet
        sheets.append(sheet)
    return sheets[0]


def _is_blank(text: Text) -> bool:
    return not text.placeholders and not text.rest.replace(MASK, "").strip()


def _compare_arguments(source: Message, expected: View, found: View, sheet: Sheet) -> Leftovers:
    goes_deep = any(each.style == "nested #" for each in expected.placeholders)
    printed = [each for each in found.placeholders if goes_deep or each.style != "nested #"]
    counted = {choice.name for choice, _ in (*expected.taken, *found.taken) if choice.type != "select"}
    missing, extra = compare_by_key(
        BRACE,
        [each for each in expected.placeholders if each.key not in counted],
        [each for each in printed if each.key not in counted],
        sheet,
    )
    wanted = {each.key for each in expected.placeholders}  # so an extra one is a stutter
    left = Leftovers(
        missing, extra=[each for each in extra if each.key not in source.names or each.key in wanted]
    )
    counts = [[each for each in view if each.key in counted] for view in (expected.placeholders, printed)]
    left.extra += stutters(counts[1], sheet.hypothesis.raw)[len(stutters(counts[0], source.text)) :]
    shown_keys = {each.key for each in printed}
    forms = {choice.name: (choice, branch) for choice, branch in found.taken if choice.type != "select"}
    for name, number in _numbers_shown(expected, counted).items():
        if name in shown_keys:
            continue
        if name not in forms or left.extra or is_garbled(number, sheet):
            left.missing.append(number)
        else:
            _require_number(number, *forms[name], sheet)
    if any(
        len(reach(choice, branch.key, sheet.context.target_lang)) <= 1 for choice, branch in forms.values()
    ):
        # The number may come as a second, ready-formatted argument.
        left.missing = [each for each in left.missing if left.extra or each.kind or not names_a_count(each)]
    return left


def _numbers_shown(expected: View, counted: set[str]) -> dict[str, Placeholder]:
    """The counts that the source prints in this case, or would print for many."""
    numbers = {each.key: each for each in expected.placeholders if each.key in counted}
    for choice, _ in expected.taken:
        if choice.name in counted and "other" in choice.branches:
            for part in choice.branches["other"].parts:
                if isinstance(part, Placeholder) and part.key == choice.name:
                    numbers[choice.name] = part
    return numbers


def _require_number(number: Placeholder, choice: Choice, branch: Branch, sheet: Sheet) -> None:
    counts = reach(choice, branch.key, sheet.context.target_lang)
    if len(counts) > 1:
        message = needs_number(f"The branch {shown(branch.key)}", counts, number.text)
        span = in_hypothesis(branch.start, branch.end)
        sheet.report(rules.MISSING_COUNT.finding(message, span, expected=number.text))
