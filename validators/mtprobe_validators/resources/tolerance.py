"""Faults in a value that do not fail its file."""

import codecs
import re

from mtprobe_validators.findings import Finding
from mtprobe_validators.formats.catalog import Catalog
from mtprobe_validators.formats.rules import BAD_ESCAPE
from mtprobe_validators.inline.phrases import is_label, is_name, is_phrase
from mtprobe_validators.inline.rules import (
    CHANGED_CODE,
    CHANGED_TAG,
    MISSING_COUNT,
    MISSING_MARKDOWN,
    MISSING_PLACEHOLDER,
    MISSING_TAG,
)
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.writing import NO_ITALICS
from mtprobe_validators.output.rules import CUT_OFF, EMPTY_OUTPUT
from mtprobe_validators.quantities.rules import NUMBER_FORMAT
from mtprobe_validators.resources.alignment import Pair
from mtprobe_validators.resources.plural_forms import Counts

_LONGEST_PARTICLE = 3
_LINE_BREAK = re.compile(r"(?i)<br ?/?>|<p>")
_ITALICS = ("<i>", "<em>")
_BOLD = ("<b>", "<strong>")
_TAG = re.compile(r"</?\w++>")
_CODE = re.compile(r"<code>([^<]*+)")
_WIKI_BOLD = "'''"
_MAY_BE_A_VERSION = re.compile(r"\d\.\d")
_IMPLIED_ENDS = ("</html>", "</body>", "</p>", "</li>")
_TYPE_FACE = re.compile(r"(?i)</?(?:b|i|u|em|strong|small|big|font)\b")
# These parse tags themselves, and need both halves of each.
_PAIRS_TAGS = ("icu", "flutter", "i18next")


def is_tolerable(
    finding: Finding, pair: Pair, counts: Counts | None, catalog: Catalog, syntax: str | None
) -> bool:
    """Whether nothing breaks, and translators often do this on purpose."""
    if (finding.expected or finding.found) in pair.target.optional_arguments:
        return True
    if finding.code == MISSING_PLACEHOLDER.code and counts == (0,):
        # "Nothing was changed" has no use for the arguments; Python's unnamed ones must still be used up.
        return pair.syntax != "python-format" or "(" in (finding.expected or "")
    if catalog.finished:
        return False
    if finding.code == BAD_ESCAPE.code:
        # It shows, but the message still works.
        return True
    if finding.code == CUT_OFF.code:
        # In a file that parses, a short value without a full stop is more often terse than truncated.
        return True
    if finding.code == EMPTY_OUTPUT.code:
        # A blank is the usual way to say that a language has no such suffix or particle.
        return len(pair.source[0].text) <= _LONGEST_PARTICLE
    if finding.dimension == "D1" and _only_looks_different(finding, pair, catalog.lang, syntax):
        return True
    if finding.code == CHANGED_CODE.code:
        code = finding.expected or ""
        # Two tags around the same text may be nested either way.
        return is_phrase(code) or is_label(code, pair.source[-1].text) or _TAG.sub("", code) == finding.found
    if finding.code == NUMBER_FORMAT.code and finding.expected == finding.found:
        return bool(_MAY_BE_A_VERSION.fullmatch(finding.found or ""))
    if finding.dimension == "D2":
        # Each language names the character set that suits it.
        return _is_encoding(pair.source[-1].text) and _is_encoding(pair.target.forms[-1].text)
    # French "une heure" is wrong for 0 only, which many programs never ask for.
    return finding.code == MISSING_COUNT.code and counts == (0, 1)


def _only_looks_different(finding: Finding, pair: Pair, lang: str, syntax: str | None) -> bool:
    expected, found = finding.expected or "", finding.found or ""
    if finding.code == MISSING_MARKDOWN.code:
        code = expected.strip("` ")
        is_word = code.isalpha() and code.islower() and not is_name(code, pair.source[-1].text)
        return expected.startswith("`") and (code == found or is_word)
    # Swing and Qt lay out a value that starts with <html>, so it is judged as a page is.
    is_page = pair.source[-1].text[:6].lower() == "<html>"
    if finding.code == CHANGED_TAG.code:
        return is_page and bool(_TYPE_FACE.match(expected) and _TYPE_FACE.match(found))
    if finding.code != MISSING_TAG.code:
        return is_page and finding.impact == "cosmetic"
    if expected in _IMPLIED_ENDS:
        return syntax not in _PAIRS_TAGS
    if finding.impact == "breaks":
        return False
    if expected in _ITALICS and language_of(lang) in NO_ITALICS:
        return True
    if expected in _BOLD and _WIKI_BOLD in pair.target.forms[-1].text:
        return True
    if expected == "<code>":
        return all(code in pair.target.forms[-1].text for code in _CODE.findall(pair.source[-1].text))
    # Lines and paragraphs are broken to suit the length of the words.
    return bool(_LINE_BREAK.fullmatch(expected) or (is_page and _TYPE_FACE.match(expected)))


def _is_encoding(text: str) -> bool:
    if not re.fullmatch(r"[A-Za-z][\w-]{2,15}", text, re.ASCII):
        return False
    try:
        return bool(codecs.lookup(text))
    except LookupError:
        return False
