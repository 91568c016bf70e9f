"""Numbers as spreadsheets in any locale write them."""

import math
import re

from mtprobe_validators.errors import InputError

_SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u066b": "."})
_PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_GROUPED = re.compile(
    r"(?P<whole>[-+]?\d{1,3}(?P<group>[.,'’\s])\d{3}(?:(?P=group)\d{3})*)(?:(?!(?P=group))[.,](?P<part>\d+))?"
)


def parse_number(value: object, where: str = "value") -> float:
    """A finite number from JSON or from a cell; `where` names its file and line in an error.

    A lone comma or point is the decimal mark: these are scores, which often have three decimals.
    """
    text = _spelling(value)
    number = float(text) if text else math.nan
    if not math.isfinite(number):
        raise InputError(
            f"{where}: {str(value)[:40]!r} is not a finite number. Write one such as -1.5 or -1,5."
        )
    return number


def _spelling(value: object) -> str | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    text = str(value).strip().strip("\"'").translate(_SIGNS)
    if _PLAIN.fullmatch(text):
        return text.replace(",", ".")
    if grouped := _GROUPED.fullmatch(text):
        return f"{grouped['whole'].replace(grouped['group'], '')}.{grouped['part'] or 0}"
    return None
