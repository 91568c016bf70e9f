"""A sentence as tagged words that remember their offsets, with its markup set apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mtprobe.pathological.difference import PIECE
from mtprobe.pathological.markup import mask_markup
from mtprobe.pathological.variants.lexicon import STOP_WORDS, possible_tags, word_class
from mtprobe_validators.text import MASK

_TOKEN = re.compile(
    rf"""
    {MASK}+
    | (?:[^\W\d_]\.){{2,}}                          # U.S.
    | \w+?(?=n['’]t\b) | n['’]t\b                   # did|n't
    | (?<=\w)['’](?:s|re|ve|ll|d|m)\b
    | (?<=\w\ )'\ (?:s|re|ve|ll|d|m|t)\b            # text that was tokenised before: it ' s
    | \w+(?:(?:[-./@]|(?<=\d)[,:](?=\d)|['’](?!(?:s|re|ve|ll|d|m)\b))\w+)*
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}(?:-[^\W\d_]+)*")
_NUMERAL = re.compile(r"\d[\d.,:/]*")
_CLIPPED_MODALS = {"ca": "can", "wo": "will", "sha": "shall"}
_SUBJECTS = frozenset({"i", "we", "you", "they", "he", "she", "who"})
_DO = frozenset({"do", "does", "did"})
_ARTICLES = frozenset({"a", "an", "the", "my", "your", "its", "our", "their"})


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    end: int
    # Lower case, with a straight apostrophe, and `can` for the first half of `can't`.
    word: str
    tag: str

    @property
    def is_plain_word(self) -> bool:
        """Not a number, a clitic, an identifier or markup."""
        return bool(_PLAIN_WORD.fullmatch(self.word))

    @property
    def is_content(self) -> bool:
        return self.is_plain_word and word_class(self.tag) is not None and self.word not in STOP_WORDS


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    # `text` with each character of a tag or placeholder replaced by MASK.
    prose: str
    tokens: tuple[Token, ...]
    # In another language no token has a tag.
    is_english: bool = True

    def word_at(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self.tokens) else ""

    def tag_at(self, index: int) -> str:
        return self.tokens[index].tag if 0 <= index < len(self.tokens) else ""


def parse(text: str) -> Sentence:
    prose = mask_markup(text)
    matches = list(_TOKEN.finditer(prose))
    spellings = [match.group().replace("’", "'").replace(" ", "") for match in matches]
    words = [spelling.lower() for spelling in spellings]
    for index, word in enumerate(words[:-1]):
        if words[index + 1] == "n't" and word in _CLIPPED_MODALS:
            spellings[index] = words[index] = _CLIPPED_MODALS[word]
    tokens = (
        Token(text[match.start() : match.end()], *match.span(), word, tag)
        for match, word, tag in zip(matches, words, _tags(spellings, words), strict=True)
    )
    return Sentence(text, prose, tuple(tokens))


def parse_untagged(text: str) -> Sentence:
    prose = mask_markup(text)
    tokens = (
        Token(text[slice(*each.span())], *each.span(), each[0].lower(), "") for each in PIECE.finditer(prose)
    )
    return Sentence(text, prose, tuple(tokens), is_english=False)


def chunk_labels(words: Sequence[str], tags: Sequence[str]) -> list[str]:
    """Each word's place in a phrase: B-NP begins a noun phrase, I-NP continues it, O is outside any."""
    from textblob.en import parser

    return [row[2] for row in parser.find_chunks([list(pair) for pair in zip(words, tags, strict=True)])]


def _tags(spellings: Sequence[str], words: Sequence[str]) -> list[str]:
    from textblob.en import parser

    first = next((index for index, word in enumerate(words) if word[0].isalnum()), 0)
    shouting = all(spelling == spelling.upper() for spelling in spellings)
    forms = list(words if shouting else spellings)
    # The tagger looks past a capital letter only on the very first token.
    tags = [tag for part in (forms[:first], forms[first:]) for _, tag in parser.find_tags(part)]
    for index, word in enumerate(words):
        if tags[index].startswith("NN") and not any(map(str.isalnum, word)):
            tags[index] = "SYM"
        elif _NUMERAL.fullmatch(word):
            tags[index] = "CD"
        elif index > first and word_class(tags[index]) and spellings[index] == word:
            tags[index] = _in_context(index, words, tags)
    return tags


def _in_context(index: int, words: Sequence[str], tags: Sequence[str]) -> str:
    """The tagger knows only each word's usual tag. The word before settles the commonest mistakes."""
    tag, possible = tags[index], possible_tags(words[index])
    before = index - 1
    if words[before] in _ARTICLES and tag in ("VB", "VBP", "VBZ"):
        noun = "NNS" if tag == "VBZ" else "NN"
        return noun if noun in possible else tag
    while before > 0 and tags[before] == "RB":
        before -= 1
    follows_auxiliary = tags[before] == "MD" or (words[before] in _DO and before < index - 1)
    has_object = index + 1 < len(words) and tags[index + 1] in ("DT", "PRP", "PRP$")
    if tag in ("NN", "VBP") and (follows_auxiliary or (words[before] == "to" and has_object)):
        return "VB" if "VB" in possible else tag
    if words[before] in _SUBJECTS:
        verb = {"NN": "VBP", "VB": "VBP", "NNS": "VBZ", "VBN": "VBD"}.get(tag, tag)
        return verb if verb in possible else tag
    return tag
