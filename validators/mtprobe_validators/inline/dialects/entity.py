"""Entities that an application declares, such as `&brandName;`."""

from html.entities import html5

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan
from mtprobe_validators.patterns import lazy_regex

_REFERENCE = lazy_regex(r"&([A-Za-z][\w.-]{1,80}+;)")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _REFERENCE.finditer(text):
        if match[1] not in html5:
            scan.add(match, match[0])
    return scan


ENTITY = Dialect("entity", "&", _scan, mark=_REFERENCE.search)
