"""When a changed URL is the same page for another language."""

import re
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.language.tags import CODES_IN_ADDRESSES, language_of
from mtprobe_validators.patterns import lazy_regex

_SCHEME = lazy_regex(r"^(?:https?://)?(?:www\.)?")
_WIKI = lazy_regex(r"(?:[a-z-]{2,12}\.)?(?:m\.)?(wik[a-z]+\.org)/")


@lru_cache(maxsize=256)
def _locale_marks(source_lang: str, target_lang: str) -> re.Pattern[str]:
    language = language_of(target_lang)
    names = "|".join(filter(None, (language_of(source_lang), language, CODES_IN_ADDRESSES.get(language))))
    tag = rf"(?:{names})(?:[-_](?:[a-z]{{2}}|hans|hant|latn|419))?"
    return re.compile(
        rf"(?:[?&](?:hl|lang|language|locale|lng|uselang)={tag}|(?:/intl)?/{tag}(?:\.html?$)?"
        rf"|\.{tag}(?=\.)|[-_]{tag}(?=\.\w+$))"
        rf"(?=[/.&#?]|$)|^{tag}\.(?=[\w-]+\.)",
        re.IGNORECASE,
    )


def is_localised(old: str, new: str, context: Context) -> bool:
    """Whether two URLs differ only in the language that they ask for, or in a final slash."""
    if not new or ("://" in old and old.partition("://")[0] != new.partition("://")[0]):
        return False
    old, new = _SCHEME.sub("", old), _SCHEME.sub("", new)
    if "/" not in old:
        old, new = old + "/", new + "/"
    if old.rstrip("/") == new.rstrip("/"):
        return True
    marks = _locale_marks(context.source_lang, context.target_lang)
    before, after = marks.sub("", old), marks.sub("", new)
    if after == new:
        return before.rstrip("/") == after.rstrip("/")
    if before.endswith("/") and before.count("/") == 1 and after.startswith(before):
        return True  # a site's front page for the language
    old_wiki, new_wiki = _WIKI.match(old), _WIKI.match(new)
    if old_wiki and new_wiki and old_wiki[0] != new_wiki[0]:
        return old_wiki[1] == new_wiki[1]  # each edition has its own titles
    if old.partition("#")[0] != new.partition("#")[0]:
        before, after = before.partition("#")[0], after.partition("#")[0]  # and each translation its anchors
    return before.rstrip("/") == after.rstrip("/")
