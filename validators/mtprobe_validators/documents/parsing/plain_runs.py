"""Most paragraphs are only words, code, emphasis and links. Their runs need no round trip to HTML."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from mtprobe_validators.documents.parsing.html_tree import collapsed
from mtprobe_validators.documents.parsing.tree import RUN, Node
from mtprobe_validators.text import MASK

_TAGS = {"Emphasis": "em", "Strong": "strong"}
# A fence, a role, a bare address, or what the HTML parser would alter.
_NOT_PLAIN = re.compile(r"[`}@:.\0\r](?:(?<![:.])|(?<=:)//|(?<=www\.))")
_DEEPEST = 4


def plain_run(
    events: Sequence[Any], first: int, at: int, offset: Callable[[int], int]
) -> tuple[Node, int] | None:
    """The run of the inline events from `first` on, and the index of the event that ends their block."""
    run = Node(RUN, at, {}, [])
    parts: list[str] = []
    masked: list[Node] = []
    # Each open element, with the number of parts and of elements before its contents.
    opened: list[tuple[Node, int, int]] = []
    after_element = False
    for index in range(first, len(events)):
        event, place = events[index]
        if event == "SoftBreak":
            parts.append(" ")
            after_element = False
        elif isinstance(event, str):
            return None
        elif "Text" in event:
            if _NOT_PLAIN.search(event["Text"]):
                return None
            parts.append(event["Text"])
            after_element = False
        elif "End" in event and not opened:
            run.text, run.masked = collapsed("".join(parts)), tuple(masked)
            return (run, index) if run.text.strip() else None
        elif "End" in event:
            node, first_part, first_child = opened.pop()
            node.text = collapsed("".join(parts[first_part:]))
            node.filled = len(run.children) > first_child or bool(node.text.strip())
            after_element = True
        elif len(opened) < _DEEPEST and (element := _element(event)):
            element.start = offset(place["start"])
            run.children.append(element)
            if after_element:
                parts.append(" ")
            if after_element := element.protected:
                parts.append(MASK)
                masked.append(element)
            else:
                opened.append((element, len(parts), len(run.children)))
        else:
            return None
    return None


def _element(event: dict[str, Any]) -> Node | None:
    if (code := event.get("Code")) and code.strip() and code.isprintable():
        return Node("code", 0, {}, [], "", unicodedata.normalize("NFC", collapsed(code)), True, True)
    start = event.get("Start")
    if isinstance(start, str):
        return Node(_TAGS[start], 0, {}, []) if start in _TAGS else None
    link = start.get("Link") if start else None
    if link and link["link_type"] == "Inline" and not link["title"] and link["dest_url"].isprintable():
        return Node("a", 0, {"href": link["dest_url"]}, [])
    return None
