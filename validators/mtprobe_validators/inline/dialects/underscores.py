"""Variables between doubled underscores, as in Node-RED and early i18next: `__name__`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_NAME = r"[a-z][A-Za-z0-9]{0,40}+(?:[._][A-Za-z0-9]{1,40}+){0,5}+"
_VARIABLE = lazy_regex(r"__( ?)([^\W_]{1,40}+(?:[._][^\W_]{1,40}+){0,5}+)( ?)__")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _VARIABLE.finditer(text):
        if match[1] or match[3]:
            scan.reject(match, "has a space inside", f"__{match[2]}__")
        else:
            scan.add(match, match[0])
    return scan


# One such word may be Markdown's bold. Nobody sets bold words in quotes, or as the parts of an address.
UNDERSCORES = Dialect("underscore", "_", _scan, proof=has(rf"""['"]__{_NAME}__['"]|[a-z]__[:/]__[a-z]"""))
