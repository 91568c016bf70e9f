"""A parsed ICU message, with its arguments by name."""

from dataclasses import dataclass

from mtprobe_validators.inline.dialects.grammar import Placeholder
from mtprobe_validators.inline.icu.parser import Branch, Choice, Parser


@dataclass(slots=True)
class Message:
    text: str
    tree: Branch
    choices: dict[str, Choice]
    arguments: dict[str, Placeholder]
    names: frozenset[str]
    has_loose_brace: bool

    @classmethod
    def parse(cls, parser: Parser) -> "Message":
        tree = parser.parse()
        parts = list(tree.walk())[::-1]
        choices = {part.name: part for part in parts if isinstance(part, Choice)}
        arguments = {part.key: part for part in parts if isinstance(part, Placeholder)}
        names = frozenset(choices) | frozenset(arguments)
        return cls(parser.text, tree, choices, arguments, names, bool(parser.faults))
