"""Markdown to a tree: CommonMark with GitHub's extensions, rendered to HTML that keeps its positions."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from mtprobe_validators.documents.html_tree import AUTOLINK, build_tree
from mtprobe_validators.documents.tags import POSITION, TagMarker
from mtprobe_validators.documents.tree import Document, TooDeep, Unclosed
from mtprobe_validators.findings import Side
from mtprobe_validators.limits import NESTING
from mtprobe_validators.text import line_starts

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Marks a cell that a short row lacks, and that the table fills in.
PADDING = "data-mtprobe-padding"
FENCE = "code fence"
STRAY_FENCE = "code fence within a line"

_FORMULA = re.compile(r"\$\$|(?<![\w$\\])\$(?=[^\s\d$])[^$\n]{0,200}[^\s$\\/]\$(?![\w$])|\$[a-zA-Z]\$")
_HEADING_ID = re.compile(r"\s*\{(?::?\s*|/\*\s*)#([^\s{}*]+)[^{}]*\}\s*$")
_MODULE_LINE = re.compile(r"import\s.*['\"];?$|export\s+(?:const|default|function)\s")
# MkDocs indents the body of an admonition or a tab, which CommonMark would take for code.
_OPENS_INDENTED_BODY = re.compile(r"(?:!!!|\?\?\?\+?|===) ")
_CELL_BORDER = re.compile(r"(?<!\\)\|")


def has_formulas(text: str) -> bool:
    return bool(_FORMULA.search(text))


def parse_markdown(text: str, side: Side, *, body_start: int, formulas: bool) -> Document:
    """The document after its front matter. Dollar signs delimit `formulas` only where the source has some."""
    renderer = _Renderer(text, _parser(formulas))
    try:
        renderer.render(text[body_start:].removeprefix("\ufeff"), len(line_starts(text[:body_start])) - 1)
    except RecursionError:
        raise TooDeep from None
    root, starts = build_tree("<body>" + "".join(renderer.parts), len(text))
    unclosed = sorted([*renderer.marker.unclosed, *renderer.open_fences], key=lambda item: item.start)
    return Document(text, side, root, starts, unclosed, is_markdown=True)


@cache
def _parser(formulas: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

    options = {"maxNesting": NESTING.most, "strikethrough_single_tilde": False}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.use(gfm_autolink_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    if formulas:
        parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_blank_lines=False)
    # Nothing is displayed, so an address is kept as written and none is refused as unsafe.
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign,assignment]
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


class _Renderer:
    def __init__(self, text: str, parser: "MarkdownIt") -> None:
        self.parts: list[str] = []
        self.marker = TagMarker(text)
        self.open_fences: list[Unclosed] = []
        self._text = text
        self._parser = parser
        self._line_starts = [*line_starts(text), len(text)]
        self._references: dict[str, object] = {}
        self._start = self._end = 0
        self._cells: list[str] = []
        self._in_indented_body = False

    def render(self, markdown: str, first_line: int) -> None:
        tokens = self._parser.parse(markdown, self._references)
        for index, token in enumerate(tokens):
            if token.level >= NESTING.most - 1:
                raise TooDeep
            if token.map:
                last = len(self._line_starts) - 1
                self._start, self._end = (
                    self._line_starts[min(first_line + line, last)] for line in token.map
                )
            if token.type == "code_block" and self._in_indented_body and token.map:
                self._in_indented_body = False
                self.render(token.content, first_line + token.map[0])
            else:
                self._block(token, tokens[index + 1] if index + 1 < len(tokens) else token)

    def _block(self, token: "Token", following: "Token") -> None:
        if token.type == "inline":
            self._in_indented_body = bool(_OPENS_INDENTED_BODY.match(token.content))
            self._inline(token)
        elif token.type == "html_block":
            self.parts.append(self.marker.mark(token.content, self._start, self._end))
        elif token.type in ("fence", "code_block") or token.type.startswith("math_block"):
            self._code(token)
        elif token.type.startswith("footnote_reference"):
            self.parts.append(self._tag("md-footnote", {}) if token.nesting > 0 else "</md-footnote>")
        elif token.nesting >= 0:
            self.parts.append(self._tag(token.tag, self._attributes(token, following)))
        else:
            if token.type == "tr_close" and any(map(str.strip, self._cells)):
                self.parts.append(f"<td>{escape('|'.join(self._cells))}</td>")
            self.parts.append(f"</{token.tag}>")

    def _attributes(self, token: "Token", following: "Token") -> dict[str, object]:
        attributes: dict[str, object] = dict(token.attrs)
        if token.type == "heading_open" and following.children:
            last = following.children[-1]
            if last.type == "text" and (explicit := _HEADING_ID.search(last.content[-300:])):
                attributes["id"] = explicit[1]
                last.content = last.content.removesuffix(explicit[0])
        elif token.type == "tr_open":
            row = self._text[self._start : self._end].lstrip("> \t\ufeff").strip()
            self._cells = _CELL_BORDER.split(re.sub(r"^\||(?<!\\)\|$", "", row))
        elif token.type in ("th_open", "td_open"):
            # A column's alignment is declared once, so only its header carries it.
            attributes = attributes if token.type == "th_open" else {}
            if self._cells:
                self._cells.pop(0)
            else:
                attributes[PADDING] = ""
        return attributes

    def _tag(self, name: str, attributes: dict[str, object]) -> str:
        written = "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())
        return f'<{name} {POSITION}="{self._start}"{written}>'

    def _code(self, token: "Token") -> None:
        language = "math" if token.type.startswith("math") else "".join(token.info.split()[:1])
        attributes: dict[str, object] = {"class": f"language-{language.lower()}"} if language else {}
        self.parts.append(f"{self._tag('pre', attributes)}\n{escape(token.content)}</pre>")
        if token.type == "fence" and token.map:
            has_closing_line = token.map[1] - token.map[0] > token.content.count("\n") + 1
            # Left open, a fence is closed by the end of the next one, whose start it then holds.
            holds_another = re.search(rf"^ *{token.markup}\w", token.content, re.MULTILINE)
            if holds_another or not has_closing_line:
                start = max(self._text.find(token.markup, self._start, self._end), self._start)
                self.open_fences.append(Unclosed(FENCE, start, start + len(token.markup)))

    def _inline(self, inline: "Token") -> None:
        if inline.level == 1 and _MODULE_LINE.match(inline.content.partition("\n")[0][:500]):
            self.parts.append(f"<code>{escape(inline.content)}</code>")
            return
        if any(token.type == "text" and "```" in token.content for token in inline.children or ()):
            start = max(self._text.find("```", self._start, self._end), self._start)
            self.open_fences.append(Unclosed(STRAY_FENCE, start, min(start + len("```"), len(self._text))))
        self.parts += map(self._inline_html, inline.children or ())

    def _inline_html(self, token: "Token") -> str:
        match token.type:
            case "html_inline":
                return self.marker.mark(token.content, self._start, self._end)
            case "code_inline":
                return f"{self._tag('code', {})}{escape(token.content)}</code>"
            case "math_inline":
                return f"{self._tag('code', {'class': 'language-math'})}{escape(token.content)}</code>"
            case "image":
                return self._tag("img", {**token.attrs, "alt": _plain_text(token.children or ())})
            case "footnote_ref":
                return f"{self._tag('md-footnote-ref', {})}</md-footnote-ref>"
            case "softbreak":
                return "\n"
            case "link_open" if token.markup in ("autolink", "linkify") or token.info == "auto":
                return self._tag("a", {**token.attrs, AUTOLINK: ""})
        if not token.tag:
            return escape(token.content)
        return self._tag(token.tag, dict(token.attrs)) if token.nesting >= 0 else f"</{token.tag}>"


def _plain_text(tokens: Sequence["Token"]) -> str:
    return "".join(" " if token.type == "softbreak" else token.content for token in tokens)
