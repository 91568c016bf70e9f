"""Models behind a server: prompt log-probabilities, and the forced choice."""

import json

import pytest
from tests.support.contrastive_sets import PAIRS, write_aligned
from tests.support.llm_server import LLMServer, throttled
from tests.support.tiny_models import tiny_model
from tests.support.vllm_server import VllmServer

from mtprobe import score_contrastive
from mtprobe.contrastive.scorers.choice import read_choice


def test_a_server_gives_the_same_scores_as_its_model_run_locally(monkeypatch):
    local = score_contrastive(pairs=PAIRS, model=f"hf:{tiny_model('llama')}")
    with VllmServer(tiny_model("llama")).serving(monkeypatch) as server:
        server.script.append(throttled())
        served = score_contrastive(pairs=PAIRS, model="openai:tiny", target_lang="de")
    assert (served.status, served.translator_calls, served.notes) == ("complete", 9, [])
    for ours, theirs in zip(local.items, served.items, strict=True):
        assert theirs.correct_score == pytest.approx(ours.correct_score, abs=1e-4)
        assert theirs.incorrect_scores == pytest.approx(ours.incorrect_scores, abs=1e-4)


def test_without_a_tokenize_route_the_prompt_is_plain_and_the_run_says_so(monkeypatch):
    with VllmServer(tiny_model("llama"), tokenizes=False).serving(monkeypatch) as server:
        run = score_contrastive(
            pairs=PAIRS[2:3], model="openai:tiny", prompt="{target_lang}: {text}", normalize="sum"
        )
        ids = server.tokenizer("de: No.\n\nTranslation:\nNein.\n").input_ids
        assert run.items[0].correct_score == pytest.approx(sum(server.log_probabilities(ids)[-6:]), abs=1e-4)
    assert "template:none" in run.signature and "plain text" in run.notes[-1]


def test_a_servers_own_translation_is_scored_for_the_discrepancy(monkeypatch):
    with VllmServer(tiny_model("llama")).serving(monkeypatch):
        [item] = score_contrastive(pairs=PAIRS[2:3], model="openai:tiny", discrepancy=True).items
    assert item.translation == "Eigene Worte." and len(item.incorrect_scores) == 1 and item.discrepancy >= 0


@pytest.mark.parametrize("make", [LLMServer, lambda: VllmServer(tiny_model("llama"), echoes=False)])
def test_a_server_without_prompt_log_probabilities_fails_the_run(make, monkeypatch):
    with make().serving(monkeypatch):
        run = score_contrastive(pairs=PAIRS, model="openai:tiny")
    assert (run.status, run.done) == ("failed", 0)
    assert "no log-probabilities" in run.message and "forced_choice" in run.message


def picks_shorter(chat):
    question = json.loads(chat.text)
    return min("AB", key=lambda letter: len(question[letter]))


@pytest.mark.parametrize("model", ["openai:any", "anthropic:any"])
def test_a_forced_choice_is_asked_in_both_orders(model, monkeypatch):
    with LLMServer(picks_shorter).serving(monkeypatch) as server:
        assert (
            score_contrastive(pairs=PAIRS, model=model, forced_choice=True, dry_run=True).calls_needed == 12
        )
        part = score_contrastive(pairs=PAIRS, model=model, forced_choice=True, max_calls=5)
        run = score_contrastive(pairs=PAIRS, model=model, forced_choice=True)
    assert (part.status, run.status, len(server.chats)) == ("partial", "complete", 12)
    scores = [(item.correct_score, item.incorrect_scores) for item in run.items[:3]]
    assert scores == [(0.5, [0, 0.5]), (1, [0]), (0, [1])]
    assert run.method == "forced_choice" and "not comparable" in run.notes[0]


def test_always_answering_a_earns_nothing_even_where_ties_are_correct(tmp_path, monkeypatch):
    folder = write_aligned(tmp_path / "set", [("one", "eins", "zwei")])
    with LLMServer(lambda chat: "A").serving(monkeypatch):
        run = score_contrastive(testset=folder, model="openai:any", forced_choice=True)
    assert (run.correct, run.ties, run.protocol) == (0, 1, "Counted per pair; a tie is wrong.")


def test_a_reply_that_picks_nothing_is_an_error(monkeypatch):
    with LLMServer(lambda chat: "Neither." if "Nein" in chat.text else "B").serving(monkeypatch):
        run = score_contrastive(pairs=PAIRS, model="openai:any", forced_choice=True)
    assert run.errors == 1 and "Neither." in run.items[2].error


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("**b**.", "B"),
        ("Translation A is better.", "A"),
        ("<think>A or B?</think>\nB", "B"),
        ("A drops the negation, B keeps it.\nB", "B"),
        ("A and B are both fine.", None),
        ("", None),
    ],
)
def test_reading_a_choice(reply, letter):
    assert read_choice(reply) == letter


@pytest.mark.parametrize(("model", "named"), [("openai:any", "openai:any"), ("mine", "mine:other")])
def test_the_signature_names_the_served_model(model, named, monkeypatch, home):
    (home / "config.toml").write_text('translators.mine.translator = "openai:other"', "utf-8")
    with LLMServer().serving(monkeypatch):
        for forced_choice in (True, False):
            run = score_contrastive(pairs=PAIRS, model=model, forced_choice=forced_choice, dry_run=True)
            assert f"|model:{named}|" in run.signature
