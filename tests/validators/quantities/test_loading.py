"""A segment builds only the tables that it needs."""

import pytest

from mtprobe_validators.context import Context
from mtprobe_validators.quantities import check, check_quantities
from mtprobe_validators.quantities.matching import steps
from mtprobe_validators.quantities.vocabulary.lexicon import lexicon_for
from mtprobe_validators.quantities.vocabulary.spelled import speller_for


@pytest.mark.parametrize(
    ("source", "hypothesis", "locales"),
    [("Save the file", "Datei speichern", 0), ("Use IPv6 or SHA-256", "IPv6 oder SHA-256 nutzen", 1)],
)
def test_the_target_locale_is_not_loaded_where_nothing_is_counted(source, hypothesis, locales):
    lexicon_for.cache_clear()
    assert check_quantities(source, hypothesis, Context("de")) == []
    assert lexicon_for.cache_info().currsize == locales


def test_a_copied_count_needs_no_units_or_months():
    lexicon_for.cache_clear()
    assert check_quantities("Show 25 entries", "25 Einträge zeigen", Context("de")) == []
    assert vars(lexicon_for("de")).keys().isdisjoint({"units", "leading_units", "months"})


def test_a_source_is_read_once_for_all_its_languages():
    steps._read_once.cache_clear()
    for language in ("de", "fr", "pl"):
        assert check_quantities("Up to 2.5 kg", "≤ 2,5 kg", Context(language)) == []
    assert steps._read_once.cache_info().misses == 1


def test_the_english_number_words_are_those_of_cldr():
    assert check._number_words("en-GB") == speller_for(lexicon_for("en")).telling_words
