"""Whether a changed address is a mistake, or a translator's choice."""

import re
import unicodedata
from urllib.parse import unquote

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Severity
from mtprobe_validators.language.tags import COUNTRIES_AS_LANGUAGES, language_of

_MAIL_TEXT = re.compile(r"(?<=[?&])(subject|body)=[^&]*", re.IGNORECASE)
_ORIGIN = re.compile(r"^(https?://[^/?#]*)/?", re.IGNORECASE)
_ABSOLUTE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
_LANGUAGE_PARAMETER = re.compile(r"[?&](?:hl|lang|language|locale|lng)=[\w-]+")


def canonical(address: str) -> str:
    """One spelling for addresses that lead to the same place. A mail's subject is text to translate."""
    address = _MAIL_TEXT.sub(r"\1", address) if address.startswith("mailto:") else address
    address = unicodedata.normalize("NFC", unquote(address.strip())).removeprefix("./")
    address = re.sub(r"(?<=\{\{) | (?=\}\})", "", address)
    return _ORIGIN.sub(lambda origin: f"{origin[1].lower()}/", address)


def explain_change(expected: str, found: str, context: Context) -> tuple[Severity, str]:
    expected, found = canonical(expected), canonical(found)
    stem = expected.removesuffix("/")
    if found.startswith(stem) and not (extra := found[len(stem) :].removeprefix("/"))[:1].isascii():
        severity: Severity = "error" if any(map(str.isalnum, extra)) else "warning"
        return severity, "The text after the address became part of it: put a space there, or <> around it."
    neutral = _without_language(expected, context.source_lang)
    localised = _without_language(found, context.target_lang)
    if localised != found and (localised in (neutral, expected) or _is_same_wiki(neutral, localised)):
        return "warning", "That looks like the target language's edition: check that it exists."
    original = _without_language(expected, context.target_lang)
    if original != expected and original == _without_language(found, context.source_lang):
        return "warning", "That is right only for a link that switches languages."
    if not _ABSOLUTE.match(expected) and not _ABSOLUTE.match(found):
        if "../" in found + expected and _without_climbing(expected) == _without_climbing(found):
            return "warning", "That is right only if the translation lies in another folder."
        page, _, fragment = expected.partition("#")
        if fragment and page.endswith((".md", ".mdx")) and localised.startswith(f"{page}#"):
            return "warning", "That is right only if the heading on that page is translated so."
    return "error", "Addresses are not translated."


def _without_language(address: str, lang: str) -> str:
    """Without `/de/`, `de.`, `.de.md`, `_de.png` or `?hl=de`."""
    language = language_of(lang)
    countries = (code for code, tag in COUNTRIES_AS_LANGUAGES.items() if language_of(tag) == language)
    tag = "(?:" + "|".join([rf"{language}(?:[-_][a-z]{{2,4}})?", *countries]) + ")"
    pattern = rf"(?<![^/]){tag}(?:/|$)|(?<=//){tag}\.|[._-]{tag}(?=\.\w+(?:$|[#?]))"
    return re.sub(pattern, "", _LANGUAGE_PARAMETER.sub("", address), flags=re.IGNORECASE)


def _is_same_wiki(first: str, second: str) -> bool:
    """An encyclopedia's articles have other names in each language."""
    site, found, _ = first.partition(".org/wiki/")
    return bool(found) and second.startswith(site + found)


def _without_climbing(address: str) -> str:
    return re.sub(r"^(?:\.\./)+", "", address)
