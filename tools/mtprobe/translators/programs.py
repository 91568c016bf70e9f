"""Runs a program within a time and an amount of output, and leaves none of its processes behind."""

import atexit
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Literal, NamedTuple

_POLL_SECONDS = 0.01
_LAST_WORDS_BYTES = 4_000

_running: set[subprocess.Popen[bytes]] = set()


class Ended(NamedTuple):
    # The exit status, or the bound that it was stopped at.
    status: int | Literal["timeout", "overflow"]
    output: bytes = b""
    last_words: str = ""


def run_program(words: Sequence[str], given: bytes, folder: Path, seconds: float, most_bytes: int) -> Ended:
    """Raises `OSError` if it cannot start. Files stand in for pipes, which a grandchild could hold open."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(given)
        stdin.seek(0)
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        process = subprocess.Popen(
            words,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        _running.add(process)
        deadline = time.monotonic() + seconds
        try:
            while process.poll() is None and max(_size(stdout), _size(stderr)) <= most_bytes:
                if time.monotonic() > deadline:
                    return Ended("timeout")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
        finally:
            _kill_group(process)
        if max(_size(stdout), _size(stderr)) > most_bytes:
            return Ended("overflow")
        stdout.seek(0)
        stderr.seek(max(0, _size(stderr) - _LAST_WORDS_BYTES))
        said = stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
        return Ended(process.returncode, stdout.read(), said)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    process.wait()
    _running.discard(process)


@atexit.register
def _kill_all() -> None:
    """In a session of its own, a program does not hear the terminal's interrupt."""
    for process in list(_running):
        _kill_group(process)
