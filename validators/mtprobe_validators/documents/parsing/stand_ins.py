"""Syntax that CommonMark does not know is replaced before parsing, by stand-ins that it does."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from mtprobe_validators.documents.parsing.tags import POSITION

# A comment is a block that ends with its line. A tag stays within its sentence.
AS_BLOCK = "<!--mtprobe-{}-->"
AS_INLINE = "<mtprobe-{}>"
# The text of this list item begins four columns in, so it holds the lines that are indented by four.
AS_CONTAINER = f"+   {AS_BLOCK}"
AS_NOTHING = ""

STAND_IN = re.compile(r"<(?:!--)?mtprobe-(\d{1,9})(?:--)?>")
_LONE_RETURN = re.compile(r"\r(?!\n)")


class StandIn(NamedTuple):
    """The text from `start` to `end` is parsed as `form`, and rendered as `html`."""

    start: int
    end: int
    form: str
    html: str = ""


def start_tag(name: str, at: int, attributes: dict[str, str] | None = None) -> str:
    if not attributes:
        return f'<{name} {POSITION}="{at}">'
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f'<{name} {POSITION}="{at}"{written}>'


class Rewritten:
    """A document from `start` on, with its stand-ins, and the way back from the parser's byte offsets."""

    def __init__(self, document: str, start: int, stand_ins: Iterable[StandIn]) -> None:
        self.stand_ins = sorted(stand_ins)
        self._document = document
        # Where each stretch of the document's own text begins: here, and there.
        self._here, self._there = [0], [start]
        pieces = []
        for index, stand_in in enumerate(self.stand_ins):
            pieces += [document[self._there[-1] : stand_in.start], stand_in.form.format(index)]
            self._here.append(self._here[-1] + len(pieces[-2]) + len(pieces[-1]))
            self._there.append(stand_in.end)
        text = _LONE_RETURN.sub("\n", "".join([*pieces, document[self._there[-1] :]]))
        self.data = text.encode(errors="replace")
        self._is_ascii = self.data.isascii()
        self._ends = [*(stand_in.start for stand_in in self.stand_ins), len(document)]
        self._byte, self._character, self._at = 0, 0, self._there[bisect_right(self._here, 0) - 1]

    def offset(self, byte: int) -> int:
        """Counts from the offset last asked for, so ask in the order of the text."""
        if byte == self._byte:
            return self._at
        if self._is_ascii:
            self._character = byte
        elif byte >= self._byte:
            self._character += len(self.data[self._byte : byte].decode(errors="ignore"))
        else:
            self._character -= len(self.data[byte : self._byte].decode(errors="ignore"))
        index = bisect_right(self._here, self._character) - 1
        at, end = self._there[index] + self._character - self._here[index], self._ends[index]
        self._byte, self._at = byte, at if at < end else end
        return self._at

    def restored(self, code: str) -> str:
        """In code, a line that looks like a directive is none."""
        for form in (AS_CONTAINER, AS_BLOCK) if "mtprobe-" in code else ():
            code = re.sub(re.escape(form).replace(r"\{\}", r"(\d{1,9})"), self._original, code)
        return code

    def html(self, match: re.Match[str]) -> str:
        index = int(match[1])
        return self.stand_ins[index].html if index < len(self.stand_ins) else ""

    def _original(self, match: re.Match[str]) -> str:
        if int(match[1]) >= len(self.stand_ins):
            return match[0]
        start, end, _, _ = self.stand_ins[int(match[1])]
        return self._document[start:end]
