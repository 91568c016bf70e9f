"""Runs model code here, or behind the server in a process that can neither stall nor crash it."""

import importlib.util
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from mtprobe.caller import current_caller
from mtprobe.processes import Child, ChildEndedError, TaskError
from mtprobe_validators.errors import MtprobeError

P = ParamSpec("P")
T = TypeVar("T")

INSTALL_LOCAL = (
    'install the "local" extra: pip install ".[local]" in the mtprobe checkout. '
    "Without a GPU, install PyTorch's CPU build first."
)

# A model takes every core, and the server's quick calls must come first.
_NICENESS = 15

# One task at a time: a model already uses every core, and loaded models are shared.
_turn = threading.RLock()
_worker: Child | None = None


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
    global _worker
    with _turn:
        if not current_caller().isolate_models:
            return task(*args, **kwargs)
        if _worker is None or not _worker.is_alive:
            stop_worker()
            _worker = Child(niceness=_NICENESS)
        try:
            return _worker.call(task, *args, **kwargs)
        except TaskError as error:
            raise MtprobeError(f"The model failed with {error}") from None
        except ChildEndedError:
            stop_worker()
            raise MtprobeError(
                "The model's process ended, most often for lack of memory. "
                "Repeat the call to resume, or choose a smaller model."
            ) from None


def stop_worker() -> None:
    global _worker
    worker, _worker = _worker, None
    if worker:
        worker.close()
