"""Counts what a call sends and what that costs."""

import threading
from bisect import insort
from collections.abc import Sequence
from math import ceil

from mtprobe.messages import Reply
from mtprobe.runs.types import Usage


class Meter:
    """Safe across threads."""

    def __init__(self) -> None:
        self.sent = 0
        self._lock = threading.Lock()
        self._totals = Usage()
        self._latencies: list[float] = []

    def count_sent(self, texts: int) -> None:
        with self._lock:
            self.sent += texts

    def count_replies(self, replies: Sequence[Reply], seconds: float | None) -> None:
        with self._lock:
            self._totals.input_tokens += sum(reply.input_tokens for reply in replies)
            self._totals.output_tokens += sum(reply.output_tokens for reply in replies)
            self._totals.reasoning_tokens += sum(reply.reasoning_tokens for reply in replies)
            self._totals.characters += sum(reply.characters for reply in replies)
            if seconds is not None:
                insort(self._latencies, round(seconds * 1000, 1))

    def usage(self) -> Usage | None:
        """None until something has been sent."""
        with self._lock:
            latencies = {"latency_median_ms": self._percentile(0.5), "latency_p95_ms": self._percentile(0.95)}
            return self._totals.model_copy(update=latencies) if self.sent else None

    def _percentile(self, share: float) -> float | None:
        return self._latencies[ceil(share * len(self._latencies)) - 1] if self._latencies else None
