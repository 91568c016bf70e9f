"""CommonMark with GitHub's extensions, rendered to HTML whose tags hold their offsets in the document."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from mtprobe_validators.documents.autolinks import with_autolinks
from mtprobe_validators.documents.directive_lines import ADMONITION
from mtprobe_validators.documents.html_tree import AUTOLINK
from mtprobe_validators.documents.stand_ins import AS_CONTAINER, STAND_IN, Rewritten, start_tag
from mtprobe_validators.documents.tags import TagMarker
from mtprobe_validators.documents.tree import TooDeep, Unclosed
from mtprobe_validators.limits import NESTING

# Marks a cell that a short row lacks, and that the table fills in.
PADDING = "data-mtprobe-padding"
FENCE = "code fence"
STRAY_FENCE = "code fence within a line"

_BLOCKS = {"Paragraph": "p", "BlockQuote": "blockquote", "FootnoteDefinition": "md-footnote", "Item": "li"}
_INLINES = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s", "Link": "a", "Image": "img"}
_HEADING_ID = re.compile(r"\{(?::?\s*+|/\*\s*+)#([^\s{}*]++)[^{}]*+\}\s*+$")
_MODULE_LINE = re.compile(r"import\s[^\r\n]{0,500}['\"];?(?![^\r\n])|export\s+(?:const|default|function)\s")
_MORE_THAN_WORDS = re.compile(r"[`#@<&:.](?:(?<![:.])|(?<=:)//|(?<=www\.))")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_OPENING_FENCE = re.compile(r"`+|~+")
# A role of Sphinx, whose title is translated and whose target is not: {ref}`Title <target>`.
_ROLE = re.compile(r"([^<>]+)<([^<>]+)>")
_CONTAINER = AS_CONTAINER.partition("{")[0].encode()


class Renderer:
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
        self._alignments: tuple[str, ...] = ()
        self._cells: list[str] = []
        self._column = -1

    def render(self, *, formulas: bool) -> str:
        from pyromark import Options, events_with_range

        options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
        if formulas:
            options |= Options.ENABLE_MATH
        self._events = iter(events_with_range(self._rewritten.data.decode(), options=options))
        for event, place in self._events:
            if isinstance(event, str):
                kind, value = event, None
            elif "End" in event:
                self._end(_named(event["End"])[0], place["end"])
                continue
            else:
                kind, value = _named(event.get("Start", event))
            if kind in _BLOCKS or kind in _OTHER_BLOCKS:
                if self._leaf >= 0:
                    self._end_leaf()
                _OTHER_BLOCKS.get(kind, Renderer._block)(self, kind, value, place["start"], place["end"])
            else:
                self._inline(kind, value, place["start"], place["end"])
        html = "".join(self._parts)
        return STAND_IN.sub(self._rewritten.html, html) if self._rewritten.stand_ins else html

    def _push(self, tag: str, start: int, attributes: dict[str, str] | None = None) -> int:
        at = self._rewritten.offset(start)
        self._parts.append(start_tag(tag, at, attributes))
        self._open.append(f"</{tag}>")
        if len(self._open) > NESTING.most:
            raise TooDeep
        return at

    def _end(self, kind: str, end: int) -> None:
        if kind in _INLINES:
            self._last = end
        elif self._leaf >= 0:
            self._end_leaf()
        if kind == "TableRow" and any(map(str.strip, self._cells)):
            self._parts.append(f"<td>{escape('|'.join(self._cells))}</td>")
        self._parts.append(self._open.pop())

    def _end_leaf(self) -> None:
        if self._leaf >= 0 and self._first >= 0:
            self.extents[self._leaf] = self._first, self._rewritten.offset(self._last)
        if self._is_tight:
            self._parts.append(self._open.pop())
        self._leaf, self._first, self._is_tight = -1, -1, False

    def _skip(self) -> list[str]:
        """The texts within the element that has just started, up to its end."""
        texts, depth = [], 1
        for event, _ in self._events:
            kind, value = _named(event)
            if not (depth := depth + (kind == "Start") - (kind == "End")):
                break
            if kind not in ("Start", "End"):
                texts.append(value or " ")
        return texts

    def _block(self, kind: str, value: Any, start: int, end: int) -> None:
        is_container = kind == "Item" and self._rewritten.data.startswith(_CONTAINER, start)
        at = self._push(ADMONITION if is_container else _BLOCKS[kind], start)
        if kind == "Paragraph" and len(self._open) == 1 and _MODULE_LINE.match(self._text, at):
            self._skip()
            code = self._text[at : self._rewritten.offset(end)]
            self._parts += [f"<code>{escape(code)}</code>", self._open.pop()]
        elif kind == "Paragraph":
            self._leaf = at

    def _list(self, kind: str, first: int | None, start: int, end: int) -> None:
        if self._rewritten.data.startswith(_CONTAINER, start):
            self._open.append("")
        else:
            self._push("ul" if first is None else "ol", start, {"start": str(first)} if first else None)

    def _heading(self, kind: str, value: Any, start: int, end: int) -> None:
        line = self._rewritten.data[start:end].decode().rstrip("\r\n\t =-#")
        explicit = _HEADING_ID.search(line[-300:])
        self._leaf = self._push(value["level"].lower(), start, {"id": explicit[1]} if explicit else None)

    def _rule(self, kind: str, value: Any, start: int, end: int) -> None:
        self._parts.append(start_tag("hr", self._rewritten.offset(start)))

    def _html(self, kind: str, value: Any, start: int, end: int) -> None:
        self._parts.append(self._marked("".join(self._skip()), start, end))

    def _marked(self, markup: str, start: int, end: int) -> str:
        if self._is_mdx or STAND_IN.fullmatch(markup.strip()):
            return markup if not self._is_mdx or STAND_IN.search(markup) else escape(markup)
        return self.marker.mark(markup, self._rewritten.offset(start), self._rewritten.offset(end))

    def _table(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Table":
            self._alignments = value
            self._push("table", start)
        elif kind == "TableCell":
            self._cell(start)
        else:
            row = self._rewritten.data[start:end].decode().strip()
            self._cells = _CELL_BORDER.split(re.sub(r"^\||(?<!\\)\|$", "", row))[::-1]
            self._column = 0 if kind == "TableHead" else -1
            if kind == "TableHead":
                self._parts.append(start_tag("thead", self._rewritten.offset(start)))
            self._push("tr", start)
            self._open[-1] += "</thead>" if kind == "TableHead" else ""

    def _cell(self, start: int) -> None:
        attributes = {} if self._cells else {PADDING: ""}
        del self._cells[-1:]
        # A column's alignment is declared once, so only its header carries it.
        if self._column >= 0:
            if (alignment := self._alignments[self._column].lower()) != "none":
                attributes["style"] = f"text-align:{alignment}"
            self._column += 1
        self._leaf = self._push("td" if self._column < 0 else "th", start, attributes)

    def _code(self, kind: str, value: Any, start: int, end: int) -> None:
        at, code = self._rewritten.offset(start), "".join(self._skip())
        if value == "Indented" and self._is_mdx:
            self._parts.append(
                f"{start_tag('p', at)}{escape(code).replace('&lt;', '<').replace('&gt;', '>')}</p>"
            )
            return
        language = "" if value == "Indented" else "".join(value["Fenced"].lower().split()[:1])
        opening = start_tag("pre", at, {"class": f"language-{language}"} if language else None)
        self._parts.append(f"{opening}\n{escape(self._rewritten.restored(code))}</pre>")
        if value != "Indented" and (fence := _OPENING_FENCE.match(self._text, at)):
            _, has_lines, last = self._rewritten.data[start:end].rstrip().rpartition(b"\n")
            is_closed = has_lines and last.lstrip(b"> \t").startswith(fence[0].encode())
            # Left open, a fence is closed by the end of the next one, whose start it then holds.
            if not is_closed or (fence[0] in code and re.search(rf"^ *{fence[0]}\w", code, re.MULTILINE)):
                self.open_fences.append(Unclosed(FENCE, *fence.span()))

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
        elif kind in _INLINES:
            self._push(_INLINES[kind], start)
        else:
            self._parts.append(self._atom(kind, value, start))

    def _words(self, words: str, start: int) -> str:
        if "```" in words:
            at = self._rewritten.offset(start)
            at = max(self._text.find("```", at, at + len(words)), at)
            self.open_fences.append(Unclosed(STRAY_FENCE, at, min(at + len("```"), len(self._text))))
        if "#" in words and self._open[-1][2:3] == "h" and (explicit := _HEADING_ID.search(words[-300:])):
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


_OTHER_BLOCKS: dict[str, Callable[[Renderer, str, Any, int, int], None]] = {
    "List": Renderer._list,
    "Heading": Renderer._heading,
    "Rule": Renderer._rule,
    "HtmlBlock": Renderer._html,
    "CodeBlock": Renderer._code,
    **dict.fromkeys(("Table", "TableHead", "TableRow", "TableCell"), Renderer._table),
}


def _named(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary from one name to its value."""
    if isinstance(event, str):
        return event, None
    ((name, value),) = event.items()
    return name, value
