"""Which of a file's languages are the ones asked for."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale

from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import find_locale, language_of, nearest, normalize_tag

# Languages whose speakers are likely to head a column in their own language.
_HEADER_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "ja", "zh", "ko", "tr", "sv", "cs")
_QUALIFIERS = {"simplified": "Hans", "traditional": "Hant", "latin": "Latn", "cyrillic": "Cyrl", "uk": "GB"}


class Languages(NamedTuple):
    source: str
    target: str

    def pick(self, tags: Collection[str]) -> tuple[str, str] | None:
        """The nearest of `tags` to the source and to the target language."""
        source = nearest(self.source, tags)
        target = nearest(self.target, [tag for tag in tags if tag != source])
        return (source, target) if source and target else None

    def not_in(self, path: Path, tags: Iterable[str]) -> InputError:
        held = ", ".join(sorted(tags)[:30])
        return InputError(
            f"{path} has no entries from {self.source} into {self.target}. "
            + (f"Its languages are {held}. " if held else "")
            + "Check source_lang and target_lang, or name another file."
        )


@lru_cache(maxsize=1024)
def tag_in(label: str) -> str | None:
    """The language that a label names: `pt_PT`, `German`, `Deutsch`, `Portuguese (Brazil)`, `Target (de)`."""
    label = label.strip()
    if tag := _as_tag(label) or _names("en").get(label.casefold()):
        return tag
    pieces = [piece.strip() for piece in re.split(r"[()\[\],:]", label) if piece.strip()]
    if len(pieces) > 1 and (language := _named(pieces[0])):
        qualifier = pieces[1].casefold()
        if subtag := _QUALIFIERS.get(qualifier) or _regions().get(qualifier):
            return f"{language}-{subtag}" if subtag.casefold() != language else language
        coded = _as_tag(pieces[1])
        return coded if coded and language_of(coded) == language else None
    return _named(label)


def _as_tag(label: str) -> str | None:
    try:
        tag = normalize_tag(label)
    except InputError:
        return None
    # Short headers such as "pos" and "def" have the shape of tags, and so has "id-number".
    plausible = re.fullmatch(r"\w+(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2}|-\d{3})?(?:-valencia)?", tag)
    return tag if plausible and find_locale(language_of(tag)) else None


def _named(name: str) -> str | None:
    return next((tag for lang in _HEADER_LANGUAGES if (tag := _names(lang).get(name.casefold()))), None)


@cache
def _names(lang: str) -> dict[str, str]:
    names = Locale(lang).languages.items()
    # Rare languages have names such as Ga and Tem, so those without a two-letter code go by their tags.
    return {name.casefold(): normalize_tag(code) for code, name in names if len(code.partition("_")[0]) == 2}


@cache
def _regions() -> dict[str, str]:
    territories = Locale("en").territories.items()
    return {label.casefold(): code for code, name in territories for label in (code, name)}
