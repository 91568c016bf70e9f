"""Variables between doubled percent signs, as in `%%sitename%%`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_VARIABLE = lazy_regex(r"%%[^\W\d][\w.-]{1,60}+%%")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _VARIABLE.finditer(text):
        scan.add(match, match[0])
    return scan


# After a number or a directive, `%%` is printf's way to write a percent sign.
DOUBLE_PERCENT = Dialect(
    "variable", "%", _scan, mark=has(r"%%(?<![0-9]%%)(?<!%[dsf]%%)[A-Za-z_][\w.-]{1,60}+%%"), overrides=True
)
