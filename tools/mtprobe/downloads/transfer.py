"""Fetches one file, resuming where an earlier attempt or an earlier call left off."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from mtprobe.web import host_of
from mtprobe_validators.errors import MtprobeError
from mtprobe_validators.limits import ARCHIVE_SIZE

if TYPE_CHECKING:
    import httpx2

FIRST_PAUSE_SECONDS = 0.5
# Attempts in a row that get no further than those before them.
FRUITLESS_ATTEMPTS = 4

_CONTENT_RANGE = re.compile(r"bytes (\d{1,18})-")

# Told the bytes on disk and the bytes expected in all.
Progress = Callable[[int, int], None]


class _InterruptedError(Exception):
    """Another attempt may get further."""


def fetch(
    client: "httpx2.Client", url: str, part: Path, fault_in: Callable[[Path], str | None], progress: Progress
) -> None:
    """Fill `part` from `url`. `fault_in` says what is wrong with a finished file, if anything is.

    The name of `part` must change whenever the contents to be fetched do.
    """
    spliced = _fill(client, url, part, progress)
    fault = fault_in(part)
    if fault and spliced:
        # The bytes kept from before may be the bad ones.
        part.unlink()
        _fill(client, url, part, progress)
        fault = fault_in(part)
    if fault:
        part.unlink()
        raise MtprobeError(
            f"The download from {host_of(url)} is corrupt, and was discarded: {fault}. Repeat the call."
        )


def _fill(client: "httpx2.Client", url: str, part: Path, progress: Progress) -> bool:
    """Returns whether the file was put together from more than one response."""
    import httpx2

    part.touch()
    furthest, fruitless = part.stat().st_size, 0
    while True:
        try:
            return _attempt(client, url, part, progress)
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.TooManyRedirects):
            raise MtprobeError("The dataset's host gave an address that cannot be used. Try later.") from None
        except (httpx2.RequestError, _InterruptedError) as error:
            size = part.stat().st_size
            fruitless = 0 if size > furthest else fruitless + 1
            furthest = max(furthest, size)
            if fruitless == FRUITLESS_ATTEMPTS:
                cause = error if isinstance(error, _InterruptedError) else type(error).__name__
                raise MtprobeError(
                    f"The download from {host_of(url)} stopped after {size:,} bytes ({cause}). "
                    "Check the network, then repeat the call to resume it."
                ) from None
            progress(size, size)
            time.sleep(FIRST_PAUSE_SECONDS * (2**fruitless - 1))


def _attempt(client: "httpx2.Client", url: str, part: Path, progress: Progress) -> bool:
    have = part.stat().st_size
    # A range counts stored bytes, so they must not be compressed in transit.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with client.stream("GET", url, headers=headers, follow_redirects=True) as response:
        if have and response.status_code == 416:
            return True
        start = _start_of(response, url)
        if start not in (0, have):
            part.write_bytes(b"")
            raise _InterruptedError("the server sent the wrong range")
        length = response.headers.get("content-length", "")
        total = start + int(length) if length.isdecimal() else 0
        ARCHIVE_SIZE.enforce(total, "The download")
        with part.open("ab" if start else "wb") as file:
            for chunk in response.iter_raw():
                ARCHIVE_SIZE.enforce(file.tell() + len(chunk), "The download")
                file.write(chunk)
                progress(file.tell(), max(total, file.tell()))
    return start > 0


def _start_of(response: "httpx2.Response", url: str) -> int | None:
    """Where in the file the body begins. A server that ignores Range answers 200, with all of it."""
    status = response.status_code
    if status == 200:
        return 0
    if status == 206:
        stated = _CONTENT_RANGE.match(response.headers.get("content-range", ""))
        return int(stated[1]) if stated else None
    if status in (408, 429) or status >= 500:
        raise _InterruptedError(f"HTTP {status}")
    raise MtprobeError(
        f"{host_of(url)} refused the download (HTTP {status}). Repeat the call; if it is refused again, "
        "fetch the data in a browser and give its path."
    )
