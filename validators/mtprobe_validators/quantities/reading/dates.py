"""Read dates: in digits, with a month's name, or with East Asian field marks."""

import re

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.reading.quantity import Date
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon
from mtprobe_validators.quantities.vocabulary.numerals import integers
from mtprobe_validators.quantities.vocabulary.table import Hit
from mtprobe_validators.quantities.vocabulary.text import GAP, LETTER, SEAM, Text

_END = r"(?![.,:/]?\d)"
_NUMERIC = lazy_regex(r"(\d{1,4})(/|-|\. ?)(\d\d?)\2 ?(\d{1,4})(?![.,/-]?\d)")
_YEARLESS = lazy_regex(r"(\d\d?)(?:/(\d\d?)(?![.,/]?\d)|\.(\d\d?)\.(?!\d))")
_MARKED = lazy_regex(rf"(?:(\d{{4}}){GAP}[年년]{GAP})?(\d\d?){GAP}[月월](?:{GAP}(\d\d?){GAP}[日일号號])?")
_DAY = lazy_regex(rf"(\d\d?){_END}")
# What may stand between a day and its month: "14th of", "1er", "14. ", "14 de", "14-го".
_DAY_TO_MONTH = lazy_regex(
    rf"{SEAM}?(?:\.?[º°]|[-':]?{LETTER}{{1,3}}(?= )|[.,-])?{GAP}(?:(?:of|de|di|ta'|d) |d'|[בל]-?)?"
)
_MONTH_TO_DAY = lazy_regex(r"(?:\.|,| de| del| of| the)? ?$")
_YEAR_AFTER = lazy_regex(rf"[.,،-]?{GAP}(?:(?:de|del|of|năm|ค\.ศ\.|พ\.ศ\.|ปี) ?)?([12]\d{{3}}){_END}")
_YEAR_FIRST = lazy_regex(
    rf"([12]\d{{3}})[.,]? ?(?:(?:m\.|gada|\(e\)ko|e?ko|ж\.|жылғы|-жыл) )?(?=\d\d?{_END}|{LETTER})"
)
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def read_date(text: Text, start: int, lexicon: Lexicon, floor: int) -> Date | None:
    """The date whose first digit is at `start`, reaching back no further than `floor`."""
    if match := _NUMERIC.match(text.plain, start):
        return _numeric(match, lexicon)
    if match := _MARKED.match(text.plain, start):
        return _marked(match)
    if match := _YEARLESS.match(text.plain, start):
        is_decimal = match[3] and lexicon.decimal == "."
        is_fraction = (
            match[2]
            and lexicon.language not in customs.SLASH_AS_DECIMAL_SIGN
            and lexicon.units.at(text, text.skip_gap(match.end()))
        )
        return None if is_decimal or (is_fraction and not is_fraction.loose) else _yearless(match, lexicon)
    year = _YEAR_FIRST.match(text.plain, start) if lexicon.long_date_order[0] == "y" else None
    if year and (date := _year_first(text, year, lexicon)):
        return date
    return _day_first(text, start, lexicon) or _month_first(text, start, lexicon, floor)


def _numeric(match: re.Match[str], lexicon: Lexicon) -> Date | None:
    fields = match[1], match[3], match[4]
    sizes = len(match[1]), len(match[4])
    if sizes[0] == 4 and sizes[1] <= 2:
        own, others = ["yMd", *(order for order in lexicon.date_orders if order == "ydM")], ["ydM"]
    elif sizes[0] <= 2 and sizes[1] == 4:
        own, others = [order for order in lexicon.date_orders if order[2] == "y"] or ["dMy"], ["dMy", "Mdy"]
    elif max(sizes) == 2 and match[2][0] in f"/{lexicon.locale.date_formats['short'].pattern}":
        own, others = list(lexicon.date_orders), ["dMy", "Mdy"]
    else:
        return None
    read, misread = _in_orders(fields, own), _in_orders(fields, others)
    if not read and not misread:
        return None
    return Date(
        start=match.start(),
        end=match.end(),
        parts=integers(match[0]),
        days=tuple(read),
        misread=tuple(misread),
        years=_years(next(iter((read or misread).values()))),
        doubtful=max(sizes) == 2 and match[2] != "/",
    )


def _in_orders(fields: tuple[str, ...], orders: list[str]) -> dict[tuple[int, int], str]:
    """The year that goes with each real month and day."""
    readings = (dict(zip(order, fields, strict=False)) for order in orders)
    days = {(int(reading["M"]), int(reading["d"])): reading.get("y", "00") for reading in readings}
    return {day: year for day, year in days.items() if _is_real(*day) and len(year) > 1}


def _yearless(match: re.Match[str], lexicon: Lexicon) -> Date:
    fields = match[1], match[2] or match[3]
    own = [order.replace("y", "") for order in lexicon.date_orders]
    return Date(
        start=match.start(),
        end=match.end() - bool(match[3]),
        parts=integers(match[0]),
        days=tuple(_in_orders(fields, own + ["dM"] * bool(match[3]))),
        misread=tuple(_in_orders(fields, ["dM", "Md"])),
        doubtful=True,
    )


def _marked(match: re.Match[str]) -> Date | None:
    month, day = int(match[2]), int(match[3] or 0)
    if not _is_real(month, day or 1):
        return None
    years = _years(match[1]) if match[1] else ()
    return Date(
        start=match.start(), end=match.end(), parts=integers(match[0]), days=((month, day),), years=years
    )


def _year_first(text: Text, year: re.Match[str], lexicon: Lexicon) -> Date | None:
    """`2027. március 14.` or `2027. gada 14. martā`."""
    date = _day_first(text, year.end(), lexicon)
    if date is None and (month := lexicon.months.at(text, year.end())):
        day = _DAY.match(text.plain, text.skip_gap(month.end))
        date = _named(text, month.start, day.end() if day else month.end, month, int(day[1]) if day else 0)
    if date is None or date.years:
        return None
    date.start, date.years, date.parts = year.start(), _years(year[1]), (*date.parts, int(year[1]))
    return date


def _day_first(text: Text, start: int, lexicon: Lexicon) -> Date | None:
    day = _DAY.match(text.plain, start)
    link = day and _DAY_TO_MONTH.match(text.lower, day.end())
    if not day or not link or not int(day[1]):
        return None
    for position in (link.end(), text.skip_gap(day.end())):
        if month := _if_month(lexicon.months.at(text, position), text, lexicon):
            return _named(text, start, month.end, month, int(day[1]))
    return None


def _month_first(text: Text, start: int, lexicon: Lexicon, floor: int) -> Date | None:
    day = _DAY.match(text.plain, start)
    if not day and not _YEAR_AFTER.match(text.plain, start):
        return None
    link = _MONTH_TO_DAY.search(text.before(start, 6))
    month = _if_month(lexicon.months.before(text, start - len(link[0]) if link else start), text, lexicon)
    if month is None and day:
        # Vietnamese names its months by number: "tháng 3".
        month = lexicon.months.before(text, day.end())
        day = None
    if month is None or month.start < floor or (day and not int(day[1])):
        return None
    if day is None:
        return _named(text, month.start, month.end, month, 0)
    suffix = customs.ORDINAL_ENDING.match(text.plain, day.end())
    return _named(text, month.start, (suffix or day).end(), month, int(day[1]))


def _if_month(hit: Hit[int] | None, text: Text, lexicon: Lexicon) -> Hit[int] | None:
    """English `may` and `march` are verbs, and English months are not inflected."""
    if hit and lexicon.language in customs.FIXED_MONTH_NAMES:
        name = text.plain[hit.start : hit.end]
        return hit if name[0].isupper() and not (hit.loose and len(name.rstrip(".")) > 3) else None
    return hit


def _named(text: Text, start: int, end: int, month: Hit[int], day: int) -> Date | None:
    if day > 31:
        return None
    year = _YEAR_AFTER.match(text.lower, end)
    if year:
        end = year.end()
    return Date(
        start=start,
        end=end,
        parts=(*([day] if day else []), *(integers(year[1]) if year else ())),
        days=tuple((number, day) for number in sorted(month.meanings)),
        years=_years(year[1]) if year else (),
        named=True,
    )


def _is_real(month: int, day: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= _DAYS_IN_MONTH[month - 1]


def _years(written: str) -> tuple[int, ...]:
    year = int(written)
    if len(written) == 2:
        return (2000 + year, 1900 + year, 2500 + year - customs.BUDDHIST_ERA)
    return (year,)
