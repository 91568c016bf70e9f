"""Arguments counted from `%0`, as JabRef writes them. What follows the number is text: `%0s`, `%1'e`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_ARGUMENT = lazy_regex(r"%(0|[1-9][0-9]?)")
# Not printf's padding (%02d, %0.2f), nor a URL's line break (%0A).
_FIRST_ARGUMENT = has(r"%(?<![0-9%]%)0(?![0-9*]|\.[0-9*]|l{0,2}[duxXf]\b|[ADad](?![a-z]))")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _ARGUMENT.finditer(text):
        scan.add(match, match[1])
    return scan


PERCENT_INDEX = Dialect(
    "percent", "%", _scan, mark=_FIRST_ARGUMENT, proof=has(r"(?:^|\s)%0(?:\s|\.?$)"), self_contained=True
)
