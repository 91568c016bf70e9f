"""Versions, ports, addresses and identifiers: numbers that name something must stay as they are."""

import re
from collections import Counter

from mtprobe_validators.findings import Impact
from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language import number_words as words
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities import rules
from mtprobe_validators.quantities.matching.examples import is_example
from mtprobe_validators.quantities.matching.pairing import pair_by_key, pair_by_test, waiting
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Date, Quantity, Side
from mtprobe_validators.quantities.vocabulary.numerals import DIGITS
from mtprobe_validators.quantities.vocabulary.text import GAP_CHARACTERS
from mtprobe_validators.text import MASK

_MUST_STAY = "“{expected}” must stay as it is, but became “{found}”."
_WORD_BEFORE = lazy_regex(rf"(?<![\w.])([^\W\d][\w+#.]{{0,23}})(?<!\.)[{GAP_CHARACTERS}-]+$")
_AFTER_VERSION = lazy_regex(
    r"[+*]|\.[x*]|[a-z]{1,5}\d|[- ](?:alpha|beta|rc|surround|channel)\b"
    r"| (?:or|and) (?:later|newer|earlier|older)"
)
_BEFORE_VERSION = lazy_regex(r"[A-Za-z](?:[/{-]| [<>]=? )$")
_HEADING = lazy_regex(r"\d\d?\.\d\d?\.? [A-Z][a-z]")
_FULL_VERSION = lazy_regex(r"\d\.\d+\.\d")
_LIST_SO_FAR = lazy_regex(r"(?:\d+\.\d+(?:,? (?:and|or|to|through) |, |[-–]))+$")
_ADDRESS = lazy_regex(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}")
_GROUPED_YEAR = lazy_regex(r"(?:1\D9|2\D0)\d\d")
_OPENING = lazy_regex(rf"(?:^|[\n{MASK}])[^\w]{{0,4}}$")
# The lessons of one module: "(8.1-8.4)".
_SECTION_RANGE = lazy_regex(r"\((\d\d?)\.\d\d? ?[-–] ?\1\.\d\d?\)")
_NEARBY = 1000


def match_codes(comparison: Comparison) -> None:
    source, target = comparison.source, comparison.target
    copies = pair_by_key(
        source,
        target,
        Quantity,
        lambda wanted: [_spelling(source, wanted)] if _may_stay(comparison, wanted) else [],
        lambda written: [_spelling(target, written)],
    )
    for original, copy in copies:
        # An address does not work in other digits.
        if _ADDRESS.fullmatch(source.quote(original)) and not target.quote(copy).isascii():
            report_changed(comparison, original, copy)
    for wanted, written in pair_by_key(source, target, Code, _digits):
        if _letters_changed(wanted, written) or _separators_changed(comparison, wanted, written):
            report_changed(comparison, wanted, written)
    _match_reformatted_labels(comparison)


def _match_reformatted_labels(comparison: Comparison) -> None:
    """`port 8080` as `8.080`; but `step 15` is not to be confused with a `1,5` that the source has too."""
    source, target = comparison.source, comparison.target
    kept = {amount.numeral for amount in waiting(target, Amount)}
    if all(amount.numeral in kept for amount in waiting(source, Amount)):
        return
    owners = Counter(value for amount in waiting(source, Amount) for value in amount.values)

    def fits(label: Amount, number: Amount) -> bool:
        is_anothers = owners[number.value] > (number.value in label.values)
        return label.numeral not in kept and not is_anothers and _is_reformatted(comparison, label, number)

    for label, number in pair_by_test(source, target, (Amount, Amount), fits):
        report_changed(comparison, label, number)


def match_changed_codes(comparison: Comparison) -> None:
    """Pair what is left of the codes that have the same shape."""
    for wanted, written in pair_by_key(
        comparison.source,
        comparison.target,
        Code,
        lambda code: [(code.letters.lower(), code.telephone or len(code.digits))],
    ):
        report_changed(comparison, wanted, written)


def report_changed(comparison: Comparison, wanted: Quantity, written: Quantity) -> None:
    if is_example(comparison, wanted):
        comparison.doubt(rules.IDENTIFIER_CHANGED, wanted, written, "an example may be localised")
        return
    fix = comparison.source.text.quote(*_bounds(wanted))
    is_grouped_year = _GROUPED_YEAR.fullmatch(comparison.target.plain(written)) and fix == "".join(
        DIGITS.findall(comparison.target.plain(written))
    )
    impact: Impact | None = "cosmetic" if is_grouped_year else None
    comparison.report(
        rules.IDENTIFIER_CHANGED, wanted, written, _MUST_STAY, fix=fix, within=_bounds(written), impact=impact
    )


def is_label(comparison: Comparison, amount: Amount) -> bool:
    """Whether a source number surely names something: `port 8080`, `Python 3.11`, `in 2027`."""
    source = comparison.source
    if (amount.units and not amount.loose_unit) or amount.power or source.is_spelled(amount):
        return False
    if not re.fullmatch(r"\d+(?:\.\d\d?)?", amount.numeral):
        return False
    before = _lead(source, amount)
    if words.LABEL.search(before.lower()) or re.fullmatch(r"0\d{2,}", amount.numeral):
        return True
    if amount.numeral.isdigit():
        return 1900 <= amount.value < 2100 and words.BEFORE_YEAR.search(before.lower()) is not None
    name = _WORD_BEFORE.search(before)
    return name is not None and not name[1].islower() and _is_kept_name(comparison, name[1], amount)


def _is_kept_name(comparison: Comparison, name: str, amount: Amount) -> bool:
    """A word that the translation repeats unchanged is a name."""
    nearby = comparison.target.text.around(amount.start, amount.end, _NEARBY)
    return len(name) > 1 and name.lower() in nearby and not words.NOT_A_NAME.fullmatch(name.lower())


def _may_stay(comparison: Comparison, wanted: Quantity) -> bool:
    """Whether copying it unchanged is right, whatever the target locale."""
    source = comparison.source
    if isinstance(wanted, Code):
        return True
    if isinstance(wanted, Date):
        return wanted.doubtful or not wanted.days or source.is_literal(wanted)
    if not isinstance(wanted, Amount) or wanted.numeral.isdigit():
        return False
    if source.is_literal(wanted):
        return True
    if (wanted.units and not wanted.loose_unit) or wanted.power:
        return False
    if not wanted.values or comparison.is_copy or is_label(comparison, wanted):
        return True
    is_dotted = re.fullmatch(r"\d+\.\d+", wanted.numeral) is not None
    return is_dotted and (_numbers_a_section(comparison, wanted) or _looks_like_version(comparison, wanted))


def _lead(side: Side, amount: Amount) -> str:
    """What comes before a number, or before the list that it is in: the TLS of `TLS 1.2 and 1.3`."""
    return _LIST_SO_FAR.sub("", side.text.before(amount.numeral_start, 40))


def _numbers_a_section(comparison: Comparison, amount: Amount) -> bool:
    if _SECTION_RANGE.search(comparison.source.text.around(amount.start, amount.end, 9)):
        return True
    nearby = comparison.target.text.around(amount.start, amount.end, _NEARBY)
    leads = _lead(comparison.source, amount).lower(), nearby.partition(amount.numeral)[0][-40:]
    return any(map(words.SECTION.search, leads))


def _looks_like_version(comparison: Comparison, amount: Amount) -> bool:
    text = comparison.source.text
    before = _lead(comparison.source, amount)
    if (
        amount.numeral.endswith((".0", ".000"))
        or "version" in before
        or _AFTER_VERSION.match(text.lower, amount.numeral_end)
    ):
        return True
    if _HEADING.match(text.plain, amount.start) and _OPENING.search(
        text.plain, max(0, amount.start - 5), amount.start
    ):
        return True
    if _BEFORE_VERSION.search(before) or _FULL_VERSION.search(text.around(amount.start, amount.end, 16)):
        return True
    name = _WORD_BEFORE.search(before)
    if name is None:
        return False
    mid_sentence = before[: name.start()].rstrip(GAP_CHARACTERS)[-1:].isalnum()
    capitalised = (
        mid_sentence
        and not name[1].islower()
        and comparison.source.lexicon.language not in customs.CAPITALISED_NOUNS
    )
    named = name[1].isupper() or (name[1].istitle() and amount.numeral.endswith("0"))
    return capitalised or named or (len(name[1]) > 2 and _is_kept_name(comparison, name[1], amount))


def _is_reformatted(comparison: Comparison, wanted: Amount, written: Amount) -> bool:
    if wanted.numeral == written.numeral or comparison.target.is_spelled(written):
        return False
    same_digits = "".join(DIGITS.findall(wanted.numeral)) == "".join(DIGITS.findall(written.numeral))
    zeros_lost = len(wanted.numeral) > 2 and wanted.numeral.lstrip("0") == written.numeral
    zeros_lost |= "." in written.numeral and wanted.numeral.rstrip("0") == written.numeral
    return (same_digits or zeros_lost) and is_label(comparison, wanted)


def _bounds(quantity: Quantity) -> tuple[int, int]:
    if isinstance(quantity, Amount):
        return quantity.numeral_start, quantity.numeral_end
    return quantity.start, quantity.end


def _spelling(side: Side, quantity: Quantity) -> str:
    start, end = _bounds(quantity)
    return side.text.lower[start:end]


def _digits(code: Code) -> list[object]:
    return ["".join(code.digits)] if code.telephone else [code.digits]


def _letters_changed(wanted: Code, written: Code) -> bool:
    """Q3 may become T3, but INV-2041 is no FAC-2041."""
    first, second = wanted.letters, written.letters
    if not (first.isupper() and second.isupper()) or first.endswith(second) or second.endswith(first):
        return False
    return len("".join(wanted.digits)) > 2


def _separators_changed(comparison: Comparison, wanted: Code, written: Code) -> bool:
    return "," in comparison.target.plain(written) and "." in comparison.source.plain(wanted)
