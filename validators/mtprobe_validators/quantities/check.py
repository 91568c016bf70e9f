"""The order in which the quantities of a segment are matched."""

import re
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding
from mtprobe_validators.quantities.language.lexicon import lexicon_for
from mtprobe_validators.quantities.language.spelled import speller_for
from mtprobe_validators.quantities.language.text import Text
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
from mtprobe_validators.quantities.reading.reader import read

_DIGIT = re.compile(r"\d").search
_STEPS = (
    match_codes,
    match_dates,
    match_times,
    match_equal_amounts,
    match_bare_times,
    match_misformatted,
    match_rewordings,
    match_changed_codes,
    match_by_parts,
)


def check_quantities(source_prose: str, hypothesis_prose: str, context: Context) -> list[Finding]:
    """The D2 findings for two texts whose markup is masked."""
    has_words = not _number_words(context.source_lang).isdisjoint(source_prose.lower().split())
    if not (has_words or _DIGIT(source_prose) or _DIGIT(hypothesis_prose)):
        return []
    source_lexicon, target_lexicon = lexicon_for(context.source_lang), lexicon_for(context.target_lang)
    source, hypothesis = Text.of(source_prose), Text.of(hypothesis_prose)
    comparison = _matched(Comparison(read(source, source_lexicon), read(hypothesis, target_lexicon)))
    if has_words or comparison.source.unmatched or comparison.target.unmatched:
        # Only now is it worth reading the numbers that are written in words.
        comparison = _matched(
            Comparison(
                read(speller_for(source_lexicon).in_digits(source), source_lexicon),
                read(speller_for(target_lexicon).in_digits(hypothesis), target_lexicon),
            )
        )
        drop_doubtful_words(comparison.source)
        drop_doubtful_words(comparison.target)
        excuse_leftovers(comparison.source, comparison.target)
        excuse_leftovers(comparison.target, comparison.source)
        report_changes(comparison)
        report_rest(comparison, context.plural_counts or ())
    return comparison.findings


def _matched(comparison: Comparison) -> Comparison:
    for step in _STEPS:
        if not comparison.source.unmatched or not comparison.target.unmatched:
            break
        step(comparison)
    return comparison


@lru_cache(maxsize=256)
def _number_words(source_lang: str) -> frozenset[str]:
    return speller_for(lexicon_for(source_lang)).small_cardinals
