"""The paper's Replace: a masked model's words for each content word, and the filters that they must pass."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from mtprobe.pathological.variants.editing import Variant, is_editable, replaced
from mtprobe.pathological.variants.lexicon import STOP_WORDS, are_akin, possible_tags, usual_tag, word_class
from mtprobe.pathological.variants.proposals import Gap, Proposal
from mtprobe.pathological.variants.sentence import Sentence, Token, chunk_labels

_STRUCTURE_WINDOW = 6
# Verbs and modifiers are dropped or blurred more often than nouns, and names are copied.
_PROMISE = {"VB": 0.5, "RB": 0.5, "JJ": 0.45, "NN": 0.35, "NNP": 0.05}
_DOUBTFUL = 0.3
# Slight, since errors lie as often among the model's later proposals as among its first.
_WEIGHT_OF_PROBABILITY = 0.05
_UNRELATED = 0.3


def gaps(sentence: Sentence) -> dict[int, Gap]:
    """The words to replace, by their index."""
    text = sentence.text
    return {
        index: Gap(text[: token.start], token.text, text[token.end :])
        for index, token in enumerate(sentence.tokens)
        if token.is_content and is_editable(sentence, token, token) and sentence.word_at(index + 1) != "n't"
    }


def replacements(sentence: Sentence, index: int, proposals: Sequence[Proposal]) -> Iterator[Variant]:
    token = sentence.tokens[index]
    structure = cache(lambda tag: _structure(sentence, index, tag))
    for proposal in proposals:
        word = proposal.word.lower()
        if len(word) < 2 or not word.isalpha() or word in STOP_WORDS:
            continue
        tag = _tag_in_place_of(token, word)
        if tag and structure(tag) == structure(token.tag) and not are_akin(token.word, word):
            text, doubtful = replaced(sentence, token, token, word), tag != token.tag
            yield Variant(
                text, "replace", token.start, token.end, _promise(token, proposal, doubtful), doubtful
            )


def _tag_in_place_of(token: Token, word: str) -> str | None:
    """The tag that `word` would bear there, or None if it is another part of speech."""
    if token.tag.startswith("NNP") and usual_tag(word.title()) == "NNP":
        return token.tag
    if token.tag in possible_tags(word):
        return token.tag
    usual = usual_tag(word)
    return usual if usual and word_class(usual) == word_class(token.tag) else None


def _structure(sentence: Sentence, index: int, tag: str) -> list[str]:
    """The phrases around a word, were it to bear `tag`."""
    first = max(0, index - _STRUCTURE_WINDOW)
    nearby = sentence.tokens[first : index + _STRUCTURE_WINDOW + 1]
    tags = [token.tag for token in nearby]
    tags[index - first] = tag
    return chunk_labels([token.word for token in nearby], tags)


def _promise(token: Token, proposal: Proposal, doubtful: bool) -> float:
    """Highest for a word that fits, yet is too unlike the old one to be rightly merged with it."""
    fit = (_DOUBTFUL if doubtful else 1) * math.pow(proposal.probability, _WEIGHT_OF_PROBABILITY)
    unlikeness = 1 - min(max(proposal.closeness, _UNRELATED), 1)
    return round(_PROMISE["NNP" if token.tag.startswith("NNP") else token.tag[:2]] * fit * unlikeness, 4)
