"""A text as a model should read it: without its syntax, and with the way back to the original."""

import html
import re
from typing import NamedTuple

from mtprobe_validators.context import Context
from mtprobe_validators.inline import check_inline
from mtprobe_validators.text import MASK

# Takes the place of a placeholder, address or piece of code, so that the sentence stays whole.
STAND_IN = "X"
_LONGEST_ABBREVIATION = 5
_DATE_FORM = r"\b(?P<a>[^\W\d])(?P=a){1,3}[-./](?P<b>[^\W\d])(?P=b)[-./](?P<c>[^\W\d])(?P=c){1,3}\b"

# Syntax, and a date's form, whose letters differ by language: "YYYY-MM-DD" is "AAAA-MM-DD". Then
# a menu's access key, as in "開く(&O)" and "&Open"; what is invisible; and runs of white space.
_NOT_PROSE = re.compile(
    rf"(?P<syntax>{MASK}+|{_DATE_FORM})|[(（][&_]\w[)）]|&(?=[^\W\d])|(?<!\w)_(?=[^\W\d_])"
    r"|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]|(?P<space>(?:\s|\\n)+)"
)
_BREAK = re.compile(r"</?(?:br|p|li|div|h\d|tr|td)\b", re.IGNORECASE)
# Tags, a link's target, emphasis, and the parts of an ICU message around the branch that is read.
_SILENT = re.compile(r"<[^<>]*>|\]\([^()]*\)|\]\[[^\[\]]*\]|[\[\]*_~!]|^\}.*|^.*\{$", re.DOTALL)


class Prose(NamedTuple):
    text: str
    raw: str
    # For each character, where it begins and ends in `raw`. None where the two texts are one.
    origins: list[tuple[int, int]] | None = None

    def original(self, start: int, end: int) -> tuple[int, int]:
        return (self.origins[start][0], self.origins[end - 1][1]) if self.origins else (start, end)

    def original_text(self, start: int, end: int) -> str:
        return self.raw[slice(*self.original(start, end))] if start < end else ""

    @property
    def has_words(self) -> bool:
        return any(map(str.isalpha, self.text.replace(STAND_IN, "")))


def readings(source: str, hypothesis: str, context: Context) -> list[tuple[Prose, Prose]]:
    """Both texts as prose: one pair, or one for each case of an ICU message."""
    _, cases = check_inline(source, hypothesis, context)
    pairs = [(_prose(source, one), _prose(hypothesis, other)) for one, other in cases]
    return list({(one.text, other.text): (one, other) for one, other in pairs}.values())


def _prose(raw: str, masked: str) -> Prose:
    characters: list[str] = []
    origins: list[tuple[int, int]] = []

    def keep(start: int, end: int) -> None:
        characters.extend(masked[start:end])
        origins.extend((at, at + 1) for at in range(start, end))

    done = 0
    for match in _NOT_PROSE.finditer(masked):
        keep(done, match.start())
        done = match.end()
        for character in _replacement(match, raw):
            if not (character.isspace() and (not characters or characters[-1] in (character, "\n"))):
                characters.append(character)
                origins.append(match.span())
    keep(done, len(masked))
    text = _quiet("".join(characters).rstrip())
    return Prose(text, raw, None if text == raw else origins[: len(text)])


def _quiet(text: str) -> str:
    """The models know few words in capitals, other than short abbreviations."""
    is_shouted = sum(map(str.isupper, text)) > 0.8 * sum(map(str.isalpha, text))

    def lowered(word: re.Match[str]) -> str:
        is_loud = word[0].isupper() and (is_shouted or sum(map(str.isupper, word[0])) > _LONGEST_ABBREVIATION)
        return lower if is_loud and len(lower := word[0].lower()) == len(word[0]) else word[0]

    return re.sub(r"\w\w+", lowered, text)


def _replacement(match: re.Match[str], raw: str) -> str:
    if space := match["space"]:
        return "\n" if "\n" in space or "\\n" in space else " "
    if not match["syntax"]:
        return ""
    syntax = raw[match.start() : match.end()]
    shown = html.unescape(_SILENT.sub("", syntax))
    if len(shown.strip()) > 1 or shown == "#":
        return STAND_IN
    return "\n" if _BREAK.search(syntax) else " " if shown.isspace() else shown.strip()
