"""ICU blocks as the official scorer reads them: by counting braces, with no apostrophe quoting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mtprobe_validators import limits

_HEAD = re.compile(r"\{\s*(\w+)\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset\s*:\s*(\d+))?")
_KEY = re.compile(r"\s*+([^\s{}]++)\s*+(?=\{)")
_BRACE = re.compile(r"[{}]")
_PLURAL_KEY = re.compile(r"zero|one|two|few|many|other|=\d+(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Block:
    """A plural, select or selectordinal block. One that never closes has no branches."""

    start: int
    end: int
    variable: str
    keyword: str
    offset: str | None
    closed: bool
    # Each key, with the blocks nested in its branch.
    branches: tuple[tuple[str, tuple["Block", ...]], ...] = ()
    leftover: str = ""

    def shape(self) -> str:
        """What must survive translation. Plural categories other than `other` depend on the language."""
        kept = sorted(
            f"{key}{{{' '.join(sorted(block.shape() for block in nested))}}}"
            for key, nested in self.branches
            if self.keyword == "select" or key == "other" or key.startswith("=")
        )
        offset = f"offset:{self.offset} " if self.offset else ""
        return f"{{{self.variable}, {self.keyword}, {offset}{' '.join(kept)}}}"

    def problem(self) -> str | None:
        keys = [key for key, _ in self.branches]
        if not self.closed:
            return "never closes"
        if self.leftover:
            return "has text outside its branches"
        if self.keyword != "select" and (odd := [key for key in keys if not _PLURAL_KEY.fullmatch(key)]):
            return f"has the key {odd[0][:40]}, which is neither a CLDR plural category nor =N"
        if "other" not in keys:
            return "has no other branch"
        return "repeats a key" if len(set(keys)) < len(keys) else None

    def with_nested(self) -> Iterator["Block"]:
        yield self
        for _, nested in self.branches:
            for block in nested:
                yield from block.with_nested()


def find_blocks(text: str) -> tuple[Block, ...]:
    """The outermost blocks of `text`."""
    if not _HEAD.search(text):
        return ()
    return tuple(_blocks(text, 0, len(text), _closing_braces(text), 1))


def _closing_braces(text: str) -> dict[int, int]:
    closers, opened = {}, []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            closers[opened.pop()] = brace.start()
    return closers


def _blocks(text: str, position: int, end: int, closers: dict[int, int], depth: int) -> list[Block]:
    blocks = []
    while head := _HEAD.search(text, position, end):
        limits.NESTING.enforce(2 * depth, "An ICU message")
        close = closers.get(head.start())
        position = head.end()
        if close is None:
            blocks.append(Block(head.start(), position, head[1], head[2], head[3], closed=False))
            continue
        branches = []
        while key := _KEY.match(text, position, close):
            position = closers[key.end()] + 1
            branches.append((key[1], tuple(_blocks(text, key.end() + 1, position - 1, closers, depth + 1))))
        leftover, position = text[position:close].strip(), close + 1
        blocks.append(
            Block(head.start(), position, head[1], head[2], head[3], True, tuple(branches), leftover)
        )
    return blocks
