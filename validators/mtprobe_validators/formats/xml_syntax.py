"""XML as a tree with offsets, which lxml does not give. Expat is never told to load anything external."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.limits import DOCUMENT_SIZE, ITEM_COUNT, NESTING

_START_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_LOCAL_NAME = re.compile(r"[^\d:.-][^:]*")
# Not the start of an entity that has lost its semicolon.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|nbsp)\b)\w*\Z")
_ADVICE = {
    "not well-formed (invalid token)": "; in text, write & as &amp; and < as &lt;",
    "undefined entity": "; XML knows only &amp; &lt; &gt; &quot; &apos; and numbers such as &#160;",
}


@dataclass(slots=True)
class Element:
    """`start` is the offset of the opening tag; `inner_start` and `inner_end` enclose the content."""

    tag: str
    attributes: dict[str, str]
    start: int
    inner_start: int
    inner_end: int = 0
    content: list["Element | str"] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The tag without its namespace prefix."""
        return self.tag.rpartition(":")[2]

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.content)

    def children(self, *names: str) -> list["Element"]:
        found = (part for part in self.content if isinstance(part, Element))
        return [child for child in found if not names or child.name in names]

    def child(self, name: str) -> "Element | None":
        return next(iter(self.children(name)), None)

    def span_of(self, attribute: str, text: str) -> tuple[int, int]:
        """Where an attribute's value is in the file's `text`; failing that, the opening tag."""
        pattern = re.compile(rf"""\s{attribute}\s*=\s*(["'])(.*?)\1""", re.DOTALL)
        match = pattern.search(text, self.start, self.inner_start)
        return match.span(2) if match else (self.start, self.inner_start)

    def wrap(self, inner: str, shown: Callable[[str], bool] = lambda name: True) -> str:
        """This element as inline markup around `inner`, with the attributes that are `shown`."""
        pairs = (
            (name, value.replace('"', "&quot;")) for name, value in self.attributes.items() if shown(name)
        )
        opening = self.tag + "".join(f' {name}="{value}"' for name, value in pairs)
        return f"<{opening}>{inner}</{self.tag}>" if self.content else f"<{opening}/>"


def parse_xml(catalog: Catalog, root_name: str) -> Element:
    builder = _Builder(catalog.text)
    root = builder.parse()
    if root.name != root_name:
        raise MalformedError(f"the root element must be <{root_name}>, not <{root.tag}>", root.start)
    for prefix, offset in builder.unbound.items():
        # A source that leaves a prefix undeclared is an excerpt, and so is its translation.
        if not catalog.mark(("unbound prefix", prefix)) and catalog.source is not None:
            raise MalformedError(f"the prefix {prefix}: needs an xmlns:{prefix} declaration", offset)
    return root


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.data = text.encode("utf-8", "surrogatepass")
        self.parser = expat.ParserCreate("utf-8")
        self.open = [Element("", {}, 0, 0)]
        self.prefixes = {"xml", "xmlns"}
        self.unbound: dict[str, int] = {}
        self.bytes_passed = self.characters_passed = self.characters_held = self.elements = 0

    def parse(self) -> Element:
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.characters
        try:
            self.parser.Parse(self.data, True)
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            offset = len(self.data[: max(0, self.parser.ErrorByteIndex)].decode("utf-8", "ignore"))
            reason += _ADVICE.get(reason, "")
            if "token" in reason and (bare := _BARE_AMPERSAND.search(self.text, max(0, offset - 80), offset)):
                raise MalformedError(reason, bare.start(), "&amp;") from None
            raise MalformedError(reason, offset) from None
        return self.open[0].children()[0]

    def offset(self) -> int:
        """Expat counts bytes; events come in order, so each stretch is decoded once."""
        reached = self.parser.CurrentByteIndex
        self.characters_passed += len(self.data[self.bytes_passed : reached].decode("utf-8", "ignore"))
        self.bytes_passed = reached
        return self.characters_passed

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        ITEM_COUNT.enforce(self.elements, "The XML")
        NESTING.enforce(len(self.open), "The XML")
        start = self.offset()
        opening = _START_TAG.match(self.text, start)
        element = Element(tag, attributes, start, opening.end() if opening else start)
        self.prefixes.update(name[6:] for name in attributes if name.startswith("xmlns:"))
        for name in (tag, *attributes):
            prefix, colon, local_name = name.partition(":")
            if colon and not (prefix and _LOCAL_NAME.fullmatch(local_name)):
                raise MalformedError(f"{name} is not a valid name", start)
            if colon and prefix not in self.prefixes:
                self.unbound.setdefault(prefix, start)
        self.open[-1].content.append(element)
        self.open.append(element)

    def end(self, tag: str) -> None:
        element = self.open.pop()
        element.inner_end = max(self.offset(), element.inner_start)

    def characters(self, text: str) -> None:
        self.characters_held += len(text)
        DOCUMENT_SIZE.enforce(self.characters_held, "The XML, with its entities expanded,")
        content = self.open[-1].content
        if content and isinstance(content[-1], str):
            content[-1] += text
        else:
            content.append(text)
