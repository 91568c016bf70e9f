"""Starts a job, or joins the same one if it is already going, and waits for it."""

import contextlib
import contextvars
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, Generic

from filelock import BaseFileLock

from mtprobe.caller import current_caller
from mtprobe.definition import explain_os_error
from mtprobe.identity import digest
from mtprobe.runs.active import ActiveRun, RunStoppedError
from mtprobe.runs.store import RunFolder, snapshot
from mtprobe.runs.types import DamagedRunError, RunT
from mtprobe_validators.errors import InputError, MtprobeError

_POLL_SECONDS = 0.1
_STOP_GRACE_SECONDS = 3.0

_log = logging.getLogger(__name__)
_owned: set["_Owner[Any]"] = set()


def run_id_for(prefix: str, identity: object) -> str:
    """A run's name. `identity` is JSON: the input's contents, the resolved settings, the rules' version."""
    return f"{prefix}-{digest(identity)[:12]}"


def launch(
    state: RunT,
    work: Callable[[ActiveRun[RunT]], None],
    *,
    wait_seconds: float | None,
    brings_input: bool = False,
) -> RunT:
    """Do `work` under `state.run_id`, and return the run when it ends or `wait_seconds` have passed.

    `work` starts from the fresh `state` and the items of earlier attempts. It leaves `status` alone
    to mean `complete`. A complete run without errors is returned as it is, and a live one is joined,
    unless this call `brings_input` of its own: then its work waits its turn and always runs.
    """
    folder = RunFolder(state.run_id)
    folder.create()
    deadline = _deadline(wait_seconds)
    while True:
        with folder.gate():
            lock = folder.claim()
            if lock is not None:
                with contextlib.ExitStack() as unless_started:
                    unless_started.callback(lock.release)
                    stored = _stored(folder, type(state))
                    if stored and stored.status == "complete" and not stored.errors and not brings_input:
                        return snapshot(_as_repeated(stored))
                    owner = _Owner(folder, _begin(folder, state, stored), work, lock)
                    unless_started.pop_all()
                break
        # A run that is winding down after a cancel is resumed, not joined.
        waits_turn = brings_input or folder.cancel_path.exists()
        joined = _watch(folder, type(state), None if brings_input else deadline)
        owner_died = joined.status == "partial" and folder.load(type(state)).status == "running"
        if joined.status == "running" or not (waits_turn or owner_died):
            return snapshot(joined)
    return snapshot(owner.wait(deadline))


def wait_for(folder: RunFolder, run_type: type[RunT], wait_seconds: float) -> RunT:
    """The run once it is no longer running, or as it stands after `wait_seconds`."""
    return _watch(folder, run_type, _deadline(wait_seconds))


def stop_all() -> None:
    """Stop this process's runs, leaving them `partial`: a closed server must not go on spending."""
    owners = list(_owned)
    for owner in owners:
        owner.run.interrupted.set()
    deadline = time.monotonic() + _STOP_GRACE_SECONDS
    for owner in owners:
        owner.ended.wait(max(0.0, deadline - time.monotonic()))


class _Owner(Generic[RunT]):
    """The thread that does a run's work, holding its lock."""

    def __init__(
        self, folder: RunFolder, state: RunT, work: Callable[[ActiveRun[RunT]], None], lock: BaseFileLock
    ) -> None:
        self.run = ActiveRun(folder, state)
        self.ended = threading.Event()
        self._lock = lock
        self._bad_input: InputError | None = None
        _owned.add(self)
        context = contextvars.copy_context()
        threading.Thread(target=context.run, args=(self._do, work), name=folder.run_id, daemon=True).start()

    def wait(self, deadline: float | None) -> RunT:
        state = self.run.state
        try:
            while not self.ended.wait(_pause(deadline)):
                current_caller().on_progress(state.done, state.total)
                if _has_passed(deadline):
                    return self.run.folder.load(type(state))
        except BaseException:
            # Ctrl-C, or a request that the client withdrew.
            self.run.folder.cancel_path.touch()
            self.ended.wait(_STOP_GRACE_SECONDS)
            raise
        if self._bad_input:
            raise self._bad_input
        current_caller().on_progress(state.done, state.total)
        return state

    def _do(self, work: Callable[[ActiveRun[RunT]], None]) -> None:
        state = self.run.state
        try:
            work(self.run)
            if state.status == "running":
                state.status = "complete"
        except RunStoppedError:
            state.status = "cancelled" if self.run.folder.cancel_path.exists() else "partial"
            state.message = "Stopped before the end. Repeat the call to resume it."
        except Exception as error:
            self._fail(error)
        finally:
            self._finish()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, OSError):
            error = explain_os_error(error)
        elif isinstance(error, InputError):
            self._bad_input = error
        elif not isinstance(error, MtprobeError):
            _log.error("Run %s crashed", self.run.folder.run_id, exc_info=error)
            error = MtprobeError(f"mtprobe has a bug ({type(error).__name__}); its log has the traceback.")
        self.run.state.status, self.run.state.message = "failed", str(error)

    def _finish(self) -> None:
        try:
            self.run.close_journal()
            self.run.folder.save(self.run.state)
        except OSError as error:
            self._fail(error)
        finally:
            self._lock.release()
            _owned.discard(self)
            self.ended.set()


def _stored(folder: RunFolder, run_type: type[RunT]) -> RunT | None:
    """None for a run that is new or damaged."""
    try:
        run = folder.load_whole(run_type)
        if run.status == "complete":
            deque(run.stream_items(), maxlen=0)
    except DamagedRunError:
        return None
    return run


def _begin(folder: RunFolder, state: RunT, stored: RunT | None) -> RunT:
    state.created = stored.created if stored else datetime.now(UTC).isoformat(timespec="seconds")
    state.items_path = str(folder.items_path)
    folder.cancel_path.unlink(missing_ok=True)
    folder.save(state)
    if stored is None or folder.ends_in_mid_line():
        # Keeps the items that can still be read.
        folder.save_items(state.stream_items())
    return state


def _as_repeated(run: RunT) -> RunT:
    """A repeat sends nothing: every text that the run needed is already stored."""
    return run.model_copy(
        update={"translator_calls": 0, "cache_hits": run.cache_hits + run.translator_calls, "usage": None}
    )


def _watch(folder: RunFolder, run_type: type[RunT], deadline: float | None) -> RunT:
    while (run := folder.observe(run_type)).status == "running" and not _has_passed(deadline):
        current_caller().on_progress(run.done, run.total)
        time.sleep(_pause(deadline))
    return run


def _deadline(wait_seconds: float | None) -> float | None:
    return None if wait_seconds is None else time.monotonic() + wait_seconds


def _has_passed(deadline: float | None) -> bool:
    return deadline is not None and time.monotonic() >= deadline


def _pause(deadline: float | None) -> float:
    return _POLL_SECONDS if deadline is None else max(0.0, min(_POLL_SECONDS, deadline - time.monotonic()))
