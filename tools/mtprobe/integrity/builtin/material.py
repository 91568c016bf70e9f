"""The suite's written material, which ships as TOML files beside this module."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Item = dict[str, Any]


@cache
def load(name: str) -> dict[str, Any]:
    resource = files("mtprobe.integrity.builtin") / "data" / f"{name}.toml"
    return tomllib.loads(resource.read_text(encoding="utf-8"))


def lines(block: str) -> list[str]:
    return block.strip().split("\n")


def pick(name: str, turn: int) -> str:
    choices: list[str] = load("terms")[name]
    return choices[turn % len(choices)]
