"""The values in a JSON or JSON Lines file, each with its line. The contents tell which of the two it is."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

from mtprobe.reading.text import stream_lines
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import NESTING

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"\s*")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json_values(path: Path) -> Iterator[tuple[int, Any]]:
    """The lines of JSON Lines (streamed), the items of a JSON array, or a lone JSON value."""
    lines = enumerate(stream_lines(path), 1)
    number, first = next(((number, line) for number, line in lines if line.strip()), (0, ""))
    if not first:
        return
    if first.lstrip().startswith("[") or first.rstrip().endswith(("{", "[", ",")):
        text = "".join(chain(["\n" * (number - 1), first], (line for _, line in lines)))
        yield from _values_in(text, path)
        return
    for line_number, line in chain([(number, first)], lines):
        if text := line.strip():
            with _explained(path, line_number):
                value = _DECODER.decode(text)
            yield line_number, _checked(value, text, path, line_number)


def _values_in(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    line, counted = 1, 0
    with _explained(path, 1):
        for value, start, end in _array_items(text) if _is_one_array(text) else _consecutive(text):
            line += text.count("\n", counted, start)
            counted = start
            yield line, _checked(value, text[start:end], path, line)


def _is_one_array(text: str) -> bool:
    """Not so for JSON Lines whose every line is an array."""
    start = _skip_space(text, 0)
    return text.startswith("[", start) and not re.match(r"[^\n]*\][ \t]*\n\s*\[", text[start:])


def _consecutive(text: str) -> Iterator[tuple[Any, int, int]]:
    end = 0
    while (start := _skip_space(text, end)) < len(text):
        value, end = _DECODER.raw_decode(text, start)
        yield value, start, end


def _array_items(text: str) -> Iterator[tuple[Any, int, int]]:
    start = _skip_space(text, text.index("[") + 1)
    while not text.startswith("]", start):
        value, end = _DECODER.raw_decode(text, start)
        yield value, start, end
        start = _skip_space(text, end)
        if text.startswith(",", start):
            start = _skip_space(text, start + 1)
        elif not text.startswith("]", start):
            raise json.JSONDecodeError("Expecting ',' or ']'", text, start)
    if (rest := _skip_space(text, start + 1)) < len(text):
        raise json.JSONDecodeError("Extra data", text, rest)


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


@contextmanager
def _explained(path: Path, first_line: int) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {first_line + error.lineno - 1}: not valid JSON "
            f"({error.msg.removesuffix(' at')} at column {error.colno}). Repair or remove that line."
        ) from None
    except RecursionError:
        raise InputError(NESTING.refusal(f"{path}, line {first_line},")) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{path}, line {first_line}: a number has too many digits. Shorten it.") from None


def _checked(value: Any, text: str, path: Path, line: int) -> Any:
    """Refuse what parses here but would break whatever stores or prints it later."""
    if text.count("[") + text.count("{") > NESTING.most:
        brackets = re.findall(r"[][{}]", _STRING.sub("", text))
        depth = max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)
        NESTING.enforce(depth, f"{path}, line {line},")
    if _SURROGATE_ESCAPE.search(text) and re.search("[\ud800-\udfff]", json.dumps(value, ensure_ascii=False)):
        raise InputError(
            f"{path}, line {line}: a \\u escape holds half of a surrogate pair. Complete or remove it."
        )
    return value
