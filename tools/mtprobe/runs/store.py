"""A run's folder: its state, its items, and the locks that say who is working on it."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from mtprobe.paths import home, home_folder, replacing
from mtprobe.runs.types import DamagedRunError, Item, Run, RunT
from mtprobe.sharing import patiently
from mtprobe_validators.errors import InputError, MtprobeError

FORMAT_VERSION = 1

_RUN_ID = re.compile(r"[a-z]+-[0-9a-f]{12}")
_ITEMS_READ_AT_ONCE_BYTES = 2_000_000


class RunFolder:
    """One run on disk. Whoever holds the owner lock works on it; the system frees it if they die."""

    def __init__(self, run_id: str) -> None:
        if not _RUN_ID.fullmatch(run_id):
            raise _unknown(run_id)
        self.run_id = run_id
        self.path = home() / "runs" / run_id
        self.state_path = self.path / "run.json"
        self.items_path = self.path / "items.jsonl"
        self.cancel_path = self.path / "cancel"

    @classmethod
    def existing(cls, run_id: str) -> "RunFolder":
        folder = cls(run_id)
        if not folder.state_path.is_file():
            raise _unknown(run_id)
        return folder

    @classmethod
    def newest_first(cls) -> list["RunFolder"]:
        states = sorted((home() / "runs").glob("*/run.json"), key=lambda path: -path.stat().st_mtime)
        return [cls(state.parent.name) for state in states if _RUN_ID.fullmatch(state.parent.name)]

    def create(self) -> None:
        (home_folder("runs") / self.run_id).mkdir(exist_ok=True)

    def gate(self) -> BaseFileLock:
        """Held for a moment around taking or testing ownership, so that a test never looks like an owner."""
        return FileLock(self.path / "gate.lock")

    def claim(self) -> BaseFileLock | None:
        """The owner lock, held, or None if the run is live. Call this inside `gate`."""
        lock = FileLock(self.path / "owner.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock

    def save(self, run: Run[Any]) -> None:
        fields = run.model_dump(mode="json", exclude={"items", "items_path", "items_matched", "report_path"})
        # Relative, so that a home can be moved.
        fields |= {name: os.path.relpath(path, self.path) for name, path in _paths_among(fields).items()}
        stored = {"format_version": FORMAT_VERSION, "items_bytes": self._items_bytes(), "run": fields}
        with replacing(self.state_path) as file:
            file.write(json.dumps(stored, indent=1).encode())

    def _items_bytes(self) -> int | None:
        return self.items_path.stat().st_size if self.items_path.is_file() else None

    def save_items(self, items: Iterable[Item]) -> None:
        self.save_lines(map(item_line, items))

    def save_lines(self, lines: Iterable[bytes]) -> None:
        with replacing(self.items_path) as file:
            file.writelines(lines)

    def ends_in_mid_line(self) -> bool:
        if not self._items_bytes():
            return False
        with self.items_path.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            return file.read() != b"\n"

    def stored_fields(self) -> dict[str, Any]:
        return self._read_state()[0]

    def _read_state(self) -> tuple[dict[str, Any], int]:
        """The run's fields, and the size that its items had when they were saved."""
        try:
            stored = json.loads(patiently(self.state_path.read_bytes))
            version, fields = int(stored["format_version"]), dict(stored["run"])
            items_bytes = int(stored.get("items_bytes") or 0)
        except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
            raise self._unreadable() from error
        if version > FORMAT_VERSION:
            raise MtprobeError(
                f"Run {self.run_id} has format version {version}, and this mtprobe reads up to "
                f"{FORMAT_VERSION}. Upgrade mtprobe to open it."
            )
        return fields, items_bytes

    def load(self, run_type: type[RunT]) -> RunT:
        """The state as its last writer left it."""
        return self._as_run(self.stored_fields(), run_type)

    def load_whole(self, run_type: type[RunT]) -> RunT:
        """The same, unless the items have changed since the run stopped."""
        fields, saved = self._read_state()
        run, found = self._as_run(fields, run_type), self._items_bytes() or 0
        if run.status != "running" and found != saved:
            raise DamagedRunError(self.run_id, self.items_path, f"has {found:,} bytes, not {saved:,}")
        return run

    def _as_run(self, stored: dict[str, Any], run_type: type[RunT]) -> RunT:
        fields = stored | {"items_path": self.items_path.name}
        fields |= {name: str(self.path / path) for name, path in _paths_among(fields).items()}
        try:
            return run_type.model_validate(fields)
        except ValueError as error:
            raise self._unreadable() from error

    def observe(self, run_type: type[RunT]) -> RunT:
        """The state as it truly is: a run whose owner died reads `partial`, and a damaged one is refused."""
        # What looks like damage may be a new attempt that has just begun. Behind the gate none can.
        with suppress(DamagedRunError):
            if (run := self.load_whole(run_type)).status != "running":
                return run
        with self.gate():
            lock = self.claim()
            if lock is None:
                return self.load(run_type)
            lock.release()
            run = self.load_whole(run_type)
        if run.status == "running":
            run.status = "partial"
            run.message = "The process that ran this has ended. Repeat the call to resume it."
        return run

    def _unreadable(self) -> DamagedRunError:
        return DamagedRunError(self.run_id, self.state_path, "cannot be read")


def _paths_among(fields: dict[str, Any]) -> dict[str, str]:
    """The fields that name a file in the run's folder."""
    return {name: str(value) for name, value in fields.items() if name.endswith("_path") and value}


def item_line(item: Item) -> bytes:
    return item.model_dump_json().encode() + b"\n"


def snapshot(run: RunT) -> RunT:
    """Fix a run's items as they are now, unless they are so many that they should stay on disk."""
    path = Path(run.items_path)
    if path.is_file() and path.stat().st_size > _ITEMS_READ_AT_ONCE_BYTES:
        return run
    return run.with_items(list(run.stream_items()))


def _unknown(run_id: str) -> InputError:
    return InputError(f"run_id: there is no run {run_id[:60]!r}. list_available shows the recent ones.")
