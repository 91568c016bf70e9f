"""Work spread over every core.

`multiprocessing` will not do: forking a threaded server can deadlock, and spawning runs the user's
script again. So each worker is a fresh interpreter that imports only this package, and talks on pipes.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Generic, TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def usable_cores() -> int:
    if getattr(sys, "frozen", False) or not sys.executable:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_processes(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], processes: int
) -> Generator[Outcome, None, None]:
    """`map(work, jobs)`. Closing the iterator ends the workers at once."""
    if processes < 2:
        yield from map(work, jobs)
        return
    workers: list[_Worker[Job, Outcome]] = []
    idle: SimpleQueue[_Worker[Job, Outcome]] = SimpleQueue()

    def send(job: Job) -> list[Outcome]:
        worker = idle.get()
        try:
            return worker.ask(job)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(processes)
    try:
        for _ in range(processes):
            workers.append(_Worker(work))
            idle.put(workers[-1])
        for job, answer in zip(jobs, threads.map(send, jobs), strict=True):
            # What a worker could not do is done here, where a failure can be seen.
            yield answer[0] if answer else work(job)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()
        threads.shutdown()
        for worker in workers:
            worker.release()


class _Worker(Generic[Job, Outcome]):
    def __init__(self, work: Callable[[Job], Outcome]) -> None:
        self.unsent = pickle.dumps(work)
        self.process: subprocess.Popen[bytes] | None = None
        # -P keeps the project under test, which may be the working directory, off the import path.
        path = os.pathsep.join(folder for folder in sys.path if folder)
        with suppress(OSError):
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": path},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def ask(self, job: Job) -> list[Outcome]:
        """The outcome, or nothing if the worker is gone."""
        if self.process and self.process.stdin and self.process.stdout:
            try:
                self.process.stdin.write(self.unsent + pickle.dumps(job))
                self.process.stdin.flush()
                self.unsent = b""
                return [pickle.load(self.process.stdout)]
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.kill()
        return []

    def kill(self) -> None:
        if self.process:
            self.process.kill()

    def release(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                pass
            self.process.wait()


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    work = pickle.load(sys.stdin.buffer)
    with suppress(EOFError):
        while True:
            answers.write(pickle.dumps(work(pickle.load(sys.stdin.buffer))))
            answers.flush()


if __name__ == "__main__":
    _serve()
