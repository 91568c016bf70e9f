"""Text made uniform for reading numbers, with the way back to the caller's offsets."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import HANGUL, MASK
from mtprobe_validators.text import UNSPACED as UNSPACED_LETTERS

# Surrounds digits that stand for a spelled-out number, so that they never join a neighbour's.
SEAM = "\u2063"
GAP_CHARACTERS = f" {MASK}{SEAM}"
GAP = f"[{GAP_CHARACTERS}]{{0,40}}+"

_UNSPACED_RANGES = UNSPACED_LETTERS + HANGUL
_MARKS = "\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0981-\u09e3\u0a01-\u0de3"
UNSPACED = lazy_regex(f"[{_UNSPACED_RANGES}]")
# A letter of a script that puts spaces between words.
LETTER = f"(?:[^\\W\\d_¼-¾{_UNSPACED_RANGES}]|[{_MARKS}])"
LETTERS = lazy_regex(f"{LETTER}{{1,40}}")

_MOST_MARKS = 8
_GAP = lazy_regex(GAP)
_INVISIBLE = lazy_regex("[\u00ad\u061c\u200b-\u200e\u200f\u202a-\u202e\u2060-\u2069]")
# Signs that stand for ordinary letters, such as ㎞, ℃ and half-width kana.
_SQUEEZED = lazy_regex("[℃℉\u3380-\u33df\ufb50-\ufdfb\ufe70-\ufefc\uff66-\uff9f]+")
_ACCENTS = lazy_regex("[\u0300-\u036f\u064b-\u0655]")
_LOOK_ALIKES = {
    **dict.fromkeys("\u00a0\u2007\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("‐‑‒−", "-"),
    **dict.fromkeys("’‘׳", "'"),
    **dict.fromkeys("“”„״", '"'),
    **{"٪": "%", "İ": "I", "⁄": "/", "∶": ":", "￥": "¥", "￡": "£", "￦": "₩", "µ": "μ", "ё": "е"},
    **dict(zip("₀₁₂₃₄₅₆₇₈₉⋅", "0123456789·", strict=True)),
    "，": "，",  # ends a clause: it is no thousands separator
}


class _Folding(dict[int, str]):
    """A `str.translate` table that learns each character on first sight."""

    def __missing__(self, point: int) -> str:
        character = chr(point)
        if character in _LOOK_ALIKES:
            folded = _LOOK_ALIKES[character]
        elif character.isdecimal():
            folded = str(unicodedata.decimal(character))
        else:
            folded = chr(point - 0xFEE0) if "！" <= character <= "～" else character
        self[point] = folded
        return folded


_FOLDING = _Folding()


@dataclass(frozen=True, slots=True)
class Text:
    """`plain` has ASCII digits, ordinary spaces and no direction marks; `lower` is as long as it."""

    original: str
    plain: str
    lower: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, original: str) -> "Text":
        plain = original if original.isascii() else original.translate(_FOLDING)
        text = cls(original, plain, plain.lower(), range(len(plain)), range(1, len(plain) + 1))
        if original.isascii():
            return text
        text = text.rewritten((*mark.span(), "") for mark in _INVISIBLE.finditer(plain))
        signs = _SQUEEZED.finditer(text.plain)
        text = text.rewritten((*sign.span(), unicodedata.normalize("NFKC", sign[0])) for sign in signs)
        return text if unicodedata.is_normalized("NFC", text.plain) else text.rewritten(_composed(text.plain))

    def rewritten(self, edits: Iterable[tuple[int, int, str]]) -> "Text":
        """This text with each stretch replaced. The edits come in order and do not overlap."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for start, end, replacement in edits:
            pieces += self.plain[done:start], replacement
            starts += *self.starts[done:start], *repeat(self.starts[start], len(replacement))
            ends += *self.ends[done:start], *repeat(self.ends[end - 1], len(replacement))
            done = end
        if not pieces:
            return self
        plain = "".join(pieces) + self.plain[done:]
        starts += self.starts[done:]
        ends += self.ends[done:]
        return Text(self.original, plain, plain.lower(), starts, ends)

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty stretch of `plain` lies in the original."""
        return self.starts[start], self.ends[end - 1]

    def quote(self, start: int, end: int) -> str:
        first, last = self.offsets(start, end)
        return self.original[first:last]

    def skip_gap(self, position: int) -> int:
        gap = _GAP.match(self.plain, position)
        return gap.end() if gap else position

    def before(self, position: int, width: int) -> str:
        return self.plain[max(0, position - width) : position]

    def around(self, start: int, end: int, width: int) -> str:
        return self.lower[max(0, start - width) : end + width]


def fold(form: str) -> str:
    """A word of the lexicon, spelled as `Text.plain` would spell it."""
    if form.isascii():
        return form
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", form.translate(_FOLDING)))


def unaccented(word: str) -> str:
    """Inflection moves accents: εκατομμύρια, εκατομμυρίων."""
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def _composed(plain: str) -> Iterator[tuple[int, int, str]]:
    """Each letter with its marks that has another spelling in Unicode's composed form."""
    starts = [
        position
        for position, character in enumerate(plain)
        if unicodedata.category(character)[0] != "M" and not "\u1160" <= character <= "\u11ff"
    ]
    for start, end in pairwise([*starts, len(plain)]):
        letter = plain[start : min(end, start + _MOST_MARKS)]
        if (composed := unicodedata.normalize("NFC", letter)) != letter:
            yield start, end, composed.translate(_FOLDING)
