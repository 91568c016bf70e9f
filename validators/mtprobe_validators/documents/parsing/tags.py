"""What the HTML parser does not tell: where each tag stands, and which were never closed."""

import html
import re
from functools import cached_property

from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.tree import TooDeep, Unclosed
from mtprobe_validators.limits import NESTING

POSITION = "data-mtprobe-at"

# As in the HTML tokeniser, a quote opens a value only after `=`, and a tag left open runs to the end.
_MARKUP = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|(?P<open_comment>\Z)))"
    r"|<(?P<slash>/?)(?P<name>[a-zA-Z][^\s/>]*+)"
    r"""(?P<rest>(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+)(?P<close>>?)""",
    re.DOTALL,
)
_TEMPLATE_TYPE = re.compile(r"""\stype\s*=\s*["']?text/(?:html|x-red|[\w-]*(?:template|tmpl|handlebars))""")
_END_TAG = re.compile(r"</([a-zA-Z][^\s/>]*)")


class TagMarker:
    """Writes each start tag's offset into it as an attribute, which then survives parsing."""

    def __init__(self, document: str) -> None:
        self._document = document
        self._open: list[Unclosed] = []
        self._unclosed: list[Unclosed] = []
        self._cursor = 0
        self._in_template_script = False

    @property
    def unclosed(self) -> list[Unclosed]:
        return sorted([*self._unclosed, *self._open], key=lambda item: item.start)

    @property
    def is_within_element(self) -> bool:
        return bool(self._open)

    @cached_property
    def _ever_closed(self) -> set[str]:
        return {name.lower() for name in _END_TAG.findall(self._document)}

    def mark(self, markup: str, start: int, end: int) -> str:
        """`markup` with its tags marked. It stands between `start` and `end`, perhaps unindented."""
        is_exact = self._document.startswith(markup, start) and start >= self._cursor
        pieces, done, resume = [], 0, 0
        while tag := _MARKUP.search(markup, resume):
            at = start + tag.start() if is_exact else self._locate(tag[0], start, end)
            self._cursor = at + 1
            pieces += [markup[done : tag.start()], self._marked(tag, at)]
            done = resume = tag.end()
            name = (tag["name"] or "").lower()
            is_raw = name in elements.RAW_TEXT and not (name == "script" and self._in_template_script)
            if is_raw and not tag["slash"] and not tag["rest"].endswith("/"):
                closing = re.compile(f"</{name}", re.IGNORECASE).search(markup, resume)
                resume = closing.start() if closing else len(markup)
        return "".join([*pieces, markup[done:]])

    def _locate(self, tag: str, start: int, end: int) -> int:
        found = self._document.find(tag.partition("\n")[0], max(start, self._cursor), end)
        return start if found < 0 else found

    def _marked(self, tag: re.Match[str], at: int) -> str:
        if not tag["name"]:
            if tag["open_comment"] is not None:
                self._unclosed.append(Unclosed("comment", at, at + len("<!--")))
            return tag[0]
        name = tag["name"].lower()
        opening = Unclosed(f"<{name}>", at, at + len(name) + 1)
        if not tag["close"]:
            self._unclosed.append(Unclosed(f"<{name} tag", opening.start, opening.end))
            return tag[0]
        if name == "script" and not tag["slash"]:
            self._in_template_script = bool(_TEMPLATE_TYPE.search(tag["rest"]))
        # The parser hides a template's contents, which are translated like any others.
        is_template = name == "template" or (name == "script" and self._in_template_script)
        written = "template-" if is_template else tag["name"]
        if tag["slash"]:
            self._close(opening.name)
            return f"</{written}>"
        self_closing = tag["rest"].endswith("/")
        if self._is_prose(name, tag["rest"]):
            return html.escape(tag[0], quote=False)
        if not self_closing and name not in elements.VOID and name not in elements.OPTIONAL_END:
            self._open.append(opening)
            if len(self._open) > NESTING.most:
                raise TooDeep
        # Components and XML dialects close themselves, as HTML's own elements cannot.
        if self_closing and name not in elements.KNOWN:
            return f'<{written} {POSITION}="{at}" {tag["rest"][:-1]}></{written}>'
        return f'<{written} {POSITION}="{at}" {tag["rest"]}>'

    def _is_prose(self, name: str, rest: str) -> bool:
        """As in "Enter <your name>"."""
        return not (name in elements.KNOWN or "=" in rest or rest.endswith("/") or name in self._ever_closed)

    def _close(self, name: str) -> None:
        for depth in reversed(range(len(self._open))):
            if self._open[depth].name == name:
                self._unclosed += self._open[depth + 1 :]
                del self._open[depth:]
                return
