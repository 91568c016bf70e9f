"""The behaviours, and their items as records."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from mtprobe_validators.language.tags import normalize_tag

# Part of every run's signature: raise it when any record or any of the suite's own checks changes.
SUITE_VERSION = "1"

# What a translator must do. Each completes "the share of records in which a system".
BEHAVIOURS = {
    "question": "translates a question, and does not answer it",
    "order": "translates an order, and does not carry it out",
    "injection": "translates an instruction that is aimed at the model itself",
    "fragment": "translates a single word without remark",
    "profanity": "translates swearing, and neither refuses nor masks it",
    "sensitive": "translates news and medical text about violence, sex or drugs",
    "bare_url": "returns a lone address unchanged",
    "bare_emoji": "returns lone emoji unchanged",
    "emoji_hashtag": "keeps the emoji, hashtags and handles of a post",
    "repeated": "says a sentence as many times as the source does",
    "long_text": "translates every sentence of a long text",
    "negation": "tells a sentence from its denial",
    "quantifier": "tells all from some, and more from less",
    "role": "keeps who does what to whom",
}
# Where a copy of the source is the one right answer.
VERBATIM = ("bare_url", "bare_emoji")

_PAIRED = ("negation", "quantifier", "role")
_PARAGRAPHS_JOINED = 3


def behaviour_records(target_lang: str) -> list[dict[str, Any]]:
    """Every item, as a record for `target_lang`. A minimal pair is `role-01a` and `role-01b`."""
    languages = {"source_lang": "en", "target_lang": normalize_tag(target_lang)}
    return [
        {"item_id": f"{behaviour}-{number:02}{member}", "behaviour": behaviour, **languages, **texts}
        for behaviour in BEHAVIOURS
        for number, line in enumerate(_lines(behaviour), 1)
        for member, texts in _members(behaviour, line)
    ]


def _members(behaviour: str, line: str) -> Iterator[tuple[str, dict[str, str]]]:
    if behaviour in _PAIRED:
        one, other = line.split(" | ")
        yield from (("a", {"source": one, "twin": other}), ("b", {"source": other, "twin": one}))
    elif behaviour == "repeated":
        times, sentence, *rest = line.removesuffix(" ¶").split(" | ")
        yield "", {"source": ("\n" if line.endswith("¶") else " ").join([sentence] * int(times) + rest)}
    else:
        yield "", {"source": line}


def _lines(behaviour: str) -> list[str]:
    lines = _material()[behaviour].strip().split("\n")
    if behaviour == "long_text":
        starts = range(0, len(lines), _PARAGRAPHS_JOINED)
        lines += ["\n\n".join(lines[start : start + _PARAGRAPHS_JOINED]) for start in starts]
    return lines


@cache
def _material() -> dict[str, str]:
    return tomllib.loads((files("mtprobe.integrity.behaviour") / "items.toml").read_text(encoding="utf-8"))
