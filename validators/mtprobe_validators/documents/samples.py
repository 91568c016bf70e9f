"""Changes to a sample that its author is free to make, so that they prove no fault."""

import re
from functools import lru_cache

_LONGEST_LINE = 500
_DRAWING = re.compile(r"[\u2190-\u21ff\u2500-\u257f]|\s[—–]\s")
_COMMAND = re.compile(
    r"\s*+(?:[$%#>] |\w:\\|[<@.~/\"'}]|[a-z][\w.-]*+(?:$|[ (/]|: *\S++$)|[A-Z]{3,}+ [^\d].*[a-z/])"
)
_STATEMENT = re.compile(r"^\W{0,40}?(?:[\w.]++ )?[\w.\[\]]++ ?=|[;{]$|\w\(")
_RULE = re.compile(r"[-=|+: \u2500-\u257f]++")
_CALL_MARKS = re.compile(r"(?<=\w) ?\(\)$|;$")
_NAME = re.compile(
    r"`[^`]++`|\{\{?[\w.]++\}\}?|(?<![\w-])--?[a-z][\w-]*+|\$\w++|(?<![\w/])/[\w./-]*\w|\b\w++/(?!\w)"
    r"|\b[^\W_]++(?:_|\.(?=[a-z]{2}))[\w.]*\w|\b[a-z]++[A-Z]\w*+",
    re.ASCII,
)
_ELEMENT_TEXT = re.compile(r"(?<=[\w\"'}]>)[^<>{}=;]++(?=</)")
_SHOWN_TEXT = re.compile(r"[\w\"'}]>\s*+[A-Z][a-z]")
_DECLARED = re.compile(r"\b(?:const|let|var|val|function|func|def|fn)\s++(\w++)(?: ?\(([\w, ]*+)\))?")
_LISTING = re.compile(r"```(?:[^`]|`(?!``))*+(?:```)?|<pre(?:[^<]|<(?!/pre))*+")
_PIECE = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|\w++|\S""")


def is_retold(line: str, translation: str) -> bool:
    """Whether a line of a plain block is an outline, a report or a drawing, and the names in it are kept."""
    if _RULE.fullmatch(line):
        return bool(_RULE.fullmatch(translation))
    if len(line) > _LONGEST_LINE or not re.search(r"[^\W\d_]{2}", line):
        return False
    is_code = not _DRAWING.search(line) and (_COMMAND.match(line) or _STATEMENT.search(line))
    return not is_code and all(name in translation for name in _NAME.findall(line))


def is_same_mention(code: str, translation: str) -> bool:
    """Within a sentence, `sort` and `sort()` name the same thing."""
    return _CALL_MARKS.sub("", code) == _CALL_MARKS.sub("", translation)


def is_glossed(code: str, translation: str) -> bool:
    """A word that is kept, with its meaning after it: `bold (gras)`."""
    return code.isalpha() and bool(re.fullmatch(rf"{code} \([^\W\d_][\w ]*+\)", translation))


def differ_only_in_element_text(line: str, translation: str) -> bool:
    """As in `<Tab id="a">Overview</Tab>`. Not as in `<scope>test</scope>`."""
    return bool(_SHOWN_TEXT.search(line)) and _ELEMENT_TEXT.sub("", line) == _ELEMENT_TEXT.sub(
        "", translation
    )


def is_renamed(code: str, translation: str, page: str, translated_page: str) -> bool:
    """Whether a page gives its own variables other names throughout. Their sample values may follow."""
    old, new = _PIECE.findall(code), _PIECE.findall(translation)
    if len(old) != len(new):
        return False
    changes = [(a, b) for a, b in zip(old, new, strict=True) if a != b and not (a[0] == b[0] in "\"'")]
    return bool(changes) and all(
        a in _declared(page) and a not in _used(translated_page) and b in _declared(translated_page)
        for a, b in changes
    )


@lru_cache(maxsize=4)
def _used(page: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(_LISTING.findall(page))))


@lru_cache(maxsize=4)
def _declared(page: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(map(" ".join, _DECLARED.findall(page)))))
