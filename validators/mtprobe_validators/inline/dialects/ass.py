"""Advanced SubStation subtitles: override tags such as `{\\i1}`, and the line break `\\N`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_TOKEN = lazy_regex(r"\{(?P<tags>[^{}]*+)\}|(?P<space>\\[Nnh])|(?P<open>\{\\[!-z]*+)|[{}\\]")
_STYLES = lazy_regex(r"(?:\\[bius][01])++")
_FONT = lazy_regex(r"\\(fn|fs)[^\\]*+")
# The N of a line break, left between two words.
_WITHOUT_BACKSLASH = lazy_regex(r"(?<=[a-zà-ž,.!?…])/?N(?=[^\W\d])")
_LINE_BREAK = "\\N"


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _TOKEN.finditer(text):
        tags = (match["tags"] or "").strip()
        if match["space"]:
            # Lines wrap differently in another language.
            scan.add(match, match[0], noun="line break", optional=True)
        elif "\\" in tags:
            # Another script may need another font.
            key = _FONT.sub(r"\\\1", tags).replace(" ", "")
            style = "".join(font[0] for font in _FONT.finditer(tags))
            is_style = _STYLES.fullmatch(key)
            scan.add(match, key, style=style, noun="tag", if_added="warning" if is_style else "error")
        elif match["tags"] is not None:
            scan.add(match, match[0], noun="comment", if_lost="warning", if_added="warning")
        elif match["open"]:
            scan.reject(match, "is never closed")
        else:
            scan.stray(match.start(), f"This {match[0]} belongs to no tag, so the player shows it")
    return scan


def _scan_translation(text: str, source: Scan) -> Scan:
    scan = _scan(text)
    if text.count(_LINE_BREAK) < sum(each.key == _LINE_BREAK for each in source.placeholders):
        for match in _WITHOUT_BACKSLASH.finditer(text):
            scan.reject(match, "is a line break without its backslash", _LINE_BREAK)
    return scan


_OVERRIDE = r"\{\\(?:[bius][01]|an?[1-9]|pos\(|move\(|fad\(|[1-4]?c&H|f[ns]|[kK][fo]?[0-9]|r\}|bord|blur)"

ASS = Dialect(
    "brace",
    "{\\",
    _scan,
    scan_translation=_scan_translation,
    # Not in a path, nor in a name code such as \N[1].
    mark=has(rf"{_OVERRIDE}|(?s:^(?!.*(?:[A-Z]:\\|\\[^N]|\{{)).*?\\N(?!\[))"),
    proof=has(_OVERRIDE),
    displaces=("backslash",),
    counted=True,
    is_markup=True,
)
