"""Compare one case of an ICU message with what its source shows for the same values."""

from collections.abc import Callable

from mtprobe_validators.context import Context
from mtprobe_validators.findings import has_errors, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.counts import names_a_count
from mtprobe_validators.inline.dialects.brace import BRACE
from mtprobe_validators.inline.dialects.grammar import Placeholder
from mtprobe_validators.inline.icu.message import Message
from mtprobe_validators.inline.icu.parser import Branch, Choice
from mtprobe_validators.inline.icu.selectors import reach
from mtprobe_validators.inline.icu.views import Value, Values, View, view_of
from mtprobe_validators.inline.leftovers import Leftovers, needs_number
from mtprobe_validators.inline.placeholders import compare_by_key, stutters
from mtprobe_validators.inline.remains import is_garbled
from mtprobe_validators.inline.sheet import Sheet, Text, shown
from mtprobe_validators.text import MASK


def check_case(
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
        sheet = _compared(source, target, expected, found, context, finish)
        if not has_errors(sheet.findings()):
            return sheet
        sheets.append(sheet)
    # A form may borrow a tag from `other`, as Angular's stand for the count.
    if values and all(each.code == rules.EXTRA_TAG.code for each in sheets[0].findings()):
        sheet = _compared(
            source,
            target,
            view_of(source.tree, {}, context.source_lang, by_key=False),
            found,
            context,
            finish,
        )
        return sheets[0] if has_errors(sheet.findings()) else sheet
    return sheets[0]


def _compared(
    source: Message,
    target: Message,
    expected: View,
    found: View,
    context: Context,
    finish: Callable[[Sheet, Leftovers], None],
) -> Sheet:
    sheet = Sheet(expected.text(source.text), found.text(target.text), context)
    if found.taken and _is_blank(sheet.hypothesis) and not _is_blank(sheet.source):
        branch = found.taken[-1][1]
        message = f"The branch “{branch.key}” is empty, so nothing is shown."
        span = in_hypothesis(branch.key_start, branch.end + 1)
        sheet.report(rules.ICU_MISSING_BRANCH.finding(message, span))
        sheet.source.mask([(0, len(source.text))])
    else:
        finish(sheet, _compare_arguments(source, expected, found, sheet))
    return sheet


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
