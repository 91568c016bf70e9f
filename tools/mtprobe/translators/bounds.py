"""Bounds a whole HTTP request in time and size. A client's own timeouts start again with every byte."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from typing import Any, TypeVar

import httpx2

from mtprobe_validators.limits import DOCUMENT_SIZE

Client = TypeVar("Client", bound=httpx2.Client)

_OF_THE_BYTES_SENT = ("content-encoding", "content-length", "transfer-encoding")


class OversizedError(httpx2.RequestError):
    """The reply was larger than anything that could be checked."""


def bounded(client: Client, seconds: float) -> Client:
    """The client, whose requests now end within `seconds`. Each is read whole, on a thread of its own."""
    send = client.send

    def send_within(request: httpx2.Request, **options: Any) -> httpx2.Response:
        outcome: Future[httpx2.Response] = Future()
        options["stream"] = True

        def exchange() -> httpx2.Response:
            deadline = time.monotonic() + seconds
            with closing(send(request, **options)) as response:
                return _read(response, deadline)

        threading.Thread(target=_settle, args=(outcome, exchange), daemon=True).start()
        try:
            return outcome.result(seconds)
        except TimeoutError:
            raise httpx2.ReadTimeout(f"no whole reply within {seconds:g} s", request=request) from None

    client.send = send_within  # type: ignore[method-assign]
    return client


def _settle(outcome: Future[httpx2.Response], exchange: Callable[[], httpx2.Response]) -> None:
    try:
        outcome.set_result(exchange())
    except Exception as error:
        outcome.set_exception(error)


def _read(response: httpx2.Response, deadline: float) -> httpx2.Response:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > DOCUMENT_SIZE.most:
            raise OversizedError(DOCUMENT_SIZE.refusal("The reply"), request=response.request)
    headers = [pair for pair in response.headers.raw if pair[0].decode().lower() not in _OF_THE_BYTES_SENT]
    return httpx2.Response(
        response.status_code, headers=headers, content=bytes(body), request=response.request
    )
