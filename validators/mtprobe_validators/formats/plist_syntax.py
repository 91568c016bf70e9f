"""XML property lists as a tree."""

from mtprobe_validators.formats.catalog import Catalog, Kind, MalformedError
from mtprobe_validators.formats.tree import Node
from mtprobe_validators.formats.xml_syntax import Element, parse_xml

_SCALARS: dict[str, Kind] = {
    "key": "text",
    "string": "text",
    "integer": "number",
    "real": "number",
    "true": "boolean",
    "false": "boolean",
    "date": "setting",
    "data": "setting",
}


def parse_plist(catalog: Catalog) -> Node:
    root = parse_xml(catalog, "plist")
    if [child.tag for child in root.children()] != ["dict"]:
        raise MalformedError("<plist> must hold one <dict>", root.start)
    return _node(root.children()[0])


def _node(element: Element) -> Node:
    children = element.children()
    if element.tag == "array":
        return Node("list", element.start, element.inner_end, items=list(map(_node, children)))
    if element.tag == "dict":
        for index, child in enumerate(children):
            if (child.tag == "key") != (index % 2 == 0) or (child.tag == "key" and child is children[-1]):
                raise MalformedError("in a <dict>, each <key> must be followed by one value", child.start)
        nodes = list(map(_node, children))
        return Node(
            "group", element.start, element.inner_end, members=list(zip(nodes[::2], nodes[1::2], strict=True))
        )
    if children or element.tag not in _SCALARS:
        stray = children[0] if element.tag in _SCALARS else element
        raise MalformedError(f"<{stray.tag}> is not allowed here; in text, write < as &lt;", stray.start)
    return Node(_SCALARS[element.tag], element.inner_start, element.inner_end, element.text)
