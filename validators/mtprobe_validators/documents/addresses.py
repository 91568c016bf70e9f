"""Whether a changed address is a mistake, or a translator's choice."""

import re
import unicodedata
from urllib.parse import unquote

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Severity
from mtprobe_validators.language.tags import CODES_IN_ADDRESSES, language_of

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
    is_localised_page = localised != found and _is_same_page(neutral, expected, localised, context)
    if is_localised_page or _is_localised_file(expected, found, context.target_lang):
        return "warning", "That looks like the target language's edition: check that it exists."
    original = _without_language(expected, context.target_lang)
    if original != expected and original == _without_language(found, context.source_lang):
        return "warning", "That is right only for a link that switches languages."
    if not context.policy.is_finished and _is_same_on_site(expected, found):
        return "warning", "That is right only if both lead to the same place."
    if not _ABSOLUTE.match(expected) and not _ABSOLUTE.match(found):
        if _is_same_file(expected, found) or from_own_folder(expected, context.target_lang) == found:
            return "warning", "That is right only if the translation lies in another folder."
        page, _, fragment = expected.partition("#")
        if fragment and page.endswith((".md", ".mdx")) and localised.startswith(f"{page}#"):
            return "warning", "That is right only if the heading on that page is translated so."
    return "error", "Addresses are not translated."


def from_own_folder(address: str, lang: str) -> str:
    """How a page in the language's folder names a file there: `translations/de/a.md` is `a.md`."""
    return re.sub(rf"^(?:[^/:]*+/)*?{_tag_pattern(lang)}/", "", canonical(address), flags=re.IGNORECASE)


def _without_language(address: str, lang: str) -> str:
    """Without `/de/`, `de.`, `.de.md`, `_de.png` or `?hl=de`."""
    tag = _tag_pattern(lang)
    pattern = rf"(?<![^/]){tag}(?:/|$)|(?<=//){tag}\.|[._-]{tag}(?=\.\w+(?:$|[#?]))"
    return re.sub(pattern, "", _LANGUAGE_PARAMETER.sub("", address), flags=re.IGNORECASE)


def _tag_pattern(lang: str) -> str:
    language = language_of(lang)
    return rf"(?:{language}(?:[-_][a-z]{{2,4}})?|{CODES_IN_ADDRESSES.get(language, language)})"


def _is_same_page(neutral: str, expected: str, localised: str, context: Context) -> bool:
    """Headings, and an encyclopedia's articles, have other names in each language."""
    page = localised.partition("#")[0].removesuffix("/")
    if page in (address.partition("#")[0].removesuffix("/") for address in (neutral, expected)):
        return True
    site, is_wiki, _ = neutral.partition(".org/wiki/")
    if is_wiki:
        return localised.startswith(site + is_wiki)
    # A project's translators look up the other edition's address, which a model can only make up.
    origins = [origin[0] for address in (neutral, localised) if (origin := _ORIGIN.match(address))]
    return not context.policy.is_finished and len(origins) == 2 and origins[0] == origins[1]


def _is_localised_file(expected: str, found: str, lang: str) -> bool:
    """A copy for the language, perhaps with a hash in its name: `translated/map.3fa1.de.png`."""
    stem, dot, _ = expected.rpartition("/")[2].rpartition(".")
    is_copy = bool(dot) and found.rpartition("/")[2].startswith(f"{stem}.") and not _ABSOLUTE.match(found)
    return is_copy and bool(re.search(rf"(?:^|[/.]){_tag_pattern(lang)}[/.]", found, re.IGNORECASE))


def _is_same_on_site(expected: str, found: str) -> bool:
    """With and without encryption, or with and without the site's name."""
    short, long = sorted((re.sub("^https?:", "", address) for address in (expected, found)), key=len)
    return short == long or (short != "/" and short == re.sub("^//[^/]*", "", long))


def _is_same_file(expected: str, found: str) -> bool:
    """Seen from another folder, a path climbs further, or no longer names the folders that it is in."""
    old, new = (re.sub(r"^(?:\.\./)+", "", address) for address in (expected, found))
    return old == new or (found.startswith("../") and old.endswith(f"/{new}"))
