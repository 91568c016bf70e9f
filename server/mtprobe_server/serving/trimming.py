"""Cutting JSON down to a number of bytes."""

import json
from typing import Any

from pydantic import BaseModel

Payload = dict[str, Any]

# (characters of a string, entries of a list), from generous to bare.
_ALLOWANCES = ((600, 12), (300, 5), (120, 3), (40, 1), (8, 0))


def size(value: object) -> int:
    """Bytes in the most wasteful usual spelling, so that the bound holds however a host writes it."""
    return len(json.dumps(value))


def without_idle_fields(model: BaseModel) -> Payload:
    """A required field that is None says something, as a missing rate does."""
    fields = type(model).model_fields
    dumped = model.model_dump(mode="json")
    return {name: value for name, value in dumped.items() if value is not None or fields[name].is_required()}


def clip(text: str, characters: int) -> str:
    text = text.encode(errors="replace").decode()
    if len(text) <= characters:
        return text
    return f"{text[:characters]}… [{len(text) - characters} more characters]"


def shrink(entry: Any, room: int) -> Any:
    """`entry` with its long strings and lists cut, as little as will fit `room`."""
    for characters, entries in _ALLOWANCES:
        smaller = _cut(entry, characters, entries)
        if size(smaller) <= room:
            break
    return smaller


def _cut(value: Any, characters: int, entries: int) -> Any:
    if isinstance(value, str):
        return clip(value, characters)
    if isinstance(value, list):
        return [_cut(entry, characters, entries) for entry in value[: max(entries, 2)]]
    if not isinstance(value, dict):
        return value
    cut = {key: _cut(inner, characters, entries) for key, inner in value.items()}
    shortened = (
        key for key, inner in value.items() if isinstance(inner, list) and len(cut[key]) < len(inner)
    )
    return cut | {f"{key}_omitted": len(value[key]) - len(cut[key]) for key in shortened}


def fit_summary(summary: Payload, room: int) -> tuple[Payload, dict[str, int]]:
    """Cut the largest field until all fit. Also gives the count that each list or table lost."""
    fitted = dict(summary)
    while (excess := size(fitted) - room) > 0:
        name = max(fitted, key=lambda key: size(fitted[key]))
        fitted[name] = _smaller(fitted[name], excess)
    lost = {
        name: len(value) - len(fitted[name])
        for name, value in summary.items()
        if isinstance(value, list | dict) and len(fitted[name]) < len(value)
    }
    return fitted, lost


def _smaller(value: Any, excess: int) -> Any:
    keep = max(len(value) // 2, len(value) - 1 - excess * len(value) // size(value)) if len(value) > 1 else 0
    if isinstance(value, str):
        return value[: max(0, keep - 8)] + "…"
    return dict(list(value.items())[:keep]) if isinstance(value, dict) else value[:keep]
