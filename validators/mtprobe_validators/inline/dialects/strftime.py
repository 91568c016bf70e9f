"""Date patterns such as `%B %d, %Y`, whose fields each language orders and chooses for itself."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan
from mtprobe_validators.patterns import lazy_regex

_DIRECTIVE = lazy_regex(r"%(?:%|[-_0^#:]{0,3}[0-9]?[EO]?(?P<letter>[A-Za-z]))")
_FIELDS = {"year": "YyGgC", "month": "mbBh", "day": "dej", "hour": "HIkl", "minute": "M"}
_FIELD_OF = {letter: name for name, letters in _FIELDS.items() for letter in letters}
_OTHER_LETTERS = "aAcDfFLnNpPqrRsStTuUvVwWxXzZ"
_WHOLE = lazy_regex(r"%[EO]?[cDFrRTxX]")
_TELLING = lazy_regex(
    r"%[-_0^]?[EO]?[YyABbHIM](?![A-Za-z]{2})|%-?m[-/.]%-?d|%-?d[-/.]%-?m|%[aA],? %[-_]?[dep]\b"
)
_PRINTF_ONLY = lazy_regex(r"%[0-9$.]*(?:s|u|@|l[dux]|\()")


def _is_date_pattern(text: str) -> bool:
    return bool(_TELLING.search(text)) and not _PRINTF_ONLY.search(text)


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _DIRECTIVE.finditer(text):
        letter = match["letter"]
        if letter in _FIELD_OF:
            scan.add(match, _FIELD_OF[letter])
        elif letter and letter not in _OTHER_LETTERS:
            scan.reject(match, "is not a field of a date")
        elif _WHOLE.fullmatch(match[0]):
            scan.placeholders += [
                Placeholder(*match.span(), match[0], name, optional=True) for name in _FIELDS
            ]
        elif letter:
            scan.placeholders.append(Placeholder(*match.span(), match[0], letter, optional=True))
    return scan


STRFTIME = Dialect("percent", "%", _scan, mark=_is_date_pattern, overrides=True, loose=True)
