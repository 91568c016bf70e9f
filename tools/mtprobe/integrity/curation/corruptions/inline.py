"""Damage to tags, placeholders and addresses."""

import re

from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions.editing import replaced, swapped

_PLACEHOLDER = re.compile(
    r"(?<!%)%(?:\(\w+\)|\d+\$)?[\d.]*l{0,2}[sdf@](?![a-z])|\{\{\s*[\w.]+\s*\}\}|[%$]?\{\w+\}"
)
_UNNUMBERED = re.compile(r"(?<!%)%[sdf]")
_TAG = re.compile(r"</[\w:]+>|<(?:a|b|i|u|em|strong|span|code|br|xliff:g|\d+)(?:\s[^<>]*)?/?>")
_PAIR = re.compile(r"(<(a|b|i|u|em|strong|span|code|xliff:g)(?:\s[^<>]*)?>)([^<>]*)(</\2>)")
_ATTRIBUTE = re.compile(r"""<\w+[^<>]*?(\s(?:href|src|class)=(["']).*?\2)""")
_MARKDOWN = re.compile(r"\*\*(?=\S)|(?<=\S)\*\*|\]\(\S+\)")
_ICU = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_ADDRESS = re.compile(r"https?://[^\s<>\"')]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+")

_ASSET_CLASSES = {
    "icu_messageformat": _ICU,
    "tag": _TAG,
    "placeholder": _PLACEHOLDER,
    "markdown_inline": _MARKDOWN,
    "do_not_translate": _ADDRESS,
}


def asset_classes(text: str) -> list[str]:
    return [name for name, pattern in _ASSET_CLASSES.items() if pattern.search(text)]


def prose_of(text: str) -> str:
    """`text` with its assets blanked, at the same length."""
    for pattern in _ASSET_CLASSES.values():
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    return text


def blind(case: Case, reference: str) -> str:
    return " ".join(prose_of(reference).split()) if asset_classes(reference) else reference


def _shared(pattern: re.Pattern[str], case: Case, reference: str) -> re.Match[str] | None:
    """The first match that the source has too. Inside an ICU message, braces may be a branch."""
    if pattern is _PLACEHOLDER and _ICU.search(reference):
        return None
    return next((found for found in pattern.finditer(reference) if found[0] in case.source), None)


def _drop_asset(case: Case, reference: str) -> str | None:
    found = _shared(_PLACEHOLDER, case, reference) or _shared(_TAG, case, reference)
    return found and reference.replace(found[0], "")


def _add_asset(case: Case, reference: str) -> str | None:
    found = _shared(_PLACEHOLDER, case, reference)
    if found is None:
        return None
    unknown = re.sub(r"(?<=[({\s])[A-Za-z_][\w.]*", "extra", re.sub(r"(?<=[%{])\d+(?=[$}])", "9", found[0]))
    return replaced(found, f"{found[0]} {unknown}")


def _widen_delimiter(case: Case, reference: str) -> str | None:
    found = _shared(_PLACEHOLDER, case, reference)
    return found and replaced(found, found[0].translate(str.maketrans("%{", "％｛")))


def _close_before_opening(case: Case, reference: str) -> str | None:
    found = _PAIR.search(reference)
    return found and replaced(found, found[4] + found[3] + found[1])


def _exchange_types(case: Case, reference: str) -> str | None:
    found = list(_UNNUMBERED.finditer(reference))
    other = next((later for later in found if later[0] != found[0][0]), None)
    return other and swapped(found[0], other)


def _drop_attribute(case: Case, reference: str) -> str | None:
    return replaced(_ATTRIBUTE.search(reference), "", 1)


def _translate_icu_keyword(case: Case, reference: str) -> str | None:
    return replaced(re.search(r"\bother(?=\s*\{)", reference), "autre") if _ICU.search(reference) else None


def _break_address(case: Case, reference: str) -> str | None:
    found = _shared(_ADDRESS, case, reference)
    return found and replaced(found, found[0].replace("://", ": //").replace("@", " @ "))


OPERATORS = {
    "missing_asset": _drop_asset,
    "extra_asset": _add_asset,
    "corrupted_syntax": _widen_delimiter,
    "invalid_nesting": _close_before_opening,
    "wrong_order": _exchange_types,
    "lost_attribute": _drop_attribute,
    "broken_icu": _translate_icu_keyword,
    "dnt_violation": _break_address,
}
