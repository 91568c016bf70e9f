"""What a job holds while it works: its state, its items and the signal to stop."""

import threading
import time
from collections.abc import Iterable
from typing import BinaryIO, Generic

from mtprobe.runs.store import RunFolder, item_line
from mtprobe.runs.types import Item, RunT

_SAVE_EVERY_SECONDS = 0.2


class RunStoppedError(Exception):
    """Unwinds a job that was cancelled or whose process is closing."""


class ActiveRun(Generic[RunT]):
    """A run that this process owns. The job updates `state`, and may keep its own files in `folder.path`."""

    def __init__(self, folder: RunFolder, state: RunT) -> None:
        self.folder = folder
        self.state = state
        self.interrupted = threading.Event()
        self._journal: BinaryIO | None = None
        self._saved_at = 0.0

    def stopping(self) -> bool:
        """Whether the job should spend nothing more."""
        return self.interrupted.is_set() or self.folder.cancel_path.exists()

    def checkpoint(self) -> None:
        """Publish `state` if that is due, and unwind if told to stop. Call it after each piece of work."""
        if time.monotonic() - self._saved_at >= _SAVE_EVERY_SECONDS:
            self.folder.save(self.state)
            self._saved_at = time.monotonic()
        if self.stopping():
            raise RunStoppedError

    def add(self, item: Item) -> None:
        """Append a finished item, so that it outlives a crash."""
        if self._journal is None:
            self._journal = self.folder.items_path.open("ab")
        self._journal.write(item_line(item))
        self._journal.flush()

    def replace_items(self, items: Iterable[Item]) -> None:
        """Swap all stored items at once: to put them in input order, or to drop those to be retried."""
        self.close_journal()
        self.folder.save_items(items)

    def close_journal(self) -> None:
        journal, self._journal = self._journal, None
        if journal:
            journal.close()
