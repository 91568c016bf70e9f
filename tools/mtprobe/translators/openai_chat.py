"""`openai:MODEL`: OpenAI, or any server with its chat route, such as vLLM, Ollama or llama.cpp."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from mtprobe.messages import Message, Reply
from mtprobe.translators.chat import NO_KEY, REFUSED, Block, ChatTranslator, fault_in_ending, text_of
from mtprobe.web import Complaint, timeouts

if TYPE_CHECKING:
    import httpx2
    import openai


class _Said(BaseModel):
    # Some servers send a reasoning model's answer in parts, as Anthropic does.
    content: str | list[Block] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Said
    finish_reason: str | None = None


class _Details(BaseModel):
    reasoning_tokens: int | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    completion_tokens_details: _Details | None = None


class _Completion(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: _Tokens | None = None


class OpenAITranslator(ChatTranslator):
    service = "openai"
    default_url = "https://api.openai.com/v1"
    url_variables = ("OPENAI_BASE_URL",)
    key_variables = ("OPENAI_API_KEY",)

    @cached_property
    def client(self) -> "openai.OpenAI":
        """The SDK's client for this address and key. Call it inside `explaining_errors`."""
        import openai

        timeout = timeouts(self.profile.timeout)
        http = self.owned(openai.DefaultHttpxClient())
        return openai.OpenAI(
            api_key=self.key or NO_KEY,
            base_url=self.base_url,
            timeout=timeout,
            max_retries=0,
            http_client=http,
        )

    def prepare(self) -> None:
        _ = self.client

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turn the SDK's exceptions into those that the dispatcher acts on."""
        import openai

        try:
            yield
        except openai.APIStatusError as error:
            raise self.explain_refusal(error.response) from None
        except openai.APIConnectionError as error:
            raise self.explain_silence(error.__cause__ or error) from None

    def is_out_of_quota(self, complaint: Complaint) -> bool:
        # Its status is 429, the same as throttling.
        return "insufficient_quota" in complaint.codes or super().is_out_of_quota(complaint)

    def send(self, messages: list[Message], schema: Mapping[str, object] | None) -> "httpx2.Response":
        import httpx2

        fields: dict[str, object] = {"messages": messages}
        if self.profile.max_tokens:
            fields["max_completion_tokens"] = self.profile.max_tokens
        if schema:
            shape = {"name": "answer", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": shape}
        with self.explaining_errors():
            body = self.body(**fields)
            return self.client.post("/chat/completions", body=body, cast_to=httpx2.Response)

    def read(self, body: bytes) -> Reply:
        completion = _Completion.model_validate_json(body)
        choice, tokens = completion.choices[0], completion.usage or _Tokens()
        refusal = choice.message.refusal
        error = f"{REFUSED} {refusal}" if refusal else fault_in_ending(choice.finish_reason)
        content = None if error else choice.message.content
        text = text_of(content) if isinstance(content, list) else content
        reasoning = (tokens.completion_tokens_details or _Details()).reasoning_tokens or 0
        return Reply(
            text, error, tokens.prompt_tokens or 0, tokens.completion_tokens or 0, reasoning_tokens=reasoning
        )
