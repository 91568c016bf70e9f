"""Whatever Babel renders for a value passes, another value fails, and no text raises."""

import random
import re
from datetime import date, time, timedelta
from decimal import Decimal

import pytest
from babel import dates, numbers, units
from babel.localedata import locale_identifiers
from hypothesis import given
from hypothesis import strategies as st

from mtprobe_validators.context import Context
from mtprobe_validators.findings import has_errors
from mtprobe_validators.quantities import check_quantities
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon
from mtprobe_validators.text import MASK

LOCALES = re.findall(
    r"\w+",
    "ar ar_EG bg bn ca cs da de de_CH el en_GB en_IN es es_MX et fa fi fr fr_CA he hi hr hu id it ja ko lt "
    "lv mr ms nb nl pl pt pt_PT ro ru sk sl sr sv sw ta th tr uk ur vi zh zh_Hant",
)
UNITS = (
    "length-mile",
    "length-kilometer",
    "mass-kilogram",
    "digital-gigabyte",
    "duration-minute",
    "volume-liter",
)
ZEROS = {"arab": "٠", "arabext": "۰", "beng": "০", "deva": "०"}


def findings(source, hypothesis, target, source_locale="en"):
    context = Context(target.replace("_", "-"), source_locale.replace("_", "-"))
    return check_quantities(f"X: {source} (y)", f"X: {hypothesis} (y)", context)


def decimal(rng):
    return Decimal(rng.randrange(130, 10 ** rng.randrange(3, 10))).scaleb(-rng.randrange(3))


def in_own_digits(value, locale):
    zero = ord(ZEROS.get(numbers.Locale.parse(locale).default_numbering_system, "0"))
    text = numbers.format_decimal(value, locale=locale, numbering_system="default")
    return text.translate({ord("0") + digit: zero + digit for digit in range(10)})


def number(rng):
    value = decimal(rng) * rng.choice((1, -1))
    return value, value + 7, in_own_digits


def compact(rng):
    value, style = rng.randrange(13, 99) * 10 ** rng.randrange(3, 12), rng.choice(("long", "short"))

    def render(value, locale):
        length = style if style in numbers.Locale.parse(locale).compact_decimal_formats else "short"
        return numbers.format_compact_decimal(value, format_type=length, locale=locale, fraction_digits=3)

    return value, value * 10, render


def percentage(rng):
    value = Decimal(rng.randrange(131, 999)) / 1000
    return (
        value,
        value + Decimal("0.02"),
        lambda v, at: numbers.format_percent(v, locale=at, decimal_quantization=False),
    )


def money(rng):
    value, code, style = (
        decimal(rng),
        rng.choice(("USD", "EUR", "GBP", "JPY")),
        rng.choice(("standard", "name")),
    )
    other = rng.choice([(value + 7, code), (value, "CHF")])
    return (value, code), other, lambda v, at: numbers.format_currency(*v, locale=at, format_type=style)


def measure(rng):
    value, unit, length = decimal(rng), rng.choice(UNITS), rng.choice(("long", "short"))
    return value, value + 7, lambda v, at: units.format_unit(v, unit, length, locale=at)


def day(rng):
    value = date(2020, 1, 1) + timedelta(rng.randrange(4000))
    other, style = (
        value + timedelta(rng.choice((1, 31, 365))),
        rng.choice(("short", "medium", "long", "full")),
    )
    return value, other, lambda v, at: dates.format_date(v, style, at)


def clock(rng):
    value = time(rng.randrange(24), rng.randrange(60))
    other = value.replace(hour=(value.hour + rng.choice((1, 12))) % 24)
    return value, other, lambda v, at: dates.format_time(v, "short", locale=at)


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("kind", [number, compact, percentage, money, measure, day, clock])
def test_babels_rendering_passes_and_another_value_fails(kind, locale):
    if (kind, locale) == (compact, "sw"):
        pytest.skip("Babel misplaces the digits in Swahili's two-part compact patterns")
    rng = random.Random(f"{kind.__name__} {locale}")
    for _ in range(4):
        value, other, render = kind(rng)
        english, right, wrong = render(value, "en"), render(value, locale), render(other, locale)
        assert findings(english, right, locale) == [], (english, right)
        assert findings(right, english, "en", locale) == [], (right, english)
        # Where Babel finds no name for a unit it writes the identifier, and an unread unit proves nothing.
        unnamed = any(unit in wrong for unit in UNITS)
        assert (bool if unnamed else has_errors)(findings(english, wrong, locale)), (english, wrong)


PIECES = [
    *"0123456789",
    *" .,:/-–%$€'\"+()eEhx½万億千三十月日年時点٫٬۵\u200f\u2063",
    MASK,
    "12",
    "2027",
    "000",
    "9" * 30,
]
PIECES += [" million", " km", " PM", "March ", " two ", "version ", "XIV", " ft ", "İ", "ß"]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30)


def assert_sound(source, hypothesis, context):
    for finding in check_quantities(source, hypothesis, context):
        text = source if finding.span.side == "source" else hypothesis
        assert 0 <= finding.span.start < finding.span.end <= len(text)


@given(texts, texts, st.sampled_from(LOCALES), st.sampled_from(LOCALES))
def test_no_text_raises(source, hypothesis, source_locale, target):
    assert_sound(source, hypothesis, Context(target.replace("_", "-"), source_locale.replace("_", "-")))


def test_no_jumble_of_number_parts_raises():
    rng = random.Random(7)
    for _ in range(1500):
        source, hypothesis = ("".join(rng.choices(PIECES, k=rng.randrange(12))) for _ in range(2))
        assert_sound(source, hypothesis, Context(*rng.choices(("en", "de", "ja", "fa", "hu", "sw"), k=2)))


def test_a_sample_of_all_cldr_locales_can_be_checked():
    for locale in random.Random(3).sample(sorted(locale_identifiers()), 25):
        right = numbers.format_decimal(Decimal("12345.5"), locale=locale)
        assert findings("12,345.5", right, locale) == []
        assert has_errors(findings("12,845.5 km on March 3 at 4 PM", right, locale))


def test_a_long_text_reports_only_its_one_wrong_number():
    source = " ".join(f"Box {n} weighs {n}.5 kg." for n in range(100, 1600))
    hypothesis = source.replace(".5", ",5").replace("1500,5", "1500,6")
    [finding] = check_quantities(source, hypothesis, Context("de"))
    assert (finding.found, finding.fix) == ("1500,6 kg", "1500,5")


def test_reading_one_locale_does_not_change_another():
    assert Lexicon("ja").locale.months["stand-alone"]["wide"][3] == "3月"
    assert Lexicon("pt-AO").locale.months["stand-alone"]["wide"][3] == "março"
