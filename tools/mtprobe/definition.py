"""How a typed function becomes a tool: checked arguments, and errors that name them."""

import difflib
import errno
import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar, cast

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from mtprobe.notes import pending_notes
from mtprobe_validators.errors import InputError, MtprobeError

P = ParamSpec("P")
Result = TypeVar("Result", bound=BaseModel)

_PROBLEMS_SHOWN = 3


def tool(function: Callable[P, Result]) -> Callable[P, Result]:
    """Check a tool's keyword arguments against its annotations, whichever door they came through."""
    config = ConfigDict(title=function.__name__, arbitrary_types_allowed=True, allow_inf_nan=False)
    # What `validate_call` does, without its two layers of wrappers.
    adapter: TypeAdapter[Result] = TypeAdapter(cast(Any, function), config=config)
    checked: Callable[[object], Result] = adapter.validator.validate_python
    names = list(inspect.signature(function).parameters)

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> Result:
        if args:
            raise InputError(f"{function.__name__} takes keyword arguments only: {', '.join(names)}.")
        notes: list[str] = []
        token = pending_notes.set(notes)
        try:
            result = checked(kwargs)
        except ValidationError as error:
            if error.title != function.__name__:
                raise
            raise InputError(_explain(error.errors(), names)) from None
        except OSError as error:
            raise explain_os_error(error) from error
        finally:
            pending_notes.reset(token)
        return _with_notes(result, notes) if notes else result

    return call


def _with_notes(result: Result, notes: list[str]) -> Result:
    if "notes" not in type(result).model_fields:
        return result
    return result.model_copy(update={"notes": list(dict.fromkeys([*(dict(result)["notes"] or ()), *notes]))})


def explain_os_error(error: OSError) -> MtprobeError:
    """A failure of the disk, in words that say what to do."""
    place = f" ({error.filename})" if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return MtprobeError(
            f"The disk is full{place}. Free some space or point MTPROBE_HOME at another disk, "
            "then repeat the call: finished work is kept."
        )
    return MtprobeError(f"{error.strerror or error}{place}. Check the path and its permissions.")


def _explain(problems: Sequence[ErrorDetails], names: Sequence[str]) -> str:
    # A union reports once for each of its members; the first says enough.
    by_argument: dict[str | int, ErrorDetails] = {}
    for problem in problems:
        by_argument.setdefault(problem["loc"][0], problem)
    return " ".join(_explain_one(problem, names) for problem in list(by_argument.values())[:_PROBLEMS_SHOWN])


def _explain_one(problem: ErrorDetails, names: Sequence[str]) -> str:
    argument, *inner = problem["loc"]
    if problem["type"] == "unexpected_keyword_argument":
        close = difflib.get_close_matches(str(argument), names, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"The arguments are: {', '.join(names) or 'none'}."
        return f"Unknown argument {str(argument)[:60]}. {advice}"
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in inner if step != "str")
    place = f"{argument}{''.join(steps)}"
    if problem["type"].startswith("missing"):
        return f"{place} is required."
    return f"{place}: {problem['msg'].removeprefix('Value error, ').rstrip('.')}."
