"""Damage to numbers, money, dates and units."""

import re
from functools import partial

from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions.editing import replaced
from mtprobe.integrity.curation.corruptions.inline import prose_of
from mtprobe_validators.prompsit import LocaleRecord, with_slot

_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,\u00a0\u202f]\d+)*(?!\w)")
# A translator may spell these out or reword them.
_SMALL_NUMBER = re.compile(r"\d|1[012]")

# For a record that lists no wrong forms: what to look for in its reference, and what to put there.
_REWRITES = {
    "wrong_decimal_separator": (r"(?<![\d.,])(\d+),(\d\d?)(?![\d.,]\d|\d)", r"\1.\2"),
    "wrong_grouping": (r"(?<![\d.,])(\d{1,3})[.\u00a0\u202f](\d{3})(?![\d.,]\d|\d)", r"\1,\2"),
    "broken_currency_format": (r"\$(?=\s?\d)|(?<=\d)\s?\$", "¥"),
    "mis_converted_datetime": (r"\b(1[3-9]|2\d|3[01])([./])(\d\d?)\2(\d{4})\b", r"\3\2\1\2\4"),
    "wrong_unit_format": (r"(?<=\d)(\s?)(?:km|kg|cm|[KMG]B)\b", r"\1mm"),
}
_ENGLISH_FORM_CLASSES = {
    "currency": "broken_currency_format",
    "date": "mis_converted_datetime",
    "unit": "wrong_unit_format",
}


def numbers_in(text: str) -> list[str]:
    return _NUMBER.findall(prose_of(text))


def blind(case: Case, reference: str) -> str | None:
    if isinstance(case.official, LocaleRecord):
        return with_slot(reference, case.official.entities[0].raw_source)
    return _change_value(case, reference)


def _shared_numbers(case: Case, reference: str) -> list[re.Match[str]]:
    wanted = {re.sub(r"\D", "", number) for number in numbers_in(case.source)}
    prose = prose_of(reference)
    found = (number for number in _NUMBER.finditer(reference) if prose[number.start()] != " ")
    return [number for number in found if re.sub(r"\D", "", number[0]) in wanted]


def _drop_entity(case: Case, reference: str) -> str | None:
    if case.official:
        return reference[: reference.rfind("[")].rstrip()
    large = (number for number in _shared_numbers(case, reference) if not _SMALL_NUMBER.fullmatch(number[0]))
    return replaced(next(large, None), "")


def _change_value(case: Case, reference: str) -> str | None:
    if isinstance(case.official, LocaleRecord):
        return with_slot(reference, f"7{case.official.entities[0].raw_source}")
    found = next(iter(_shared_numbers(case, reference)), None)
    return found and replaced(found, f"{found[0][:-1]}{(int(found[0][-1]) + 3) % 10}")


def _wrong_form(failure_class: str, case: Case, reference: str) -> str | None:
    if isinstance(case.official, LocaleRecord):
        form = _wrong_slot(failure_class, case.official)
        return form and with_slot(reference, form)
    pattern, replacement = _REWRITES[failure_class]
    return re.sub(pattern, replacement, reference, count=1)


def _wrong_slot(failure_class: str, record: LocaleRecord) -> str | None:
    entity = record.entities[0]
    right = entity.raw_target or ""
    forms = {_ENGLISH_FORM_CLASSES.get(entity.kind): entity.raw_source}
    if entity.kind != "date":
        forms["wrong_decimal_separator"] = re.sub(r"(?<=\d),(?=\d)", ".", right)
        forms["wrong_grouping"] = re.sub(r"(?<=\d)[.\u00a0\u202f](?=\d{3})", "", right)
    form = forms.get(failure_class)
    return None if form in (entity.accepted_variants or ()) else form


OPERATORS = {
    "missing_entity": _drop_entity,
    "locale_form_mismatch": _change_value,
    **{failure_class: partial(_wrong_form, failure_class) for failure_class in _REWRITES},
}
