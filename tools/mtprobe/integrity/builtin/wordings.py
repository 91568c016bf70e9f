"""Words and phrases that CLDR has in many languages, by the slots that stand for them in the material."""

from datetime import timedelta

from babel import Locale
from babel.dates import format_timedelta
from babel.lists import format_list

from mtprobe.integrity.builtin.material import pick
from mtprobe_validators.language.tags import find_locale

# Slots that hold a number. The others hold names.
COUNTED = ("soon", "ago", "duration")

_OTHER = 3
# From three on, every language writes the number of days as a number.
_FEWEST_DAYS, _DAYS = 3, 7


def wording(slot: str, turn: int, lang: str) -> str | None:
    """None where CLDR has nothing in the language, and would give a code."""
    locale = find_locale(lang)
    text = locale and _wording(slot, turn, locale)
    return text if text and text != _wording(slot, turn, Locale("root")) else None


def _wording(slot: str, turn: int, locale: Locale) -> str | None:
    name: str | None
    if slot.startswith("other_"):
        name = _wording(slot.removeprefix("other_"), turn + _OTHER, locale)
    elif slot == "country":
        name = locale.territories.get(pick("countries", turn))
    elif slot == "countries":
        names = [_wording("country", turn + step * _OTHER, locale) or "" for step in range(3)]
        name = format_list(names, locale=locale) if all(names) else None
    elif slot == "language":
        name = locale.languages.get(pick("languages", turn))
    elif slot == "weekday":
        # Not the stand-alone form: Babel resolves that alias once, for whichever locale asks first.
        name = locale.days["format"]["wide"][turn % 7]
    else:
        days = timedelta((_FEWEST_DAYS + turn % _DAYS) * (-1 if slot == "ago" else 1))
        name = format_timedelta(days, "day", threshold=_DAYS, add_direction=slot != "duration", locale=locale)
    return name
