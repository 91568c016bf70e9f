"""The paper's Remove: delete one content word or one phrase."""

from collections.abc import Iterator

from mtprobe.pathological.variants.editing import Variant, is_editable, removed
from mtprobe.pathological.variants.lexicon import word_class
from mtprobe.pathological.variants.sentence import Sentence, chunk_labels

# A phrase must be longer than this, as in the paper. A content word may be shorter: "still", "old".
_SHORTEST = 6
_SHORTEST_UNTAGGED = 4
_NEGATIONS = frozenset({"not", "n't", "never"})
# The tagger does not tell these from prepositions.
_CONJUNCTIONS = frozenset({"that", "if", "because", "while", "whether", "though", "although", "unless"})
# Each makes one preposition with the word after it: "according to", "instead of".
_PREPOSITION_HEADS = frozenset(
    {"according", "ahead", "apart", "because", "due", "instead", "prior", "regardless"}
)
_DEGREE_WORDS = frozenset({"very", "too", "so", "more", "most", "less", "least", "how"})
_PROMISE = {"ADV": 1.0, "ADJ": 0.6, "ADVP": 0.5, "PP": 0.35, "VERB": 0.3, "NOUN": 0.2, "NP": 0.1, "VP": 0.1}
# What is left without one of these is still a sentence.
_OPTIONAL = frozenset({"ADV", "ADJ", "ADVP", "PP"})


def removals(sentence: Sentence) -> Iterator[Variant]:
    tokens = sentence.tokens
    words = sum(token.word[0].isalnum() for token in tokens)
    for first, last, role in (*_words(sentence), *_phrases(sentence)):
        head, tail = tokens[first], tokens[last]
        is_long = first == last or tail.end - head.start > _SHORTEST
        has_clitic = "'" in sentence.word_at(last + 1)[:2] or "'" in head.word[:2]
        if is_long and not has_clitic and last - first + 1 < words and is_editable(sentence, head, tail):
            text = removed(sentence, head, tail)
            yield Variant(text, "remove", head.start, tail.end, _PROMISE[role], role not in _OPTIONAL)


def untagged_removals(sentence: Sentence) -> Iterator[Variant]:
    """In a language without a tagger: each word that is too long to be a mere particle."""
    for token in sentence.tokens:
        if len(token.text) >= _SHORTEST_UNTAGGED:
            yield from removal_of(sentence, token.start, token.end)


def removal_of(sentence: Sentence, start: int, end: int) -> Iterator[Variant]:
    """The sentence without the words in a span. In English they must hold a content word or a number."""
    tokens = [token for token in sentence.tokens if token.start < end and start < token.end]
    says_something = not sentence.is_english or any(token.is_content or token.tag == "CD" for token in tokens)
    if tokens and says_something and is_editable(sentence, tokens[0], tokens[-1]):
        head, tail = tokens[0], tokens[-1]
        text = removed(sentence, head, tail)
        yield Variant(text, "remove", head.start, tail.end, _PROMISE["ADJ"], doubtful=sentence.is_english)


def _words(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    for index, token in enumerate(sentence.tokens):
        role = word_class(token.tag)
        # Adverbs such as "only" and "again" are stop words, yet they carry meaning.
        is_adverb = role == "ADV" and token.is_plain_word and token.word not in _NEGATIONS
        if role and (token.is_content or is_adverb):
            # A noun before a noun is as optional as an adjective; an adjective elsewhere is needed.
            if role in ("NOUN", "ADJ"):
                role = "ADJ" if _modifies_noun(sentence, index) else "NOUN"
            yield index, index, role


def _modifies_noun(sentence: Sentence, index: int) -> bool:
    is_graded = sentence.word_at(index - 1) in _DEGREE_WORDS
    return sentence.tag_at(index + 1)[:2] in ("NN", "JJ") and not is_graded


def _phrases(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    chunks = _chunks(sentence)
    for at, (first, last, role) in enumerate(chunks):
        if role == "PP" and sentence.word_at(first) not in _CONJUNCTIONS:
            following = chunks[at + 1 : at + 2]
            if following and following[0][0] == last + 1 and following[0][2] == "NP":
                is_compound = sentence.word_at(first - 1) in _PREPOSITION_HEADS
                yield first - is_compound, following[0][1], role
        elif role in ("NP", "VP", "ADVP") and last > first:
            yield first, last, role


def _chunks(sentence: Sentence) -> list[tuple[int, int, str]]:
    labels = chunk_labels([token.word for token in sentence.tokens], [token.tag for token in sentence.tokens])
    chunks: list[tuple[int, int, str]] = []
    for index, label in enumerate(labels):
        # The chunker runs two objects together: "gave them a chance".
        starts_object = label == "I-NP" and (
            sentence.tag_at(index) in ("DT", "PRP$", "PRP") or sentence.tag_at(index - 1) == "PRP"
        )
        if label.startswith("I-") and chunks and not starts_object:
            chunks[-1] = (chunks[-1][0], index, chunks[-1][2])
        elif label != "O":
            chunks.append((index, index, label[2:]))
    return chunks
