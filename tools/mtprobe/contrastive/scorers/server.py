"""A vLLM-style server, which gives the log-probabilities of a prompt that ends with the translation."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from mtprobe.contrastive.cases import Case
from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.contrastive.scorers.base import Scored, Settings
from mtprobe.contrastive.scorers.dispatched import DispatchedScorer
from mtprobe.messages import Message, Reply
from mtprobe.models.framing import plain_prompt
from mtprobe.runs.active import ActiveRun
from mtprobe.translators.base import AccessError, RejectedError, Request, Translator
from mtprobe.translators.openai_chat import OpenAITranslator

_PROMPTS_KEPT = 512
_NO_TEMPLATE = (
    "The server has no /tokenize route with a chat template, so the prompt was sent as plain text and a line "
    "feed ended each translation. A chat model scores differently that way."
)


class _Echo(BaseModel):
    tokens: list[str] = []
    token_logprobs: list[float | None] = []


class _Choice(BaseModel):
    logprobs: _Echo | None = None


class _Usage(BaseModel):
    prompt_tokens: int = 0


class _Completion(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: _Usage | None = None


class _Tokenized(BaseModel):
    tokens: list[int]


class _NoRouteError(Exception):
    """The server does not serve this path."""


class ServerScorer(DispatchedScorer):
    def __init__(self, chat: OpenAITranslator, settings: Settings) -> None:
        super().__init__(_Likelihoods(chat), settings)
        self._prompt = chat.prompt
        self._saw_plain_prompt = False

    @property
    def signature_parts(self) -> dict[str, object]:
        return {**super().signature_parts, "norm": self.settings.normalize}

    def requests(self, case: Case) -> Iterator[Request]:
        messages = self._prompt.messages(case.request())
        for target in case.targets:
            yield Request.asking([*messages, Message(role="assistant", content=target)])
        if self.settings.discrepancy:
            yield Request.asking(messages)

    def combine(self, case: Case, answers: list[str]) -> Scored:
        rows = [json.loads(answer) for answer in answers]
        self._saw_plain_prompt |= not rows[0]["templated"]
        scores = [self.settings.score(row["sum"], row["tokens"]) for row in rows]
        own = (rows[-1]["text"], scores.pop()) if self.settings.discrepancy else None
        return Scored(case, scores, own=own)

    def score(self, cases: Iterator[Case], run: ActiveRun[ContrastiveRun]) -> Iterator[Scored]:
        for scored in super().score(cases, run):
            if self._saw_plain_prompt and _NO_TEMPLATE not in run.state.notes:
                run.state.notes.append(_NO_TEMPLATE)
                run.state.signature = run.state.signature.replace("|norm:", "|template:none|norm:")
            yield scored


class _Likelihoods(Translator):
    """Answers a conversation with the likelihood of its last turn, as JSON, so that it can be dispatched.

    If the assistant has not spoken yet, the model first translates, and that is scored.
    """

    hosted = is_llm = True

    def __init__(self, chat: OpenAITranslator) -> None:
        self._chat = chat
        self.name, self.secrets = chat.name, chat.secrets
        self.default_concurrency = chat.default_concurrency
        # A source's variants all follow one prompt.
        self._prompt_tokens = lru_cache(_PROMPTS_KEPT)(lambda text: self._tokenize(messages=json.loads(text)))
        self._prompt_pieces = lru_cache(_PROMPTS_KEPT)(lambda text: self._echo(text).tokens)

    @property
    def identity(self) -> Mapping[str, object]:
        return {**self._chat.identity, "task": "likelihood"}

    @property
    def signature_parts(self) -> dict[str, object]:
        return self._chat.signature_parts

    def needs(self) -> str | None:
        return self._chat.needs()

    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        try:
            return [self._reply(request) for request in requests]
        except _NoRouteError:
            raise self._no_log_probabilities("has no /completions route for this model") from None
        except ValidationError:
            raise RejectedError(f"{self.name} sent a malformed reply.") from None

    def _reply(self, request: Request) -> Reply:
        messages = list(request.messages)
        if messages[-1]["role"] == "assistant":
            target = messages.pop()["content"]
        else:
            [translated] = self._chat.translate_batch([request])
            if translated.text is None:
                return translated
            target = translated.text
        echo, start = (
            self._echo_plain(messages, target) if self._end is None else self._echo_chat(messages, target)
        )
        scores = echo.token_logprobs[start:]
        if not scores or None in scores:
            raise RejectedError(f"{self.name} left a token of the translation without a log-probability.")
        answer = {"sum": sum(filter(None, scores)), "tokens": len(scores), "templated": self._end is not None}
        return Reply(
            json.dumps(answer | {"text": target}), input_tokens=len(echo.token_logprobs), output_tokens=1
        )

    def _echo_chat(self, messages: list[Message], target: str) -> tuple[_Echo, int]:
        """The same tokens as a local model scores: the templated prompt, the translation, the turn's end."""
        lead = self._prompt_tokens(json.dumps(messages))
        words = self._tokenize(prompt=target, add_special_tokens=False) if target else []
        return self._echo([*lead, *words, *(self._end or ())]), len(lead)

    def _echo_plain(self, messages: list[Message], target: str) -> tuple[_Echo, int]:
        """The translation starts where the tokens part from the prompt's own. Servers differ on offsets."""
        prompt = plain_prompt(messages)
        echo = self._echo(f"{prompt}{target}\n")
        pairs = zip(self._prompt_pieces(prompt), echo.tokens, strict=False)
        return echo, sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    @cached_property
    def _end(self) -> list[int] | None:
        """The token that closes a reply in the server's chat template; None if it cannot apply one."""
        turns = [Message(role="user", content="a"), Message(role="assistant", content="b")]
        try:
            unfinished = self._tokenize(
                messages=turns, add_generation_prompt=False, continue_final_message=True
            )
            closed = self._tokenize(messages=turns, add_generation_prompt=False)
        except (_NoRouteError, RejectedError, ValidationError):
            return None
        # llama.cpp has a route of this name, which ignores messages.
        return closed[len(unfinished) :][:1] if closed else None

    def _tokenize(self, **fields: object) -> list[int]:
        if "messages" in fields:
            fields["chat_template_kwargs"] = {"enable_thinking": False}
        url = f"{self._chat.base_url.rstrip('/').removesuffix('/v1')}/tokenize"
        return _Tokenized.model_validate_json(self._post(url, fields)).tokens

    def _echo(self, prompt: str | list[int]) -> _Echo:
        """The prompt's own tokens and their log-probabilities, without the one token generated after it."""
        fields = {"prompt": prompt, "echo": True, "logprobs": 1, "max_tokens": 1, "temperature": 0}
        completion = _Completion.model_validate_json(self._post("/completions", fields))
        echo = completion.choices[0].logprobs or _Echo()
        given = len(echo.token_logprobs)
        stated = completion.usage and completion.usage.prompt_tokens
        length = len(prompt) if isinstance(prompt, list) else stated or given - 1
        if given <= 1 or given < length:
            raise self._no_log_probabilities("does not echo the prompt's, as is the case with llama.cpp")
        return _Echo(tokens=echo.tokens[:length], token_logprobs=echo.token_logprobs[:length])

    def _post(self, path: str, fields: Mapping[str, Any]) -> bytes:
        import httpx2
        import openai

        with self._chat.explaining_errors():
            try:
                body = {"model": self._chat.model, **fields}
                return self._chat.client.post(path, body=body, cast_to=httpx2.Response).content
            except openai.APIStatusError as error:
                if error.status_code in (404, 405, 501):
                    raise _NoRouteError from None
                raise

    def _no_log_probabilities(self, reason: str) -> AccessError:
        return AccessError(
            f"{self.name} gives no log-probabilities for a supplied text: its server {reason}. "
            "Serve the model with vLLM, or set forced_choice to have it pick between the variants "
            "(not comparable with likelihood)."
        )
