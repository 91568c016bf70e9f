"""MDX: Markdown with imports, exports, JSX tags and expressions, and without indented code."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mtprobe_validators.documents.parsing.javascript import is_malformed
from mtprobe_validators.documents.parsing.jsx import Piece, read_expression, read_tag
from mtprobe_validators.documents.parsing.stand_ins import AS_BLOCK, AS_INLINE, AS_NOTHING, StandIn, start_tag
from mtprobe_validators.documents.parsing.tree import Refusal, TooDeep
from mtprobe_validators.limits import NESTING

_MOST_REFUSALS = 20

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")
_PREFIX = re.compile(r"(?P<indent>[ \t]*+)(?P<markers>(?:>[ \t]*+|(?:[-*+]|\d{1,9}[.)])[ \t]++)*+)")
_FENCE = re.compile(r"(`{3,}+(?![^\r\n]*`)|~{3,}+)[ \t]*+(\S?)")
_MODULE = re.compile(r"(?:import|export) (?:[^\r\n]++(?:\r\n?|\n)?(?![ \t]*+[\r\n]))*[^\r\n]*+")
_STATEMENT = re.compile(
    r"""import\b[^'"]*+['"]|export\s++(?:const|let|var|default|function|async|class|[{*])"""
)
_OWN_LINE = re.compile(r"#{1,6}[ \t]|\|")
_WITHIN_PARAGRAPH = r"(?:[^\r\n]|(?:\r\n|\r(?!\n)|\n)(?![ \t>]*+[\r\n]))"
_TEXT = (
    r"\\[^\r\n]"
    rf"|(?P<ticks>`++)(?:{_WITHIN_PARAGRAPH}{{1,1000}}?(?<!`)(?P=ticks)(?!`))?"
    r"|\]\([ \t]*+(?:<[^<>\r\n]*+>|[^\s()\]]*+)(?: ++\"[^\"\r\n]{0,500}+\"(?=\)))?|(?<=\]:) *+\S++"
    r"|(?P<comment><!--)|(?P<piece>\{|<(?=\S))|(?P<end>\r\n?|\n|\Z)"
)
_MARKS = re.compile(_TEXT)
_MARKS_WITH_FORMULAS = re.compile(rf"\$\$(?s:.{{1,2000}}?)\$\$|\$[^\s$][^$\r\n]{{0,200}}+\$|{_TEXT}")


class _Open(NamedTuple):
    piece: Piece
    # Whether its tag has a line to itself. Otherwise it must close within its paragraph.
    is_block: bool


class MdxReader:
    """Finds the stand-ins for what is not Markdown, and what the compiler would refuse."""

    def __init__(self, text: str, directives: Sequence[StandIn], *, formulas: bool) -> None:
        self.stand_ins = list(directives)
        self.refusals: list[Refusal] = []
        self._text = text
        self._marks = _MARKS_WITH_FORMULAS if formulas else _MARKS
        self._directives = {directive.start for directive in directives}
        self._open: list[_Open] = []
        self._fence = ""
        self._in_paragraph = False
        # The indentation of the outermost element, and how much more its contents have, once that is seen.
        self._margin = 0
        self._surplus: int | None = 0

    def read(self, start: int) -> None:
        while start < len(self._text) and len(self.refusals) < _MOST_REFUSALS:
            start = self._line(start)
        self._end_paragraph()
        if self._open:
            self._refuse_unclosed(self._open[-1].piece, "is never closed")

    def _line(self, start: int) -> int:
        """Returns where the next line begins. A tag or an expression may run over several."""
        prefix, line = _PREFIX.match(self._text, start), _LINE.match(self._text, start)
        assert prefix and line
        at, fence = prefix.end(), _FENCE.match(self._text, prefix.end())
        is_blank = not self._text[at : line.end()].strip()
        if not is_blank:
            self._unindent(start, len(prefix["indent"]))
        if self._fence:
            self._fence = "" if fence and not fence[2] and fence[1].startswith(self._fence) else self._fence
            return line.end()
        if is_blank or fence or at in self._directives:
            self._end_paragraph()
            self._fence = fence[1] if fence and at not in self._directives else ""
            return line.end()
        if at == start and not self._in_paragraph and (module := _MODULE.match(self._text, at)):
            return self._module(module)
        stands_alone = _OWN_LINE.match(self._text, at)
        if stands_alone or prefix["markers"].strip("> \t"):
            self._end_paragraph()
        end = self._content(at, at - start)
        if stands_alone:
            self._end_paragraph()
        return end

    def _unindent(self, start: int, indent: int) -> None:
        """Within an element, indentation is for the author's eyes."""
        if self._surplus is None:
            self._surplus = max(indent - self._margin, 0)
        if (width := min(self._surplus, indent - self._margin)) > 0:
            self.stand_ins.append(StandIn(start, start + width, AS_NOTHING))

    def _module(self, module: re.Match[str]) -> int:
        """Imports and exports go on to the first blank line at which their brackets are closed."""
        start, end = module.span()
        depth = _depth(module[0])
        while depth > 0 and (line := _LINE.match(self._text, end)) and line[0]:
            depth, end = depth + _depth(line[0]), line.end()
        code = self._text[start:end].rstrip()
        if not _STATEMENT.match(code) or is_malformed(code):
            message = "Lines that start with import or export, up to a blank line, must be JavaScript."
            self.refusals.append(Refusal("module", message, start))
        html = start_tag("script", start, {"type": "module"}) + code.replace("</", "< /") + "</script>"
        self.stand_ins.append(StandIn(start, start + len(code), AS_BLOCK, html))
        return end

    def _content(self, start: int, column: int) -> int:
        pieces: list[Piece] = []
        at, is_block = start, True
        while mark := self._marks.search(self._text, at):
            piece = self._piece(mark)
            is_blank = not self._text[at : mark.start()].strip()
            is_block &= is_blank and (piece is not None or mark["end"] is not None)
            pieces += [piece] if piece else []
            at = piece.end if piece else mark.end()
            if mark["end"] is not None or len(self.refusals) >= _MOST_REFUSALS:
                break
        if is_block:
            self._end_paragraph()
            self._margin = self._margin if self._open else column
        for piece in pieces:
            self._nest(piece, is_block=is_block)
            self.stand_ins.append(StandIn(*piece[:2], AS_BLOCK if is_block else AS_INLINE, piece.html))
        if is_block:
            self._surplus = None if self._open else 0
        self._in_paragraph = not is_block
        return at

    def _piece(self, mark: re.Match[str]) -> Piece | None:
        try:
            if mark["comment"]:
                message = "MDX has no <!-- comments -->, unless the site adds them. Write {/* this */}."
                end = self._text.find("-->", mark.end())
                if end < 0:
                    raise Refusal("bracket", message, mark.start())
                if all(refusal.kind != "comment" for refusal in self.refusals):
                    self.refusals.append(Refusal("comment", message, mark.start()))
                return Piece(mark.start(), end + len("-->"), "")
            if mark["piece"]:
                return (read_expression if mark[0] == "{" else read_tag)(self._text, mark.start())
        except Refusal as refusal:
            self.refusals.append(refusal.with_traceback(None))
        return None

    def _nest(self, piece: Piece, *, is_block: bool) -> None:
        if piece.nesting > 0:
            self._open.append(_Open(piece, is_block))
            if len(self._open) > NESTING.most:
                raise TooDeep
        elif piece.nesting < 0 and all(each.piece.name != piece.name for each in self._open):
            self.refusals.append(Refusal("nesting", f"</{piece.name[:60]}> closes nothing.", piece.start))
        elif piece.nesting < 0:
            while (opened := self._open.pop()).piece.name != piece.name:
                self._refuse_unclosed(opened.piece, f"is not closed before </{piece.name[:60]}>")
            if opened.is_block and not is_block:
                message = f"</{piece.name[:60]}> needs a line of its own, as its opening tag has."
                self.refusals.append(Refusal("nesting", message, piece.start))

    def _end_paragraph(self) -> None:
        self._in_paragraph = False
        while self._open and not self._open[-1].is_block:
            self._refuse_unclosed(self._open.pop().piece, "is not closed within its paragraph")

    def _refuse_unclosed(self, piece: Piece, fault: str) -> None:
        name = piece.name[:60]
        message = f"<{name}> {fault}. Close it, write <{name} />, or write \\< for a < that is text."
        self.refusals.append(Refusal("nesting", message, piece.start))


def _depth(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
