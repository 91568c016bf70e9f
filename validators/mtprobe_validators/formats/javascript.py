"""JavaScript modules that export their messages as an object."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

import tree_sitter_javascript

from mtprobe_validators.formats.catalog import Catalog, KeyPath, Kind, MalformedError
from mtprobe_validators.formats.code_syntax import (
    Program,
    Syntax,
    descendants,
    enforce_depth,
    joined,
    parts,
    settle,
)
from mtprobe_validators.formats.javascript_texts import FUNCTIONS, STRINGS, Texts, outcomes, unwrapped
from mtprobe_validators.formats.json import read_messages
from mtprobe_validators.formats.tree import Node

_SCALARS: dict[str, Kind] = {"number": "setting", "true": "setting", "false": "setting", "null": "null"}
_DEFAULT_EXPORT = ("module.exports", "exports.default", 'exports["default"]', "exports['default']")
# An object that is less of a script than this holds settings, not its messages.
_LEAST_SHARE = 1 / 3
_MEMBERS = ("member_expression", "subscript_expression")
_VARIABLE = re.compile(r"\$\{[^{}]+\}")


def read(catalog: Catalog) -> None:
    read_module(catalog, tree_sitter_javascript.language)


def read_module(catalog: Catalog, grammar: Callable[[], object]) -> None:
    program = Program(catalog, grammar)
    read_messages(catalog, _Module(program).messages())
    settle(program, _VARIABLE, _how_to_quote)


def _how_to_quote(is_evaluated: bool) -> str:
    if is_evaluated:
        return "Between backticks, ${…} is evaluated as the file loads. Use plain quotes, as the source does."
    return "Between plain quotes, ${…} is shown as it is. Use backticks, as the source does."


def _size(syntax: Syntax) -> int:
    return syntax.end_byte - syntax.start_byte


class _Module:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.constants: dict[str, Syntax] = {}
        self.exports: dict[str, tuple[Syntax, Syntax]] = {}
        # By variable, the keys and value of each statement such as `de.strings["save"] = "Speichern"`.
        self.assigned: dict[str, list[tuple[list[Syntax], Syntax]]] = {}
        for statement in parts(program.root):
            self.declare(statement, is_exported=False)

    @cached_property
    def mentions(self) -> Counter[str]:
        """How often each name occurs. One that is imported or declared occurs at least twice."""
        names = (each for each in descendants(self.program.root) if "identifier" in each.type)
        return Counter(self.program.spelling(each) for each in names if each.type != "property_identifier")

    def declare(self, syntax: Syntax, *, is_exported: bool) -> None:
        """Notes what a top-level statement defines and exports."""
        spelling, field = self.program.spelling, syntax.child_by_field_name
        name, value = field("name") or field("left"), field("value") or field("right")
        if syntax.type == "export_statement" and not field("source"):
            if not field("declaration") and (given := parts(syntax)) and given[0].type != "export_clause":
                self.exports["default"] = syntax, given[0]
            for part in parts(syntax):
                self.declare(part, is_exported=True)
        elif syntax.type in (
            "lexical_declaration",
            "variable_declaration",
            "export_clause",
            "expression_statement",
        ):
            for part in parts(syntax):
                self.declare(part, is_exported=is_exported)
        elif syntax.type == "export_specifier" and name:
            self.exports[spelling(field("alias") or name)] = field("alias") or name, name
        elif syntax.type in ("variable_declarator", "assignment_expression") and name and value:
            self.constants[spelling(name)] = value
            self.program.own_names.add(spelling(name))
            if spelling(name) in _DEFAULT_EXPORT:
                self.exports["default"] = name, value
            elif is_exported:
                self.exports[spelling(name)] = name, name
            elif value.type == "assignment_expression" and syntax.type == "variable_declarator":
                self.declare(value, is_exported=False)
            elif name.type in _MEMBERS:
                self.note_member(name, value)

    def note_member(self, target: Syntax, value: Syntax) -> None:
        keys = []
        while target.type in _MEMBERS and len(parts(target)) == 2:
            is_indexed = target.type == "subscript_expression"
            target, key = parts(target)
            if is_indexed and key.type not in STRINGS:
                return
            keys.append(key)
        enforce_depth(len(keys))
        if keys and target.type == "identifier":
            self.assigned.setdefault(self.program.spelling(target), []).append((keys[::-1], value))

    def with_assignments(self, name: str, root: Node, path: KeyPath, depth: int) -> Node:
        """What later statements put into a variable's object."""
        groups: dict[KeyPath, Node] = {(): root}
        for spelled, value in self.assigned.pop(name, ()) if root.kind == "group" else ():
            keys = [self.key(each) for each in spelled]
            inner = tuple(key.text for key in keys)
            for level, key in enumerate(keys[:-1], 1):
                if inner[:level] not in groups:
                    parent = groups[inner[: level - 1]]
                    if (group := parent.get(key.text)) is None:
                        parent.members.append((key, group := Node("group", key.start, key.end)))
                    groups[inner[:level]] = group
            node, parent = self.node(value, (*path, *inner), depth + len(keys)), groups[inner[:-1]]
            # An empty object often holds the place until then.
            if node.kind == "group" and (earlier := parent.get(inner[-1])) and earlier.kind == "group":
                earlier.members += node.members
            else:
                parent.members.append((keys[-1], node))
        return root

    def messages(self) -> Node:
        """The default export; else the only one, whose name differs by language; else all that are named."""
        if "default" in self.exports or len(self.exports) == 1:
            _, value = self.exports.get("default") or next(iter(self.exports.values()))
            if (root := self.node(value, (), 1)).kind == "group":
                return root
        members = [
            (self.key(name), self.node(value, (key,), 1))
            for key, (name, value) in self.exports.items()
            if key != "default"
        ]
        if members:
            return Node("group", 0, len(self.program.text), members=members)
        return self.in_script() or Node("group", 0, 0)

    def in_script(self) -> Node | None:
        """A script exports nothing. It hands its messages to a function, or keeps them in a global."""
        root = self.program.root
        if self.exports or any(statement.type == "export_statement" for statement in parts(root)):
            return None
        objects = (each for each in descendants(root, "object") if each.type == "object")
        largest = max(objects, key=_size, default=None)
        code = sum(map(_size, parts(root)))
        texts = {
            name: sum(value.type in STRINGS for _, value in each) for name, each in self.assigned.items()
        }
        if texts and 2 * texts[name := max(texts, key=texts.__getitem__)] > max(2, len(parts(root))):
            start = self.constants.get(name)
            return self.with_assignments(
                name, self.node(start, (), 1) if start else Node("group", 0, 0), (), 1
            )
        if largest and (self.program.catalog.source or _size(largest) > code * _LEAST_SHARE):
            return self.node(largest, (), 1)
        return None

    def node(self, syntax: Syntax, path: KeyPath, depth: int) -> Node:
        enforce_depth(depth)
        syntax = unwrapped(syntax)
        kind, span = syntax.type, self.program.span(syntax)
        if kind == "object":
            return self.group(parts(syntax), syntax, path, depth)
        if kind == "array" and all(item.type != "spread_element" for item in parts(syntax)):
            items = [self.node(item, (*path, index), depth + 1) for index, item in enumerate(parts(syntax))]
            return Node("list", *span, items=items)
        if kind in _SCALARS:
            return Node(_SCALARS[kind], *span, self.program.spelling(syntax))
        if kind in ("identifier", "shorthand_property_identifier"):
            # A constant is read once, under the first key that uses it.
            value = self.constants.pop(name := self.program.spelling(syntax), None)
            if name not in self.program.own_names and self.mentions[name] < 2:
                self.program.refuse_bare_word(syntax, path)
            if not value:
                return self.program.opaque(syntax)
            return self.with_assignments(name, self.node(value, path, depth + 1), path, depth)
        if kind == "call_expression":
            return self.call(syntax, path, depth)
        if kind in FUNCTIONS and not path and len(returned := outcomes(syntax)) == 1:
            return self.node(returned[0], path, depth + 1)
        texts = Texts(self.program)
        pieces = texts.of_function(syntax, path) if kind in FUNCTIONS else texts.pieces(syntax)
        return joined(self.program, pieces) if pieces else self.program.opaque(syntax)

    def call(self, call: Syntax, path: KeyPath, depth: int) -> Node:
        """Around the whole object, a call declares it or merges it with others: `defineMessages({…})`."""
        if path:
            return self.program.opaque(call)
        arguments = parts(call.child_by_field_name("arguments"))
        return self.group([each for each in arguments if each.type not in STRINGS], call, path, depth)

    def group(self, members: list[Syntax], whole: Syntax, path: KeyPath, depth: int) -> Node:
        group = Node("group", *self.program.span(whole))
        inherited: dict[str, tuple[Node, Node]] = {}
        for member in members:
            if member.type in ("pair", "method_definition", "shorthand_property_identifier"):
                key = self.key(
                    member.child_by_field_name("key") or member.child_by_field_name("name") or member
                )
                value = member.child_by_field_name("value") or member
                group.members.append((key, self.node(value, (*path, key.text), depth + 1)))
            else:
                base = self.node(
                    parts(member)[0] if member.type == "spread_element" else member, path, depth + 1
                )
                inherited |= {key.text: (key, value) for key, value in base.members}
                if base.kind != "group":
                    self.program.catalog.inheriting.add(path)
        own = {key.text for key, _ in group.members}
        group.members[:0] = (member for name, member in inherited.items() if name not in own)
        self.refuse_empty_members(whole)
        return group

    def refuse_empty_members(self, whole: Syntax) -> None:
        """The grammar lets `{a: 1,, b: 2}` pass."""
        previous = ""
        for child in whole.children:
            if child.type == "," and previous in ("{", ","):
                raise MalformedError("there is a comma too many", self.program.span(child)[0], "")
            previous = previous if child.type == "comment" else child.type

    def key(self, name: Syntax) -> Node:
        inner = parts(name)[0] if name.type == "computed_property_name" else name
        if inner.type in STRINGS:
            return joined(self.program, Texts(self.program).pieces(inner))
        key = Node("text", *self.program.span(name), self.program.spelling(name))
        # The grammar takes every character beyond ASCII for a letter.
        if (
            name.type.endswith("identifier")
            and not key.text.isascii()
            and not key.text.replace("$", "_").isidentifier()
        ):
            raise MalformedError(f"{key.text[:40]} is no valid name", key.start)
        return key
