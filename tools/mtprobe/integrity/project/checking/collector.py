"""Python's garbage collector, kept from searching a check's data again and again."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A check builds millions of objects that it keeps, and hardly any cycles. Python's own threshold is 700.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000

_tuning = threading.Lock()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """The setting is the whole process's, so of several threads only the first changes and restores it."""
    if not _tuning.acquire(blocking=False):
        yield
        return
    found = gc.get_threshold()
    try:
        # Zero has switched the collector off.
        gc.set_threshold(found[0] and max(found[0], _OBJECTS_BETWEEN_COLLECTIONS))
        yield
    finally:
        gc.set_threshold(*found)
        _tuning.release()
