"""Markdown within a block, rendered to HTML whose tags hold their offsets in the document."""

import re
from html import escape
from typing import Any

from mtprobe_validators.documents.parsing.autolinks import with_autolinks
from mtprobe_validators.documents.parsing.html_tree import AUTOLINK
from mtprobe_validators.documents.parsing.stand_ins import STAND_IN, Rewritten, start_tag
from mtprobe_validators.documents.parsing.tags import TagMarker
from mtprobe_validators.documents.parsing.tree import TooDeep, Unclosed
from mtprobe_validators.limits import NESTING

STRAY_FENCE = "code fence within a line"
INLINES = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s", "Link": "a", "Image": "img"}
HEADING_ID = re.compile(r"\{(?::?\s*+|/\*\s*+)#([^\s{}*]++)[^{}]*+\}\s*+$")
_MORE_THAN_WORDS = re.compile(r"[`#@<&:.](?:(?<![:.])|(?<=:)//|(?<=www\.))")
# A role of Sphinx, whose title is translated and whose target is not: {ref}`Title <target>`.
_ROLE = re.compile(r"([^<>]+)<([^<>]+)>")


class InlineRenderer:
    def __init__(self, text: str, rewritten: Rewritten, *, is_mdx: bool) -> None:
        self.marker = TagMarker(text)
        self.open_fences: list[Unclosed] = []
        # For each paragraph, heading and cell, by its start: where its text begins and ends.
        self.extents: dict[int, tuple[int, int]] = {}
        self._text, self._rewritten, self._is_mdx = text, rewritten, is_mdx
        self._parts: list[str] = []
        # For each open element: its end tag.
        self._open: list[str] = []
        self._events: Any = iter(())
        self._leaf = self._first = self._last = -1
        self._is_tight = False

    def _push(self, tag: str, start: int, attributes: dict[str, str] | None = None) -> int:
        at = self._rewritten.offset(start)
        self._parts.append(start_tag(tag, at, attributes))
        self._open.append(f"</{tag}>")
        if len(self._open) > NESTING.most:
            raise TooDeep
        return at

    def _skip(self) -> list[str]:
        """The texts within the element that has just started, up to its end."""
        texts, depth = [], 1
        for _, (event, _) in self._events:
            kind, value = named(event)
            if not (depth := depth + (kind == "Start") - (kind == "End")):
                break
            if kind not in ("Start", "End"):
                texts.append(value or " ")
        return texts

    def _marked(self, markup: str, start: int, end: int) -> str:
        if self._is_mdx or STAND_IN.fullmatch(markup.strip()):
            return markup if not self._is_mdx or STAND_IN.search(markup) else escape(markup)
        return self.marker.mark(markup, self._rewritten.offset(start), self._rewritten.offset(end))

    def _inline(self, kind: str, value: Any, start: int, end: int) -> None:
        if self._leaf < 0:
            # The text of a tight list's item is a paragraph like any other.
            self._leaf, self._is_tight = self._push("p", start), True
        if self._first < 0:
            self._first = self._rewritten.offset(start)
        self._last = end
        if kind == "Text":
            self._parts.append(self._words(value, start) if _MORE_THAN_WORDS.search(value) else value)
        elif kind == "Code":
            self._parts.append(self._inline_code(value, self._rewritten.offset(start)))
        elif kind == "SoftBreak":
            self._parts.append("\n")
        elif kind == "InlineHtml":
            self._parts.append(self._marked(value, start, end))
        elif kind == "Strikethrough" and not self._rewritten.data.startswith(b"~~", start):
            self._parts.append("~")
            self._open.append("~")
        elif kind in ("Link", "Image"):
            self._link(kind, value, start)
        elif kind in INLINES:
            self._push(INLINES[kind], start)
        else:
            self._parts.append(self._atom(kind, value, start))

    def _words(self, words: str, start: int) -> str:
        if "```" in words:
            at = self._rewritten.offset(start)
            at = max(self._text.find("```", at, at + len(words)), at)
            self.open_fences.append(Unclosed(STRAY_FENCE, at, min(at + len("```"), len(self._text))))
        if "#" in words and self._open[-1][2:3] == "h" and (explicit := HEADING_ID.search(words[-300:])):
            words = words.removesuffix(explicit[0])
            self._last -= len(explicit[0].encode())
        if ("://" in words or "www." in words or "@" in words) and "</a>" not in self._open:
            return with_autolinks(words, self._rewritten.offset(start))
        return escape(words, quote=False)

    def _link(self, kind: str, value: Any, start: int) -> None:
        address = f"mailto:{value['dest_url']}" if value["link_type"] == "Email" else value["dest_url"]
        attributes = {"title": value["title"]} if value["title"] else {}
        if kind == "Image":
            attributes |= {"src": address, "alt": "".join(self._skip())}
            self._parts.append(start_tag("img", self._rewritten.offset(start), attributes))
        else:
            is_bare = value["link_type"] in ("Autolink", "Email")
            self._push("a", start, attributes | {"href": address} | ({AUTOLINK: ""} if is_bare else {}))

    def _atom(self, kind: str, value: str, start: int) -> str:
        at = self._rewritten.offset(start)
        if kind == "HardBreak":
            return start_tag("br", at)
        if kind == "FootnoteReference":
            return f"{start_tag('md-footnote-ref', at)}</md-footnote-ref>"
        # Between two prices, dollar signs delimit nothing.
        if kind == "InlineMath" and self._text[at + len(value) + 2 : at + len(value) + 3].isdigit():
            return escape(f"${value}$")
        return f"{start_tag('code', at, {'class': 'language-math'})}{escape(value)}</code>"

    def _inline_code(self, code: str, at: int) -> str:
        title = ""
        if self._text[at - 1 : at] == "}" and (role := _ROLE.fullmatch(code)):
            title, code = escape(role[1]), role[2]
        return f"{title}{start_tag('code', at)}{escape(code, quote=False)}</code>"


def named(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary from one name to its value."""
    if isinstance(event, str):
        return event, None
    ((name, value),) = event.items()
    return name, value
