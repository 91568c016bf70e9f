"""Which dialects a string is written in, when the caller does not say."""

import re

from mtprobe_validators.inline.dialects.backslash import BACKSLASH
from mtprobe_validators.inline.dialects.brace import BRACE
from mtprobe_validators.inline.dialects.bracketed import BBCODE_TAGS, BRACKETED
from mtprobe_validators.inline.dialects.entity import ENTITY
from mtprobe_validators.inline.dialects.fluent import FLUENT
from mtprobe_validators.inline.dialects.grammar import Dialect
from mtprobe_validators.inline.dialects.i18next import I18NEXT
from mtprobe_validators.inline.dialects.java import JAVA
from mtprobe_validators.inline.dialects.laravel import LARAVEL
from mtprobe_validators.inline.dialects.linked import LINK, LINKED
from mtprobe_validators.inline.dialects.mustache import MUSTACHE
from mtprobe_validators.inline.dialects.percent_variable import PERCENT_VARIABLE
from mtprobe_validators.inline.dialects.printf import ANY_PRINTF
from mtprobe_validators.inline.dialects.python_percent import PYTHON_PERCENT
from mtprobe_validators.inline.dialects.qt import QT
from mtprobe_validators.inline.dialects.ruby import RUBY
from mtprobe_validators.inline.dialects.shell import NAMED_DOLLAR
from mtprobe_validators.inline.dialects.strftime import STRFTIME, is_date_pattern

# Not where a format follows a colon, which MessageFormat would reject.
_JAVA_MARK = r"(?s)^(?!.*\{\w++:).*?(?:\{[0-9]++,(?: ?choice ?,|number|date|time)|''\{[0-9])"
# For each sign, the marks of each dialect. Longer openers come first, so that `%{a}` is not read as `{a}`.
_MARKS: tuple[tuple[str, tuple[tuple[re.Pattern[str], Dialect], ...]], ...] = tuple(
    (sign, tuple((re.compile(mark), dialect) for mark, dialect in marks))
    for sign, marks in (
        ("$t(", [(r"\$t\([\w{]", I18NEXT)]),
        ("{{", [(r"\{\{(?:- ?\w[\w.]*+ ?\}| ?[\w.]++ ?,)", I18NEXT), (r"\{\{[^{}]++\}\}", MUSTACHE)]),
        ("{%", [(r"\{%-? ?[a-z]{2}[^{}%]*+%\}", MUSTACHE)]),
        ("<%", [(r"<%[=-][^%<>]++%>", MUSTACHE)]),
        ("{", [(r"%\{\w++\}", RUBY), (r"\{ (?:[A-Z]++\()?[$-][A-Za-z]", FLUENT)]),
        ("%<", [(r"%<\w++>[-+#0-9.]{0,12}[a-z]", RUBY)]),
        ("$", [(r"\$(?:\{[^\W\d]|\(\w++\)|(?<![\w$]\$)[A-Za-z_])", NAMED_DOLLAR)]),
        (
            "%",
            [
                (r"%\([^()%]++\)[-+#0-9.]{0,12}[a-zA-Z]", PYTHON_PERCENT),
                (r"(?<![0-9%])%(?:[A-Z]{4}|[A-Za-z]\w{2,60}+%(?![\w%(@]))", PERCENT_VARIABLE),
                (r"(?<![0-9%])%(?:L?[1-9](?![0-9$]|\.[0-9*]|l{0,2}[sdiuf]|[xX](?!%))|L?n\b)", QT),
                (r"%(?![\s)]|$)", ANY_PRINTF),
            ],
        ),
        ("{", [(_JAVA_MARK, JAVA), (r"\{", BRACE)]),
        ("\\", [(r"\\\([\w.]++\)|^(?!.*(?:[A-Z]:\\|\\[^n])).*?\\n", BACKSLASH)]),
        ("[", [(rf"\[\[[a-z]\w*+\]\]|\[/(?:{BBCODE_TAGS})\]", BRACKETED)]),
        ("@", [(LINK.pattern, LINKED)]),
        (":", [(r"(?:^|[a-z,] ):[a-z][a-z_]{2,}+(?![:\w]| ?[=(\[])", LARAVEL)]),
        ("&", [(r"&[A-Za-z][\w.-]{1,80}+;", ENTITY)]),
    )
)
_UNMISTAKABLE = re.compile(
    r"(?<![\w%])%(?:\(\w++\)[sd]|(?:[1-9]\$)?(?:[sd@]|l{1,2}[du])(?![A-Za-z])|\{\w++\})"
    r"|\$?\{\{? ?[A-Za-z0-9_]++ ?\}"
)
_DOUBLED_APOSTROPHE = re.compile(r"[A-Za-z]''[a-z]")
_ICU_CHOICE = re.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_ICU_TYPED = re.compile(
    r"\{\s*+(?:[^\W\d]\w*+\s*+,|[0-9]++, )\s*+(?:number|date|time|spellout|ordinal|duration)\b"
)
_PADDED_ARGUMENT = re.compile(r"(?<!\{)\{ \w++ \}")
_QUOTED_ARGUMENT = re.compile(r"(?<!')'\{\w++\}'")


def infer_dialects(text: str) -> list[Dialect]:
    """At most one dialect of each family, in the order in which to apply them."""
    found: dict[str, Dialect] = {}
    for sign, marks in _MARKS:
        if sign in text:
            for mark, dialect in marks:
                if dialect.family not in found and mark.search(text):
                    found[dialect.family] = dialect
    if "percent" in found and is_date_pattern(text):
        found["percent"] = STRFTIME
    if found.get("brace") is BRACE and "''" in text and "{0}" in text and _DOUBLED_APOSTROPHE.search(text):
        found["brace"] = JAVA
    return list(found.values())


def infer_invented(hypothesis: str) -> list[Dialect]:
    """The dialects of placeholders that no prose could be mistaken for."""
    return infer_dialects(" ".join(match[0] + "}" for match in _UNMISTAKABLE.finditer(hypothesis)))


def infer_icu(source: str, hypothesis: str) -> str | None:
    """The ICU syntax of the pair, if it is in one. A translation may be the first to need a plural."""
    if "," in source and (_ICU_CHOICE.search(source) or _ICU_TYPED.search(source)):
        # Nobody means '{name}' to be printed literally: that program does not quote.
        return "flutter" if _QUOTED_ARGUMENT.search(source) else "icu"
    if ("{ " in source and _PADDED_ARGUMENT.search(source)) or _ICU_CHOICE.search(hypothesis):
        return "flutter"
    return None
