"""Applies one edit and mends its seams: capitals, spaces, commas, and a or an."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mtprobe.pathological.result import Kind
from mtprobe.pathological.variants.sentence import Sentence, Token
from mtprobe_validators.text import MASK

_ARTICLE_BEFORE = re.compile(rf"(?<![\w'’-])(an?)\s[\s{MASK}\"“‘(]*$", re.IGNORECASE)
_NEXT_WORD = re.compile(rf"[\s{MASK}\"“‘(]*(\w[\w,]*)")
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|uni(?![mnd])|unid[ei]r|unanim|u[bkrstv][aeiou]|ukr)[aeiou]"
    r"|hour|honest|hono|heir|8|1[18](?:,\d{3})*(?!,?\d)"
)
_INITIALISM = re.compile(r"[A-Z]{1,3}\b")
_LETTERS_WITH_VOWEL_SOUND = "AEFHILMNORSX"
_CLOSINGS = tuple(".,;:!?)]”…")


class Variant(NamedTuple):
    text: str
    kind: Kind
    # The words of the source that were edited.
    start: int
    end: int
    # From 0 to 1: how well a call is spent on it.
    promise: float
    # Whether it may be ill-formed, so that a translator could rightly smooth it over.
    doubtful: bool = False


def overlap(one: Variant, other: Variant) -> bool:
    is_same_place = (one.start, one.end) == (other.start, other.end)
    return is_same_place or (one.start < other.end and other.start < one.end)


def cased_like(word: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def replaced(sentence: Sentence, first: Token, last: Token, new: str) -> str:
    """The sentence with `new` in place of the tokens from `first` to `last`."""
    new = cased_like(new, first.text)
    return _before(sentence, first.start, new) + new + sentence.text[last.end :]


def removed(sentence: Sentence, first: Token, last: Token) -> str:
    """The sentence without the tokens from `first` to `last`."""
    start, end = _gap(sentence.prose, first.start, last.end)
    rest = sentence.text[end:]
    following = _NEXT_WORD.match(sentence.prose, end)
    if not following:
        return sentence.text[:start] + rest
    if first.text[0].isupper() and _begins_sentence(sentence.prose[:start]) and following[1].islower():
        at = following.start(1) - end
        rest = rest[:at] + rest[at].upper() + rest[at + 1 :]
    return _before(sentence, start, following[1]) + rest


def is_editable(sentence: Sentence, first: Token, last: Token) -> bool:
    """Whether a stretch is free of markup, and is not the ending of a placeholder, as in `{n}th`."""
    is_ending = sentence.prose[first.start - 1 : first.start] == MASK and first.word in (
        "st",
        "nd",
        "rd",
        "th",
    )
    return not is_ending and MASK not in sentence.prose[first.start : last.end]


def swaps(sentence: Sentence, token: Token, new: str, kind: Kind, promise: float) -> Iterator[Variant]:
    """The variant with `new` for `token`, unless that would touch markup."""
    if is_editable(sentence, token, token):
        yield Variant(replaced(sentence, token, token, new), kind, token.start, token.end, promise)


def _begins_sentence(before: str) -> bool:
    return before.rstrip(f' \t\n\r{MASK}"“‘(')[-1:] in ("", ".", "!", "?", ":")


def _gap(prose: str, start: int, end: int) -> tuple[int, int]:
    """Widen a removal over the space and the commas that it would leave stranded."""
    left, right = prose[:start].rstrip(), prose[end:].lstrip()
    opens = _begins_sentence(left) or left.endswith(("(", "[", "“", "‘"))
    if left.endswith("(") and right.startswith(")"):
        return len(left[:-1].rstrip()), len(prose) - len(right) + 1
    if right.startswith(",") and (opens or left.endswith(",")):
        return start, len(prose) - len(right[1:].lstrip())
    if left.endswith(",") and (not right or right.startswith(_CLOSINGS)):
        return len(left) - 1, end
    if prose[end : end + 1].isspace():
        return start, len(prose) - len(right)
    return len(left), end


def _before(sentence: Sentence, start: int, word: str) -> str:
    """The text up to `start`, with a final a or an made to suit `word`."""
    text = sentence.text[:start]
    article = _ARTICLE_BEFORE.search(sentence.prose, max(0, start - 200), start)
    # In the middle of a sentence a capital A is a name: "plan A works".
    if not (article and sentence.is_english) or (
        article[1] == "A" and not text.isupper() and not _begins_sentence(text[: article.start()])
    ):
        return text
    fitting = "an" if _starts_with_vowel_sound(word) else "a"
    fitting = fitting.upper() if sentence.text.isupper() else cased_like(fitting, article[1])
    return text[: article.start(1)] + fitting + text[article.end(1) :]


def _starts_with_vowel_sound(word: str) -> bool:
    if _INITIALISM.match(word):
        return word[0] in _LETTERS_WITH_VOWEL_SOUND
    return bool(_VOWEL_SOUND.match(word.lower()))
