"""The threads that send batches and store the answers as they arrive."""

import contextvars
import queue
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mtprobe.messages import Reply
from mtprobe.translators.base import RejectedError, Request, Translator
from mtprobe.translators.batches import Batch
from mtprobe.translators.meter import Meter
from mtprobe.translators.retries import HaltedError, Sender
from mtprobe.translators.vetting import vet

if TYPE_CHECKING:
    from mtprobe.translators.cache import TranslationCache


class Pool:
    """Daemon threads, because an executor's would keep a closing process alive for a slow request."""

    def __init__(
        self,
        translator: Translator,
        cache: "TranslationCache | None",
        meter: Meter,
        size: int,
        stopping: Callable[[], bool],
    ) -> None:
        # Batches handed in and not yet collected.
        self.pending = 0
        # What ended the job early. Nothing more is sent once it is set.
        self.failure: BaseException | None = None
        self._translator = translator
        self._cache = cache
        self._meter = meter
        self._size = size
        self._threads = 0
        self._closed = False
        self._sender = Sender(translator, lambda: self._closed or self.failure is not None or stopping())
        self._batches: queue.SimpleQueue[Batch | None] = queue.SimpleQueue()
        self._arrivals: queue.SimpleQueue[dict[str, Reply]] = queue.SimpleQueue()

    @property
    def is_full(self) -> bool:
        """Each thread has a batch in reserve, so that none idles while the caller judges an answer."""
        return self.pending >= 2 * self._size

    def submit(self, batch: Batch) -> None:
        self.pending += 1
        self._batches.put(batch)
        if self._threads < min(self.pending, self._size):
            self._threads += 1
            context = contextvars.copy_context()
            threading.Thread(target=context.run, args=(self._work,), name="translator", daemon=True).start()

    def collect(self, timeout: float) -> dict[str, Reply] | None:
        """One batch's replies by cache key, short if the job halted; None if no batch ends in time."""
        try:
            replies = self._arrivals.get(timeout=timeout)
        except queue.Empty:
            return None
        self.pending -= 1
        return replies

    def close(self) -> None:
        """Send nothing more. Requests in flight are paid for, so their answers are still stored."""
        self._closed = True
        for _ in range(self._threads):
            self._batches.put(None)

    def _work(self) -> None:
        while (batch := self._batches.get()) is not None:
            replies: dict[str, Reply] = {}
            try:
                self._sender.wait_for_turn()
                self._meter.count_sent(len(batch.requests))
                for answered in self._send(list(batch.requests.items())):
                    replies |= answered
                    self._store(answered)
            except HaltedError:
                pass
            except BaseException as error:
                self.failure = self.failure or error
            self._arrivals.put(replies)
        if self._cache:
            self._cache.release()

    def _send(self, keyed: list[tuple[str, Request]]) -> Iterator[dict[str, Reply]]:
        """A rejected batch, which is not billed, is halved until the text at fault stands alone."""
        try:
            replies, seconds = self._sender.send([request for _, request in keyed])
        except RejectedError as error:
            if error.may_blame_one and (middle := len(keyed) // 2):
                for half in (keyed[:middle], keyed[middle:]):
                    self._sender.wait_for_turn()
                    yield from self._send(half)
                return
            self._sender.note_rejection(error)
            replies, seconds = [Reply(error=str(error))] * len(keyed), None
        answered = zip(keyed, replies, strict=True)
        vetted = {key: vet(self._translator, request, reply) for (key, request), reply in answered}
        self._meter.count_replies(list(vetted.values()), seconds)
        yield vetted

    def _store(self, replies: dict[str, Reply]) -> None:
        texts = {key: reply.text for key, reply in replies.items() if reply.text is not None}
        if self._cache and texts:
            self._cache.put(texts)
