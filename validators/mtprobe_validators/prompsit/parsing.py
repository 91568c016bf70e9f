"""Resource files and documents as the official scorer parses them, which is not as their loaders do."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal
from xml.etree import ElementTree

from mtprobe_validators.prompsit.verdict import Fault, quoted

Format = Literal["xml", "json", "properties", "arb"]

_LINE_END = re.compile(r"\r\n|[\r\n]")


class UnparsableError(Exception):
    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.fault = Fault(f"The output does not parse: {reason}.", line=line)


@dataclass(slots=True)
class ResourceFile:
    values: dict[str, object]
    # How the file departs from its format's flat shape.
    oddity: str | None = None
    # XML: the keys marked translatable="false".
    marked: set[str] = field(default_factory=set)
    # ARB: the value of @@locale.
    locale: object = None


def parse_xml(text: str) -> ElementTree.Element:
    """The standard library's parser, as upstream. It fetches nothing, and expat caps entity expansion."""
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise UnparsableError(f"it is not well-formed XML ({error})", error.position[0]) from None
    except ValueError:
        raise UnparsableError("it holds a character that XML forbids") from None


def parse_resources(text: str, format: Format) -> ResourceFile:
    if format == "xml":
        return _android(text)
    if format == "properties":
        return ResourceFile(_unique(_properties(text)))
    return _json(text, is_arb=format == "arb")


def _unique(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise UnparsableError(f"the key {quoted(key)} is repeated")
        values[key] = value
    return values


def _properties(text: str) -> Iterable[tuple[str, str]]:
    for number, line in enumerate(_LINE_END.split(text), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            key, separator, value = line.partition("=")
            if not separator:
                raise UnparsableError(f"line {number} has no =", number)
            yield key.strip(), value


def _json(text: str, *, is_arb: bool) -> ResourceFile:
    try:
        top = json.loads(text, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        raise UnparsableError(f"it is not JSON ({error})", error.lineno) from None
    except (ValueError, RecursionError):
        raise UnparsableError("it is nested too deeply, or holds too long a number") from None
    if not isinstance(top, dict):
        return ResourceFile({}, "The file is not a JSON object.")
    if not is_arb:
        return ResourceFile(top)
    values = {key: value for key, value in top.items() if not key.startswith("@")}
    oddity = None if top.keys() - values.keys() == {"@@locale"} else "@@locale must be the sole @ key."
    return ResourceFile(values, oddity, locale=top.get("@@locale"))


def _android(text: str) -> ResourceFile:
    root = parse_xml(text)
    strings = [(child.attrib["name"], child) for child in root.findall("string") if "name" in child.attrib]
    values = _unique((name, "".join(element.itertext())) for name, element in strings)
    marked = {name for name, element in strings if element.get("translatable") == "false"}
    return ResourceFile(values, _android_oddity(root), marked)


def _android_oddity(root: ElementTree.Element) -> str | None:
    if root.tag != "resources" or root.attrib:
        return "The root must be <resources>, with no attribute."
    if any(text and text.strip() for text in (root.text, *(child.tail for child in root))):
        return "There is text outside the <string> elements."
    for child in root:
        if child.tag != "string" or child.attrib.keys() - {"translatable"} != {"name"}:
            return "<resources> may hold only <string> elements, with name and at most translatable."
        if len(child):
            return f"The string {quoted(child.get('name'))} holds an element."
    return None
