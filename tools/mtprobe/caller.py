"""Who is calling a tool: what they may touch, and how to keep them informed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Caller:
    """The defaults suit a Python program; the server and the command line set their own."""

    # Folders that path arguments must stay inside; None allows any. Relative paths start at the first.
    roots: tuple[Path, ...] | None = None
    # The user's configuration file, where `--config` names one.
    config_path: Path | None = None
    # Whether local models run in the worker process.
    isolate_models: bool = False
    # Told (done, total) while a call waits. It raises to abandon the call.
    on_progress: Callable[[int, int], None] = lambda done, total: None
    # Whether nobody waits for the call any longer. Any thread may ask.
    is_withdrawn: Callable[[], bool] = lambda: False


_PROGRAM = Caller()
_current: ContextVar[Caller] = ContextVar("caller", default=_PROGRAM)


def current_caller() -> Caller:
    return _current.get()


@contextmanager
def calling_as(caller: Caller) -> Iterator[None]:
    token = _current.set(caller)
    try:
        yield
    finally:
        _current.reset(token)
