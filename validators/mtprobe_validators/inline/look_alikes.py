"""Percent and dollar signs that are no syntax."""

from mtprobe_validators.inline.sheet import Sheet
from mtprobe_validators.language.writing import PERCENT_FIRST
from mtprobe_validators.patterns import lazy_regex

_URL = lazy_regex(r"://[^\s<>\"]++")
_URL_ESCAPE = lazy_regex(r"%(?!0[0-9][dixX]|[1-9][dfF](?![\w%]))[0-9A-Fa-f]{2}")
_PERCENTAGE = lazy_regex(r"(?<![0-9%])([0-9]{1,3}) ?%")
_LEADING_PERCENT = lazy_regex(r"(?<!%)%([0-9]{1,3})(?![0-9$])")
_LEADING_DOLLAR = lazy_regex(r"\$(\{[^{}]++\})")
_TRAILING_DOLLAR = lazy_regex(r"(?<!\$)(\{[^{}]++\})\s\$(?!\{)")


def without_look_alikes(sheet: Sheet) -> tuple[str, str]:
    """The texts without signs that are no syntax: in URL escapes, Turkish percentages and prices."""
    source, hypothesis = sheet.source.rest, sheet.hypothesis.rest
    if "${" in source and "} $" in hypothesis.replace("\xa0", " "):
        prices = set(_TRAILING_DOLLAR.findall(hypothesis))
        source = _LEADING_DOLLAR.sub(lambda at: f" {at[1]}" if at[1] in prices else at[0], source)
    if "%" not in source and "%" not in hypothesis:
        return source, hypothesis
    if "://" in source or "://" in hypothesis:
        source, hypothesis = _without_url_escapes(source), _without_url_escapes(hypothesis)
    if sheet.context.source_lang.startswith(PERCENT_FIRST) and not sheet.context.syntax:
        source = _LEADING_PERCENT.sub(r" \1", source)
    elif sheet.context.target_lang.startswith(PERCENT_FIRST) and "%%" not in source:
        amounts = set(_PERCENTAGE.findall(source)) - set(_LEADING_PERCENT.findall(source))
        hypothesis = _LEADING_PERCENT.sub(lambda at: f" {at[1]}" if at[1] in amounts else at[0], hypothesis)
    return source, hypothesis


def _without_url_escapes(text: str) -> str:
    return _URL.sub(lambda url: _URL_ESCAPE.sub("___", url[0]), text)
