"""Syntax that looks right and is not: full-width signs, look-alike letters, invisible characters."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import shown
from mtprobe_validators.patterns import lazy_regex

INVISIBLE = (
    "\u00ad\u034f\u180e\u200b\u200c\u200d\u2060\ufe0f\ufeff"  # joiners and break hints
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # marks of direction
)
_LOOK_ALIKES = {
    "%": "٪﹪",
    ",": "、،",
    '"': "“”„«»",
    "'": "‘’",
    " ": "\u00a0\u202f\u2009\u3000",
    "<": "〈‹",
    ">": "〉›",
    "[": "【",
    "]": "】",
    "*": "∗",
    "-": "‐‑–",
    ".": "。",
    **dict(zip("aceopsxiABCEHKMOPT", "асеорѕхіАВСЕНКМОРТ", strict=True)),
    **{
        str(digit): chr(0x660 + digit) + chr(0x6F0 + digit) + chr(0x966 + digit) + chr(0x9E6 + digit)
        for digit in range(10)
    },
}
_PLAIN = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
_PLAIN |= {disguise: plain for plain, disguises in _LOOK_ALIKES.items() for disguise in disguises}
_FOLD = str.maketrans(_PLAIN | dict.fromkeys(INVISIBLE, ""))

_SYNTAX = lazy_regex(
    r"""%%?\w{3,60}+%%?|:[a-z_]{3,60}+|%(?:\([^()%]{1,99}\)|[0-9]{1,2}\$)?[-+\#0-9.]{0,9}(?:l{0,2}[A-Za-z@]|%)|%L?[0-9]{1,2}
      |[%$]?\{\{?\{?[^{}]{0,99}+\}\}?\}?
      |\{\s?\w++\s?,\s?(?:plural|selectordinal|select)\s?,
      |</?\w[^<>]{0,500}+>
      |\]\([^()\s]{1,500}+\)
      |[a-z]{2,9}://[!#-&*-;=?-~]{0,500}[\w/]|(?<![\w.+-])[A-Za-z0-9.+_-]{1,64}+@[A-Za-z0-9.-]{1,99}[a-z]
      |\$\(?[A-Za-z_]\w{0,99}+\)?|&\#?\w{2,9};|\*\*|§[0-9a-z]|[{}\#`\[|]""",
    re.VERBOSE | re.ASCII,
)
_NUMBERED = lazy_regex(r"%[0-9]\$")


class Disguise(NamedTuple):
    start: int
    end: int
    plain: str


def undisguised(text: str) -> str:
    return text.translate(_FOLD)


def find_disguises(source: str, hypothesis: str) -> list[Disguise]:
    """Stretches of the translation that would be syntax of the source in plain characters."""
    folded = undisguised(hypothesis)
    if folded == hypothesis:
        return []
    origins = [index for index, character in enumerate(hypothesis) if character not in INVISIBLE]
    wanted = Counter(_squeezed(piece) for piece, _ in _pieces(source, None))
    found = []
    for piece, start in _pieces(folded, wanted):
        start, end = origins[start], origins[start + len(piece) - 1] + 1
        if hypothesis[start:end] != piece:
            found.append(Disguise(start, end, piece))
    return found


def _squeezed(piece: str) -> str:
    return _NUMBERED.sub("%", piece.replace(" ", "").replace("'", '"'))


def _pieces(text: str, wanted: Counter[str] | None) -> list[tuple[str, int]]:
    """With `wanted`, the pieces that are in it. Without, all that could be, ICU's lone braces included."""
    pieces = []
    position = 0
    while match := _SYNTAX.search(text, position):
        piece, position = match[0], match.end()
        if wanted is None:
            pieces += [(each, match.start()) for each in {piece, *_trimmed(piece)}]
            position = match.start() + 1 if piece[0] in "{<" else position
        elif known := next((each for each in (piece, *_trimmed(piece)) if _squeezed(each) in wanted), None):
            pieces.append((known, match.start()))
            position = match.start() + len(known)
        else:
            position = match.start() + 1
    return pieces


def _trimmed(piece: str) -> list[str]:
    """An argument may be followed by the brace that ends its branch, and a branch is text in braces."""
    return [piece[:-1], piece[:-2], "{"][(0 if piece.endswith("}}") else 2) :] if piece[0] == "{" else []


def unmask(hypothesis: str, disguises: list[Disguise]) -> tuple[str, list[int]]:
    """The repaired text, and for each of its offsets (the end too) the offset in the original."""
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for start, end, plain in disguises:
        pieces += [hypothesis[done:start], plain]
        origins += range(done, start)
        origins += [index for index in range(start, end) if hypothesis[index] not in INVISIBLE]
        done = end
    origins += range(done, len(hypothesis) + 1)
    return "".join([*pieces, hypothesis[done:]]), origins


def describe(disguise: Disguise, hypothesis: str) -> Finding:
    start, end, plain = disguise
    found = hypothesis[start:end]
    culprits = list(dict.fromkeys(each for each in found if ord(each) in _FOLD and each not in plain))
    names = " and ".join(f"U+{ord(each):04X} {unicodedata.name(each)}" for each in culprits[:3])
    message = f"{shown(plain)} is written with {names}, so it is not read as syntax."
    return rules.DISGUISED_CHARACTER.finding(
        message, in_hypothesis(start, end), expected=plain, found=found, fix=plain
    )
