"""What machine translation services share: many texts a request, as plain text or as markup."""

import json
import re
from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

from pydantic import ValidationError

from mtprobe.messages import Reply
from mtprobe.models.languages import match_code
from mtprobe.translators.base import Request
from mtprobe.translators.hosted import HostedTranslator
from mtprobe.web import new_client
from mtprobe_validators.formats import find_format
from mtprobe_validators.language.tags import english_name, find_locale, normalize_tag

if TYPE_CHECKING:
    import httpx2

Markup = Literal["html", "xml"] | None

# A closing or empty tag, or a line break: `a < b` and `<name>` alone are text.
_TAG = re.compile(r"</[A-Za-z][\w:.-]*\s*>|<[A-Za-z][^<>]*/>|<br>", re.IGNORECASE)


class ServiceTranslator(HostedTranslator):
    default_concurrency = 4
    # The option by which a profile can name the target in the service's own words.
    target_field: ClassVar[str]

    @cached_property
    def _client(self) -> "httpx2.Client":
        return self.owned(new_client(self.profile.timeout))

    def prepare(self) -> None:
        _ = self._client

    def objection(self, request: Request) -> str | None:
        tag = request.target_lang
        code = self.target_code(tag)
        if self.target_field in self.profile.options or _is_in_script(tag, code):
            return None
        return (
            f"{self.name} cannot be asked for {english_name(tag)} ({tag}): {code} gives another script. "
            f"If the service has a code for it, give that as options.{self.target_field} in a profile."
        )

    @abstractmethod
    def target_code(self, tag: str) -> str:
        """What the service calls this target language."""

    def batch_group(self, request: Request) -> Hashable:
        return request.source_lang, request.target_lang, markup_of(request)

    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        try:
            texts = self.translate_texts([request.text for request in requests], requests[0])
        except ValidationError:
            texts = []
        if len(texts) != len(requests):
            # With one missing, there is no telling which translation belongs to which text.
            error = f"{self.name} sent a malformed reply, without one translation for each text."
            return [Reply(error=error)] * len(requests)
        return [Reply(text, characters=len(asked.text)) for asked, text in zip(requests, texts, strict=True)]

    @abstractmethod
    def translate_texts(self, texts: list[str], like: Request) -> list[str]:
        """One attempt. The texts all have the languages and the markup of `like`."""

    def post(
        self,
        route: str,
        body: object,
        headers: Mapping[str, str | None],
        query: Mapping[str, str] | None = None,
    ) -> bytes:
        import httpx2

        present = {name: value for name, value in headers.items() if value}
        try:
            response = self._client.post(self.base_url + route, json=body, headers=present, params=query)
        except httpx2.RequestError as error:
            raise self.explain_silence(error) from None
        if not response.is_success:
            raise self.explain_refusal(response)
        return response.content


@cache
def _is_in_script(tag: str, code: str) -> bool:
    return match_code(tag, [normalize_tag(code)]) is not None


def markup_of(request: Request) -> Markup:
    if (format := find_format(request.format)) and format.is_xml:
        return "xml"
    return (
        "html" if request.format == "html" or (request.format is None and _TAG.search(request.text)) else None
    )


def json_size(text: str) -> int:
    """The bytes that a text adds to a request's body."""
    return len(json.dumps(text, ensure_ascii=False).encode(errors="replace")) + len(", ")


def script_of(tag: str) -> str | None:
    """`Hant` for `zh-TW` and for `zh-Hant`."""
    locale = find_locale(tag)
    return locale.script if locale else None
