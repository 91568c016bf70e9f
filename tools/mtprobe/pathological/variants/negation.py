"""Takes a negation out of a sentence, or puts one in."""

from collections.abc import Iterator

from mtprobe.pathological.variants.editing import Variant, is_editable, removed, replaced, swaps
from mtprobe.pathological.variants.lexicon import BE, lemma_as, possible_tags
from mtprobe.pathological.variants.sentence import Sentence

_TAKEN_OUT = 1.0
_PUT_IN = 0.7
_POSITIVES = {
    "cannot": "can",
    "without": "with",
    "nothing": "something",
    "nobody": "somebody",
    "nowhere": "somewhere",
    "none": "some",
}
_HAVE = frozenset({"has", "have", "had", "'ve"})
# An infinitive, or the stub of a comparison: "more than do the others".
_NO_CLAUSE_FOLLOWS = ("to", "than", "as")
_DO_SUPPORT = {"VBD": "did not", "VBZ": "does not", "VBP": "do not"}
_NEGATIVE = frozenset({"not", "n't", "never", "no", "neither", "nor", "hardly", *_POSITIVES}) - {"without"}


def negations(sentence: Sentence) -> Iterator[Variant]:
    for index in range(len(sentence.tokens)):
        yield from _taken_out(sentence, index)
    if not any(token.word in _NEGATIVE for token in sentence.tokens):
        yield from _put_in(sentence)


def _taken_out(sentence: Sentence, index: int) -> Iterator[Variant]:
    token, following = sentence.tokens[index], sentence.word_at(index + 1)
    if token.word in _POSITIVES:
        yield from swaps(sentence, token, _POSITIVES[token.word], "negation", _TAKEN_OUT)
    elif token.word == "no" and sentence.tag_at(index + 1) in ("NN", "NNS", "JJ"):
        yield from swaps(sentence, token, "some", "negation", _TAKEN_OUT)
    elif token.word == "no" and following == "longer":
        text = replaced(sentence, token, sentence.tokens[index + 1], "still")
        yield Variant(text, "negation", token.start, token.end, _TAKEN_OUT)
    elif token.word == "n't" and sentence.word_at(index - 1) not in ("", "ai"):
        auxiliary = sentence.tokens[index - 1]
        if is_editable(sentence, auxiliary, token):
            text = replaced(sentence, auxiliary, token, auxiliary.word)
            yield Variant(text, "negation", auxiliary.start, token.end, _TAKEN_OUT)
    elif token.word in ("not", "never"):
        # "Not only ... but also" denies nothing.
        doubtful = following == "only"
        yield Variant(
            removed(sentence, token, token), "negation", token.start, token.end, _TAKEN_OUT, doubtful
        )


def _put_in(sentence: Sentence) -> Iterator[Variant]:
    """Negate each finite verb. A negated question asks much the same, so questions are left alone."""
    if sentence.text.rstrip().endswith("?"):
        return
    for index, token in enumerate(sentence.tokens):
        if new := _negated(sentence, index):
            shouted = new.upper() if sentence.text.isupper() else new
            yield from swaps(sentence, token, shouted, "negation", _PUT_IN)


def _negated(sentence: Sentence, index: int) -> str | None:
    token = sentence.tokens[index]
    verb = index + 2 if sentence.tag_at(index + 1) == "RB" else index + 1
    is_first = not any(earlier.word[0].isalnum() for earlier in sentence.tokens[:index])
    if (is_first and token.tag == "VB") or sentence.word_at(index - 1) == "please":
        return (
            f"do not {token.word}"
            if "VB" in possible_tags(token.word) and token.word not in ("let", "please")
            else None
        )
    if not index or sentence.word_at(index - 1) in _NO_CLAUSE_FOLLOWS or token.text.istitle():
        return None
    if token.word == "can":
        return "cannot"
    is_perfect = token.word in _HAVE and sentence.tag_at(verb) in ("VBN", "VBD")
    is_contracted_is = token.word == "'s" and sentence.tag_at(index - 1) in ("PRP", "EX", "DT")
    if token.word in BE or token.tag == "MD" or is_perfect or is_contracted_is:
        return f"{token.text} not"
    auxiliary = sentence.word_at(index - 2 if sentence.tag_at(index - 1) == "RB" else index - 1)
    is_participle = auxiliary in BE | _HAVE or auxiliary in ("be", "been", "being", "'s")
    if token.tag in _DO_SUPPORT and token.is_plain_word and not is_participle:
        return f"{_DO_SUPPORT[token.tag]} {lemma_as(token.word, 'VERB')}"
    return None
