"""Refuses a source language that cannot be searched, whether it is declared or merely evident."""

import re
from collections.abc import Iterable

from mtprobe.pathological.variants.lexicon import STOP_WORDS
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import checked_tag, english_name, language_of, normalize_tag
from mtprobe_validators.termbase.dictionary import lemmas

_ADVICE = 'For another language, give source_lang and meaning="local", which needs no English tagger.'
# Common in German, French, Spanish, Portuguese, Italian, Dutch or Polish, and no English words.
_FOREIGN_WORD = re.compile(
    "der|das|und|ist|nicht|ein|eine|mit|dem|ich|sie|wir|auf|zu|le|la|les|est|une|et|pas|que|des|du|dans|je|il|"
    "el|los|las|es|una|un|por|con|del|y|en|de|não|uma|os|è|che|di|gli|het|een|niet|ik|nie|się|jest"
)
_FOREIGN_WORDS_NEEDED = 3


def check_source_lang(source_lang: str, *, is_aimed: bool) -> str:
    """The normalised tag, which is `en` for any English."""
    tag = normalize_tag(source_lang, "source_lang")
    if language_of(tag) == "en":
        return "en"
    if not is_aimed:
        raise InputError(
            f"source_lang: without meaning, pairs need English sentences, not {english_name(tag)}. {_ADVICE}"
        )
    return checked_tag(source_lang, "source_lang")


def require_english_text(sentences: Iterable[str], name: str) -> None:
    """Judged on all the sentences together, so that a foreign name or quotation does not matter."""
    words = [word for sentence in sentences for word in re.findall(r"[^\W\d_]+", sentence)]
    letters = "".join(words)
    foreign = [word for word in words if _FOREIGN_WORD.fullmatch(word)]
    english = sum(word.lower() in STOP_WORDS for word in words)
    has_foreign_words = len(set(foreign)) >= _FOREIGN_WORDS_NEEDED and len(foreign) > 2 * english
    if (foreign or not letters.isascii()) and english <= len(foreign):
        has_foreign_words = has_foreign_words or _are_mostly_unknown(words)
    if has_foreign_words or 2 * sum(map(str.isascii, letters)) < len(letters):
        raise InputError(f"{name} is not in English. {_ADVICE}")


def _are_mostly_unknown(words: list[str]) -> bool:
    """For a short input. Capitalised words may be names, so they do not count."""
    common = [word for word in words if word.islower()]
    unknown = sum(bool(_FOREIGN_WORD.fullmatch(word)) or not lemmas(word, "en") for word in common)
    return unknown >= _FOREIGN_WORDS_NEEDED and 2 * unknown > len(common)
