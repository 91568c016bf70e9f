"""Runs model code here, or behind the server in a process that can neither stall nor crash it."""

import contextlib
import importlib.util
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from mtprobe.caller import current_caller
from mtprobe_validators.errors import MtprobeError

P = ParamSpec("P")
T = TypeVar("T")

INSTALL_LOCAL = (
    'install the "local" extra: pip install ".[local]" in the mtprobe checkout. '
    "Without a GPU, install PyTorch's CPU build first."
)

_NICENESS = 15

# One task at a time: a model already uses every core, and loaded models are shared.
_turn = threading.RLock()
_process: subprocess.Popen[bytes] | None = None


def has_local_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in ("torch", "transformers"))


def require_local_extra(purpose: str) -> None:
    if not has_local_extra():
        raise MtprobeError(f"{purpose} needs local models. To use them, {INSTALL_LOCAL}")


def run_task(task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call `task` where models live.

    A task is a module-level function on plain data, in a module that imports torch only inside its
    functions. It should take seconds, not minutes: runs share the worker, and stop only between tasks.
    """
    with _turn:
        if not current_caller().isolate_models:
            return task(*args, **kwargs)
        result, error = _exchange(pickle.dumps((task, args, kwargs)))
    if error:
        raise error
    return cast(T, result)


def stop_worker() -> None:
    global _process
    process, _process = _process, None
    if process:
        process.kill()
        with contextlib.suppress(OSError), process:
            pass


def _exchange(request: bytes) -> tuple[object, Exception | None]:
    """Pickle is safe here: both ends of these pipes are mtprobe."""
    global _process
    if _process is None or _process.poll() is not None:
        stop_worker()
        # -P keeps the working directory, which is the project under test, off the import path.
        command = [sys.executable, "-P", "-m", __name__]
        _process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process = _process
    assert process.stdin and process.stdout
    try:
        process.stdin.write(request)
        process.stdin.flush()
        return cast(tuple[object, Exception | None], pickle.load(process.stdout))
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        stop_worker()
        raise MtprobeError(
            "The model's process ended, most often for lack of memory. "
            "Repeat the call to resume, or choose a smaller model."
        ) from None


def _serve() -> None:
    """The worker's loop. It ends when the server closes the pipe, or dies."""
    if hasattr(os, "nice"):
        # A model takes every core, and the server's quick calls must come first.
        os.nice(_NICENESS)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            task, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps((task(*args, **kwargs), None))
            except MtprobeError as error:
                reply = pickle.dumps((None, error))
            except Exception as error:
                traceback.print_exc()
                failure = MtprobeError(f"The model failed with {type(error).__name__}: {str(error)[:300]}")
                reply = pickle.dumps((None, failure))
            replies.write(reply)
            replies.flush()


if __name__ == "__main__":
    _serve()
