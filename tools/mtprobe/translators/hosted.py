"""What all translators behind HTTP share: an address, a key, and the meaning of an error reply."""

import weakref
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, TypeVar

from mtprobe.config import Profile, environment
from mtprobe.identity import digest
from mtprobe.redaction import credentials_in, redact
from mtprobe.translators.base import (
    AccessError,
    RejectedError,
    ThrottledError,
    TransientError,
    Translator,
    UnreachableError,
)
from mtprobe.web import Complaint, checked_url, host_of, is_sendable_key, read_complaint

if TYPE_CHECKING:
    import httpx2


Client = TypeVar("Client", bound="httpx2.Client")


class HostedTranslator(Translator):
    hosted = True
    default_concurrency = 8

    service: ClassVar[str]
    default_url: ClassVar[str]
    # The conventional variables, the one to recommend first.
    url_variables: ClassVar[tuple[str, ...]]
    key_variables: ClassVar[tuple[str, ...]]

    def __init__(self, name: str, profile: Profile) -> None:
        self.name = name
        self.profile = profile
        self.default_concurrency = profile.concurrency or self.default_concurrency
        # A profile with its own address gets only the key that it names, never the one for the vendor.
        usual_variables = () if profile.base_url else self.key_variables
        self._key_variables = (profile.api_key_env,) if profile.api_key_env else usual_variables
        self.key = environment(*self._key_variables)
        self._url_origin = f"the base_url of {name}" if profile.base_url else self.url_variables[0]
        chosen_url = profile.base_url or environment(*self.url_variables)
        self.base_url = checked_url(chosen_url, self._url_origin) if chosen_url else self.usual_url()
        self.secrets = tuple(filter(None, [self.key, *credentials_in(self.base_url)]))

    def usual_url(self) -> str:
        return self.default_url

    @property
    def is_at_vendor(self) -> bool:
        return host_of(self.base_url) == host_of(self.usual_url())

    @property
    def settings(self) -> dict[str, object]:
        """Those of the profile that can change an answer."""
        changing = {"temperature", "max_tokens", "options", "version"}
        return self.profile.model_dump(include=changing, exclude_defaults=True)

    @property
    def identity(self) -> Mapping[str, object]:
        return {"service": self.service, "url": self.base_url, "settings": self.settings}

    @property
    def signature_parts(self) -> dict[str, object]:
        return {
            "translator": self.name,
            "endpoint": None if self.is_at_vendor else host_of(self.base_url),
            "settings": digest(self.settings)[:8] if self.settings else None,
        }

    def needs(self) -> str | None:
        if self.key is not None:
            return None if is_sendable_key(self.key) else f"{self._key_advice}: it has a stray character"
        if not self.is_at_vendor and not self.profile.api_key_env:
            return None
        return f"set {self._key_variables[0]}" if self._key_variables else self._key_advice

    def owned(self, client: Client) -> Client:
        """The client within the profile's timeout, and closed once no job or thread uses this translator."""
        from mtprobe.translators.bounds import bounded

        weakref.finalize(self, client.close).atexit = False
        return bounded(client, self.profile.timeout)

    def is_out_of_quota(self, complaint: Complaint) -> bool:
        return complaint.status == 402

    def is_bad_key(self, complaint: Complaint) -> bool:
        # Google's services, Gemini among them, answer 400.
        return complaint.status in (401, 403) or (complaint.status == 400 and complaint.mentions("api key"))

    def is_flagged(self, complaint: Complaint) -> bool:
        """Whether moderation objects to this text, as OpenRouter's does with a 403."""
        named = complaint.codes & {"flagged", "content_filter"}
        return complaint.status in (400, 403) and bool(named or complaint.mentions("flagged", "moderation"))

    def is_throttling(self, complaint: Complaint) -> bool:
        return complaint.status in (429, 529)

    def explain_refusal(self, response: "httpx2.Response") -> Exception:
        """The exception that tells the dispatcher what to do about an error reply."""
        complaint = read_complaint(response)
        said = f"HTTP {complaint.status}: {redact(complaint.message, *self.secrets).rstrip('.')}"
        if self.is_out_of_quota(complaint):
            return AccessError(
                f"The quota or credit for {self.name} is spent ({said}). "
                "Add to it, then repeat the call: finished work is kept."
            )
        if self.is_throttling(complaint):
            return ThrottledError(f"{self.name} is throttling requests ({said}).", complaint.retry_after)
        if self.is_flagged(complaint):
            return RejectedError(f"{self.name} flagged this text ({said}).", may_blame_one=True, flagged=True)
        if self.is_bad_key(complaint):
            return AccessError(f"{self.name} refused the key ({said}). To go on, {self._key_advice}.")
        if (
            complaint.status in (404, 405, 410)
            or complaint.status < 400
            or "model_not_found" in complaint.codes
        ):
            return AccessError(
                f"{self.name} was not found at {host_of(self.base_url)} ({said}). "
                f"Check its name and {self._url_origin}."
            )
        if complaint.status in (408, 409) or complaint.status >= 500:
            return TransientError(f"{self.name} failed ({said}).", complaint.retry_after)
        return RejectedError(
            f"{self.name} rejected the request ({said}).", may_blame_one=not complaint.mentions("lang")
        )

    def explain_silence(self, error: BaseException) -> Exception:
        """The same for a request that got no reply. `error` is the HTTP library's."""
        import httpx2

        from mtprobe.translators.bounds import OversizedError

        if isinstance(error, OversizedError):
            return RejectedError(f"{self.name} did not stop. {error}")
        cause = redact(f"{type(error).__name__}: {error}".rstrip(": ."), *self.secrets)
        if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return UnreachableError(
                f"{self.name} cannot be reached at {host_of(self.base_url)} ({cause}). "
                f"Check the network, {self._url_origin}, and that the server is running."
            )
        return TransientError(f"{self.name} gave no reply ({cause}).")

    @property
    def _key_advice(self) -> str:
        if not self._key_variables:
            return "name the variable that holds its key in the profile's api_key_env"
        in_use = next((name for name in self._key_variables if environment(name)), self._key_variables[0])
        return f"check {in_use}"
