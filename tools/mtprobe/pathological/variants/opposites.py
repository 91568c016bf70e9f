"""Edits whose change of meaning is certain: another number, quantifier or modal, or an antonym."""

import re
from collections.abc import Iterator

from mtprobe.pathological.variants import wordnet
from mtprobe.pathological.variants.editing import Variant, swaps
from mtprobe.pathological.variants.lexicon import BE, inflect, lemma_as, usual_tag, word_class
from mtprobe.pathological.variants.sentence import Sentence, Token

_NUMBER, _QUANTIFIER, _MODAL, _ANTONYM = 0.9, 0.5, 0.5, 0.65

_NUMERAL = re.compile(r"(\d+(?:[.,:/-]\d+)*)(st|nd|rd|th|s|[a-z]{1,3}|(?:-[a-z]+)+)?")
_SERIES = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety",
    "hundred thousand million billion trillion",
    "dozens hundreds thousands millions billions",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "once twice",
)
# Each number word gives way to the next of its series, and the last to the one before.
NUMBER_WORDS = {
    word: other
    for words in map(str.split, _SERIES)
    for word, other in zip(words, [*words[1:], words[-2]], strict=True)
}
_QUANTIFIERS = {
    "all": "some",
    "some": "all",
    "many": "few",
    "few": "many",
    "several": "all",
    "most": "few",
    "both": "some",
    "every": "one",
    "each": "one",
    "more": "less",
    "less": "more",
    "fewer": "more",
    "always": "sometimes",
    "sometimes": "always",
    "often": "rarely",
    "usually": "rarely",
    "rarely": "often",
    "seldom": "often",
    "everyone": "someone",
    "someone": "everyone",
    "everybody": "somebody",
    "somebody": "everybody",
    "everything": "something",
    "something": "everything",
    "everywhere": "somewhere",
}
# Only across possibility, necessity and prediction: many languages rightly merge "may" and "can".
_MODALS = {
    "can": ("must",),
    "could": ("must",),
    "may": ("must", "will"),
    "might": ("must", "will"),
    "must": ("may",),
    "should": ("can",),
    "shall": ("may",),
    "will": ("might",),
    "would": ("must",),
}
# These differ only in point of view, which languages choose differently.
_DEICTIC_VERBS = ("come", "go", "bring", "take")
# WordNet has no prepositions.
_OPPOSITE_PREPOSITIONS = {
    "before": "after",
    "after": "before",
    "above": "below",
    "below": "above",
    "inside": "outside",
    "outside": "inside",
    "against": "for",
    "with": "without",
}


def numbers(sentence: Sentence) -> Iterator[Variant]:
    for index, token in enumerate(sentence.tokens):
        head, dash, tail = token.word.partition("-")
        if numeral := _NUMERAL.fullmatch(token.word):
            new = _other_numeral(numeral[1], token.text[len(numeral[1]) :])
            yield from swaps(sentence, token, new, "number", _NUMBER)
        elif head in NUMBER_WORDS and _is_number_word(sentence, index):
            yield from swaps(sentence, token, NUMBER_WORDS[head] + dash + tail, "number", _NUMBER)
        elif token.word == "one" and sentence.tag_at(index + 1) == "NN":
            yield from _doubled(sentence, token, sentence.tokens[index + 1])


def quantifiers(sentence: Sentence) -> Iterator[Variant]:
    for index, token in enumerate(sentence.tokens):
        if token.word in _QUANTIFIERS and _quantifies(sentence, index):
            new = _QUANTIFIERS[token.word]
            if token.word == "most" and sentence.word_at(index - 1) in ("the", "at"):
                new = "least"
            yield from swaps(sentence, token, new, "quantifier", _QUANTIFIER)


def modals(sentence: Sentence) -> Iterator[Variant]:
    for index, token in enumerate(sentence.tokens):
        # Under negation the modals draw together: "may not" and "must not" both forbid.
        is_negated = sentence.word_at(index + 1) in ("not", "n't", "never")
        is_noun = sentence.tag_at(index - 1) in ("PRP$", "JJ") or sentence.word_at(index - 1) in ("a", "the")
        if token.tag == "MD" and not is_negated and not is_noun:
            for new in _MODALS.get(token.word, ()):
                yield from swaps(sentence, token, new, "modal", _MODAL)


def antonyms(sentence: Sentence) -> Iterator[Variant]:
    for index, token in enumerate(sentence.tokens):
        kind = word_class(token.tag)
        if token.word in _OPPOSITE_PREPOSITIONS:
            yield from swaps(sentence, token, _OPPOSITE_PREPOSITIONS[token.word], "antonym", _ANTONYM / 2)
        elif kind and token.is_content and not token.tag.startswith("NNP"):
            for new in _opposites(token, kind, sentence.word_at(index - 1)):
                yield from swaps(sentence, token, new, "antonym", _ANTONYM)


def _opposites(token: Token, kind: str, before: str) -> Iterator[str]:
    lemma = lemma_as(token.word, kind)
    if lemma not in _DEICTIC_VERBS:
        forms = (inflect(other, token.tag) for other in wordnet.antonyms(lemma, kind))
        yield from filter(None, forms)
    # One syllable that reverses the meaning is easily lost.
    describes = token.tag in ("JJ", "RB") or (token.tag == "VBN" and before in BE)
    if describes and usual_tag(f"un{token.word}") in ("JJ", "RB", "VBN"):
        yield f"un{token.word}"


def _other_numeral(digits: str, ending: str) -> str:
    """One more or less in the last place that counts, so that a date or a time stays a possible one."""
    is_round = ending == "s" or bool(re.fullmatch(r"[1-9][\d,]*0", digits))
    at = len(digits.rstrip("0,")) - 1 if is_round and digits.strip("0,") else len(digits) - 1
    # Going down from 2 would call for a singular, and going up from 30 for a day that no month has.
    digit = int(digits[at])
    other = digit - 1 if digit > 2 or digits.endswith("31") else digit + 1
    changed = f"{digits[:at]}{other}{digits[at + 1 :]}"
    if ending.lower() in ("st", "nd", "rd", "th"):
        is_teen = changed[-2:-1] == "1"
        ending = "th" if is_teen else {"1": "st", "2": "nd", "3": "rd"}.get(changed[-1], "th")
    return changed + ending


def _is_number_word(sentence: Sentence, index: int) -> bool:
    word, before = sentence.word_at(index), sentence.word_at(index - 1)
    if word == "once":
        return sentence.word_at(index + 1) in ("a", "per", "every", "daily")
    return word not in ("first", "second") or (
        before != "at" and sentence.tag_at(index + 1)[:2] in ("NN", "JJ")
    )


def _doubled(sentence: Sentence, one: Token, noun: Token) -> Iterator[Variant]:
    if plural := inflect(noun.word, "NNS"):
        for variant in swaps(sentence, one, "two", "number", _NUMBER):
            # "One" and "two" are equally long, so the noun has not moved.
            text = variant.text[: noun.start] + plural + variant.text[noun.end :]
            yield variant._replace(text=text, end=noun.end)


def _quantifies(sentence: Sentence, index: int) -> bool:
    """Not in set phrases such as "a few", "after all", "each other" and "how many"."""
    word, before, after = (sentence.word_at(index + step) for step in (0, -1, 1))
    if word in ("all", "both", "each", "every", "some", "several"):
        return (sentence.tag_at(index + 1)[:2] in ("NN", "JJ") and after != "other") or after == "of"
    return before not in ("a", "how", "as") or word in ("more", "less")
