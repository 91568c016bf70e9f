"""What services and gateways really send, as their documents and bug trackers tell it."""

import base64
import gzip
import json
import socket
import threading
from contextlib import contextmanager, suppress

import pytest
from tests.support import llm_server as play
from tests.support.loopback import LoopbackServer, Response
from tests.support.translating import as_requests, dispatcher_for, error_of, outcomes_of, translations_of

from mtprobe import MtprobeError, run_dataset, score_contrastive
from mtprobe.translators import retries, vetting
from mtprobe_validators.limits import DOCUMENT_SIZE

OPENAI, ANTHROPIC = "openai:some-model", "anthropic:some-model"
MANY = [f"text {number}" for number in range(60)]


@pytest.mark.parametrize(
    ("source", "reply", "translation"),
    [
        ("Hello", "<think>\nA greeting.\n</think>\n\nHallo", "Hallo"),
        ("Hello", "A greeting.\n</think>\n\nHallo", "Hallo"),
        ("Hello", "<think></think> Hallo\n", "Hallo\n"),
        ("Hello", "[THINK]Easy.[/THINK]Hallo", "Hallo"),
        ("Hello", "<think>End with </think>, then write.</think>Hallo", "Hallo"),
        ("\n  Hello", "Indented.</think>\n\n\n  Hallo", "\n  Hallo"),
        ("<think>Hello</think> you", "<think>Hallo</think> du", "<think>Hallo</think> du"),
        ("Use </think> here", "It is a tag.</think>\n\nNimm </think> hier", "Nimm </think> hier"),
    ],
)
def test_reasoning_is_no_part_of_the_translation(llm, source, reply, translation):
    llm.answer = lambda chat: reply
    assert translations_of(OPENAI, [source]) == translations_of(OPENAI, [source]) == [translation]
    assert len(llm.requests) == 1


def test_reasoning_is_counted_as_the_server_says_or_by_its_length(llm):
    told = play.openai_reply("Hallo")
    told.body["usage"]["completion_tokens_details"] = {"reasoning_tokens": 2}
    llm.script = [told, play.openai_reply("A word.</think>Hallo")]
    dispatcher = dispatcher_for(OPENAI)
    outcomes_of(dispatcher, ["one", "two"])
    assert (dispatcher.usage.output_tokens, dispatcher.usage.reasoning_tokens) == (8, 2 + 3)


def test_a_reply_that_was_cached_with_its_reasoning_is_read_without(llm, monkeypatch):
    llm.answer = lambda chat: "Hm.</think>Hallo"
    with monkeypatch.context() as released:
        released.setattr(vetting, "without_reasoning", lambda reply, source: reply)
        assert translations_of(OPENAI, ["Hello"]) == ["Hm.</think>Hallo"]
    assert translations_of(OPENAI, ["Hello"], max_calls=0) == ["Hallo"]


@pytest.mark.parametrize("reason", ["eos", "eos_token", "STOP", "stop_sequence", "some_new_reason", None])
def test_an_ending_that_is_not_known_to_be_bad_is_normal(llm, reason):
    llm.script = [play.openai_reply("Hallo", reason), play.anthropic_reply("Hallo", reason)]
    assert translations_of(OPENAI, ["Hello"]) == translations_of(ANTHROPIC, ["Hello"]) == ["Hallo"]


def spend_cap():
    response = play.failure(429, "You have reached your limit.", "rate_limit_error")
    response.body["error"]["details"] = {"error_code": "enforced_spend_limit_reached"}
    return response


@pytest.mark.parametrize(
    ("spec", "response", "complaint"),
    [
        (
            OPENAI,
            Response([{"error": {"code": 400, "message": "API key not valid."}}], 400),
            "refused the key",
        ),
        (OPENAI, Response({"error": {"code": 402, "message": "Add credits."}}), "quota or credit"),
        (ANTHROPIC, spend_cap(), "quota or credit"),
    ],
)
def test_a_refusal_of_the_account_stops_the_job_at_once(llm, spec, response, complaint):
    llm.answer = lambda chat: response
    with pytest.raises(MtprobeError, match=complaint):
        translations_of(spec, MANY, concurrency=1)
    assert len(llm.requests) == 1


@pytest.mark.parametrize("status", [400, 413, 418, 422])
def test_like_rejections_with_no_success_stop_the_job(llm, status):
    llm.answer = lambda chat: play.failure(status, f"Unknown field (req_{len(llm.requests):020}).")
    with pytest.raises(MtprobeError, match=r"Unknown field.*accepted nothing"):
        translations_of(OPENAI, MANY, concurrency=1)
    assert len(llm.requests) == retries.LIKE_REJECTIONS


def test_after_one_success_they_are_errors_of_their_texts(llm):
    llm.answer = lambda chat: "fine" if chat.text == MANY[1] else play.failure(400)
    assert translations_of(OPENAI, MANY[:12], concurrency=1) == [None, "fine", *[None] * 10]


def test_a_flagged_text_costs_only_itself(llm):
    error = {"code": 403, "message": "Not allowed.", "metadata": {"reasons": ["x"], "flagged_input": "text"}}
    llm.script = [Response({"error": error}, 403)] * 10
    *flagged, last = outcomes_of(dispatcher_for(OPENAI, concurrency=1), MANY[:11])
    assert all("flagged this text" in outcome.error for outcome in flagged)
    assert last.translation == "TEXT 10"


def test_a_providers_error_inside_a_200_is_acted_on(llm):
    broken_off = play.openai_reply("Hal", "error")
    broken_off.body["choices"][0]["error"] = {"code": 502, "message": "Provider went away."}
    llm.script = [Response({"error": {"code": 429, "message": "Slow down."}}), broken_off]
    assert translations_of(OPENAI, ["Hello"]) == ["HELLO"]


@contextmanager
def trickling(opening):
    """A server that starts its reply with `opening`, and then sends spaces for as long as it is heard."""
    stop = threading.Event()

    def serve():
        with suppress(OSError), listener.accept()[0] as connection:
            connection.sendall(opening)
            while not stop.wait(0.02):
                connection.sendall(b" ")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        stop.set()


@pytest.mark.parametrize("spec", [OPENAI, ANTHROPIC, "deepl"])
@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\n\r\n", b"HTTP/1.1 200 OK\r\nWait: a"])
def test_timeout_bounds_a_reply_that_trickles(configure, monkeypatch, spec, opening):
    monkeypatch.setattr(retries, "ATTEMPTS_AFTER_FAULTS", 1)
    with trickling(opening) as url:
        configure(f'translators.mine = {{ translator = "{spec}", base_url = "{url}", timeout = 0.2 }}')
        assert "gave no reply (ReadTimeout" in error_of("mine")


def test_a_compressed_reply_is_read_and_an_endless_one_is_not(llm):
    bodies = json.dumps(play.openai_reply("Hallo").body).encode(), b" " * (DOCUMENT_SIZE.most + 1)
    llm.script = [Response(gzip.compress(body, 1), headers={"Content-Encoding": "gzip"}) for body in bodies]
    assert translations_of(OPENAI, ["Hello"]) == ["Hallo"]
    assert "over the limit" in error_of(OPENAI, "Again")
    assert len(llm.requests) == 2


@pytest.mark.parametrize("spec", [OPENAI, ANTHROPIC, "deepl"])
def test_credentials_in_an_address_go_no_further(configure, home, tmp_path, spec):
    encoded = base64.b64encode(b"me:open/sesame").decode()
    (tmp_path / "a.jsonl").write_text(json.dumps({"source": "Hello", "target_lang": "de"}), encoding="utf-8")
    with LoopbackServer() as server:
        url = server.url.replace("//", "//me:open%2Fsesame@")
        configure(f'translators.mine = {{ translator = "{spec}", base_url = "{url}" }}')
        echo = f"Got Basic {encoded}, that is open/sesame or open%2Fsesame"
        for response in (play.failure(400, echo), play.failure(401, echo), play.openai_reply(echo)):
            server.respond = lambda request, response=response: response
            run = run_dataset(dataset=tmp_path / "a.jsonl", translator="mine")
            stored = (path.read_bytes().decode("latin-1") for path in home.glob("*/**/*") if path.is_file())
            shown = "".join([run.model_dump_json(), *stored])
            assert "sesame" not in shown and encoded[:12] not in shown
    assert server.requests[0].headers["Authorization"] == f"Basic {encoded}"


def test_a_missing_key_is_an_error_only_where_something_must_be_sent(llm, configure, monkeypatch, home):
    configure(f'translators.mine = {{ translator = "{OPENAI}", api_key_env = "MY_KEY" }}')
    translations_of(OPENAI, ["cached"])
    dispatcher_for("mine").require_ready(as_requests(["cached"]))
    dispatcher_for("mine", max_calls=0).require_ready(as_requests(["new"]))
    with pytest.raises(MtprobeError, match="set MY_KEY"):
        dispatcher_for("mine").require_ready(as_requests(["cached", "new"]))
    with pytest.raises(MtprobeError, match="set MY_KEY"):
        score_contrastive(pairs=[{"source": "a", "correct": "b", "incorrect": ["c"]}], model="mine")
    assert not list(home.glob("runs/*"))
