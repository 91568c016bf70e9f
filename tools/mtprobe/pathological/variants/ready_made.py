"""Reads the edit out of a pair that the caller made."""

import re

from mtprobe.pathological.difference import Difference, difference
from mtprobe.pathological.result import Kind
from mtprobe.pathological.variants.editing import Variant

_NUMERAL = re.compile(r"\d[\d,]*(?:\.\d+)?")
_CONTRACTED = {"cannot": "can not", "can't": "can not", "won't": "will not", "shan't": "shall not"}


def as_variant(source: str, text: str) -> Variant:
    change = difference(source, text)
    kind = _kind(change)
    return Variant(text, kind, *change.first_span, promise=1.0)


def _kind(change: Difference) -> Kind:
    ours, theirs = _spelled_out(change.first_words), _spelled_out(change.second_words)
    affirmed = [[word for word in side if word not in ("not", "never")] for side in (ours, theirs)]
    if affirmed[0] == affirmed[1] and abs(len(ours) - len(theirs)) == 1:
        return "negation"
    if len(ours) == len(theirs) == 1 and all(map(_NUMERAL.fullmatch, ours + theirs)):
        values = {float(numeral.replace(",", "")) for numeral in ours + theirs}
        return "number" if len(values) == 2 else "replace"
    return "replace" if ours and theirs else "remove"


def _spelled_out(words: list[str]) -> list[str]:
    return " ".join(_CONTRACTED.get(word, word.replace("n't", " not")) for word in words).split()
