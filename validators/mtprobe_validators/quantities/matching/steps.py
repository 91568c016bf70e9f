"""The order in which the quantities of a segment are matched."""

from functools import lru_cache
from itertools import permutations

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding
from mtprobe_validators.quantities.matching.amounts import match_equal_amounts, match_misformatted
from mtprobe_validators.quantities.matching.codes import match_changed_codes, match_codes
from mtprobe_validators.quantities.matching.dates import (
    match_bare_times,
    match_dates,
    match_reworded_times,
    match_times,
)
from mtprobe_validators.quantities.matching.leftovers import drop_doubtful_words, report_changes, report_rest
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.matching.rewordings import (
    excuse_leftovers,
    match_by_parts,
    match_rewordings,
)
from mtprobe_validators.quantities.matching.shortcut import is_plainly_kept
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Date, Quantity, Side, Time
from mtprobe_validators.quantities.reading.reader import read
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon, lexicon_for
from mtprobe_validators.quantities.vocabulary.spelled import FIRST_COMPOUND, speller_for
from mtprobe_validators.quantities.vocabulary.text import Text

# A longer source is not worth keeping for its other languages.
_LONGEST_KEPT = 1000
# Each step, with the kind of quantity that one side must have for it to apply.
_STEPS = (
    (match_codes, Quantity),
    (match_dates, Date),
    (match_times, Time),
    (match_equal_amounts, Amount),
    (match_bare_times, Time),
    (match_reworded_times, Quantity),
    (match_misformatted, Amount),
    (match_rewordings, Quantity),
    (match_changed_codes, Code),
    (match_by_parts, Quantity),
)


def compare(source: str, hypothesis: str, context: Context, *, has_words: bool) -> list[Finding]:
    read_source = _read_once if len(source) <= _LONGEST_KEPT else _read
    source_lexicon, text = lexicon_for(context.source_lang), Text.of(hypothesis)
    if is_plainly_kept(read_source(source, source_lexicon, has_words), text, context.target_lang):
        return []
    lexicon = lexicon_for(context.target_lang)

    def matched(source_words: bool, target_words: bool) -> Comparison:
        original = read_source(source, source_lexicon, source_words)
        # Ordinals are slow to load, and prove nothing about a small number that the source spells out.
        small = all(_is_small_word(each, original) for each in original.quantities)
        speller = speller_for(lexicon, ordinals=False) if small else speller_for(lexicon)
        written = read(speller.in_digits(text) if target_words else text, lexicon)
        return _matched(Comparison(Side(original.text, source_lexicon, original.quantities), written))

    # Where all the digits find their counterparts, words need no reading. The source's are read only once.
    comparison = matched(has_words, has_words)
    if not has_words and comparison.target.unmatched and not comparison.source.unmatched:
        comparison = matched(True, False)
    if not has_words and comparison.has_leftovers:
        comparison = matched(True, True)
    if comparison.has_leftovers:
        _explain_leftovers(comparison, context.plural_counts or ())
    return comparison.findings


def _is_small_word(quantity: Quantity, side: Side) -> bool:
    return isinstance(quantity, Amount) and quantity.value < FIRST_COMPOUND and side.is_spelled(quantity)


def _read(prose: str, lexicon: Lexicon, spelled: bool) -> Side:
    text = Text.of(prose)
    return read(speller_for(lexicon).in_digits(text) if spelled else text, lexicon)


_read_once = lru_cache(maxsize=4096)(_read)


def _explain_leftovers(comparison: Comparison, plural_counts: tuple[float, ...]) -> None:
    drop_doubtful_words(comparison.source)
    drop_doubtful_words(comparison.target)
    for side, other in permutations((comparison.source, comparison.target)):
        if not other.unmatched and all(map(side.is_spelled, side.unmatched)):
            return  # words with no counterpart are never reported
    excuse_leftovers(comparison.source, comparison.target)
    excuse_leftovers(comparison.target, comparison.source)
    report_changes(comparison)
    report_rest(comparison, plural_counts)


def _matched(comparison: Comparison) -> Comparison:
    kinds = {Quantity, *map(type, comparison.source.quantities + comparison.target.quantities)}
    for step, kind in _STEPS:
        if not comparison.source.unmatched or not comparison.target.unmatched:
            break
        if kind in kinds:
            step(comparison)
    return comparison
