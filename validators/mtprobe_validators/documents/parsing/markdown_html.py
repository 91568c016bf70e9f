"""CommonMark with GitHub's extensions, rendered to HTML whose tags hold their offsets in the document."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from html import escape
from itertools import islice
from typing import Any

from mtprobe_validators.documents.parsing.directive_lines import ADMONITION
from mtprobe_validators.documents.parsing.markdown_inlines import HEADING_ID, INLINES, InlineRenderer, named
from mtprobe_validators.documents.parsing.plain_runs import plain_run
from mtprobe_validators.documents.parsing.stand_ins import AS_CONTAINER, STAND_IN, Rewritten, start_tag
from mtprobe_validators.documents.parsing.tree import Node, Unclosed

# Marks a cell that a short row lacks, and that the table fills in.
PADDING = "data-mtprobe-padding"
FENCE = "code fence"

_BLOCKS = {"Paragraph": "p", "BlockQuote": "blockquote", "FootnoteDefinition": "md-footnote", "Item": "li"}
_MODULE_LINE = re.compile(r"import\s[^\r\n]{0,500}['\"];?(?![^\r\n])|export\s+(?:const|default|function)\s")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_OPENING_FENCE = re.compile(r"`+|~+")
_CONTAINER = AS_CONTAINER.partition("{")[0].encode()


class Renderer(InlineRenderer):
    def __init__(self, text: str, rewritten: Rewritten, *, is_mdx: bool) -> None:
        super().__init__(text, rewritten, is_mdx=is_mdx)
        # The paragraphs that are left empty in the HTML, by their starts.
        self.runs: dict[int, Node] = {}
        self._alignments: tuple[str, ...] = ()
        self._cells: list[str] = []
        self._column = -1

    def render(self, *, formulas: bool) -> str:
        from pyromark import Options, events_with_range

        options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
        if formulas:
            options |= Options.ENABLE_MATH
        events = list(events_with_range(self._rewritten.data.decode(), options=options))
        self._events = enumerate(events)
        for index, (event, place) in self._events:
            if isinstance(event, str):
                kind, value = event, None
            elif "Text" in event:
                self._inline("Text", event["Text"], place["start"], place["end"])
                continue
            elif "End" in event:
                self._end(named(event["End"])[0], place["end"])
                continue
            else:
                kind, value = named(event.get("Start", event))
            if kind == "Paragraph" and self._plain_paragraph(events, index + 1, place["start"], own_end=True):
                continue
            if kind in _BLOCKS or kind in _OTHER_BLOCKS:
                if self._leaf >= 0:
                    self._end_leaf()
                _OTHER_BLOCKS.get(kind, Renderer._block)(self, kind, value, place["start"], place["end"])
                if kind == "Item":
                    self._plain_paragraph(events, index + 1, events[index + 1][1]["start"], own_end=False)
            else:
                self._inline(kind, value, place["start"], place["end"])
        html = "".join(self._parts)
        return STAND_IN.sub(self._rewritten.html, html) if self._rewritten.stand_ins else html

    def _plain_paragraph(self, events: Sequence[Any], first: int, start: int, *, own_end: bool) -> bool:
        """Takes the paragraph's events if it is plain. In a tight list, the end is the item's."""
        # An element around it, of HTML or JSX, may change what its contents mean.
        if self._is_mdx or self._leaf >= 0 or self.marker.is_within_element:
            return False
        at = self._rewritten.offset(start)
        found = (
            None
            if _MODULE_LINE.match(self._text, at)
            else plain_run(events, first, at, self._rewritten.offset)
        )
        if found is None:
            return False
        self.runs[at], last = found
        self.extents[at] = at, self._rewritten.offset(events[last - 1][1]["end"])
        self._parts.append(f"{start_tag('p', at)}</p>")
        deque(islice(self._events, last - first + own_end), maxlen=0)
        return True

    def _end(self, kind: str, end: int) -> None:
        if kind in INLINES:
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

    def _block(self, kind: str, value: Any, start: int, end: int) -> None:
        is_container = kind == "Item" and self._rewritten.data.startswith(_CONTAINER, start)
        at = self._push(ADMONITION if is_container else _BLOCKS[kind], start)
        if kind == "Paragraph" and len(self._open) == 1 and _MODULE_LINE.match(self._text, at):
            self._skip()
            code = self._text[at : self._rewritten.offset(end)]
            self._parts += [f"<code>{escape(code)}</code>", self._open.pop()]
        elif kind == "Paragraph":
            self._leaf = self._first = at

    def _list(self, kind: str, first: int | None, start: int, end: int) -> None:
        if self._rewritten.data.startswith(_CONTAINER, start):
            self._open.append("")
        else:
            self._push("ul" if first is None else "ol", start, {"start": str(first)} if first else None)

    def _heading(self, kind: str, value: Any, start: int, end: int) -> None:
        line = self._rewritten.data[start:end].decode().rstrip("\r\n\t =-#")
        explicit = HEADING_ID.search(line[-300:])
        self._leaf = self._push(value["level"].lower(), start, {"id": explicit[1]} if explicit else None)

    def _rule(self, kind: str, value: Any, start: int, end: int) -> None:
        self._parts.append(start_tag("hr", self._rewritten.offset(start)))

    def _html(self, kind: str, value: Any, start: int, end: int) -> None:
        self._parts.append(self._marked("".join(self._skip()), start, end))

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


_OTHER_BLOCKS: dict[str, Callable[[Renderer, str, Any, int, int], None]] = {
    "List": Renderer._list,
    "Heading": Renderer._heading,
    "Rule": Renderer._rule,
    "HtmlBlock": Renderer._html,
    "CodeBlock": Renderer._code,
    **dict.fromkeys(("Table", "TableHead", "TableRow", "TableCell"), Renderer._table),
}
