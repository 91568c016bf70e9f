"""The text of a JavaScript expression: strings, templates, sums of them, and functions that return one."""

import re

from mtprobe_validators.formats.catalog import KeyPath, MalformedError
from mtprobe_validators.formats.code_syntax import (
    Piece,
    Program,
    Syntax,
    descendants,
    enforce_depth,
    operands,
    parts,
)
from mtprobe_validators.formats.escapes import unescape_javascript

FUNCTIONS = ("arrow_function", "function_expression", "method_definition")
STRINGS = ("string", "template_string")

_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_ONE_LINE = re.compile(r"(?:[^\\\r\n]++|\\(?:\r\n|.))*+", re.DOTALL)
_PATH = re.compile(r"[\w$]+(?:\.[\w$]+)*")


def unwrapped(syntax: Syntax) -> Syntax:
    while syntax.type in _WRAPPERS or syntax.type == "type_assertion":
        syntax = parts(syntax)[-1 if syntax.type == "type_assertion" else 0]
    return syntax


def outcomes(function: Syntax) -> list[Syntax]:
    """What a function may return; nothing if it does more than choose among its returns."""
    body = function.child_by_field_name("body")
    if body is None or body.type != "statement_block":
        return [body] if body else []
    if any(
        statement.type not in ("return_statement", "if_statement", "switch_statement")
        for statement in parts(body)
    ):
        return []
    returns = (each for each in descendants(body, "return_statement") if each.type == "return_statement")
    return [value for statement in returns for value in parts(statement)]


class Texts:
    """Each value that the program puts into a text is written `${name}`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        # The function's parameters, each with the name that the source gives it.
        self.parameters: dict[str, str] = {}
        # Those that the source's function has too, so that the program passes them, and the source's text.
        self.passed: set[str] = set()
        self.model = ""

    def of_function(self, function: Syntax, path: KeyPath) -> list[Piece]:
        catalog = self.program.catalog
        listed = parts(function.child_by_field_name("parameters")) + function.children_by_field_name(
            "parameter"
        )
        patterns = [each.child_by_field_name("pattern") or each for each in listed]
        names = catalog.facts[f"parameters {path}"] = [self.program.spelling(each) for each in patterns]
        theirs = catalog.source.facts.get(f"parameters {path}", []) if catalog.source else []
        for index, pattern in enumerate(patterns):
            self.parameters |= {name: name for name in map(self.program.spelling, self.names_in(pattern))}
            if pattern.type == "identifier" and index < len(theirs) and theirs[index].isidentifier():
                self.parameters[names[index]] = theirs[index]
                self.passed.add(names[index])
        if ours := catalog.counterpart(path):
            self.model = " ".join(form.text for form in ours.forms)
        return self.fullest(outcomes(function), 0)

    def fullest(self, choices: list[Syntax], depth: int) -> list[Piece]:
        """Of the branches for singular and plural, the general one shows the most values."""
        texts = [self.pieces(choice, depth + 1) for choice in reversed(choices)]
        if any(texts):
            # As in `count ? count : 'No'`.
            texts += (
                [self.value(choice)] for choice in choices if self.program.spelling(choice) in self.parameters
            )
        return max(
            texts,
            key=lambda text: (len({piece.text for piece in text if not piece.is_literal}), bool(text)),
            default=[],
        )

    def pieces(self, syntax: Syntax, depth: int = 0) -> list[Piece]:
        """Empty if the expression holds no string."""
        enforce_depth(depth)
        syntax = unwrapped(syntax)
        if syntax.type == "ternary_expression":
            return self.fullest(parts(syntax)[1:], depth)
        if syntax.type in STRINGS:
            return self.literal(syntax, depth)
        links = operands(syntax, "+")
        texts = [self.pieces(link, depth + 1) for link in links] if links[1:] else []
        if not any(texts):
            return []
        return [
            piece for link, text in zip(links, texts, strict=True) for piece in text or [self.value(link)]
        ]

    def literal(self, string: Syntax, depth: int) -> list[Piece]:
        start, end = self.program.span(string)
        if string.type == "string" and not _ONE_LINE.fullmatch(self.program.text, start, end):
            raise MalformedError("this string does not end on its line", start)
        pieces: list[Piece] = []
        at = start + 1
        for slot in (child for child in string.named_children if child.type == "template_substitution"):
            slot_start, slot_end = self.program.span(slot)
            inner = parts(slot)[0]
            pieces += self.plain(at, slot_start), *(self.pieces(inner, depth + 1) or [self.value(inner)])
            at = slot_end
        return [*pieces, self.plain(at, end - 1)]

    def plain(self, start: int, end: int) -> Piece:
        return Piece(
            unescape_javascript(self.program.text[start:end], start).replace("\r\n", "\n"), start, end
        )

    def value(self, syntax: Syntax) -> Piece:
        """Each language may round, format or decline a value in its own way, so only its name counts."""
        spelled = self.program.spelling(syntax)
        if not _PATH.fullmatch(spelled):
            names = [self.program.spelling(name) for name in self.names_in(syntax)]
            strings = [each for each in descendants(syntax) if each.type in STRINGS]
            if len(strings) > 1 or not names:
                # A word that is chosen, as by `plural(count, 'file', 'files')`.
                return Piece("…", *self.program.span(syntax))
            spelled = next((name for name in names if name in self.parameters), names[-1])
            if strings and len(names) == 1 and names[0] == "named":
                # The message functions of vue-i18n ask for a value by name.
                spelled = self.program.spelling(strings[0])[1:-1]
        name, dot, member = spelled.partition(".")
        if self.is_free(name):
            return Piece("…", *self.program.span(syntax))
        return Piece(
            f"${{{self.parameters.get(name, name)}{dot}{member}}}",
            *self.program.span(syntax),
            is_literal=False,
        )

    def is_free(self, name: str) -> bool:
        """A language may show a constant of its own file, or a parameter that the source has no use for."""
        if name not in self.parameters:
            return name in self.program.own_names
        return name in self.passed and f"${{{self.parameters[name]}" not in self.model

    def names_in(self, syntax: Syntax) -> list[Syntax]:
        return [each for each in descendants(syntax, "type_annotation") if each.type in _NAMES]
