"""What translation services and dataset hosts have in common: addresses, clients and error replies."""

import contextlib
import json
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from mtprobe.version import __version__
from mtprobe_validators.errors import InputError

if TYPE_CHECKING:
    import httpx2

_CONNECT_SECONDS = 10.0
_LONGEST_COMPLAINT = 2_000
_ERROR_STATUS = re.compile("[45][0-9][0-9]")


@dataclass(frozen=True, slots=True)
class Complaint:
    """An error reply. `message` is the server's own, and may echo a key: redact it before showing it."""

    status: int
    message: str
    # The service's own names for the error, such as `insufficient_quota` or `403001`.
    codes: frozenset[str]
    retry_after: float | None

    def mentions(self, *phrases: str) -> bool:
        return any(phrase in self.message.lower() for phrase in phrases)


def checked_url(url: str, origin: str) -> str:
    """A base URL without its final slash. `origin` names the setting that it came from."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return url.rstrip("/")
    raise InputError(f"Set {origin} to an address such as https://example.com or http://localhost:8000/v1.")


def host_of(url: str) -> str:
    """The part of an address that is safe to show: no password, path or signature."""
    return urlsplit(url).netloc.rpartition("@")[2]


def is_sendable_key(key: str) -> bool:
    """Whether it fits in a header. An HTTP library's own refusal would quote it."""
    return key.isascii() and key.isprintable()


def timeouts(read_seconds: float) -> "httpx2.Timeout":
    import httpx2

    return httpx2.Timeout(read_seconds, connect=min(read_seconds, _CONNECT_SECONDS))


def new_client(read_seconds: float) -> "httpx2.Client":
    import httpx2

    return httpx2.Client(
        timeout=timeouts(read_seconds),
        limits=httpx2.Limits(max_connections=None),
        headers={"User-Agent": f"mtprobe/{__version__}"},
    )


def read_complaint(response: "httpx2.Response") -> Complaint:
    details = _error_details(response.content)
    text = "" if "html" in response.headers.get("content-type", "") else response.text
    message = details.get("message") or details.get("detail") or text or response.reason_phrase
    named = [*map(details.get, ("code", "type", "status")), _object(details.get("details")).get("error_code")]
    if "flagged_input" in _object(details.get("metadata")):
        named.append("flagged")
    status = response.status_code
    # A gateway that has already sent 200 can only give its provider's status in the body.
    if response.is_success and _ERROR_STATUS.fullmatch(code := str(details.get("code"))):
        status = int(code)
    codes = frozenset(map(str, filter(None, named)))
    return Complaint(status, str(message)[:_LONGEST_COMPLAINT], codes, _retry_after(response))


def _error_details(body: bytes) -> dict[str, object]:
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    whole = _object(parsed)
    error = _object(whole.get("error")) or _object(_object(whole.get("choices")).get("error"))
    return {"message": whole.get("error")} | whole | error


def _object(value: object) -> dict[str, object]:
    """The value if it is an object, or a list's first. Gemini wraps its errors in a list."""
    first = value[0] if isinstance(value, list) and value else value
    return first if isinstance(first, dict) else {}


def _retry_after(response: "httpx2.Response") -> float | None:
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with contextlib.suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(response.headers[header]) * unit):
                return max(0.0, seconds)
    with contextlib.suppress(KeyError, ValueError, TypeError, OverflowError):
        moment = parsedate_to_datetime(response.headers["retry-after"])
        return max(0.0, (moment - datetime.now(UTC)).total_seconds())
    return None
