"""`anthropic:MODEL`: Anthropic, or any server with its messages route."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from pydantic import BaseModel

from mtprobe.messages import Message, Reply
from mtprobe.translators.chat import NO_KEY, Block, ChatTranslator, fault_in_ending, text_of
from mtprobe.web import Complaint, timeouts

if TYPE_CHECKING:
    import anthropic
    import httpx2

# The API insists on a cap. Between these two it is twice the request's characters.
_LEAST_TOKEN_CAP = 8_192
_GREATEST_TOKEN_CAP = 32_000


class _Tokens(BaseModel):
    input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    output_tokens: int | None = None


class _Answer(BaseModel):
    content: list[Block]
    stop_reason: str | None = None
    usage: _Tokens | None = None


class AnthropicTranslator(ChatTranslator):
    service = "anthropic"
    default_url = "https://api.anthropic.com"
    url_variables = ("ANTHROPIC_BASE_URL",)
    key_variables = ("ANTHROPIC_API_KEY",)

    @cached_property
    def _client(self) -> "anthropic.Anthropic":
        import anthropic

        timeout = timeouts(self.profile.timeout)
        http = self.owned(anthropic.DefaultHttpxClient())
        return anthropic.Anthropic(
            api_key=self.key or NO_KEY,
            base_url=self.base_url,
            timeout=timeout,
            max_retries=0,
            http_client=http,
        )

    def prepare(self) -> None:
        _ = self._client

    def is_out_of_quota(self, complaint: Complaint) -> bool:
        # Only the wording tells it from any other bad request.
        spent = complaint.status == 400 and complaint.mentions("credit balance", "usage limit", "extra usage")
        # The spend cap's status is 429, the same as throttling.
        return (
            spent or "enforced_spend_limit_reached" in complaint.codes or super().is_out_of_quota(complaint)
        )

    def send(self, messages: list[Message], schema: Mapping[str, object] | None) -> "httpx2.Response":
        import anthropic
        import httpx2

        system = "\n\n".join(message["content"] for message in messages if message["role"] == "system")
        characters = sum(len(message["content"]) for message in messages)
        token_cap = min(max(_LEAST_TOKEN_CAP, 2 * characters), _GREATEST_TOKEN_CAP)
        body = self.body(
            messages=[message for message in messages if message["role"] != "system"],
            max_tokens=self.profile.max_tokens or token_cap,
            **({"system": system} if system else {}),
        )
        if schema:
            # A profile's options may set the effort in the same field.
            chosen = body.get("output_config")
            shape = {"format": {"type": "json_schema", "schema": schema}}
            body["output_config"] = shape | (chosen if isinstance(chosen, dict) else {})
        try:
            return self._client.post("/v1/messages", body=body, cast_to=httpx2.Response)
        except anthropic.APIStatusError as error:
            raise self.explain_refusal(error.response) from None
        except anthropic.APIConnectionError as error:
            raise self.explain_silence(error.__cause__ or error) from None

    def read(self, body: bytes) -> Reply:
        answer = _Answer.model_validate_json(body)
        error = fault_in_ending(answer.stop_reason)
        text = None if error else text_of(answer.content)
        tokens = answer.usage or _Tokens()
        read = (tokens.input_tokens, tokens.cache_read_input_tokens, tokens.cache_creation_input_tokens)
        return Reply(text, error, sum(filter(None, read)), tokens.output_tokens or 0)
