"""Finds a language among a model's own codes: `deu_Latn`, `de_DE`, `>>deu<<` or `<2de>`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from babel.core import get_global

from mtprobe_validators.language.tags import english_name, find_locale, usual_code

_CODES_SHOWN = 12
# NLLB names the variety that stands for a language, where CLDR would choose another. `pob` is OPUS's.
_OWN_CODES = {"pbt": "ps", "quy": "qu", "fuv": "ff", "pob": "pt_BR"}


class UnsupportedLanguageError(Exception):
    """The model has no way to be asked for this language pair."""


class _Language(NamedTuple):
    language: str
    script: str
    region: str


def match_code(tag: str, codes: Iterable[str]) -> str | None:
    """The code nearest to `tag`. A script other than the language's usual one must be the code's too."""
    wanted = _parse(tag)
    any_script = wanted.script == _parse(wanted.language).script
    ranked = [
        # OPUS-MT's `>>cmn<<` mixes scripts, and its `>>pob<<` is no neutral Portuguese.
        (
            found.script != wanted.script,
            found.region != wanted.region,
            bool(found.region),
            found.script not in code,
            len(code),
            code,
        )
        for code in codes
        if (found := _parse(code)).language == wanted.language
        and (any_script or found.script == wanted.script)
    ]
    return min(ranked)[-1] if ranked else None


def require_code(tag: str, codes: list[str], direction: str) -> str:
    """As `match_code`; `direction` is `from` or `into`, for the error."""
    code = match_code(tag, codes)
    if code is None:
        known = sorted({_parse(code).language for code in codes})
        more = f" and {len(known) - _CODES_SHOWN} more" if len(known) > _CODES_SHOWN else ""
        raise UnsupportedLanguageError(
            f"does not translate {direction} {english_name(tag)} ({tag}), only {direction} "
            f"{', '.join(known[:_CODES_SHOWN])}{more}"
        )
    return code


def is_one_language(code: str) -> bool:
    """False for the families and lists that some models state, such as `ROMANCE`, `mul` or `de+nl`."""
    language = _parse(code).language
    return bool(re.fullmatch("[a-z]{2,3}", code)) and language != "mul" and find_locale(language) is not None


def _parse(code: str) -> _Language:
    first, *rest = re.findall("[A-Za-z]+", code) or [""]
    alias = _OWN_CODES.get(first) or get_global("language_aliases").get(first, first)
    language, *implied = str(alias).split("_")
    language = usual_code(language)
    region = next((part.upper() for part in (*rest, *implied) if len(part) == 2), "")
    likely = get_global("likely_subtags")
    usual = str(likely.get(f"{language}_{region}") or likely.get(language, "")).split("_")[1:]
    script = next((part for part in (*rest, *implied, *usual) if len(part) == 4), "")
    return _Language(language, script, region)
