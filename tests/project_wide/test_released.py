"""Programs keep working: every name that a release had is still there.

`released.txt` only grows. At a release, `python -m tests.project_wide.test_released` appends the new names.
"""

import inspect
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

import mtprobe
from mtprobe.integrity.project.settings import Settings
from mtprobe_server.cli.main import COMMANDS, build_parser
from mtprobe_server.schemas import find_tool
from mtprobe_server.serving.definitions import TOOL_NAMES, definition
from mtprobe_validators.rulebook import all_rules

RECORD = Path(__file__).with_name("released.txt")


def released():
    return RECORD.read_text(encoding="utf-8").splitlines()


def surface():
    yield from (f"name {name}" for name in mtprobe.__all__)
    yield from (f"code {rule.code}" for rule in all_rules())
    yield from (f"setting {path}" for path in fields_of(Settings))
    for tool in TOOL_NAMES:
        yield from tool_surface(tool)
    for command in COMMANDS:
        yield from command_surface(command)


def tool_surface(tool):
    yield f"tool {tool}"
    signature = inspect.signature(find_tool(tool), eval_str=True)
    for name, parameter in signature.parameters.items():
        yield f"argument {tool} {name}"
        if parameter.default is not parameter.empty:
            yield f"optional {tool} {name}"
    for name, schema in definition(tool).input_schema["properties"].items():
        yield f"type {tool} {name} {schema['type']}"
        yield from (f"value {tool} {name} {value}" for value in schema.get("items", schema).get("enum", ()))
    yield from (f"field {tool} {path}" for path in fields_of(signature.return_annotation))


def command_surface(command):
    yield f"command {command}"
    for action in build_parser(command)._subparsers._group_actions[0].choices[command]._actions:
        yield from (f"flag {command} {flag}" for flag in action.option_strings or [action.dest])
        yield from (f"choice {command} {action.dest} {choice}" for choice in action.choices or ())


def fields_of(annotation):
    """The dotted paths of a model's fields, through lists and unions."""
    for member in get_args(annotation):
        yield from fields_of(member)
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        types = {name: field.annotation for name, field in annotation.model_fields.items()}
        types |= {name: field.return_type for name, field in annotation.model_computed_fields.items()}
        for name, inner in types.items():
            yield name
            yield from (f"{name}.{path}" for path in fields_of(inner))


def test_nothing_that_was_released_is_gone():
    assert sorted(set(released()) - set(surface())) == []


def test_a_released_tool_gains_no_required_argument():
    old = set(released())
    required = [
        f"argument {tool} {name}"
        for tool in TOOL_NAMES
        if f"tool {tool}" in old
        for name in definition(tool).input_schema.get("required", ())
    ]
    assert required
    assert [line for line in required if line not in old] == []


if __name__ == "__main__":
    new = sorted(set(surface()) - set(released()))
    with RECORD.open("a", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in new)
