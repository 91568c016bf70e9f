"""A tool's arguments as command-line flags, so that they are defined once."""

import json
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from mtprobe_server.schemas import Schema, Tool, input_schema

_SCALARS = {"integer": int, "number": float}
# Lists of codes, which hold no comma, so `de,fr` can mean two.
_COMMA_LISTS = {"target_langs", "dimensions", "codes", "labels"}


def add_tool_flags(
    parser: ArgumentParser,
    tool: Tool,
    positionals: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    without: Sequence[str] = (),
) -> None:
    """One flag for each argument. Those in `positionals` may also be given bare."""
    properties = input_schema(tool)["properties"]
    aliases = {"target_langs": "--target-lang", **(aliases or {})}
    for name in positionals:
        parser.add_argument(f"bare_{name}", nargs="?", metavar=name.upper(), help=_help(properties[name]))
    for name, schema in properties.items():
        # A command that ended early would take its run with it. Only `runs`, which watches, may.
        if name in without or (name == "wait_seconds" and "default" not in schema):
            continue
        flags = [f"--{name.replace('_', '-')}", *([aliases[name]] if name in aliases else [])]
        text = SUPPRESS if name in positionals and len(flags) == 1 else _help(schema)
        parser.add_argument(*flags, dest=name, default=SUPPRESS, help=text, **_parsing(name, schema))
    parser.add_argument("--json", action="store_true", help="Print the whole result as JSON.")


def tool_arguments(options: Namespace, tool: Tool) -> dict[str, Any]:
    given = vars(options)
    arguments: dict[str, Any] = {}
    for name in input_schema(tool)["properties"]:
        value = given.get(name, given.get(f"bare_{name}"))
        if value is None:
            continue
        if name in _COMMA_LISTS:
            value = [part.strip() for word in value for part in word.split(",") if part.strip()]
        arguments[name] = value
    return arguments


def _parsing(name: str, schema: Schema) -> dict[str, Any]:
    kind = schema.get("type")
    if kind == "boolean":
        return {"action": BooleanOptionalAction if schema.get("default") else "store_true"}
    if kind == "array" and schema["items"].get("type") == "string":
        return {"action": "extend", "nargs": "+", "metavar": "A,B" if name in _COMMA_LISTS else "TEXT"}
    if kind in ("array", "object"):
        return {"type": _from_json, "metavar": "JSON"}
    if "enum" in schema:
        return {"choices": schema["enum"]}
    return {"type": _SCALARS[kind], "metavar": "N"} if kind in _SCALARS else {}


def _help(schema: Schema) -> str:
    default = f" Default: {schema['default']}." if "default" in schema else ""
    return f"{schema['description']}{default}".replace("%", "%%")


def _from_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ArgumentTypeError(f"not JSON ({error}). For a file, use the flag that ends in -path.") from None
