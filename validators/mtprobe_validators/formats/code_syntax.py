"""Program code as a tree with offsets. It is parsed by tree-sitter, and never run."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import tree_sitter

from mtprobe_validators.formats.catalog import Catalog, Form, KeyPath, MalformedError
from mtprobe_validators.formats.rules import BAD_ESCAPE
from mtprobe_validators.formats.tree import Node
from mtprobe_validators.language.tags import same_language, tag_or_none
from mtprobe_validators.limits import NESTING

Syntax = tree_sitter.Node

_WIDE_RUN = re.compile(r"[\x80-\u07ff]+|[\u0800-\uffff]+|[^\x00-\uffff]+")
# A line that ends in a string, and has a quote that is followed by more text.
_BARE_QUOTE = re.compile(
    r"""(?:=>|:|=)[ \t]*+(['"])(?:[^'"\\]|\\.|(?!\1)['"])*+(?P<quote>\1)"""
    r"""(?![ \t]*+(?:[,;.+)\]}]|//|$)).*\1[\s,;)\]}]*+$"""
)
_LONGEST_LINE = 2000


@cache
def _language(grammar: Callable[[], object]) -> tree_sitter.Language:
    return tree_sitter.Language(grammar())


class Program:
    """A file that parses. tree-sitter counts bytes; `span` counts characters."""

    def __init__(self, catalog: Catalog, grammar: Callable[[], object]) -> None:
        self.catalog = catalog
        self.text = catalog.text
        # The starts of the strings that the language fills in when it loads them.
        self.evaluated: set[int] = set()
        # The names that the file itself defines. Their values are text that each language chooses.
        self.own_names: set[str] = set()
        # Where the width of a character changes: the byte, the character, and the new width.
        self.bytes, self.stretches = [0], [(0, 1)]
        for run in _WIDE_RUN.finditer(self.text):
            width = len(run[0][0].encode("utf-8", "surrogatepass"))
            start = self.bytes[-1] + run.start() - self.stretches[-1][0]
            self.bytes += start, start + width * len(run[0])
            self.stretches += (run.start(), width), (run.end(), 1)
        data = re.sub("[\ud800-\udfff]", "\ufffd", self.text).encode()
        self.root = tree_sitter.Parser(_language(grammar)).parse(data).root_node
        if self.root.has_error:
            raise self.fault()

    def offset(self, byte: int) -> int:
        index = bisect_right(self.bytes, byte) - 1
        character, width = self.stretches[index]
        return character + (byte - self.bytes[index]) // width

    def span(self, syntax: Syntax) -> tuple[int, int]:
        return self.offset(syntax.start_byte), self.offset(syntax.end_byte)

    def spelling(self, syntax: Syntax | None) -> str:
        return self.text[slice(*self.span(syntax))] if syntax else ""

    def opaque(self, syntax: Syntax) -> Node:
        """A value that only running the program would tell."""
        return Node("setting", *self.span(syntax))

    def refuse_bare_word(self, name: Syntax, path: KeyPath) -> None:
        """A text that has lost its quotes, or has typographic ones, parses as a name that nothing defines."""
        ours = self.catalog.counterpart(path)
        if ours and ours.kind == "text":
            reason = f"{self.spelling(name)[:40]} is not defined; a text needs straight quotes"
            raise MalformedError(reason, self.span(name)[0])

    def fault(self) -> MalformedError:
        syntax = self.root
        while inner := next((child for child in syntax.children if child.has_error), None):
            syntax = inner
        start, end = self.span(syntax)
        # A stray quote turns what follows inside out, so the parser may give up far from it.
        at = 0
        for line in self.text[: end + _LONGEST_LINE].splitlines(keepends=True):
            if (
                at + len(line) > start
                and at <= end
                and len(line) < _LONGEST_LINE
                and (bare := _BARE_QUOTE.search(line))
            ):
                reason = f"this quote ends the string; inside one, write {bare[1]} as \\{bare[1]}"
                return MalformedError(reason, at + bare.start("quote"), f"\\{bare[1]}")
            at += len(line)
        return MalformedError(
            f"expected {syntax.type}" if syntax.is_missing else "there is a syntax error", start
        )


@dataclass(slots=True)
class Piece:
    """A part of a text: literal, or a value that the program puts in."""

    text: str
    start: int
    end: int
    is_literal: bool = True


def joined(program: Program, pieces: list[Piece]) -> Node:
    node = Node("text", pieces[0].start, pieces[-1].end, "".join(piece.text for piece in pieces))
    if not all(piece.is_literal for piece in pieces):
        program.evaluated.add(node.start)
    return node


def parts(syntax: Syntax | None) -> list[Syntax]:
    return [child for child in syntax.named_children if child.type != "comment"] if syntax else []


def operands(syntax: Syntax, operator: str) -> list[Syntax]:
    """The links of a chain such as `a + b + c`, which may be longer than the stack is deep."""
    links = []
    while (
        syntax.type == "binary_expression"
        and (sign := syntax.child_by_field_name("operator"))
        and sign.type == operator
    ):
        syntax, right = parts(syntax)
        links.append(right)
    return [syntax, *reversed(links)]


def descendants(syntax: Syntax, stop_at: str = "") -> Iterator[Syntax]:
    """In the file's order, but for what lies inside a node of the type `stop_at`."""
    waiting = [syntax]
    while waiting:
        yield (syntax := waiting.pop())
        if syntax.type != stop_at:
            waiting += reversed(syntax.named_children)


def enforce_depth(depth: int) -> None:
    NESTING.enforce(depth, "The code")


def settle(program: Program, variable: re.Pattern[str], how_to_quote: Callable[[bool], str]) -> None:
    """Frees what is no message, and reports a `variable` whose quotes work otherwise than the source's."""
    catalog = program.catalog
    for entry in catalog.entries.values():
        if entry.kind == "setting" or (catalog.source is None and _names_language(entry.forms, catalog.lang)):
            entry.kind, entry.optional = "setting", True
        if entry.kind != "text" or not (
            forms := [form for form in entry.forms if variable.search(form.text)]
        ):
            continue
        is_evaluated = any(form.start in program.evaluated for form in forms)
        if not catalog.mark((entry.path, is_evaluated)) and catalog.source_has(
            (entry.path, not is_evaluated)
        ):
            catalog.report(BAD_ESCAPE, how_to_quote(is_evaluated), forms[0].start, forms[0].end, entry.key)


def _names_language(forms: list[Form], lang: str) -> bool:
    """As in `locale: 'en'`."""
    text = forms[0].text if forms else ""
    return bool(re.fullmatch(r"[a-z]{2,3}(?:[-_]\w{2,4})?", text)) and same_language(
        tag_or_none(text) or "", lang
    )
