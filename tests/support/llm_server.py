"""A stand-in for the OpenAI and Anthropic chat routes, for the real SDKs to talk to.

with LLMServer(lambda chat: chat.text.upper()).serving(monkeypatch) as server:
    run_dataset(translator="openai:any-model", ...)
    assert len(server.chats) == 3
"""

from dataclasses import dataclass

from tests.support.loopback import LoopbackServer, Response


@dataclass
class Chat:
    """One request, whichever route it came by. `text` is the last message."""

    system: str
    text: str
    body: dict


class LLMServer(LoopbackServer):
    """`answer(chat)` gives the model's text, or a whole `Response`."""

    def __init__(self, answer=lambda chat: chat.text.upper(), latency=0.0):
        super().__init__(latency)
        self.answer = answer

    @property
    def environment(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "ANTHROPIC_BASE_URL": self.url}

    @property
    def chats(self):
        return [_chat(request.json) for request in self.requests]

    def serving(self, monkeypatch):
        """Point `openai:` and `anthropic:` here."""
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)
        return self

    def respond(self, request):
        shape = {"/v1/chat/completions": openai_reply, "/v1/messages": anthropic_reply}.get(request.path)
        if shape is None:
            return super().respond(request)
        answer = self.answer(_chat(request.json))
        return answer if isinstance(answer, Response) else shape(answer)


def _chat(body):
    system = [message["content"] for message in body["messages"] if message["role"] == "system"]
    return Chat(body.get("system", "".join(system)), body["messages"][-1]["content"], body)


def openai_reply(text, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": text, "refusal": refusal}
    return Response(
        {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": 10, "completion_tokens": 4, "total_tokens": 14},
        }
    )


def anthropic_reply(text, stop_reason="end_turn"):
    thinking = {"type": "thinking", "thinking": "Let me see.", "signature": "c2ln"}
    return Response(
        {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "content": [thinking, {"type": "text", "text": text}],
            "stop_reason": stop_reason,
            "usage": {"input_tokens": 7, "cache_read_input_tokens": 3, "output_tokens": 4},
        }
    )


def failure(status, message="It failed.", code=None, **headers):
    """An error in the shape that both services use. `retry_after=1` sets Retry-After."""
    body = {"type": "error", "error": {"message": message, "type": code or "api_error", "code": code}}
    return Response(body, status, {name.replace("_", "-"): value for name, value in headers.items()})


def throttled(retry_after=0):
    return failure(429, "Rate limit reached.", "rate_limit_exceeded", retry_after=retry_after)


def openai_quota_spent():
    return failure(429, "You exceeded your current quota.", "insufficient_quota")


def anthropic_credit_spent():
    return failure(
        400, "Your credit balance is too low to access the Anthropic API.", "invalid_request_error"
    )
