"""Gets requests answered: from the cache where it can, else by the translator, within a budget."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from mtprobe.identity import digest
from mtprobe.messages import Reply
from mtprobe.runs.active import RunStoppedError
from mtprobe.runs.types import Run, Usage
from mtprobe.translators.base import AccessError, Outcome, Request, Translator
from mtprobe.translators.batches import Batch, Batcher
from mtprobe.translators.meter import Meter
from mtprobe.translators.pool import Pool
from mtprobe.translators.vetting import vet

_POLL_SECONDS = 0.1

# By cache key, the outcomes that await one text's reply. The first is the one that was sent.
_Waiting = dict[str, list[Outcome]]


class Dispatcher:
    """One call's dealings with a translator. The budget and the counts span all its `translate` calls.

    A job uses it so:

        dispatcher = Dispatcher(translator, max_calls=max_calls, stopping=run.stopping)
        for outcome in dispatcher.translate(requests, run.state):
            ...  # outcome.request.tag, with outcome.translation, .error or .unsent
            run.checkpoint()
    """

    def __init__(
        self,
        translator: Translator,
        *,
        max_calls: int | None = None,
        concurrency: int | None = None,
        stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        # diskcache is slow to import, and imports Django wherever that is installed.
        from mtprobe.translators.cache import TranslationCache

        self.translator = translator
        # Requests answered without a call: from the cache, or by the same text earlier in this job.
        self.cache_hits = 0
        self._max_calls = max_calls
        self._concurrency = min(concurrency or translator.default_concurrency, translator.max_concurrency)
        self._stopping = stopping
        self._identity = digest(translator.identity)
        self._cache = TranslationCache() if translator.cacheable else None
        self._meter = Meter()
        self._admitted = 0
        # Replies that the cache does not hold, so that a duplicate is not sent again.
        self._uncached: dict[str, Reply] = {}

    @property
    def calls(self) -> int:
        """Texts sent. One that had to be sent again counts once."""
        return self._meter.sent

    @property
    def usage(self) -> Usage | None:
        return self._meter.usage()

    def report(self, run: Run[Any]) -> None:
        """Write the counts onto a run."""
        run.translator_calls, run.cache_hits, run.usage = self.calls, self.cache_hits, self.usage

    def calls_needed(self, requests: Iterable[Request]) -> int:
        """How many texts `translate` would send, given no budget. Sends nothing and needs no key."""
        try:
            return sum(1 for _ in self._missing(requests))
        finally:
            self._release_cache()

    def require_ready(self, requests: Iterable[Request]) -> None:
        """Before a run starts: raise if one of these would have to be sent, and a key is missing."""
        try:
            if self._max_calls != 0 and self.translator.needs() and any(self._missing(requests)):
                self._prepare()
        finally:
            self._release_cache()

    def translate(self, requests: Iterable[Request], run: Run[Any] | None = None) -> Iterator[Outcome]:
        """One outcome for each request, in order of arrival. Requests are read only as there is room.

        Once `max_calls` is spent, cached requests are still answered and the others come back `unsent`.
        The counts on `run` are kept current, however this ends. Raises `RunStoppedError` when told to
        stop. Raises `MtprobeError` for a bad key, a spent quota or a full disk, after yielding all that
        was paid for.
        """
        pool = Pool(self.translator, self._cache, self._meter, self._concurrency, self._stopping)
        try:
            with closing(pool):
                for outcome in self._outcomes(requests, pool):
                    if run is not None:
                        self.report(run)
                    yield outcome
        finally:
            if run is not None:
                self.report(run)
            self._release_cache()

    def _outcomes(self, requests: Iterable[Request], pool: Pool) -> Iterator[Outcome]:
        batcher = Batcher(self.translator)
        waiting: _Waiting = {}
        for index, request in enumerate(requests):
            self._stop_if_told()
            key, outcome = self._key(request), Outcome(request, index)
            if key in waiting:
                waiting[key].append(outcome)
            elif (reply := self._known(key, request)) is not None:
                yield self._answered(outcome, reply, reused=True)
            elif self._admit():
                waiting[key] = [outcome]
                yield from self._submit(batcher.add(key, self._as_sent(request)), pool, waiting)
            else:
                yield outcome
            if pool.failure:
                break
        yield from self._submit(batcher.rest(), pool, waiting)
        yield from self._collect(pool, waiting, until=lambda: not pool.pending)
        if pool.failure:
            raise pool.failure
        if waiting:
            raise RunStoppedError

    def _submit(self, batches: Iterable[Batch], pool: Pool, waiting: _Waiting) -> Iterator[Outcome]:
        for batch in batches:
            yield from self._collect(pool, waiting, until=lambda: not pool.is_full)
            pool.submit(batch)

    def _collect(self, pool: Pool, waiting: _Waiting, until: Callable[[], bool]) -> Iterator[Outcome]:
        """No more than is needed, so that the pool is refilled before the caller judges a backlog."""
        while not until():
            replies = pool.collect(_POLL_SECONDS)
            if replies is None:
                self._stop_if_told()
                continue
            for key, reply in replies.items():
                if self._cache is None or reply.text is None:
                    self._uncached[key] = reply
                for position, outcome in enumerate(waiting.pop(key)):
                    yield self._answered(outcome, reply, reused=position > 0)

    def _admit(self) -> bool:
        """Take one text out of the budget, if any is left."""
        if self._max_calls is not None and self._admitted >= self._max_calls:
            return False
        if not self._admitted:
            self._prepare()
        self._admitted += 1
        return True

    def _prepare(self) -> None:
        if needs := self.translator.needs():
            raise AccessError(f"{self.translator.name} is not ready: {needs}")
        self.translator.prepare()

    def _answered(self, outcome: Outcome, reply: Reply, *, reused: bool) -> Outcome:
        cached = reused and reply.text is not None
        self.cache_hits += cached
        return Outcome(outcome.request, outcome.index, reply.text, reply.error, cached)

    def _missing(self, requests: Iterable[Request]) -> Iterator[str]:
        """The keys that would be sent, each looked up and given once."""
        seen = set()
        for request in requests:
            if (key := self._key(request)) not in seen:
                seen.add(key)
                if self._known(key, request) is None:
                    yield key

    def _known(self, key: str, request: Request) -> Reply | None:
        if objection := self.translator.objection(request):
            return Reply(error=objection)
        text = self._cache.get(key) if self._cache else None
        # A cache may hold replies that were stored with their reasoning, or are too long to check.
        if text is not None and (reply := vet(self.translator, request, Reply(text))).error is None:
            return reply
        return self._uncached.get(key)

    def _as_sent(self, request: Request) -> Request:
        """Without the resources that this translator cannot take: they must not split its cache."""
        return replace(
            request,
            glossary=request.glossary if self.translator.takes_glossary else (),
            tm=request.tm if self.translator.takes_memory else (),
        )

    def _key(self, request: Request) -> str:
        parts = [self._identity, self._as_sent(request).as_json(), request.messages, request.repeat]
        return digest([*parts, *filter(None, (request.schema, self.translator.revision(request)))])

    def _stop_if_told(self) -> None:
        if self._stopping():
            raise RunStoppedError

    def _release_cache(self) -> None:
        if self._cache:
            self._cache.release()
