import itertools
import shutil
import threading
from pathlib import Path

import pytest
from tests.support.benchmark_records import d1, d2, d3, one_of_each, write_records
from tests.support.dataset_runs import figures, group, in_german, plain_dataset, plain_records
from tests.support.llm_server import LLMServer, openai_quota_spent, openai_reply

from mtprobe import MtprobeError, cancel_run, run_dataset

LLM = "openai:any-model"


@pytest.fixture
def server(monkeypatch):
    with LLMServer(lambda chat: in_german(chat.text)).serving(monkeypatch) as running:
        yield running


@pytest.fixture
def dataset(tmp_path):
    return plain_dataset(tmp_path, 12)


class Gate:
    """Answers `free` requests, then holds the others until it is opened."""

    def __init__(self, free, held):
        self.count, self.free, self.held = itertools.count(1), free, held
        self.full, self.opened = threading.Event(), threading.Event()

    def __call__(self, chat):
        number = next(self.count)
        if number == self.free + self.held:
            self.full.set()
        if number > self.free:
            self.opened.wait(60)
        return in_german(chat.text)


class Recorder:
    def __init__(self):
        self.seen = []

    def translate(self, text, target_lang, format=None, glossary=()):
        self.seen.append((target_lang, format, glossary))
        return text


def test_a_repeat_makes_no_call(server, dataset):
    first = run_dataset(dataset=dataset, translator=LLM, concurrency=8)
    assert (first.translator_calls, first.usage.output_tokens, figures(first, "segments")) == (
        12,
        48,
        (12, 12, 0),
    )
    assert [item.item_id for item in first.items] == [record["item_id"] for record in plain_records(12)]
    again = run_dataset(dataset=dataset, translator=LLM, max_calls=3)
    assert (again.run_id, again.translator_calls, again.cache_hits) == (first.run_id, 0, 12)
    assert run_dataset(dataset=dataset, translator=LLM, limit=5).cache_hits == 5
    assert len(server.requests) == 12


def test_another_prompt_is_another_run(server, dataset):
    runs = [run_dataset(dataset=dataset, translator=LLM, limit=1, prompt=p) for p in (None, "Be brief.")]
    assert (
        len({run.run_id for run in runs}) == len({run.signature for run in runs}) == len(server.requests) == 2
    )


def test_max_calls_stops_a_run_and_a_dry_run_counts_the_rest(server, dataset, home):
    assert run_dataset(dataset=dataset, translator=LLM, dry_run=True).calls_needed == 12
    assert not list(home.glob("runs/*"))
    run = run_dataset(dataset=dataset, translator=LLM, max_calls=5)
    assert (run.status, run.done, run.errors, len(server.requests)) == ("partial", 5, 0, 5)
    assert run_dataset(dataset=dataset, translator=LLM, dry_run=True).calls_needed == 7
    run = run_dataset(dataset=dataset, translator=LLM)
    assert (run.status, run.translator_calls, run.cache_hits, len(run.items)) == ("complete", 7, 5, 12)


def test_errors_stay_in_the_denominator_and_are_retried(server, dataset):
    server.script = [openai_reply("{aa", finish_reason="length")]
    run = run_dataset(dataset=dataset, translator=LLM, concurrency=1)
    assert (run.errors, figures(run, "segments"), run.items[0].hypothesis) == (1, (11, 12, 1), None)
    run = run_dataset(dataset=dataset, translator=LLM)
    assert (run.translator_calls, figures(run, "segments"), run.items[0].item_id) == (1, (12, 12, 0), "aa")


def test_a_spent_quota_keeps_what_was_paid_for_even_without_the_cache(server, dataset, home):
    server.script = [openai_reply("{aa} öffnen"), openai_quota_spent()]
    run = run_dataset(dataset=dataset, translator=LLM, concurrency=1)
    assert (run.status, figures(run, "segments")) == ("failed", (1, 1, 0))
    shutil.rmtree(home / "cache")
    assert run_dataset(dataset=dataset, translator=LLM).translator_calls == 11


def test_repeats_go_past_the_cache_and_do_not_narrow_the_interval(server, dataset):
    once = run_dataset(dataset=dataset, translator=LLM, limit=4)
    assert group(run_dataset(dataset=dataset, translator=LLM, limit=4, repeats=2), "segments").interval == (
        group(once, "segments").interval
    )
    server.answer = lambda chat: "Öffnen"
    run = run_dataset(dataset=dataset, translator=LLM, limit=4, repeats=3)
    assert (run.translator_calls, group(run, "segments").repeat_rates) == (4, [1, 1, 0])
    assert len({item.id for item in run.items}) == 12
    assert len(Path(run.submission_path).read_bytes().splitlines()) == 4


def test_tracks_whose_resources_the_translator_cannot_take_are_not_applicable(tmp_path):
    run = run_dataset(dataset=write_records(tmp_path / "dev.jsonl", one_of_each()[4:]), translator=Recorder())
    assert [(g.name, g.total, g.not_applicable, g.pass_rate) for g in run.headline_groups()] == [
        ("glossary", 1, None, 0),
        ("tm", 0, 1, None),
        ("conflict", 0, 1, None),
        ("quality", 0, 1, None),
    ]
    assert (run.status, run.translator_calls) == ("complete", 1)


def test_a_translator_is_told_the_locale_format_and_terms_to_keep(tmp_path):
    listed = d1(assets=[{"type": "dnt", "raw": "PDF"}])
    records = [listed, d2(), d3("xml"), *plain_records(1, do_not_translate=["Open"])]
    recorder = Recorder()
    run_dataset(dataset=write_records(tmp_path / "dev.jsonl", records), translator=recorder)
    assert recorder.seen == [
        ("de", None, []),
        ("de-DE", None, []),
        ("de", "android", []),
        ("de", None, [{"source": "Open", "target": "Open"}]),
    ]


def test_cancelling_stops_the_spending(server, dataset):
    gate = server.answer = Gate(free=3, held=1)
    run = run_dataset(dataset=dataset, translator=LLM, concurrency=1, wait_seconds=0)
    assert run.status == "running"
    assert gate.full.wait(60)
    assert cancel_run(run_id=run.run_id).status == "cancelled"
    gate.opened.set()
    assert len(server.requests) == 4


def test_texts_that_always_fail_do_not_use_up_every_calls_budget(server, dataset):
    server.answer = lambda chat: "" if chat.text < "Open {ae}" else in_german(chat.text)
    runs = [run_dataset(dataset=dataset, translator=LLM, max_calls=4) for _ in range(3)]
    assert [(run.status, run.done, run.errors) for run in runs] == [
        ("partial", 4, 4),
        ("partial", 8, 4),
        ("complete", 12, 4),
    ]
    assert len(server.requests) == 12
    assert "aa:de (The translator's reply was empty.)" in runs[-1].message


def test_a_missing_key_is_an_error_before_any_run_is_stored(home):
    with pytest.raises(MtprobeError, match="DEEPL_"):
        run_dataset(translator="deepl", limit=2)
    assert not list(home.glob("runs/*"))


def test_precision_needs_a_translator():
    with pytest.raises(MtprobeError, match="precision needs a translator"):
        run_dataset(precision="float32")
