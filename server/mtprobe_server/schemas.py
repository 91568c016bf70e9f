"""A tool's arguments as flat JSON Schema, from which both front doors are built.

Several hosts mishandle `$ref`, `anyOf` and arrays without `items`, so none of those is emitted.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from pydantic import BaseModel, ConfigDict, create_model
from pydantic.json_schema import GenerateJsonSchema

import mtprobe

Schema = dict[str, Any]
Tool = Callable[..., BaseModel]

_KEPT_KEYWORDS = ("type", "description", "enum", "minimum", "maximum", "default", "required")


def find_tool(name: str) -> Tool:
    return cast(Tool, getattr(mtprobe, name))


def description(tool: Tool) -> str:
    return " ".join((tool.__doc__ or "").split())


@cache
def input_schema(tool: Tool) -> Schema:
    fields: dict[str, Any] = {
        name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(tool, eval_str=True).parameters.items()
    }
    model = create_model("Arguments", __config__=ConfigDict(arbitrary_types_allowed=True), **fields)
    schema = model.model_json_schema(schema_generator=_JsonOnly)
    return {**_flatten(schema, schema.get("$defs", {})), "additionalProperties": False}


class _JsonOnly(GenerateJsonSchema):
    """Python callers may pass objects where JSON has only a name."""

    def is_instance_schema(self, schema: Any) -> Schema:
        return {"type": "null"}

    callable_schema = is_instance_schema


def _flatten(node: Schema, definitions: Schema) -> Schema:
    if "$ref" in node:
        # A definition's own description is a docstring for programmers.
        target = definitions[node["$ref"].rpartition("/")[2]] | {"description": None}
        return _flatten(target | {key: node[key] for key in node if key != "$ref"}, definitions)
    if "anyOf" in node:
        first = next(member for member in node["anyOf"] if member.get("type") != "null")
        return _flatten(first | {key: node[key] for key in node if key != "anyOf"}, definitions)
    flat = {key: node[key] for key in _KEPT_KEYWORDS if node.get(key) not in (None, [], False)}
    if "minimum" in node:
        flat["minimum"] = node["minimum"]
    if "properties" in node:
        flat["properties"] = {
            name: _flatten(value, definitions) for name, value in node["properties"].items()
        }
    if node.get("type") == "array":
        flat["items"] = _flatten(node.get("items", {}), definitions)
    return flat
