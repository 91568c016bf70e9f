"""Sends one batch until it is answered: backs off when throttled, and gives up on a dead service."""

import random
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence

from mtprobe.messages import Reply
from mtprobe.translators.base import (
    AccessError,
    RejectedError,
    Request,
    ThrottledError,
    TransientError,
    Translator,
    UnreachableError,
)

FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 20.0
# Our own deadline for one batch: a service's Retry-After can ask for days.
PATIENCE_SECONDS = 120.0
ATTEMPTS_AFTER_FAULTS = 4
# This many batches lost, with none answered meanwhile, mean that the service is down.
LOSSES_IN_A_ROW = 16
# This many rejections in the same words, before any answer, mean that no text will do.
LIKE_REJECTIONS = 8

_POLL_SECONDS = 0.05
_REQUEST_ID = re.compile(r"[\w-]{16,}")


class HaltedError(Exception):
    """The job stopped while this batch was waiting for its turn."""


class Sender:
    """Shared by a job's threads, so that one throttled request holds them all back."""

    def __init__(self, translator: Translator, halted: Callable[[], bool]) -> None:
        self._translator = translator
        self._halted = halted
        self._lock = threading.Lock()
        self._quiet_until = 0.0
        self._answered_at = 0.0
        self._losses = 0
        self._rejections: Counter[str] = Counter()

    def wait_for_turn(self, not_before: float = 0.0) -> None:
        while not self._halted():
            left = max(not_before, self._quiet_until) - time.monotonic()
            if left <= 0:
                return
            time.sleep(min(left, _POLL_SECONDS))
        raise HaltedError

    def send(self, requests: Sequence[Request]) -> tuple[list[Reply], float | None]:
        """A reply for each request, and the seconds that the answered attempt took. Rejections are raised."""
        began, attempts, faults = time.monotonic(), 0, 0
        while True:
            attempt_began = time.monotonic()
            try:
                replies = self._translator.translate_batch(requests)
            except UnicodeEncodeError:
                raise RejectedError("The text is not valid Unicode.", may_blame_one=True) from None
            except TransientError as error:
                attempts += 1
                is_fault = not isinstance(error, ThrottledError)
                faults += is_fault
                # A text that hangs the server must cost that text, not every attempt at the job.
                if is_fault and (
                    faults == ATTEMPTS_AFTER_FAULTS or time.monotonic() - began > PATIENCE_SECONDS
                ):
                    self._note_loss(error, began)
                    return [Reply(error=str(error))] * len(requests), None
                self._back_off(error, attempts, began)
            else:
                self._losses, self._answered_at = 0, time.monotonic()
                return replies, time.monotonic() - attempt_began

    def note_rejection(self, error: RejectedError) -> None:
        """Services give a bad key or setting any status that they like, so only its repetition shows it."""
        if self._answered_at or error.flagged:
            return
        words = _REQUEST_ID.sub("", str(error))
        with self._lock:
            self._rejections[words] += 1
            if self._rejections[words] >= LIKE_REJECTIONS:
                raise AccessError(
                    f"{error} It said so {LIKE_REJECTIONS} times and accepted nothing. "
                    "Check its key, model, languages and options, then repeat the call."
                )

    def _back_off(self, error: TransientError, attempts: int, began: float) -> None:
        now = time.monotonic()
        usual = min(FIRST_PAUSE_SECONDS * 2 ** min(attempts - 1, 16), LONGEST_PAUSE_SECONDS)
        pause = usual * random.uniform(0.5, 1) if error.retry_after is None else error.retry_after
        # While other batches are being answered the service is only slow, and patience starts afresh.
        if now + pause - max(began, self._answered_at) > PATIENCE_SECONDS:
            wait = f"in {pause:,.0f} s" if error.retry_after else "later, with a lower concurrency"
            raise AccessError(f"{error} Repeat the call {wait}: finished work is kept.")
        if isinstance(error, ThrottledError):
            with self._lock:
                self._quiet_until = max(self._quiet_until, now + (error.retry_after or FIRST_PAUSE_SECONDS))
        # A Retry-After of zero must not become a busy loop.
        self.wait_for_turn(now + max(pause, usual / 10))

    def _note_loss(self, error: TransientError, began: float) -> None:
        if isinstance(error, UnreachableError):
            raise AccessError(str(error))
        with self._lock:
            self._losses += self._answered_at < began
            if self._losses >= LOSSES_IN_A_ROW:
                raise AccessError(f"{error} It keeps failing. Repeat the call once it is back.")
