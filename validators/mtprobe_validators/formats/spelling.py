"""How a piece of text is written inside a value, in each format. None means that it cannot stand there."""

import re
from collections.abc import Callable
from typing import NamedTuple

CDATA = "<![CDATA["
_CONTROLS = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


class Place(NamedTuple):
    """What surrounds the piece."""

    # The quote or quotes that open the value, or the start of a CDATA section.
    quote: str = ""
    # Whether tags are XML elements here, and not escaped text.
    has_elements: bool = False
    # Whether the file writes every other character as an escape.
    is_ascii: bool = False


Spell = Callable[[str, Place], str | None]


def unless(reserved: str) -> Spell:
    return lambda text, _: None if re.search(reserved, text) else text


def _escaped(text: str, reserved: str) -> str:
    return re.sub(rf"[\\\n\r\t]|{reserved}", lambda found: _CONTROLS.get(found[0], f"\\{found[0]}"), text)


def _in_ascii(text: str) -> str:
    def units(run: re.Match[str]) -> str:
        return "\\u" + run[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).replace(" ", "\\u")

    return re.sub(r"[^\x00-\x7f]+", units, text)


def backslashed(text: str, place: Place) -> str:
    spelled = _escaped(text, place.quote[:1] or '"')
    return _in_ascii(spelled) if place.is_ascii else spelled


def c_string(text: str, place: Place) -> str:
    """Without `\\u`, which gettext and Apple's parser read otherwise."""
    return _escaped(text, place.quote[:1] or '"')


def properties(text: str, place: Place) -> str:
    spelled = _escaped(text, "(?!)")
    return _in_ascii(spelled) if place.is_ascii else spelled


def xml(text: str, place: Place) -> str | None:
    if place.quote == CDATA:
        return None if "]]>" in text else text
    tags = r"|</?[A-Za-z][^<>]*+>" * place.has_elements
    return re.sub(rf"&{tags}|<", lambda found: {"&": "&amp;", "<": "&lt;"}.get(found[0], found[0]), text)


def android(text: str, place: Place) -> str | None:
    # The quotes of an element's attributes are XML's own.
    parts = re.split(r"(<[A-Za-z][^<>]*+>)", text) if place.has_elements else [text]
    return xml("".join(part if n % 2 else _escaped(part, "['\"]") for n, part in enumerate(parts)), place)


def yaml(text: str, place: Place) -> str | None:
    if place.quote == '"':
        return _escaped(text, '"')
    if place.quote == "'":
        return None if "\n" in text else text.replace("'", "''")
    return None if re.search(r"\n|: | #", text) else text


def toml(text: str, place: Place) -> str | None:
    if place.quote.startswith('"'):
        return _escaped(text, '"')
    return None if place.quote in text or (place.quote == "'" and "\n" in text) else text


def ini(text: str, place: Place) -> str | None:
    if "\n" in text or (place.quote in ("`", "'", '"""') and place.quote in text):
        return None
    return text.replace('"', '\\"') if place.quote == '"' else text


def php(text: str, place: Place) -> str | None:
    """A `$name` is left as it is: it must be the source's, whose quotes are the same."""
    if place.quote == "'":
        return re.sub(r"\\(?=['\\]|\Z)|'", r"\\\g<0>", text)
    return _escaped(text, '"') if place.quote else None if "\\" in text else text
