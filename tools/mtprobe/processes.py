"""A child process that runs this package's functions.

`multiprocessing` will not do: forking a threaded server can deadlock, and spawning runs the user's
script again. So a child is a fresh interpreter that imports only what it is asked to run. It talks in
pickles, which is safe because both ends of its pipes are mtprobe.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

from mtprobe_validators.errors import MtprobeError

P = ParamSpec("P")
T = TypeVar("T")


class ChildEndedError(Exception):
    """The child died, or never started."""


class TaskError(Exception):
    """A task raised something other than an `MtprobeError`. The message gives its type and text."""


class Child:
    """Runs one task at a time. It ends when it is closed, or when this process does."""

    def __init__(self, *, niceness: int = 0, quiet: bool = False) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        # -P keeps the project under test, which may be the working directory, off the import path.
        path = os.pathsep.join(folder for folder in sys.path if folder)
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet else None,
                env=os.environ | {"PYTHONPATH": path},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def call(self, task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`task` is a module-level function on plain data. Its `MtprobeError` is raised here."""
        request, process = pickle.dumps((task, args, kwargs)), self._process
        if not (process and process.stdin and process.stdout):
            raise ChildEndedError
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.kill()
            raise ChildEndedError from None
        if error is not None:
            raise error if isinstance(error, MtprobeError) else TaskError(error)
        return cast(T, result)

    def kill(self) -> None:
        """Safe while another thread waits in `call`, which then raises."""
        if self._process:
            self._process.kill()

    def close(self) -> None:
        if self._process:
            self.kill()
            with suppress(OSError), self._process:
                pass
            self._process.wait()


def _end_with(parent: int) -> None:
    """A closed pipe is noticed only between tasks, and a task may be long."""
    while os.getppid() == parent:
        time.sleep(0.25)
    os._exit(1)


def _serve(niceness: int) -> None:
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    # Whatever a task prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            task, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps((task(*args, **kwargs), None))
            except MtprobeError as error:
                reply = pickle.dumps((None, error))
            except Exception as error:
                traceback.print_exc()
                reply = pickle.dumps((None, f"{type(error).__name__}: {str(error)[:300]}"))
            replies.write(reply)
            replies.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
