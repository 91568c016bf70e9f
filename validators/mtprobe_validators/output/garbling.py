"""Text that was damaged on its way: decoded wrongly, or passed through an encoding that lacks its letters."""

import re
from functools import cache, lru_cache

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.output import rules
from mtprobe_validators.patterns import lazy_regex

# Every garbled text has one of these, which are quick to look for.
_CONTINUED = "[\x80-\xbf\u0102-\u0192\u02c6-\u02dd\u2013-\u2122]"
_SIGN = lazy_regex(
    "[\ufffd\x00-\x06\x0e-\x1a?√├╨╤║╟╬‚ЂРСΞطÂ-ôĂĹĐŃŘŮđă](?:(?<![?РСΞطÂ-ôĂĹĐŃŘŮđă])|"
    "(?<=[Ξط]).[ΞΟطظ].[ΞΟطظ]|(?<=\\?)[?\\w]"
    f"|(?<=[РС])[^а-я ][РС]|(?<=[Â-ßĂĹĐŃŘŮ]){_CONTINUED}|{_CONTINUED}{{2}})"
)
_LOST = lazy_regex(r"[\ufffd\x00-\x06\x0e-\x1a]++")
# Question marks that begin a word, or stand inside one that is no query string.
_QUESTION_MARKS = lazy_regex(r"(?<![\w?])\?{2,}+|(?<=[^\W\d_])\?++(?=[a-zß-ÿ])(?![\w-]{1,40}=)")
# What one character is likely to have been: a Latin letter, a punctuation mark, a symbol or an emoji.
_EVERYDAY = lazy_regex(
    "[\xa0-\u017f\u01a0-\u01b0\u0218-\u021b\u1ea0-\u1ef9\u2000-\u27bf\ufeff\U0001f300-\U0001faff]"
)
_AFTER_A_WORD = "\xa0\xad”“’‘»«›‹…–—®™©·•°²³¹"
# In these, only a whole word of such sequences is proof.
_OF_WHOLE_WORDS = ("cp1253", "cp1256", "cp866", "koi8_r")
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "mac_roman", "cp437", *_OF_WHOLE_WORDS)
# Chinese and Japanese that were read in these come out as rare Han characters.
_WIDE_CODE_PAGES = ("gb18030", "cp932")
_WIDE_RUN = lazy_regex(r"[^\x00-\x7f]{4,200}+")


def check_garbling(source: str, hypothesis: str) -> Finding | None:
    if not _SIGN.search(hypothesis) and not _opens_as_utf8(hypothesis[:1]):
        return None
    if found := find_mojibake(source, hypothesis):
        message = "This text was saved in one encoding and read in another."
    elif (found := _LOST.search(hypothesis)) and found[0][0] not in source:
        message = f"U+{ord(found[0][0]):04X} is no part of any text: something was lost here."
        return rules.GARBLED_TEXT.finding(message, in_hypothesis(*found.span()))
    elif found := _question_marks(source, hypothesis):
        message = "Letters became question marks, as they do in an encoding that lacks them."
    else:
        return None
    return rules.GARBLED_TEXT.finding(message, in_hypothesis(*found.span()), found=found[0][:200])


def find_mojibake(source: str, text: str) -> re.Match[str] | None:
    """The first characters that are UTF-8's bytes read in a code page, and that the source lacks."""
    for code_page in _CODE_PAGES if _SIGN.search(text) else ():
        pattern, to_bytes = _misreading(code_page)
        for match in pattern.finditer(text):
            meant = match[0].translate(to_bytes).encode("latin-1").decode(errors="ignore")
            if _is_misread(match, meant, code_page):
                return None if match[0] in source else match
    run = _WIDE_RUN.match(text) if _opens_as_utf8(text[:1]) else None
    return run if run and run[0] not in source and _is_utf8_in_pairs(run[0]) else None


@lru_cache(maxsize=4096)
def _opens_as_utf8(first: str) -> bool:
    """Whether a Han character's two bytes are also the start of a kana or a Han character in UTF-8."""
    saved = (first.encode(code_page, "ignore") for code_page in _WIDE_CODE_PAGES)
    return first >= "\u4e00" and any(
        len(two) == 2 and 0xE3 <= two[0] <= 0xE9 and 0x80 <= two[1] <= 0xBF for two in saved
    )


def _is_utf8_in_pairs(run: str) -> bool:
    """A few bytes fit no character and get lost, so not all of it comes back."""
    for code_page in _WIDE_CODE_PAGES:
        saved = run.encode(code_page, "replace")
        letters = sum(each >= "\u3000" for each in saved.decode(errors="ignore"))
        if letters > 2 and 3 * letters >= 0.8 * len(saved):
            return True
    return False


@cache
def _misreading(code_page: str) -> tuple[re.Pattern[str], dict[int, int]]:
    """What UTF-8's sequences look like in a code page, and the way back to their bytes."""
    shown = {byte: bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in range(0x80, 0x100)}

    def characters(first: int, last: int) -> str:
        return "".join(shown[byte] for byte in range(first, last + 1))

    # Latin-1 has control characters where Windows has punctuation.
    more = f"[{characters(0x80, 0xBF)}\x80-\x9f]"
    two, three, four = characters(0xC2, 0xDF), characters(0xE0, 0xEF), characters(0xF0, 0xF4)
    pattern = re.compile(f"(?:[{two}]{more}|[{three}]{more}{{2}}|[{four}]{more}{{3}})++")
    return pattern, {ord(character): byte for byte, character in shown.items()}


def _is_misread(match: re.Match[str], meant: str, code_page: str) -> bool:
    """Sound text forms such a sequence by chance, as in «PÅ» or ДІЇ, but hardly several in a row."""
    if code_page in _OF_WHOLE_WORDS:
        return len(meant) >= 4 and meant.isalpha()
    if code_page == "cp437":
        # A drawn box has no letters in it, nor one on each side.
        beside = match.string[max(0, match.start() - 1) : match.end() + 1]
        return match[0][0] in "├╨╤" and meant.isalpha() and sum(map(str.isalpha, beside)) > 1
    if len(meant) >= (2 if code_page == "cp1252" else 4):
        return True
    if not _EVERYDAY.match(meant):
        return False
    before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() :][:1]
    if code_page == "cp1251":
        return match[0].startswith("вЂ")
    if code_page == "mac_roman":
        return match[0].startswith("‚Ä") or (match[0][0] == "√" and before.isalpha() and after.isalpha())
    if len(match[0]) > 2 or before.islower():
        return True
    if code_page == "cp1250":
        return False
    if match[0][1] in _AFTER_A_WORD:
        return not before.isupper() and (after.islower() or match[0][0] in "ÂÃ")
    return not (before.isupper() and match[0][1].isalpha())


def _question_marks(source: str, hypothesis: str) -> re.Match[str] | None:
    if "??" in source or hypothesis.count("?") <= source.count("?"):
        return None
    found = list(_QUESTION_MARKS.finditer(hypothesis))
    # A question may be asked with emphasis, or be followed by no space.
    is_question = any(mark in source for mark in "?？؟") and any(map(str.isalpha, hypothesis))
    return found[0] if len(found) > is_question else None
