"""The styles and date patterns that follow an argument's name in brace dialects."""

from mtprobe_validators.patterns import lazy_regex

_DATE_FIELD = lazy_regex(r"yy|MM|dd|HH|hh|mm|%[A-Za-z]")
_LITERAL = lazy_regex(r"'[^']*'|\"[^\"]*\"|\\.")
_TRANSLATED_FIELD = lazy_regex(r"([AaJjTГгДдМм])\1")
_KNOWN_STYLE = lazy_regex(r"(?i:short|medium|long|full|integer|currency|percent)|[yMLdEHhmsazZ]*")


def format_kind(pattern: str) -> tuple[str, str]:
    """The kind and style of a format. Date patterns follow the language, but their letters must not."""
    fields = _LITERAL.sub("", pattern)
    if _TRANSLATED_FIELD.search(fields):
        return "date with translated pattern letters", ""
    return ("date", "") if _DATE_FIELD.search(fields) else ("", pattern)


def message_format_kind(kind: str, style: str) -> tuple[str, str]:
    """The kind and style of a number or date in Java's or ICU's MessageFormat."""
    style = style.strip()
    if style.isalpha() and not _KNOWN_STYLE.fullmatch(style):
        return f"{kind} in the style {style}", ""
    if kind == "date":
        return ("" if style.startswith("::") else format_kind(style)[0]) or kind, ""
    return kind, style
