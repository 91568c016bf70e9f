"""Translations on disk, shared between processes. It never unpickles, and evicts no translation."""

import errno
import json
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

import diskcache
from diskcache.core import MODE_RAW
from filelock import FileLock

from mtprobe.definition import explain_os_error
from mtprobe.paths import home_folder
from mtprobe_validators.errors import MtprobeError

# Names the folder, so that releases with different formats can share one home.
FORMAT_VERSION = 1

# The statements never change, so one that SQLite cannot make sense of shows damage too.
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH")
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")

T = TypeVar("T")
_log = logging.getLogger(__name__)


class _TextOnlyDisk(diskcache.Disk):  # type: ignore[misc]
    """diskcache lets each row choose its decoder, pickle included. Here a row is JSON text or nothing."""

    def put(self, key: str) -> tuple[str, bool]:
        return key, True

    def get(self, key: str, raw: bool) -> str:
        return key

    def store(self, value: str, read: bool, key: object = None) -> tuple[int, int, None, str]:
        return 0, MODE_RAW, None, json.dumps({"text": value})

    def fetch(self, mode: int, filename: object, value: str, read: bool) -> str | None:
        try:
            text = json.loads(value)["text"] if mode == MODE_RAW else None
        except (ValueError, TypeError, KeyError):
            return None
        return text if isinstance(text, str) else None

    def remove(self, file_path: str) -> None:
        """Nothing is stored in files, and a row must not be able to name one to delete."""


class TranslationCache:
    """Safe across threads. A damaged database is set aside and begun again.

    What costs nothing to make again has a `name` of its own, and loses its oldest rows beyond `most_bytes`.
    """

    def __init__(self, name: str = f"v{FORMAT_VERSION}", most_bytes: int | None = None) -> None:
        self._folder = home_folder("cache") / name
        self._eviction = (
            {"size_limit": most_bytes} if most_bytes else {"eviction_policy": "none", "cull_limit": 0}
        )
        self._database = self._folder / diskcache.core.DBNAME
        self._lock = threading.Lock()
        self._writing = threading.Lock()
        self._store: diskcache.Cache | None = None
        self._opened: os.stat_result | None = None

    def get(self, key: str) -> str | None:
        def read(store: diskcache.Cache) -> str | None:
            try:
                text: str | None = store.get(key, retry=True)
            except sqlite3.OperationalError as error:
                if _code(error):
                    raise
                # The row is not UTF-8. It is a miss, and the other rows are still good.
                return None
            return text

        return self._use(read)

    def put(self, texts: Mapping[str, str]) -> None:
        """Store these texts by their keys, in one transaction."""

        def write(store: diskcache.Cache) -> None:
            with store.transact(retry=True):
                for key, text in texts.items():
                    store.set(key, text)

        # Threads queue here, because SQLite would have them sleep and poll.
        with self._writing:
            self._use(write)

    def release(self) -> None:
        """Close the calling thread's connection."""
        if self._store is not None:
            self._store.close()

    def _use(self, action: Callable[[diskcache.Cache], T]) -> T:
        try:
            store = None
            try:
                store = self._open()
                return action(store)
            except (sqlite3.DatabaseError, TypeError, ValueError) as error:
                # A store that another thread has just set aside can fail in any way.
                if self._store is store and not _is_damage(error):
                    raise
            self._set_aside(store)
            return action(self._open())
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def _open(self) -> diskcache.Cache:
        with self._lock:
            if self._store is None:
                with self._between_processes():
                    self._folder.mkdir(mode=0o700, exist_ok=True)
                    self._database.touch()
                    self._opened = self._database.stat()
                    self._store = diskcache.Cache(str(self._folder), disk=_TextOnlyDisk, **self._eviction)
            return self._store

    def _set_aside(self, damaged: diskcache.Cache | None) -> None:
        with self._lock, self._between_processes():
            if damaged is not None:
                damaged.close()
            # Another thread or process may have replaced it already.
            if self._store is not damaged:
                return
            self._store = None
            if (
                self._opened
                and self._database.exists()
                and os.path.samestat(self._opened, self._database.stat())
            ):
                aside = self._folder.with_name(f"{self._folder.name}.damaged-{time.time_ns()}")
                self._folder.rename(aside)
                _log.warning(
                    "The translation cache was damaged. It is now in %s; a new one was begun.", aside
                )

    def _between_processes(self) -> FileLock:
        return FileLock(self._folder.with_suffix(".lock"))

    def _explain(self, error: sqlite3.Error) -> MtprobeError:
        if _code(error).startswith(_NO_ROOM):
            return explain_os_error(OSError(errno.ENOSPC, "", str(self._folder)))
        return MtprobeError(
            f"The translation cache cannot be used ({error}). Check that {self._folder} is writable and "
            "on a local disk with free space, or delete it: finished runs are kept."
        )


def _is_damage(error: Exception) -> bool:
    """An error without a code is Python's own, about a garbled setting."""
    return not _code(error) or _code(error).startswith(_DAMAGE)


def _code(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")
