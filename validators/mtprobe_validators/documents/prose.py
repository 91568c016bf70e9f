"""Words for the reader that stand where code does, and that a translator may rightly change."""

import re

from mtprobe_validators.inline.markdown.code import SHORTCUT
from mtprobe_validators.language.function_words import DANGLING

_STRING = re.compile(r"""("(?:[^"\\\n]|\\.)*+"|(?<![^\W_rfbu])'(?:[^'\\\n]|\\.)*+')""")
_TOKENS = re.compile(r"\$?\{[^{}]*+\}|%[\w(]\w*+\)?\w?|\$\w++|\\.|</?\w++|\w++://\S++")
_PLACEHOLDER = re.compile(r"\{\{?[\w. ]++\}\}?")
_TEXT_PROPERTY = re.compile(
    r"""(?i)(?:label|title|description|text|message|msg|detail|summary|caption|placeholder|alt)"""
    r"""["']?\s*[:=]\s*$|\b(?:print|println|echo|log|alert|puts|warn|error)[ (]*f?$"""
)
_CODE_MARK = re.compile(r"[=;{}$_\\|<>\[\]*#@`~^]|(?<!\w)--?\w|\w\(|(?<!\w)/|/\w+/|\w\.[a-z]{2}")
_SENTENCE_START = re.compile(r"(?:\w{1,2}[.)] +|[-•] +)?[\"'“]?(?P<word>[^\W\d_]+)(?:-\w+)*[,:]? +\S")
_WORDS = re.compile(r"[^\W\d_]{2}[,.:!?]? +[^\W\d_]")
# A piece of a message, as in `"Total: "`.
_PADDED_WORD = re.compile(r"^.\s*[^\W\d_]{2,}+:? ")
# What the reader is to fill in, as in `git clone <your fork>`. A tag's name is one word.
_BLANK = re.compile(r"(?<![\w>])<[^\W\d_]++(?:[ _-]\w++)*+>")
_SMALL_WORDS = frozenset(word for words in DANGLING.values() for word in words.split())


def is_prose(line: str) -> bool:
    """A sentence or a label: several words, the first with a capital, and no marks of code."""
    start = _SENTENCE_START.match(line.strip())
    return bool(start and start["word"].istitle() and not _CODE_MARK.search(line))


def is_reworded(line: str, translation: str) -> bool:
    """Whether a line is prose, and its placeholders are kept."""
    return is_prose(_PLACEHOLDER.sub("it", line)) and _keeps_tokens(line, translation)


def is_shortcut(code: str) -> bool:
    """Keys have other names on other keyboards."""
    return bool(SHORTCUT.match(code))


def has_only_small_words(text: str) -> bool:
    """An article or a preposition, which many languages do without."""
    return _SMALL_WORDS.issuperset(re.findall(r"\w+", text.lower()))


def differ_only_in_blanks(expected: str, found: str) -> bool:
    """Where tags are closed, or are all that there is, they are markup."""
    bare = _BLANK.sub("<>", expected)
    is_markup = "</" in expected or (bare == "<>" and not re.search("[ _]", expected))
    return not is_markup and bare == re.sub(r"(?<![\w>])<[^<>=/\n]++>", "<>", found)


def differ_only_in_strings(expected: str, found: str) -> bool:
    """Whether two pieces of code are the same, but for string literals that hold words for the reader."""
    old, new = _STRING.split(expected), _STRING.split(found)
    if len(old) != len(new) or old[::2] != new[::2]:
        return False
    return all(
        old[index] == new[index] or _is_translated(old[index], new[index], old[index - 1])
        for index in range(1, len(old), 2)
    )


def _is_translated(literal: str, translation: str, before: str) -> bool:
    words = _TOKENS.sub("", literal)
    words = re.sub(r"[=*]{3,}", "", words)
    is_text = _WORDS.search(words) or _PADDED_WORD.search(words) or _TEXT_PROPERTY.search(before[-30:])
    return bool(is_text) and _keeps_tokens(literal, translation) and not re.search(r"[=*;|]|\s--?\w", words)


def _keeps_tokens(text: str, translation: str) -> bool:
    return sorted(_TOKENS.findall(text)) == sorted(_TOKENS.findall(translation))
