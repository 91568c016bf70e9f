"""MediaWiki's messages, as banana-i18n and jquery.i18n read them too: `$1` and `{{PLURAL:$1|one|many}}`."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_CHOICE = r"\{\{(?i:plural|gender|grammar):"
_TOKEN = lazy_regex(
    rf"(?P<choice>{_CHOICE}[^{{}}|]{{0,40}}+\|?)|(?P<inclusion>\{{\{{[^{{}}$|]{{1,200}}+\}}\}})"
    r"|(?P<function>\{\{(?:#?[\w ]{1,40}+[:|])?)|(?P<end>\}\})|\$[0-9]++"
)


def _scan(text: str) -> Scan:
    scan, unclosed = Scan(), []
    for match in _TOKEN.finditer(text):
        if match["choice"] or match["function"]:
            unclosed.append(match)
            # Each language makes the choices that its grammar needs.
            is_free = bool(match["choice"])
            scan.add(match, match[0], optional=is_free, if_lost="warning", if_added="warning")
        elif match["end"] and unclosed:
            scan.add(match, unclosed.pop()[0] + "}}", optional=True)
        elif match["end"]:
            scan.reject(match, "closes nothing")
        elif match["inclusion"]:
            # Another message, or the site's name, may be written out or called on.
            scan.add(match, match[0], if_lost="warning", if_added="warning")
        else:
            scan.add(match, match[0])
    for match in unclosed[:1]:
        scan.reject(match, "is never closed")
    return scan


_USES_CHOICE = has(rf"{_CHOICE} ?\$[0-9]")
MEDIAWIKI = Dialect(
    "template", "{$", _scan, mark=_USES_CHOICE, proof=_USES_CHOICE, displaces=("dollar", "brace")
)
