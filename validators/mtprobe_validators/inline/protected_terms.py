"""Terms that the caller says must not be translated."""

import re
from functools import lru_cache

from mtprobe_validators.findings import in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import Sheet, masked, shown

# Only letters of spaced scripts continue a word: in Japanese a name is followed directly by more text.
_LETTER = "0-9A-Za-z\u00c0-\u024f"
_ENDING = "[a-z\u00df-\u017f]{0,5}"


@lru_cache(maxsize=4096)
def _spelling(term: str) -> str:
    """Typographers may make its spaces and hyphens unbreakable, or hyphenate it into a compound."""
    words = [re.escape(word) for word in re.split(r"[\s-]+", term)]
    return rf"(?<![{_LETTER}])" + r"[\s\u2010\u2011-]".join(words)


def check_protected_terms(sheet: Sheet) -> None:
    source = sheet.source.rest
    for term in sorted({term.strip() for term in sheet.context.do_not_translate}, key=lambda t: (-len(t), t)):
        if not term or term not in source:
            continue
        uses = [match.span() for match in re.finditer(rf"{_spelling(term)}(?=s?(?![{_LETTER}]))", source)]
        if uses:
            source = masked(source, uses)
            _check_term(term, uses[0], sheet)


def _check_term(term: str, first_use: tuple[int, int], sheet: Sheet) -> None:
    # Many languages decline names ("w Gmailu"), but "Pro" is not kept by "Profil".
    ending = _ENDING if len(term) > 3 or not term[-1].islower() else ""
    if re.search(rf"{_spelling(term)}{ending}(?![{_LETTER}])", sheet.hypothesis.visible):
        return
    message = f"{shown(term)} must not be translated or respelled."
    loose = r"[\s-]?".join(re.escape(letter) for letter in term if letter not in " -")
    if match := re.search(rf"(?<![{_LETTER}]){loose}(?![{_LETTER}])", sheet.hypothesis.rest, re.IGNORECASE):
        span = in_hypothesis(*match.span())
        sheet.report(rules.PROTECTED_TERM.finding(message, span, expected=term, found=match[0], fix=term))
    else:
        sheet.report(rules.PROTECTED_TERM.finding(message, in_source(*first_use), expected=term))
