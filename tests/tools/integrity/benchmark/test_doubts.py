"""`meaning` in a run, with a judge on loopback."""

import pytest
from tests.support.benchmark_records import d1, write_records
from tests.support.dataset_runs import figures, group, judge
from tests.support.llm_server import LLMServer

from mtprobe import InputError, get_run, run_dataset

ROWS = [
    {"source": "We open on Sundays.", "hypothesis": "Wir öffnen sonntags."},
    {"source": "We close on Mondays.", "hypothesis": "Wir schließen nie montags."},
    {"source": "We deliver 25 boxes.", "hypothesis": "Wir liefern 52 Kisten."},
    {"source": "We bake every day.", "hypothesis": " "},
]


@pytest.fixture
def server(monkeypatch):
    with LLMServer(judge).serving(monkeypatch) as server:
        yield server


@pytest.fixture
def scored(tmp_path):
    dataset = write_records(tmp_path / "rows.jsonl", ROWS)
    return lambda **options: run_dataset(dataset=dataset, target_langs=["de"], **options)


def test_meaning_is_a_group_of_its_own_and_one_defect_gives_one_finding(scored, server):
    run = scored(meaning="openai:judge")
    assert [item.meaning_passed for item in run.items] == [True, False, True, False]
    assert [len(item.findings) for item in run.items] == [0, 1, 1, 1]
    (doubt,) = run.items[1].findings
    assert (doubt.dimension, ROWS[1]["hypothesis"][doubt.span.start : doubt.span.end]) == ("meaning", "nie")
    assert figures(run, "meaning") == figures(run, "segments") == (2, 4, 0)
    assert group(run, "meaning").interval == [0.15, 0.85]
    assert (run.translator_calls, run.usage.input_tokens) == (1, 10)
    assert [item.item_id for item in get_run(run_id=run.run_id, labels=["meaning"]).items] == ["2", "4"]


def test_it_is_in_the_identity_and_the_signature_only_when_on(scored, server):
    runs = [scored(), scored(meaning="openai:judge"), scored(meaning="openai:other")]
    assert len({run.run_id for run in runs}) == 3
    assert ["meaning:" in run.signature for run in runs] == [False, True, True]
    assert [each.scope for each in runs[0].headline_groups()] == ["segments"]


def test_a_judge_keeps_to_dry_run_and_the_budget_and_a_repeat_goes_on(scored, server):
    assert scored(meaning="openai:judge", dry_run=True).calls_needed == 1
    run = scored(meaning="openai:judge", max_calls=0)
    assert (run.status, group(run, "meaning").unjudged, server.requests) == ("partial", 3, [])
    assert scored(meaning="openai:judge").status == "complete"
    assert (scored(meaning="openai:judge").translator_calls, len(server.requests)) == (0, 1)


def test_a_translator_and_its_judge_share_one_budget(scored, server):
    class Table:
        def translate(self, text, target_lang):
            return next(row["hypothesis"] for row in ROWS if row["source"] == text)

    run = scored(translator=Table(), meaning="openai:judge", max_calls=4)
    assert (run.status, run.done, server.requests) == ("partial", 4, [])
    run = scored(translator=Table(), meaning="openai:judge")
    assert (run.status, len(run.items[1].findings)) == ("complete", 1)


def test_an_official_verdict_is_left_alone(tmp_path, server):
    record = d1()
    dataset = write_records(tmp_path / "dev.jsonl", [record | {"hypothesis": f"nie {record['reference']}"}])
    (item,) = run_dataset(dataset=dataset, meaning="openai:judge").items
    assert (item.passed, item.meaning_passed) == (True, False)


def test_an_unknown_judge_is_refused_before_any_run(scored):
    with pytest.raises(InputError, match="meaning"):
        scored(meaning="lokal")
