"""YAML 1.1 as a tree with offsets. Built from events, so that nothing is constructed and depth is bounded."""

import re
from typing import Any

import yaml

from mtprobe_validators.formats.catalog import Kind, MalformedError
from mtprobe_validators.formats.tree import Node
from mtprobe_validators.limits import ITEM_COUNT, NESTING

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER = yaml.resolver.Resolver()
_KINDS: dict[str, Kind] = {"bool": "boolean", "int": "number", "float": "number", "null": "null"}
_RUBY_SYMBOL = re.compile(r":[\w.'\"]+")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


def parse_yaml(text: str) -> tuple[Node, list[Node]]:
    """The first document, and those of its keys that load as booleans."""
    if forbidden := _FORBIDDEN.search(text):
        raise MalformedError(f"YAML forbids the character U+{ord(forbidden[0]):04X}", forbidden.start())
    shift = int(text.startswith("\ufeff"))
    builder = _Builder(shift)
    try:
        for event in yaml.parse(text[shift:], _LOADER):
            if isinstance(event, yaml.DocumentEndEvent):
                break
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        reason = (
            f"{error.problem}; a value with special characters needs quotes, and quotes inside need escapes"
        )
        raise MalformedError(
            reason, shift + (error.problem_mark.index if error.problem_mark else 0)
        ) from None
    except yaml.YAMLError as error:
        raise MalformedError(str(error), 0) from None
    root = builder.root
    if root.kind not in ("group", "list", "null"):
        raise MalformedError("the file must hold keys and values", root.start)
    return root, builder.boolean_keys


class _Builder:
    def __init__(self, shift: int) -> None:
        self.shift = shift
        self.root = Node("null", 0, 0)
        self.boolean_keys: list[Node] = []
        # Each open container, with its anchor and the count of nodes before it.
        self.open: list[tuple[Node, str | None, int]] = []
        # Each anchored node, with its size and depth once aliases are expanded.
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.size = 0
        self.depth = 0

    def take(self, event: Any) -> None:
        start, end = event.start_mark.index + self.shift, event.end_mark.index + self.shift
        if isinstance(event, yaml.ScalarEvent):
            self.size += 1
            self.place(_scalar(event, start, end), event.anchor, 1)
        elif isinstance(event, yaml.AliasEvent):
            self.expand(str(event.anchor), start)
        elif isinstance(event, yaml.CollectionStartEvent):
            kind: Kind = "group" if isinstance(event, yaml.MappingStartEvent) else "list"
            self.open.append((Node(kind, start, end), event.anchor, self.size))
            self.size += 1
            self.reach(len(self.open))
        elif isinstance(event, yaml.CollectionEndEvent):
            node, anchor, before = self.open.pop()
            node.end = max(node.start, end)
            if node.kind == "group":
                self.pair_up(node)
            self.place(node, anchor, self.size - before)

    def reach(self, depth: int) -> None:
        self.depth = max(self.depth, depth)
        NESTING.enforce(depth, "The YAML")

    def expand(self, anchor: str, start: int) -> None:
        if anchor not in self.anchors:
            raise MalformedError(
                f"*{anchor} is no known alias; a value that starts with * needs quotes", start
            )
        node, size, depth = self.anchors[anchor]
        self.size += size
        ITEM_COUNT.enforce(self.size, "The YAML, with its aliases expanded,")
        self.reach(len(self.open) + depth)
        self.place(node, None, size)

    def place(self, node: Node, anchor: str | None, size: int) -> None:
        if anchor:
            self.anchors[anchor] = node, size, min(size, self.depth - len(self.open))
        if self.open:
            self.open[-1][0].items.append(node)
        else:
            self.root = node

    def pair_up(self, group: Node) -> None:
        pairs = list(zip(group.items[::2], group.items[1::2], strict=True))
        group.items = []
        own = [(key, value) for key, value in pairs if key.text != "<<"]
        self.boolean_keys += [key for key, _ in own if key.kind == "boolean"]
        taken = {key.text for key, _ in own}
        for base in (base for key, value in pairs if key.text == "<<" for base in value.items or [value]):
            group.members += [(key, value) for key, value in base.members if key.text not in taken]
            taken.update(key.text for key, _ in base.members)
        group.members += own


def _scalar(event: Any, start: int, end: int) -> Node:
    if event.style in ("'", '"') and not (event.anchor or event.tag):
        return Node("text", start + 1, end - 1, event.value)
    if event.style or event.tag:
        return Node("text", start, end, event.value)
    if _RUBY_SYMBOL.fullmatch(event.value):
        return Node("reference", start, end, event.value)
    tag = _RESOLVER.resolve(yaml.ScalarNode, event.value, (True, False))  # type: ignore[no-untyped-call]
    return Node(_KINDS.get(tag.rpartition(":")[2], "text"), start, end, event.value)
