"""The real SDKs against a loopback server."""

import re
import threading

import pytest
from tests.support import llm_server as play
from tests.support.loopback import Response, unused_port
from tests.support.translating import as_requests, dispatcher_for, error_of, outcomes_of, translations_of

from mtprobe import MtprobeError
from mtprobe.runs.active import RunStoppedError
from mtprobe.translators import retries
from mtprobe.translators.base import Request

OPENAI, ANTHROPIC = "openai:some-model", "anthropic:some-model"
MANY = [f"text {number}" for number in range(100)]

both = pytest.mark.parametrize("spec", [OPENAI, ANTHROPIC])


@both
def test_a_local_server_needs_no_key_and_is_told_everything(llm, spec):
    glossary, tm = [{"source": "cart", "target": "Korb"}], [{"source": "My cart", "target": "Mein Korb"}]
    dispatcher = dispatcher_for(spec)
    (outcome,) = outcomes_of(
        dispatcher, [Request("Your cart", "de-CH", format="json", glossary=glossary, tm=tm)]
    )

    (chat,) = llm.chats
    assert (outcome.translation, chat.text, chat.body["model"]) == ("YOUR CART", "Your cart", "some-model")
    assert all(fact in chat.system for fact in ("de-CH", "json", '"Korb"', '"Mein Korb"'))
    assert "temperature" not in chat.body
    assert spec == OPENAI or (llm.requests[0].headers["anthropic-version"] and chat.body["max_tokens"])
    assert (dispatcher.usage.input_tokens, dispatcher.usage.output_tokens) == (10, 4)
    assert dispatcher.usage.latency_median_ms > 0


@both
def test_output_is_raw(llm, spec):
    raw = " Sure!\n```\nHallo\u2028\n```\n"
    llm.answer = lambda chat: raw
    assert translations_of(spec, ["Hello"]) == translations_of(spec, ["Hello"]) == [raw]


@both
def test_a_plain_question_is_cached(llm, spec):
    def ask(system):
        messages = [{"role": "system", "content": system}, {"role": "user", "content": "a or b?"}]
        return translations_of(spec, [Request.asking(messages)])

    assert ask("Choose.") == ask("Choose.") == ask("Pick.") == ["A OR B?"]
    assert [chat.system for chat in llm.chats] == ["Choose.", "Pick."]


@pytest.mark.parametrize(
    ("spec", "response", "complaint"),
    [
        (OPENAI, play.openai_reply("Hal", "length"), "cut off"),
        (OPENAI, play.openai_reply("Hallo", "content_filter"), "refused"),
        (OPENAI, play.openai_reply(None, refusal="I cannot."), "refused.*I cannot"),
        (OPENAI, play.openai_reply("Hallo", "content_filter: PROHIBITED_CONTENT"), "refused"),
        (OPENAI, play.openai_reply("Hallo", "abort"), "'abort', so it may be incomplete"),
        (OPENAI, play.openai_reply("<think>The user wants"), "reasoning, and no translation"),
        (OPENAI, play.openai_reply("Hm.</think>\n\n"), "reasoning, and no translation"),
        (OPENAI, play.openai_reply("ja " * 400_000), "over the limit"),
        (OPENAI, play.openai_reply(None), "empty"),
        (OPENAI, play.openai_reply(" \n"), "empty"),
        (OPENAI, play.openai_reply(42), "malformed"),
        (OPENAI, play.openai_reply("\ud83d"), "malformed"),
        (OPENAI, Response({"choices": []}), "malformed"),
        (OPENAI, Response({"error": {"message": "Upstream failed"}}), "malformed.*Upstream failed"),
        (OPENAI, Response(b'{"choices": ['), "malformed"),
        (OPENAI, play.failure(400, "The context is too long."), "rejected.*too long"),
        (ANTHROPIC, play.anthropic_reply("Hal", "max_tokens"), "cut off"),
        (ANTHROPIC, play.anthropic_reply("Hal", "model_context_window_exceeded"), "cut off"),
        (ANTHROPIC, play.anthropic_reply("", "refusal"), "refused"),
        (ANTHROPIC, play.anthropic_reply("Hallo", "pause_turn"), "pause_turn"),
        (ANTHROPIC, play.anthropic_reply(""), "empty"),
        (ANTHROPIC, Response({}), "malformed"),
        (ANTHROPIC, Response(b"<html>Sign in</html>", headers={"Content-Type": "text/html"}), "malformed"),
        (ANTHROPIC, play.failure(400, "prompt is too long"), "rejected.*too long"),
    ],
)
def test_a_bad_reply_is_an_error_and_is_neither_retried_nor_cached(llm, spec, response, complaint):
    llm.script = [response]
    assert re.search(complaint, error_of(spec))
    assert len(llm.requests) == 1
    assert translations_of(spec, ["Hello"]) == ["HELLO"]


@both
def test_a_text_that_cannot_be_encoded_is_an_error(llm, spec):
    assert "not valid Unicode" in error_of(spec, "cut emoji \ud83d")


@both
def test_throttling_faults_and_cut_connections_are_retried(llm, spec):
    llm.script = [
        *[play.throttled()] * 5,
        play.failure(529),
        play.failure(500),
        Response(b"{ }", cut_after=1),
    ]
    dispatcher = dispatcher_for(spec, max_calls=1)
    assert outcomes_of(dispatcher, ["Hello"])[0].translation == "HELLO"
    assert (len(llm.requests), dispatcher.calls) == (9, 1)


@both
@pytest.mark.parametrize("wait", [86_400, "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_stops_the_job_at_once(llm, spec, wait):
    llm.script = [play.throttled(retry_after=wait)]
    with pytest.raises(MtprobeError, match=r"throttling.*Repeat the call in [\d,]+ s"):
        translations_of(spec, MANY, concurrency=1)
    assert len(llm.requests) == 1


def test_endless_throttling_ends(llm, monkeypatch):
    monkeypatch.setattr(retries, "PATIENCE_SECONDS", 0.1)
    llm.answer = lambda chat: play.throttled()
    with pytest.raises(MtprobeError, match="lower concurrency"):
        translations_of(OPENAI, MANY)


@pytest.mark.parametrize(
    ("spec", "response", "complaint"),
    [
        (OPENAI, play.openai_quota_spent(), "quota or credit.*is spent"),
        (OPENAI, play.failure(401), "refused the key.*OPENAI_API_KEY"),
        (OPENAI, play.failure(404, "No such model"), "not found.*No such model"),
        (ANTHROPIC, play.anthropic_credit_spent(), "quota or credit.*is spent"),
        (ANTHROPIC, play.failure(402), "quota or credit.*is spent"),
        (ANTHROPIC, play.failure(403), "refused the key.*ANTHROPIC_API_KEY"),
    ],
)
def test_a_job_stops_early_and_keeps_what_was_paid_for(llm, spec, response, complaint):
    llm.answer = lambda chat: response if chat.text == "text 3" else "fine"
    arrived = []
    with pytest.raises(MtprobeError, match=complaint):
        arrived.extend(dispatcher_for(spec, concurrency=1).translate(as_requests(MANY)))
    assert (len(arrived), len(llm.requests)) == (3, 4)
    assert dispatcher_for(spec).calls_needed(as_requests(MANY)) == 97


def test_texts_that_always_fail_do_not_stop_the_others(llm):
    llm.answer = lambda chat: play.failure(500) if chat.text[-1] in "05" else "fine"
    outcomes = outcomes_of(dispatcher_for(OPENAI), MANY)
    assert [outcome.index for outcome in outcomes if outcome.error] == list(range(0, 100, 5))


def test_a_server_that_fails_everything_stops_the_job(llm):
    llm.answer = lambda chat: play.failure(500)
    with pytest.raises(MtprobeError, match="keeps failing"):
        translations_of(OPENAI, MANY)
    assert len({chat.text for chat in llm.chats}) < 40


@both
def test_a_server_that_is_not_running(monkeypatch, spec):
    variable = f"{spec.partition(':')[0].upper()}_BASE_URL"
    monkeypatch.setenv(variable, f"http://127.0.0.1:{unused_port()}")
    with pytest.raises(MtprobeError, match=f"cannot be reached at 127.0.0.1.*{variable}"):
        translations_of(spec, ["Hello"])


def test_stopping_ends_the_retries(llm):
    stop = threading.Event()
    llm.answer = lambda chat: stop.set() or play.throttled(retry_after=60)
    others = set(threading.enumerate())
    with pytest.raises(RunStoppedError):
        translations_of(OPENAI, MANY, concurrency=1, stopping=stop.is_set)
    for thread in set(threading.enumerate()) - others:
        if thread.name == "translator":
            thread.join(30)
            assert not thread.is_alive()
    assert len(llm.requests) == 1


def test_a_key_that_cannot_be_sent_is_not_quoted(llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "first-half\nsecond-half")
    with pytest.raises(MtprobeError, match="check OPENAI_API_KEY: it has a stray character"):
        translations_of(OPENAI, ["Hello"])


@both
def test_a_profile_sets_the_address_and_never_gets_the_vendors_key(llm, configure, monkeypatch, spec):
    vendor = spec.partition(":")[0].upper()
    monkeypatch.setenv(f"{vendor}_API_KEY", "the-vendors-key")
    monkeypatch.delenv(f"{vendor}_BASE_URL")
    configure(f"""
        [translators.mine]
        translator = "{spec}"
        base_url = "{llm.environment[f"{vendor}_BASE_URL"]}"
        temperature = 0
        max_tokens = 30000
        options = {{ top_k = 1 }}
    """)
    assert translations_of("mine", ["Hello"]) == translations_of("mine:other:7b", ["Hello"]) == ["HELLO"]

    body = llm.chats[0].body
    assert (body["temperature"], body["top_k"]) == (0, 1)
    assert body["max_completion_tokens" if spec == OPENAI else "max_tokens"] == 30000
    assert [chat.body["model"] for chat in llm.chats] == ["some-model", "other:7b"]
    assert "the-vendors-key" not in str(llm.requests[0].headers)


def test_model_prompt_settings_and_address_each_split_the_cache(llm, configure, monkeypatch):
    configure("""
        translators.same = { translator = "openai:some-model", concurrency = 2, timeout = 9 }
        translators.cold = { translator = "openai:some-model", temperature = 0 }
        translators.newer = { translator = "openai:some-model", version = "2" }
    """)
    translations_of(OPENAI, ["Hello"])

    def needed(spec, prompt=None):
        return dispatcher_for(spec, prompt).calls_needed(as_requests(["Hello"]))

    monkeypatch.setenv("OPENAI_API_KEY", "a-new-key")
    assert needed(OPENAI) == needed("same") == 0
    assert needed("openai:b") == needed(ANTHROPIC) == needed("cold") == needed("newer") == 1
    assert needed(OPENAI, "Be formal.") == 1
    monkeypatch.setenv("OPENAI_BASE_URL", f"{llm.url}/v2")
    assert needed(OPENAI) == 1


def test_an_answer_in_parts_is_its_text_without_the_thinking(llm):
    llm.script = [
        play.openai_reply([{"type": "thinking", "thinking": []}, {"type": "text", "text": "Hallo"}])
    ]
    assert translations_of(OPENAI, ["Hello"]) == ["Hallo"]


def test_an_unknown_model_stops_the_job_whatever_the_status(llm):
    llm.answer = lambda chat: play.failure(400, "No such model.", "model_not_found")
    with pytest.raises(MtprobeError, match="was not found"):
        translations_of(OPENAI, MANY, concurrency=1)
    assert len(llm.requests) == 1


def test_a_text_that_outlasts_the_patience_is_one_error(llm, monkeypatch):
    monkeypatch.setattr(retries, "PATIENCE_SECONDS", 0)
    llm.script = [play.failure(504)]
    assert translations_of(OPENAI, ["slow", "quick"], concurrency=1) == [None, "QUICK"]
