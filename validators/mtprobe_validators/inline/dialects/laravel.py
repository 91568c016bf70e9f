"""Laravel: `:name`, which `:Name` and `:NAME` print in other letter case."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan

_PARAMETER = re.compile(r"(?<![A-Za-z0-9:]):([A-Za-z][A-Za-z0-9_]*+)(?!:[\w`]|://)")


def _scan(text: str) -> Scan:
    found = _PARAMETER.finditer(text)
    return Scan([Placeholder(*match.span(), match[0], match[1].lower()) for match in found])


LARAVEL = Dialect("colon", _scan)
