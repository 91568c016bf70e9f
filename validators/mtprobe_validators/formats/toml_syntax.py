"""TOML as a tree with offsets. `tomllib` judges the file and decodes its strings, but gives no offsets."""

import re
import tomllib

from mtprobe_validators.errors import InputError
from mtprobe_validators.formats.catalog import Kind, MalformedError
from mtprobe_validators.formats.tree import Node
from mtprobe_validators.limits import NESTING
from mtprobe_validators.text import line_starts

_BLANK = re.compile(r"(?:[ \t\r\n]++|#[^\n]*+)*+")
_STRING = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""(?!")))*+"""|'
    r"'''(?:[^']++|'(?!''(?!')))*+'''|"
    r""""(?:[^"\\]++|\\.)*+"|'[^']*+'""",
    re.DOTALL,
)
_BARE_KEY = re.compile(r"[\w-]+")
_LITERAL = re.compile(r"[^,\]}#\r\n]*[^,\]}#\s]")
_LONG_KEY = re.compile(rf"^[ \t\[]*+(?:[\w\"' -]++\.){{{NESTING.most}}}", re.MULTILINE)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_ADVICE = {
    "Illegal character '\\n'": "a string must end on its line; write a line break as \\n",
    "Cannot overwrite a value": "this key is defined twice",
    "Expected newline or end of document after a statement": 'inside a string, write " as \\"',
}


def parse_toml(text: str) -> Node:
    shift = int(text.startswith("\ufeff"))
    if _LONG_KEY.search(text):
        raise InputError(NESTING.refusal("The TOML"))
    try:
        tomllib.loads(text[shift:])
    except RecursionError:
        raise InputError(NESTING.refusal("The TOML")) from None
    except ValueError as error:
        reason, line, column, *_ = [*_PLACE.split(str(error)), None, None]
        offset = (
            line_starts(text.replace("\r", " "))[int(line) - 1] + int(column or 1) - 1 if line else len(text)
        )
        raise MalformedError(_ADVICE.get(str(reason), str(reason).lower()), offset) from None
    return _Scanner(text, shift).document()


class _Scanner:
    """Walks a file that is known to be valid."""

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        self.at = at
        self.children: dict[tuple[int, str], Node] = {}

    def take(self, sign: str) -> bool:
        """Skips blanks, and then `sign` if it comes next."""
        blank = _BLANK.match(self.text, self.at)
        self.at = blank.end() if blank else self.at
        found = self.text.startswith(sign, self.at)
        self.at += len(sign) * found
        return found

    def document(self) -> Node:
        root = table = Node("group", 0, len(self.text))
        while self.take("") and self.at < len(self.text):
            if self.take("[["):
                *parents, name = self.keys()
                table = Node("group", name.start, name.end)
                self.child(self.descend(root, parents), name, "list").items.append(table)
                self.take("]]")
            elif self.take("["):
                table = self.descend(root, self.keys())
                self.take("]")
            else:
                self.member(table, 1)
        return root

    def descend(self, table: Node, names: list[Node]) -> Node:
        for name in names:
            table = self.child(table, name, "group")
            table = table.items[-1] if table.items else table
        return table

    def child(self, table: Node, name: Node, kind: Kind) -> Node:
        if (id(table), name.text) not in self.children:
            self.children[id(table), name.text] = Node(kind, name.start, name.end)
            table.members.append((name, self.children[id(table), name.text]))
        return self.children[id(table), name.text]

    def keys(self) -> list[Node]:
        names: list[Node] = []
        while self.take("." if names else ""):
            self.take("")
            names.append(self.scalar(_BARE_KEY))
        NESTING.enforce(len(names), "The TOML")
        return names

    def member(self, table: Node, depth: int) -> None:
        *parents, name = self.keys()
        self.take("=")
        self.descend(table, parents).members.append((name, self.value(depth + len(parents))))

    def value(self, depth: int) -> Node:
        NESTING.enforce(depth, "The TOML")
        if self.take("["):
            node = Node("list", self.at - 1, self.at)
            while not self.take("]"):
                node.items.append(self.value(depth + 1))
                self.take(",")
        elif self.take("{"):
            node = Node("group", self.at - 1, self.at)
            while not self.take("}"):
                self.member(node, depth + 1)
                self.take(",")
        else:
            return self.scalar(_LITERAL)
        node.end = self.at
        return node

    def scalar(self, bare: re.Pattern[str]) -> Node:
        match = _STRING.match(self.text, self.at) or bare.match(self.text, self.at)
        assert match is not None
        spelled, self.at = match[0], match.end()
        if match.re is bare:
            return Node("boolean" if spelled in ("true", "false") else "number", *match.span(), spelled)
        width = 3 if spelled.startswith(spelled[0] * 3) else 1
        text = tomllib.loads(f"a={spelled}")["a"] if width == 3 or "\\" in spelled else spelled[1:-1]
        return Node("text", match.start() + width, match.end() - width, text)
