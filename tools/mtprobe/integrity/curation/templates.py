"""Small resource files and pages made from plain strings. A writer takes the strings and their language."""

import html
import json
import re
from collections.abc import Callable

RESOURCE_STRINGS = 3
PAGE_STRINGS = 7

_VERSION = "2.4.1"
_PAGE = """\
<html><body>
<h1>{}</h1>
<p>{}</p>
<ul>
<li>{}</li>
<li>{}</li>
</ul>
<table>
<tr><td>{}</td><td>{}</td></tr>
</table>
<p><a href="guide/start.html">{}</a></p>
</body></html>
"""


def page(texts: list[str], lang: str | None) -> str:
    return _PAGE.format(*(html.escape(text, quote=False) for text in texts))


def _keyed(texts: list[str]) -> dict[str, str]:
    return dict(zip(("title", "message", "action"), texts, strict=True))


def _json(texts: list[str], lang: str | None) -> str:
    return json.dumps(_keyed(texts) | {"version": _VERSION}, indent=2, ensure_ascii=False) + "\n"


def _arb(texts: list[str], lang: str | None) -> str:
    locale = {"@@locale": lang.replace("-", "_")} if lang else {}
    return json.dumps(locale | _keyed(texts), indent=2, ensure_ascii=False) + "\n"


def _properties(texts: list[str], lang: str | None) -> str:
    return "".join(f"{key}={text}\n" for key, text in (_keyed(texts) | {"version": _VERSION}).items())


def _android(texts: list[str], lang: str | None) -> str:
    escaped = (re.sub(r"""['"]|^\?""", r"\\\g<0>", text) for text in texts)
    lines = [f'  <string name="{key}">{text}</string>\n' for key, text in _keyed(list(escaped)).items()]
    marked = '  <string name="radio" translatable="false">Bluetooth</string>\n'
    return f"<resources>\n{''.join(lines)}{marked}</resources>\n"


RESOURCE_WRITERS: dict[str, Callable[[list[str], str | None], str]] = {
    "json": _json,
    "android": _android,
    "properties": _properties,
    "arb": _arb,
}
