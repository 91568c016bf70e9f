"""What the SDK's transports do not tell a tool: that its client is gone, or sent half a character."""

import re
import threading
from collections.abc import AsyncIterator

import anyio
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Where an HTTP request's scope keeps the event that is set when its client disconnects.
CLIENT_GONE = "mtprobe.client_gone"
# The SDK cannot parse a lone surrogate, and answers "Parse error". This noncharacter stands in for it, so
# that the call arrives and the argument can be named. Its escape is as long as the one that it replaces.
HALF_CHARACTER = "\ufdd0"

_ESCAPE = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


def with_halves_marked(message: bytes) -> bytes:
    return _ESCAPE.sub(lambda escape: rb"\ufdd0" if escape[1] else escape[0], message)


class MarkedLines(anyio.AsyncFile[str]):
    async def __aiter__(self) -> AsyncIterator[str]:
        async for line in super().__aiter__():
            yield with_halves_marked(line.encode()).decode()


def watching(app: ASGIApp, most_bytes: int) -> ASGIApp:
    async def watched(scope: Scope, receive: Receive, send: Send) -> None:
        gone = scope[CLIENT_GONE] = threading.Event()

        async def receive_whole() -> Message:
            """An escape may straddle two pieces. A body over the limit is left for the SDK to refuse."""
            body = bytearray()
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body") or len(body) > most_bytes:
                    return {**message, "body": with_halves_marked(bytes(body))}
            if message["type"] == "http.disconnect":
                gone.set()
            return message

        await app(scope, receive_whole, send)

    return watched
