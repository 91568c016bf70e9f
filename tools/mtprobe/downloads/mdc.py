"""Gets an archive from Mozilla Data Collective: its details, a signed address, then the bytes."""

import hashlib
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from mtprobe.config import environment
from mtprobe.downloads.published import Dataset
from mtprobe.downloads.transfer import Progress, fetch
from mtprobe.identity import digest
from mtprobe.redaction import redact
from mtprobe.web import Complaint, checked_url, host_of, is_sendable_key, read_complaint
from mtprobe_validators.errors import MtprobeError

if TYPE_CHECKING:
    import httpx2

_SITE = "https://mozilladatacollective.com"
_CREATE_KEY = f"create an API key at {_SITE}/profile/credentials"
# MDC does not say which hash it announces, so the length decides.
_CHECKSUM = re.compile(r"(?:\w+[:=-])?([0-9a-f]+)")
_HASHES = {32: "md5", 40: "sha1", 64: "sha256", 128: "sha512"}


class _Announced(BaseModel):
    checksum: str | None = None
    sizeBytes: int | None = None


class _Details(_Announced):
    id: str
    filename: str | None = None


class _Grant(_Announced):
    downloadUrl: str


Answer = TypeVar("Answer", bound=_Announced)


def fetch_archive(client: "httpx2.Client", dataset: Dataset, parts: Path, progress: Progress) -> Path:
    """The whole archive, as a file in `parts`."""
    api = _Api(client, dataset)
    details = api.ask("GET", dataset.mdc_id, _Details)
    grant = api.ask("POST", f"{quote(details.id, safe='')}/download", _Grant)
    announced = _Announced(
        checksum=grant.checksum or details.checksum, sizeBytes=grant.sizeBytes or details.sizeBytes
    )
    # Named for what was announced, so that bytes of an earlier release are never resumed.
    part = parts / f"{digest([details.filename or '', announced.model_dump()])[:16]}.part"
    fetch(client, grant.downloadUrl, part, partial(_fault_in, announced), progress)
    return part


class _Api:
    def __init__(self, client: "httpx2.Client", dataset: Dataset) -> None:
        self._client = client
        self._name = dataset.name
        self._page = f"{_SITE}/datasets/{dataset.mdc_id}"
        self._url = checked_url(environment("MDC_API_URL") or f"{_SITE}/api", "MDC_API_URL")
        self._key = environment("MDC_API_KEY") or ""
        if not self._key:
            raise MtprobeError(
                f"{self._name} needs a Mozilla Data Collective account. In a browser, {_CREATE_KEY} and "
                f"accept the terms at {self._page}. Then set MDC_API_KEY where mtprobe starts and repeat "
                "the call. Or download the archive from that page and give it as archive_path."
            )
        if not is_sendable_key(self._key):
            raise MtprobeError("MDC_API_KEY has a stray character. Copy the key again.")

    def ask(self, method: str, route: str, shape: type[Answer]) -> Answer:
        import httpx2

        # Only asking for the address takes the key.
        headers = {"Authorization": f"Bearer {self._key}"} if method == "POST" else {}
        try:
            response = self._client.request(
                method, f"{self._url}/datasets/{route}", headers=headers, follow_redirects=True
            )
        except httpx2.RequestError as error:
            raise MtprobeError(
                f"{host_of(self._url)} cannot be reached ({type(error).__name__}). Check the network and "
                f"MDC_API_URL, or download the archive from {self._page} and give it as archive_path."
            ) from None
        if not response.is_success:
            raise self._explain(read_complaint(response))
        try:
            return shape.model_validate_json(response.content)
        except ValidationError:
            raise MtprobeError(f"{host_of(self._url)} sent a malformed reply. Check MDC_API_URL.") from None

    def _explain(self, complaint: Complaint) -> MtprobeError:
        wait = f"in {complaint.retry_after:,.0f} s" if complaint.retry_after else "later"
        advice = {
            401: f"MDC_API_KEY is not valid: {_CREATE_KEY}, set it, and repeat the call.",
            403: f"Accept the dataset's terms in a browser, at {self._page}, then repeat the call.",
            404: f"Check MDC_API_URL, and that {self._page} still exists.",
            410: f"It has been withdrawn; {self._page} may name its successor.",
        }.get(complaint.status, f"Repeat the call {wait}.")
        said = redact(complaint.message, self._key).rstrip(".")
        return MtprobeError(
            f"Mozilla Data Collective did not give {self._name} (HTTP {complaint.status}: {said}). {advice}"
        )


def _fault_in(announced: _Announced, archive: Path) -> str | None:
    size = archive.stat().st_size
    if announced.sizeBytes and size != announced.sizeBytes:
        return f"it has {size:,} bytes, not the {announced.sizeBytes:,} announced"
    checksum = _CHECKSUM.fullmatch((announced.checksum or "").lower())
    if checksum is None or len(checksum[1]) not in _HASHES:
        return None
    with archive.open("rb") as file:
        found = hashlib.file_digest(file, _HASHES[len(checksum[1])]).hexdigest()
    return None if found == checksum[1] else "its checksum is not the one announced"
