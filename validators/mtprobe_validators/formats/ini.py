"""INI, by what its loaders share: go-ini's (Gogs, Gitea), PHP's (Joomla) and Python's."""

import re

from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.formats.rules import BAD_ESCAPE
from mtprobe_validators.formats.tree import Node, add_tree

_LINE = re.compile(
    r"(?P<indent>[ \t]*+)(?:[#;][^\r\n]*+|\[(?P<section>[^\r\n]*)\][^\r\n]*+"
    r"|(?![\[:])(?P<key>[^=\r\n]++(?==)|[^:\r\n]++(?=:)).[ \t]*+|(?P<stray>[^\r\n]++))?"
)
_LINE_END = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")
_PLAIN = re.compile(r"(?:[^\\\r\n]++|\\(?:\r\n?|\n)?)*+")
_CONTINUATION = re.compile(r"\\(?:\r\n?|\n)[ \t]*")
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.|"_QQ_")*+)"[ \t]*+(?:;[^\r\n]*+)?(?![^\r\n])', re.DOTALL)
_ENCLOSED = re.compile(r"""(?:"((?:[^"\\]|\\.)*+)"|'([^']*+)')""")
_LOOKS_LIKE_ENTRY = re.compile(r"[\r\n][\w.-]++[ \t]*+=")


def read(catalog: Catalog) -> None:
    add_tree(catalog, _Parser(catalog).parse())
    # Keys above the first section are in one without a name, since a section may be called as one of them.
    catalog.entries.pop(("",), None)


class _Parser:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.text = catalog.text
        self.section = Node("group", 0, 0)
        self.root = Node("group", 0, len(self.text), members=[(Node("text", 0, 0), self.section)])
        self.sections: dict[str, Node] = {}
        self.values = self.quoted_values = 0

    def parse(self) -> Node:
        at = int(self.text.startswith("\ufeff"))
        latest: tuple[Node, int] | None = None
        while at < len(self.text) and (line := _LINE.match(self.text, at)):
            at = line.end()
            if line["section"] is not None:
                self.open_section(Node("text", *line.span("section"), line["section"].strip()))
                latest = None
            elif latest and len(line["indent"]) > latest[1] and self.continues(line):
                at = self.extend(latest[0], line.end("indent"))
            elif line["key"]:
                name = line["key"].rstrip()
                value, at = self.value(at)
                self.section.members.append(
                    (Node("text", line.start("key"), line.start("key") + len(name), name), value)
                )
                latest = value, len(line["indent"])
            elif line["stray"] and line["stray"].strip():
                reason = "this line is neither [section] nor key = value; a value must stay on one line"
                raise MalformedError(reason, line.start("stray"))
            at = self.line_end(at)
        # Only PHP wants quotes around everything.
        if self.values == self.quoted_values > 0:
            self.catalog.mark("all quoted")
        return self.root

    def line_end(self, at: int) -> int:
        rest = _LINE_END.match(self.text, at)
        return rest.end() if rest else at

    def open_section(self, name: Node) -> None:
        """A section may be opened again, and then grows."""
        if name.text not in self.sections:
            self.sections[name.text] = Node("group", name.start, name.end)
            self.root.members.append((name, self.sections[name.text]))
        self.section = self.sections[name.text]

    def continues(self, line: re.Match[str]) -> bool:
        """Python continues a value on indented lines. The source shows whether this loader does."""
        if not (line["stray"] or " " in (line["key"] or "").strip()):
            return False
        return self.catalog.mark("indented values") or self.catalog.source is None

    def extend(self, value: Node, start: int) -> int:
        rest = self.text[start : self.line_end(start)].rstrip()
        value.text, value.end = f"{value.text}\n{rest}".lstrip("\n"), start + len(rest)
        return value.end

    def value(self, at: int) -> tuple[Node, int]:
        """The value that starts here, and where it ends."""
        self.values += 1
        if self.catalog.source_has("all quoted") and self.text.startswith('"', at):
            return self.php_string(at)
        for fence in ('"""', "`"):
            if self.text.startswith(fence, at):
                return self.fenced(at, fence)
        plain = _PLAIN.match(self.text, at)
        spelled = plain[0].rstrip() if plain else ""
        quoted = _QUOTED.match(self.text, at, at + len(spelled))
        self.quoted_values += bool(quoted)
        if enclosed := quoted or _ENCLOSED.fullmatch(self.text, at, at + len(spelled)):
            return _unquoted(enclosed), at + len(spelled)
        if self.catalog.source_has("all quoted") and re.search(r"""[?{}|&~!()^"';=]""", spelled):
            raise MalformedError("as in the source, this value needs straight double quotes", at)
        return Node("text", at, at + len(spelled), _CONTINUATION.sub("", spelled)), at + len(spelled)

    def php_string(self, at: int) -> tuple[Node, int]:
        quoted = _QUOTED.match(self.text, at)
        if quoted and not _LOOKS_LIKE_ENTRY.search(quoted[1]):
            return _unquoted(quoted), quoted.end()
        spelled = self.text[at : self.line_end(at)].rstrip()
        inner = spelled[1:-1]
        if len(spelled) < 2 or not spelled.endswith('"') or inner.endswith("\\"):
            raise MalformedError("this value has no closing quote on its line", at)
        value = Node("text", at + 1, at + len(spelled) - 1, inner.replace('\\"', '"'))
        message = 'A double quote inside the value ends it. Write \\".'
        fix = re.sub(r'\\.|"', lambda found: '\\"' if found[0] == '"' else found[0], inner)
        self.catalog.report(BAD_ESCAPE, message, value.start, value.end, fix=fix)
        return value, value.end

    def fenced(self, at: int, fence: str) -> tuple[Node, int]:
        """go-ini takes the last fence of the first line that has one."""
        start = at + len(fence)
        first = self.text.find(fence, start)
        if first < 0 or _LOOKS_LIKE_ENTRY.search(self.text, start, first):
            raise MalformedError(f"this {fence} is never closed, and takes in the keys below", at)
        end = self.text.rfind(fence, first, self.line_end(first))
        if (lost := self.text[end + len(fence) : self.line_end(end)].strip()) and lost[0] not in "#;":
            message = f"A value that starts with {fence} ends at the last one, so the rest is lost."
            self.catalog.report(BAD_ESCAPE, message, at, end + len(fence), found=lost)
            end = self.text.index(lost, end) + len(lost)
            return Node("text", at, end, self.text[at:end]), end
        return Node("text", start, end, re.sub(r"\r\n?", "\n", self.text[start:end])), end


def _unquoted(match: re.Match[str]) -> Node:
    group = match.lastindex or 0
    return Node("text", *match.span(group), match[group].replace('"_QQ_"', '"').replace('\\"', '"'))
