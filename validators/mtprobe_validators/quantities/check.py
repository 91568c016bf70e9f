"""The order in which the quantities of a segment are matched."""

import re
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding
from mtprobe_validators.quantities.matching.amounts import match_equal_amounts, match_misformatted
from mtprobe_validators.quantities.matching.codes import match_changed_codes, match_codes
from mtprobe_validators.quantities.matching.dates import match_bare_times, match_dates, match_times
from mtprobe_validators.quantities.matching.leftovers import drop_doubtful_words, report_changes, report_rest
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.matching.rewordings import (
    excuse_leftovers,
    match_by_parts,
    match_rewordings,
)
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Date, Quantity, Time
from mtprobe_validators.quantities.reading.reader import read
from mtprobe_validators.quantities.vocabulary.lexicon import lexicon_for
from mtprobe_validators.quantities.vocabulary.spelled import speller_for
from mtprobe_validators.quantities.vocabulary.text import Text

_DIGIT = re.compile(r"\d").search
# Each step, with the kind of quantity that one side must have for it to apply.
_STEPS = (
    (match_codes, Quantity),
    (match_dates, Date),
    (match_times, Time),
    (match_equal_amounts, Amount),
    (match_bare_times, Time),
    (match_misformatted, Amount),
    (match_rewordings, Quantity),
    (match_changed_codes, Code),
    (match_by_parts, Quantity),
)


def check_quantities(source_prose: str, hypothesis_prose: str, context: Context) -> list[Finding]:
    """The D2 findings for two texts whose markup is masked."""
    has_words = not _number_words(context.source_lang).isdisjoint(source_prose.lower().split())
    if not (has_words or _DIGIT(source_prose) or _DIGIT(hypothesis_prose)):
        return []
    source_lexicon, target_lexicon = lexicon_for(context.source_lang), lexicon_for(context.target_lang)
    source, hypothesis = Text.of(source_prose), Text.of(hypothesis_prose)
    if not has_words:
        # Where all the digits find their counterparts, words need no reading.
        comparison = _matched(Comparison(read(source, source_lexicon), read(hypothesis, target_lexicon)))
        if not (comparison.source.unmatched or comparison.target.unmatched):
            return comparison.findings
    comparison = _matched(
        Comparison(
            read(speller_for(source_lexicon).in_digits(source), source_lexicon),
            read(speller_for(target_lexicon).in_digits(hypothesis), target_lexicon),
        )
    )
    if comparison.source.unmatched or comparison.target.unmatched:
        _explain_leftovers(comparison, context.plural_counts or ())
    return comparison.findings


def _explain_leftovers(comparison: Comparison, plural_counts: tuple[float, ...]) -> None:
    drop_doubtful_words(comparison.source)
    drop_doubtful_words(comparison.target)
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


@lru_cache(maxsize=256)
def _number_words(source_lang: str) -> frozenset[str]:
    return speller_for(lexicon_for(source_lang)).telling_words
