"""A token that the source and nearly all its translations keep is code, whatever its shape."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.inline import check_inline

# Prose has no use for these next to a letter. Other symbols are told by their Unicode category.
_SIGNS = frozenset("#%&*@\\_§¶†‡[{")
# Prose does: arithmetic, units, marks of trade, and keys such as Ctrl+C.
_OF_PROSE = frozenset("+=<>±×÷°©®™℃℉№→←↔⇒►▶✓✔`")
# In `§cStop§r` these begin a second token.
_NEVER_CLOSING = frozenset("*_§¶&^¬\\")
_SUSPECT = re.compile(r"""[^\w\s.,:;!?'"()/’‘“”«»…–—-]|_|(?<![\w-])--(?=[a-z])""")
_IDENTIFIER = re.compile(r"(?<![\w/-])(?:--[a-z][a-z-]++|[A-Za-z0-9]++(?:_[A-Za-z0-9]++)++)(?![\w-])")
# What follows a sign, from the longest reading to the shortest. A capital after a small letter begins a word.
_TAILS = (
    re.compile(r"[\w.:#=/]{1,40}+(?:\[\w{1,9}\]|[\]}])"),
    re.compile(r"(?:[A-Z0-9]++[a-z0-9]*+|[a-z0-9]++)"),
    re.compile(r"[a-zA-Z0-9!]"),
)
_HASHTAG = re.compile(r"#(?![0-9a-fA-F]{6})(?:[A-Z]|[a-z]{2})[a-z]\w*+(?!#)")
# Keys have other names on other keyboards.
_KEY = re.compile(r"\[(?:ctrl|shift|alt|cmd|enter|esc|del|delete|backspace)\]")
# A whole message follows it, where a verb would follow `[player]`.
_LOG_PREFIX = re.compile(r"\A\[[a-z]{4,}+\] (?:[A-Z][a-z]|[a-z]{3,}ing )(?!.*\[/)")
_DRIVE = re.compile(r"\b[A-Za-z]:$")
_LONGEST_TEXT = 5_000
_FEWEST_KEEPERS = 2
_SHARE_OF_KEEPERS = 0.8


@lru_cache(maxsize=65_536)
def candidates(source: str) -> tuple[tuple[str, ...], ...]:
    """For each place that may hold a token, its possible spellings, the longest first."""
    if len(source) > _LONGEST_TEXT or not _SUSPECT.search(source):
        return ()
    identifiers = {(match[0],) for match in _IDENTIFIER.finditer(source)}
    return (*sorted(identifiers), *dict.fromkeys(_signed(source)))


def may_lack_token(source: str, translation: str) -> bool:
    return any(spellings[0] not in translation for spellings in candidates(source))


def lost_token(source: str, translation: str, others: Sequence[str], context: Context) -> str | None:
    """The first token that `others`, the same string in other languages, keep and `translation` does not."""
    needed = max(_FEWEST_KEEPERS, _SHARE_OF_KEEPERS * len(others))
    for spellings in candidates(source):
        kept = (each for each in spellings if sum(each in other for other in others) >= needed)
        token = next(kept, None)
        if not token or token in translation or _is_reworded(token, spellings, translation):
            continue
        # Syntax that the rules know is theirs to judge: `%d` may become `%1$d`.
        if any(token in prose for prose, _ in check_inline(source, source, context)[1]):
            return token
    return None


def is_name(token: str) -> bool:
    """`max_size` or `--force`: a reader may need it, but no program reads it out of the text."""
    return bool(_IDENTIFIER.fullmatch(token)) and not token.isupper()


def _signed(source: str) -> Iterator[tuple[str, ...]]:
    covered = 0
    for match in _SUSPECT.finditer(source):
        sign, (start, end) = match[0], match.span()
        if start < covered or not _is_sign(sign) or _is_prose(source, start):
            continue
        closed = re.compile(rf"[\w.]{{1,40}}?{re.escape(sign)}").match(source, end)
        if closed and sign not in _NEVER_CLOSING:
            covered = closed.end()
            yield (sign + closed[0],)
        elif sign not in "*_":
            tails = _TAILS[:1] if sign in "[{" else _TAILS
            found = (sign + tail[0] for pattern in tails if (tail := pattern.match(source, end)))
            yield from filter(None, [tuple(dict.fromkeys(found))])


def _is_sign(character: str) -> bool:
    if len(character) > 1 or character in _OF_PROSE:
        return False
    return character in _SIGNS or (unicodedata.category(character)[0] == "S" and ord(character) < 0x2500)


def _is_prose(source: str, at: int) -> bool:
    """`$5`, `#1`, `~3 minutes`, `50%off`, `[OK]`, `mm[:ss]`, `{...}`, a path, a hashtag, `Q&A`, `&File`."""
    sign, after = source[at], source[at + 1 : at + 4]
    if sign == "&":
        return not re.match(r"[0-9a-fk-or](?:[A-Z&]|$)", after)
    if sign == "#" and _HASHTAG.match(source, at):
        return True
    if sign == "[":
        return bool(re.match(r"[A-Z0-9.:]", after) or _KEY.match(source, at) or _LOG_PREFIX.match(source, at))
    if sign == "{":
        return after.startswith("..")
    if sign == "\\" and _DRIVE.search(source, max(0, at - 3), at):
        return True
    if after[:1].isdecimal():
        return sign in "#~≈≤≥" or unicodedata.category(sign) == "Sc"
    return sign == "%" and source[at - 1 : at].isdecimal()


def _is_reworded(token: str, spellings: tuple[str, ...], translation: str) -> bool:
    if is_name(token):
        return token.lower().replace("_", " ") in re.sub(r"[_-]", " ", translation.lower())
    # In `§anormal`, the others may keep the word as well as the code, by chance.
    is_open = token[-1].isalpha() and token[0] not in "#@$" and len(spellings[-1]) == 2
    return is_open and spellings[-1] in translation
