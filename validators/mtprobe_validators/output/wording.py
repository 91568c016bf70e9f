"""The words of a translation that show which language it is in."""

from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.language.identifier import code_of, likelihoods, may_be_in, other_language
from mtprobe_validators.language.writing import english_length
from mtprobe_validators.patterns import lazy_regex

QUOTATION = lazy_regex(r'["“„«「『《][^"“”„«»「」『』《》]{1,200}+["”“»」』》]')
# Where a translator gives a name or a term in its own script.
ASIDE = lazy_regex(rf"{QUOTATION.pattern}|[(（\[][^()（）\[\]]{{1,200}}+[)）\]]|[#@]\w++")
# `\w` leaves out accents and the vowel signs of Arabic, Indic and South-East Asian scripts.
_WORD = lazy_regex(
    r"[#@]?[^\W\d_]++(?:[^\W\d_]++|[\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0981-\u0eff]|['’](?=[^\W\d_]))*+"
)
_FEWEST_WORDS = 3
_FEWEST_LETTERS = 15
_MOST_READ = 10_000
_LONGEST_KEPT = 400


def words_of(text: str) -> list[str]:
    """Without hashtags and handles, which belong to no language."""
    return [word for word in _WORD.findall(text, 0, _MOST_READ) if word[0] not in "#@"]


def own_words(source: str, hypothesis: str) -> list[str]:
    """The translator's words: names, code and quotations that come from the source say nothing."""
    given = (_vocabulary_once if len(source) <= _LONGEST_KEPT else _vocabulary)(source)
    return [word for word in words_of(hypothesis) if word.lower() not in given]


def _vocabulary(source: str) -> frozenset[str]:
    return frozenset(_WORD.findall(source.lower()))


# A project's source strings are met again in each of its languages.
_vocabulary_once = lru_cache(maxsize=2048)(_vocabulary)


def are_enough(words: list[str]) -> bool:
    """Whether there is enough to name a language by."""
    return len(words) >= _FEWEST_WORDS and english_length("".join(words)) >= _FEWEST_LETTERS


def language_instead_of(declared: str, words: list[str]) -> str | None:
    """The language of the words, where they are clearly not in that of the tag `declared`."""
    return other_language(" ".join(words), code_of(declared)) if are_enough(words) else None


def is_foreign_to(text: str, tag: str) -> bool:
    """Whether a source's text is likely in another language than its own, as a motto or a quotation is."""
    words = words_of(text)
    if not are_enough(words):
        return False
    chances = likelihoods(" ".join(words))
    language, best = code_of(tag), max(chances.values())
    return (
        best > 0.9
        and chances.get(language, 0) < 0.01
        and not may_be_in(" ".join(words), language, hinted=False)
    )


def is_prescribed(source: str, context: Context, translation: str | None = None) -> bool:
    """Whether the user's own memory or glossary asks for this translation: by default, the source itself."""
    text = (translation or source).strip()
    entries = [
        *(context.memory.relevant(source) if context.memory else ()),
        *(context.glossary.relevant(source) if context.glossary else ()),
    ]
    return any(entry["target"] == text for entry in entries)
