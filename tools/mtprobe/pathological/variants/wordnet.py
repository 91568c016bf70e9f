"""Synonyms and antonyms of lemmas, from the table derived from WordNet."""

import gzip
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files


def synonyms(lemmas: Iterable[str]) -> set[str]:
    """Every lemma that shares a sense with one of `lemmas`, in any word class."""
    groups, _ = _table()
    return {word for lemma in lemmas for group in groups.get(lemma, ()) for word in group}


def antonyms(lemma: str, word_class: str) -> list[str]:
    _, opposites = _table()
    return opposites.get((lemma, word_class), [])


@cache
def _table() -> tuple[dict[str, list[list[str]]], dict[tuple[str, str], list[str]]]:
    groups = defaultdict(list)
    opposites = {}
    packed = files(__package__).joinpath("data", "wordnet.tsv.gz").read_bytes()
    for row in gzip.decompress(packed).decode("utf-8").rstrip("\n").split("\n"):
        relation, word_class, *words = row.split()
        if relation == "opposite":
            opposites[words[0], word_class] = words[1:]
        else:
            for word in words:
                groups[word].append(words)
    return groups, opposites
