"""PHP language files: an array that is returned, as in Laravel, or filled: `$lang['save'] = 'Save';`."""

import re

import tree_sitter_php

from mtprobe_validators.formats.catalog import Catalog, KeyPath, MalformedError
from mtprobe_validators.formats.code_syntax import Program, Syntax, enforce_depth, joined, parts, settle
from mtprobe_validators.formats.php_texts import pieces_of
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.formats.tree import Node, add_tree

_VARIABLE = re.compile(r"\$\{?[^\W\d]")
_LARAVEL = re.compile(r"(?<![\w:]):[A-Za-z]\w|^[{\[]\d+(?:,[\d*]+)?[}\]]")
_OTHER_DIALECT = re.compile(r"%[\w(]|\{[^\W\d]|\$\{?\w")


def read(catalog: Catalog) -> None:
    program = Program(catalog, tree_sitter_php.language_php)
    script = _Script(program)
    add_tree(catalog, script.messages())
    for path in script.appended & catalog.entries.keys():
        catalog.entries[path].kind = "setting"
    settle(program, _VARIABLE, _how_to_quote)
    for entry in catalog.entries.values() if script.returned else ():
        text = " ".join(form.text for form in entry.forms)
        entry.syntax = "laravel" if _LARAVEL.search(text) and not _OTHER_DIALECT.search(text) else None


def _how_to_quote(is_evaluated: bool) -> str:
    if is_evaluated:
        return "Between double quotes, PHP fills in $name as the file loads. Use single quotes, or write \\$."
    return "Between single quotes, $name is shown as it is. Use double quotes, as the source does."


class _Script:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.variables = Node("group", 0, len(program.text))
        self.groups: dict[KeyPath, Node] = {(): self.variables}
        self.returned: Node | None = None
        # Texts that later statements add to, so that only running the file would tell them.
        self.appended: set[KeyPath] = set()

    def messages(self) -> Node:
        statements = parts(self.program.root)
        if not any(statement.type == "php_tag" for statement in statements):
            raise MalformedError("the file must start with <?php", 0)
        for statement in statements:
            if statement.type in ("text", "text_interpolation"):
                self.report_printed(statement)
            elif statement.type == "return_statement" and self.returned is None and parts(statement):
                value = parts(statement)[0]
                self.returned = self.groups.get((self.program.spelling(value)[1:],)) or self.node(
                    value, (), 1
                )
            elif statement.type == "expression_statement":
                self.run(parts(statement)[0])
            elif statement.type == "const_declaration":
                for name, value in (parts(each) for each in parts(statement) if len(parts(each)) == 2):
                    self.assign([self.name(name)], value)
        return self.returned if self.returned and self.returned.kind == "group" else self.variables

    def report_printed(self, syntax: Syntax) -> None:
        catalog = self.program.catalog
        for text in (each for each in (syntax, *parts(syntax)) if each.type == "text"):
            if self.program.spelling(text).strip("\ufeff \t\r\n") and not catalog.mark("prints"):
                message = "PHP prints what stands outside <?php and ?> into every page."
                catalog.report(ENTRY_INVALID, message, *self.program.span(text))

    def run(self, expression: Syntax) -> None:
        """Takes note of an assignment or a `define`."""
        given = parts(expression)
        if expression.type == "assignment_expression":
            self.assign(self.keys(given[0]), given[-1])
        elif expression.type == "augmented_assignment_expression":
            self.appended.add(tuple(key.text for key in self.keys(given[0])))
        elif given and self.program.spelling(given[0]) == "define" and self.arguments(expression)[1:]:
            name, value, *_ = self.arguments(expression)
            self.assign([self.name(name)], value)

    def keys(self, target: Syntax) -> list[Node]:
        """The names in `$lang['js']['save']`; none if the place is not known without running the file."""
        indexes = []
        while target.type == "subscript_expression" and len(parts(target)) == 2:
            target, index = parts(target)
            indexes.append(self.name(index))
        enforce_depth(len(indexes))
        return [self.name(parts(target)[0]), *reversed(indexes)] if target.type == "variable_name" else []

    def assign(self, keys: list[Node], value: Syntax) -> None:
        if not keys:
            return
        self.program.own_names.add(keys[0].text)
        path: KeyPath = ()
        for key in keys[:-1]:
            path = self.open(path, key)
        node = self.node(value, (*path, keys[-1].text), len(keys))
        if node.kind == "group":
            # An array grows by later statements, and by `array_merge` with itself.
            self.groups[self.open(path, keys[-1])].members += node.members
        else:
            self.groups[path].members.append((keys[-1], node))

    def open(self, parent: KeyPath, key: Node) -> KeyPath:
        path = (*parent, key.text)
        if path not in self.groups:
            self.groups[path] = Node("group", key.start, key.end)
            self.groups[parent].members.append((key, self.groups[path]))
        return path

    def node(self, syntax: Syntax, path: KeyPath, depth: int) -> Node:
        enforce_depth(depth)
        function = self.program.spelling(syntax.child_by_field_name("function"))
        if syntax.type == "array_creation_expression":
            return self.array(syntax, path, depth)
        if syntax.type == "parenthesized_expression":
            return self.node(parts(syntax)[0], path, depth + 1)
        if function.startswith(("array_merge", "array_replace")):
            bases = [self.node(argument, path, depth + 1) for argument in self.arguments(syntax)]
            members = {key.text: (key, value) for base in bases[:-1] for key, value in base.members}
            last = bases[-1].members if bases else []
            for key, _ in last:
                members.pop(key.text, None)
            if any(argument.type.startswith(("require", "include")) for argument in self.arguments(syntax)):
                self.program.catalog.inheriting.add(path)
            return Node("group", *self.program.span(syntax), members=[*members.values(), *last])
        if syntax.type == "name" and not re.fullmatch(r"[A-Z0-9_]+", self.program.spelling(syntax)):
            self.program.refuse_bare_word(syntax, path)
        pieces = pieces_of(self.program, syntax)
        return joined(self.program, pieces) if pieces else self.program.opaque(syntax)

    def array(self, syntax: Syntax, path: KeyPath, depth: int) -> Node:
        node = Node("list", *self.program.span(syntax))
        for index, element in enumerate(parts(syntax)):
            *named, value = parts(element)
            if value.type == "variadic_unpacking":
                self.program.catalog.inheriting.add(path)
            elif named:
                key = self.name(named[0])
                node.members.append((key, self.node(value, (*path, key.text), depth + 1)))
            else:
                node.items.append(self.node(value, (*path, index), depth + 1))
        if node.members or not node.items:
            numbered = [
                (Node("text", item.start, item.end, str(n)), item) for n, item in enumerate(node.items)
            ]
            node.kind, node.members, node.items = "group", numbered + node.members, []
        return node

    def name(self, syntax: Syntax) -> Node:
        pieces = pieces_of(self.program, syntax)
        if pieces:
            return joined(self.program, pieces)
        return Node("text", *self.program.span(syntax), self.program.spelling(syntax))

    def arguments(self, call: Syntax) -> list[Syntax]:
        return [value for each in parts(call.child_by_field_name("arguments")) for value in parts(each)[-1:]]
