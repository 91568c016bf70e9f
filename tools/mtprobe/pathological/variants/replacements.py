"""The paper's Replace: a masked model's words for each content word, and the filters that they must pass."""

from collections.abc import Iterator, Sequence
from functools import cache

from mtprobe.pathological.variants.editing import Variant, is_editable, replaced
from mtprobe.pathological.variants.lexicon import STOP_WORDS, are_akin, possible_tags, usual_tag, word_class
from mtprobe.pathological.variants.proposals import Gap, Proposal
from mtprobe.pathological.variants.sentence import Sentence, Token, chunk_labels

_STRUCTURE_WINDOW = 6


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
            text = replaced(sentence, token, token, word)
            yield Variant(
                text, "replace", token.start, token.end, _promise(token, proposal), tag != token.tag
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


def _promise(token: Token, proposal: Proposal) -> float:
    return 0.1
