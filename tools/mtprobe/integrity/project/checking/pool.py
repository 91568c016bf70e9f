"""Work spread over every core."""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from mtprobe.processes import Child, ChildEndedError, TaskError
from mtprobe_validators.errors import MtprobeError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_PATIENCE = 0.2

# In a child: its work, which is sent once because it may hold a large glossary.
_work: Callable[[Any], Any]


def usable_cores() -> int:
    if getattr(sys, "frozen", False) or not sys.executable:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_processes(
    work: Callable[[Job], Outcome],
    jobs: Sequence[Job],
    processes: int,
    waiting: Callable[[], None] = lambda: None,
) -> Generator[Outcome, None, None]:
    """`map(work, jobs)`. Closing the iterator ends the workers at once.

    So does an exception from `waiting`, which is called several times a second while a job takes long.
    """
    children: list[Child] = []
    idle: SimpleQueue[tuple[Child, Callable[[Job], Outcome] | None]] = SimpleQueue()

    def send(job: Job) -> list[Outcome]:
        child, unsent = idle.get()
        try:
            return [child.call(_do, job, unsent)]
        except (ChildEndedError, TaskError, MtprobeError):
            return []
        finally:
            idle.put((child, None))

    threads = ThreadPoolExecutor(processes)
    try:
        for _ in range(processes):
            children.append(Child(quiet=True))
            idle.put((children[-1], work))
        for job, future in [(job, threads.submit(send, job)) for job in jobs]:
            while not wait([future], _PATIENCE).done:
                waiting()
            answer = future.result()
            # What a child could not do is done here, where a failure can be seen.
            yield answer[0] if answer else work(job)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for child in children:
            child.kill()
        threads.shutdown()
        for child in children:
            child.close()


def _do(job: object, work: Callable[[Any], Any] | None) -> Any:
    global _work
    _work = work or _work
    return _work(job)
