"""A fix never turns a right conversion into a wrong one, however the units are written."""

import random

import pytest
from babel import units

from mtprobe_validators.context import Context
from mtprobe_validators.quantities import check_quantities

CONVERSIONS = [
    ("length-mile", "length-kilometer", lambda value: value * 1.609344),
    ("length-foot", "length-meter", lambda value: value * 0.3048),
    ("length-inch", "length-centimeter", lambda value: value * 2.54),
    ("mass-pound", "mass-kilogram", lambda value: value * 0.45359237),
    ("volume-gallon", "volume-liter", lambda value: value * 3.785412),
    ("area-acre", "area-hectare", lambda value: value * 0.4046856),
    ("speed-mile-per-hour", "speed-kilometer-per-hour", lambda value: value * 1.609344),
    ("temperature-fahrenheit", "temperature-celsius", lambda value: (value - 32) / 1.8),
]


def disguised(rng, measure, number):
    """As CLDR has it, inflected, cut short, in an unknown word, or with no unit at all."""
    inflected = " ".join(word + "en" * word.isalpha() for word in measure.split())
    return rng.choice([measure, inflected, f"{measure[:-2]}.", f"{number} zorks", str(number)])


@pytest.mark.parametrize("language", ["ar", "cs", "de", "el", "fi", "fr", "hi", "ja", "ru", "th", "tr"])
def test_a_right_conversion_is_never_fixed(language):
    rng = random.Random(language)
    for _ in range(120):
        unit, into, convert = rng.choice(CONVERSIONS)
        value = rng.randrange(40, 250)
        converted = round(convert(value))
        english = units.format_unit(value, unit, rng.choice(("long", "short")), locale="en")
        local = disguised(rng, units.format_unit(converted, into, "long", locale=language), converted)
        if str(converted) not in local:
            continue
        for source, hypothesis, context in (
            (english, local, Context(language)),
            (local, english, Context("en", language)),
        ):
            findings = check_quantities(f"X: {source} (y)", f"X: {hypothesis} (y)", context)
            assert [finding.fix for finding in findings if finding.fix] == [], (source, hypothesis)


def test_a_conversion_between_two_unread_units_is_not_fixed():
    [finding] = check_quantities("It is 50 mls away.", "Es sind 80 Klicks.", Context("de"))
    assert finding.fix is None


def test_no_fix_is_offered_beside_a_word_that_may_multiply_the_number():
    [finding] = check_quantities("It has 500,000 readers.", "Es hat 5 Lakh Leser.", Context("de"))
    assert finding.fix is None
