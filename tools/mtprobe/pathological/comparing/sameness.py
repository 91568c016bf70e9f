"""When two translations count as the same, and when as almost the same."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from mtprobe_validators.language.tags import english_name, language_of
from mtprobe_validators.text import UNSPACED

_REMEMBERED_TEXTS = 20_000
_MARKS = str.maketrans(
    dict.fromkeys("。।॥۔։።", ".")
    | dict.fromkeys("、،", ",")
    | dict.fromkeys("“”„‟«»「」『』‘’‚‹›'", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"؟": "?", "؛": ";"}
)
_IDLE_SPACE = re.compile(rf' (?=[.,;:!?)"%{UNSPACED}])|(?<=[("{UNSPACED}]) |(?<=\D[.,;:!?]) ')
# A vertical bar often stands in for the danda.
_FULL_STOP = re.compile(r"[.| ]+$")
_NUMBER_OR_WORD = re.compile(r'(?<!\w)-?\d+(?:[.,:]\d+)*|[^\s.,;:!?()\[\]"-]+')
# Chinese particles that mark structure or aspect, and the optional dot and nasal sign of Hindi spelling.
_OPTIONAL_SIGNS = str.maketrans({"的": None, "了": None, "\u093c": None, "\u0901": "\u0902"})


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def exact_form(translation: str) -> str:
    """The translation without what differs only in encoding or typography."""
    text = unicodedata.normalize("NFKC", translation).translate(_MARKS)
    if not text.isascii():
        text = "".join(map(_plain, text))
    return _FULL_STOP.sub("", _IDLE_SPACE.sub("", " ".join(text.split())))


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def near_form(translation: str, target_lang: str) -> str:
    """The exact form without case, punctuation, spacing or inflection.

    Edit distance would not do: one character is all that parts "ein" from "kein", or 5 from 6.
    """
    stem = _stemmer(language_of(target_lang))
    words = _NUMBER_OR_WORD.findall(exact_form(translation).casefold().translate(_OPTIONAL_SIGNS))
    return "".join(map(stem, words))


def stems(english: str) -> list[str]:
    return list(map(_stemmer("en"), re.findall(r"\w+", english.lower())))


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    return "" if category == "Cf" else character


@lru_cache
def _stemmer(language: str) -> Callable[[str], str]:
    import snowballstemmer

    name = english_name(language).lower().partition(" ")[0]
    if name not in snowballstemmer.algorithms():
        return str
    # A stemmer keeps its word on itself, so threads cannot share one.
    return lru_cache(_REMEMBERED_TEXTS)(lambda word: str(snowballstemmer.stemmer(name).stemWord(word)))
