"""D2's gate: the slot holds the number, amount, date or measure as CLDR writes it in the target locale."""

import re
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal

from babel import Locale, dates, numbers, units
from pydantic import BaseModel, ConfigDict, Field

from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import find_locale, normalize_tag
from mtprobe_validators.prompsit.slots import NO_SLOT, find_slot
from mtprobe_validators.prompsit.verdict import Fault, Record, Verdict, quoted

_GATE = "locale_form_conformant"
_TRACK = "format"
_SPACES = str.maketrans(dict.fromkeys("\u00a0\u202f\u2009", " "))
_ENGLISH_FORM_CLASSES = {"currency": "broken_currency_format", "date": "mis_converted_datetime"}

Kind = Literal["number", "currency", "date", "unit"]


class Semantic(BaseModel):
    """What an entity means. Its kind says which fields are set."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    value: int | float | None = None
    amount: int | float | None = None
    code: str | None = None
    iso: date | None = None
    unit: str | None = None


class Entity(BaseModel):
    kind: Kind
    raw_source: str
    semantic: Semantic
    raw_target: str | None = None
    accepted_variants: list[str] | None = None


class LocaleRecord(Record):
    dimension = "D2"

    entities: Annotated[list[Entity], Field(min_length=1)]
    target_locale: str | None = None

    def _judge(self, hypothesis: str) -> Verdict:
        entity, slot = self.entities[0], find_slot(hypothesis)
        if slot is None:
            return self.verdict({_GATE: NO_SLOT}, "missing_entity", _TRACK)
        locale = self.target_locale or self.target_lang
        accepted = entity.accepted_variants or accepted_forms(entity.kind, entity.semantic, locale)
        found = _plain(slot.text)
        if found in map(_plain, accepted):
            return self.verdict({_GATE: None}, track=_TRACK)
        right = entity.raw_target or accepted[0]
        message = f"{quoted(found)} is not an accepted {locale} form: {', '.join(map(quoted, accepted))}."
        fault = Fault(message, slot.span, expected=right, found=slot.text, fix=right)
        return self.verdict({_GATE: fault}, _failure_class(found, _plain(right), entity, locale), _TRACK)


@lru_cache(maxsize=4096)
def accepted_forms(kind: Kind, semantic: Semantic, tag: str) -> tuple[str, ...]:
    """The forms that the benchmark accepts, its reference first. Test inputs withhold them."""
    try:
        return tuple(dict.fromkeys(_render(kind, semantic, _locale(tag))))
    except (units.UnknownUnitError, ArithmeticError) as error:
        raise InputError(f"entities.0.semantic: CLDR cannot write this {kind}: {error}.") from None


def _render(kind: Kind, meaning: Semantic, locale: Locale) -> list[str]:
    if kind == "number" and meaning.value is not None:
        return [numbers.format_decimal(meaning.value, locale=locale)]
    if kind == "date" and meaning.iso:
        return [dates.format_date(meaning.iso, length, locale) for length in ("medium", "short", "long")]
    if kind == "currency" and meaning.amount is not None and meaning.code:
        standard = numbers.format_currency(meaning.amount, meaning.code, locale=locale)
        return [standard, standard.replace(numbers.get_currency_symbol(meaning.code, locale), meaning.code)]
    if kind == "unit" and meaning.amount is not None and meaning.unit:
        lengths: tuple[Literal["short", "long"], ...] = ("short", "long")
        return [units.format_unit(meaning.amount, meaning.unit, length, locale=locale) for length in lengths]
    raise InputError(f"entities.0.semantic lacks what a {kind} needs. Give the record as it is published.")


def _failure_class(found: str, right: str, entity: Entity, tag: str) -> str:
    if entity.kind != "date":
        pointed = _between_digits(right, ",", ".")
        if found == (pointed if pointed != right else _between_digits(right, ".", ",")):
            return "wrong_decimal_separator"
        if found == _between_digits(right, numbers.get_group_symbol(_locale(tag)).translate(_SPACES), ""):
            return "wrong_grouping"
    english = _plain(entity.raw_source)
    if entity.kind in _ENGLISH_FORM_CLASSES and found == english:
        return _ENGLISH_FORM_CLASSES[entity.kind]
    if entity.kind == "unit" and entity.semantic.amount is not None:
        local_number = numbers.format_decimal(entity.semantic.amount, locale=_locale(tag))
        if found == _plain(f"{local_number} {english.partition(' ')[2]}"):
            return "wrong_unit_format"
    return "locale_form_mismatch"


def _between_digits(text: str, old: str, new: str) -> str:
    return re.sub(rf"(?<=\d){re.escape(old)}(?=\d)", new, text)


def _plain(text: str) -> str:
    return text.translate(_SPACES).strip()


def _locale(tag: str) -> Locale:
    locale = find_locale(normalize_tag(tag, "target_locale"))
    if locale is None:
        raise InputError(f"target_locale: CLDR has no locale {tag!r}. Use one such as de_DE.")
    return locale
