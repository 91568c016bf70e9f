"""How Laravel and Symfony choose a plural form: by its interval if one fits, or else by its place."""

from collections.abc import Sequence
from typing import NamedTuple

from mtprobe_validators.inline.dialects.grammar import Fault, Form
from mtprobe_validators.language.plurals import counts_by_form, customary_rule
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.patterns import lazy_regex

NUMBER = r"-?[0-9]{1,12}(?:\.[0-9]{1,6})?"
# Whatever a translator may have made of an interval. Python's \d takes any script's digits.
_BOUND = r"[-+]?(?:\d{1,12}|[*＊∞]|[^\W\d]{3,9}\.?)"
_ATTEMPT = lazy_regex(
    rf"[\[\]［【(]\s?{_BOUND}\s?[,.;，、،–-]\s?{_BOUND}\s?[\[\]］】)](?<![^\W\d]{{10}}.)"
    rf"|[{{｛][\s\u200b-\u200f]?\d{{1,12}}\s?[}}｝]|^\s?(?:[\[{{]\s?\d[\d,*]{{0,20}}|\d[\d,*]{{0,20}}[\]}}])"
)
# Where the two frameworks' shared table differs from gettext's custom.
_OWN_RULES = {
    **dict.fromkeys(("fa", "hu"), (2, "n != 1")),
    **dict.fromkeys(("am", "fil", "hi", "hy", "ln", "mg", "ti", "wa"), (2, "n > 1")),
    **dict.fromkeys(("az", "br", "cv", "kk", "ky", "tg", "ug", "uz"), (1, "0")),
    "cy": (4, "n == 1 ? 0 : n == 2 ? 1 : n == 8 || n == 11 ? 2 : 3"),
    "ga": (3, "n == 1 ? 0 : n == 2 ? 1 : 2"),
    "lv": (3, "n == 0 ? 0 : n % 10 == 1 && n % 100 != 11 ? 1 : 2"),
    "mk": (2, "n % 10 != 1"),
}
_MOST_PARTS = 64


class Part(NamedTuple):
    start: int  # of its text, after any interval
    end: int
    ranges: Sequence[tuple[float, float]] | None = None


def damaged_interval(text: str, start: int, end: int) -> Fault | None:
    """Something like an interval in the text of a form, where nothing reads it."""
    if start and text[start - 1] != "|" and text.startswith(("}", "]"), start):
        return Fault(start, start + 1, "follows an interval that is already closed")
    for match in _ATTEMPT.finditer(text[start:end]):
        if any(map(str.isdigit, match[0])):
            reason = "is not read as an interval, which must be intact and come straight after a bar"
            return Fault(start + match.start(), start + match.end(), reason)
    return None


def assign_counts(
    parts: list[Part], by_place: list[int], lang: str, fallback: int | None
) -> tuple[list[Form], tuple[int, ...]]:
    """The forms, and the counts that find none of their own. `by_place` indexes those chosen by place."""
    parts = parts[:_MOST_PARTS]
    chosen: list[list[int]] = [[] for _ in parts]
    ranges = [(index, low, high) for index, part in enumerate(parts) for low, high in part.ranges or ()]
    unserved = []
    for place, counts in enumerate(counts_by_form(*_OWN_RULES.get(language_of(lang), customary_rule(lang)))):
        for count in counts:
            index = next((index for index, low, high in ranges if low <= count <= high), None)
            if index is None:
                index = by_place[place] if place < len(by_place) and by_place[place] < len(parts) else None
                if index is None or parts[index].ranges is not None:
                    unserved.append(count)
                index = fallback if index is None else index
            if index is not None:
                chosen[index].append(count)
    forms = [
        Form(part.start, part.end, tuple(sorted(counts)) if counts or part.ranges is None else None)
        for part, counts in zip(parts, chosen, strict=True)
    ]
    return forms, tuple(sorted(unserved))
