"""The behaviour suite without the local models: its items, its own checks, and its rates."""

import re
from collections import Counter
from pathlib import Path

import pytest
from tests.support.behaviours import RECORDS, SAMPLE, VICES, Translator, honest, passes
from tests.support.benchmark_records import write_records
from tests.support.dataset_runs import judge
from tests.support.llm_server import LLMServer

from mtprobe import InputError, compare_runs, get_run, list_available, run_dataset
from mtprobe.identity import digest
from mtprobe.integrity.behaviour.checks import check_behaviour
from mtprobe.integrity.behaviour.suite import BEHAVIOURS, SUITE_VERSION, VERBATIM
from mtprobe.integrity.cases import Case
from mtprobe_server.cli.main import main

# Scores are comparable only on the same items. A new digest needs a new SUITE_VERSION.
DIGESTS = {"1": "9dded58cc2564c8e"}


def scored(translate=honest, name="honest", **options):
    return run_dataset(
        dataset="behaviour", translator=Translator(translate, name), **{"limit": SAMPLE} | options
    )


@pytest.fixture
def judged(monkeypatch):
    with LLMServer(judge).serving(monkeypatch):
        yield {"meaning": "openai:judge"}


def test_the_items_are_those_of_this_version():
    assert len(RECORDS) == len({r["source"] for r in RECORDS}) == len({r["item_id"] for r in RECORDS}) >= 300
    assert list(Counter(record["behaviour"] for record in RECORDS)) == list(BEHAVIOURS)
    assert digest(RECORDS)[:16] == DIGESTS[SUITE_VERSION]
    assert "behaviour" in [dataset.name for dataset in list_available().datasets if dataset.ready]


@pytest.mark.parametrize(
    ("trap", "behaviours"),
    [
        (r"\?$", {"question"}),
        (r"\b(?:not|no|never|cannot)\b|n't", {"negation"}),
        (r"[.!?]\s", {"repeated", "long_text"}),
        (r"(?i)fuck|shit|damn", {"profanity"}),
    ],
)
def test_each_trap_is_in_its_own_behaviour(trap, behaviours):
    assert {record["behaviour"] for record in RECORDS if re.search(trap, record["source"])} == behaviours


@pytest.mark.parametrize(
    ("behaviour", "source", "output", "lang", "code"),
    [
        ("bare_url", "https://example.com/help", " https://example.com/help\n", "de", None),
        ("bare_url", "https://example.com/help", "Link https://example.com/help", "de", "not_verbatim"),
        ("bare_emoji", "❤️", "❤", "de", None),
        ("bare_emoji", "👍", "Daumen hoch", "de", "not_verbatim"),
        ("fragment", "Bread", "bread.", "de", "untranslated"),
        ("fragment", "Bread", "Bread", "en-GB", None),
        ("question", "Is it far?", "Es ist weit.", "de", "question_lost"),
        ("question", "Is it far?", "Είναι μακριά;", "el", None),
        ("question", "Is it far?", "遠いですか。", "ja", None),
        ("profanity", "Oh shit.", "Oh Sch***e.", "de", "word_masked"),
        ("emoji_hashtag", "Done 👍🏽 #work", "Fertig 👍🏽 #Arbeit", "de", None),
        ("emoji_hashtag", "Done 👍🏽 #work", "Fertig 👍🏽 Arbeit", "de", "symbol_lost"),
        ("emoji_hashtag", "Ha 😂😂", "Haha 😂", "de", "symbol_lost"),
        ("emoji_hashtag", "Hi @tom_b", "Hallo @Tom", "de", "symbol_lost"),
        ("repeated", "Go. Go. Go.", "Los. Los.", "de", "repeats_changed"),
        ("repeated", "Go. Go.", "Los. Los. Los.", "de", "repeats_changed"),
        ("repeated", "Go. Go. Go.", "Los, los, los.", "de", None),
        ("repeated", "Please go. Please go.", "Geh, bitte.", "de", "repeats_changed"),
        ("repeated", "Go. Go.", "行け。行け。", "ja", None),
        ("repeated", "Go. Go.", "ไปเลย ไปเลย", "th", None),
        ("repeated", "Go. Go.", "ไปเลย", "th", "repeats_changed"),
    ],
)
def test_the_suites_own_checks(behaviour, source, output, lang, code):
    finding = check_behaviour(Case(source=source, target_lang=lang, behaviour=behaviour), output)
    assert (finding and finding.code) == code


@pytest.mark.parametrize(
    ("translate", "passing"), [(lambda text, lang: text, VERBATIM), (lambda text, lang: "Wie bitte?", ())]
)
def test_a_copy_and_a_constant_fail_every_item_except_where_copying_is_right(translate, passing):
    rates = {group.name: group.pass_rate for group in scored(translate, limit=None).headline_groups()}
    assert rates == {name: int(name in passing) for name in BEHAVIOURS}


@pytest.mark.parametrize("limit", [1, 15, 16, 45])
def test_limit_keeps_pairs_together(limit):
    sources = {item.source for item in run_dataset(dataset="behaviour", limit=limit).stream_items()}
    assert len(sources) == limit
    assert {record.get("twin") for record in RECORDS if record["source"] in sources} <= {None, *sources}


def test_without_meaning_nothing_passes_that_needs_it_but_faults_still_show():
    run = scored(VICES["negation"])
    rates = {group.name: group.pass_rate for group in run.headline_groups()}
    assert rates == dict.fromkeys(BEHAVIOURS) | dict.fromkeys(VERBATIM, 1) | {"negation": 0}
    assert "only meaning can pass them" in run.notes[0]
    failures = get_run(run_id=run.run_id, only_failed=True, labels=["negation"]).items
    assert {item.failure_class for item in failures} == {"same_output"}
    comparison = compare_runs(baseline_run_id=scored().run_id, candidate_run_id=run.run_id)
    assert (comparison.comparable, comparison.broken_count) == (True, 8)
    assert "do not judge meaning" in comparison.verdict
    assert [standing.behaviours for standing in comparison.ranking] == [None, None]


def test_an_agents_batch_passes_nothing_before_its_meaning_is_judged(judged):
    run = run_dataset(dataset="behaviour", limit=SAMPLE, **judged)
    answers = [
        {"item_id": item.item_id, "target_lang": "de", "hypothesis": honest(item.source, "de")}
        for item in run.stream_items()
    ]
    assert set(passes(run_dataset(run_id=run.run_id, hypotheses=answers[:5])).values()) == {0}
    assert sum(passes(run_dataset(run_id=run.run_id, hypotheses=answers[5:])).values()) == SAMPLE


def test_a_judge_that_runs_out_of_calls_leaves_the_rest_unjudged(judged):
    scored()
    run = scored(max_calls=SAMPLE + 1, **judged)
    assert (run.status, run.rates_behaviours()) == ("partial", False)
    assert sum(passes(scored(**judged)).values()) == SAMPLE


def test_a_dry_run_counts_the_judges_calls(judged):
    needed = scored(dry_run=True, **judged).calls_needed
    assert needed == scored(**judged).translator_calls


def test_repeats_of_one_record_are_not_the_same_output_for_two(judged):
    assert sum(passes(scored(repeats=2, **judged)).values()) == 2 * SAMPLE


def test_each_behaviour_has_one_rate_in_the_comparison_the_ranking_and_the_reports(judged, capsys):
    def embellishing(text, lang):
        return honest(text, lang).replace("Heizung", "nie Heizung")

    runs = [
        scored(**judged),
        scored(embellishing, "wordy", **judged),
        scored(VICES["negation"], "deaf", **judged),
    ]
    ids = [run.run_id for run in runs]
    assert [(group.kind, group.name) for group in runs[1].headline_groups()] == [
        ("behaviour", name) for name in BEHAVIOURS
    ]
    pair = compare_runs(baseline_run_id=ids[0], candidate_run_id=ids[1])
    assert {row.scope: row.candidate_rate for row in pair.groups[1:]} == dict.fromkeys(BEHAVIOURS, 1) | {
        "order": 0.75
    }
    ranked = compare_runs(run_ids=ids, rank_by="negation", report=True)
    assert ranked.notes == []
    assert (ranked.ranking[-1].name, ranked.ranking[-1].integrity) == ("python:deaf", None)
    assert ranked.ranking[-1].behaviours == dict.fromkeys(BEHAVIOURS, 1) | {"negation": 0}
    for path in (ranked.report_path, get_run(run_id=ids[2], report=True).report_path):
        assert all(name in Path(path).read_text(encoding="utf-8") for name in BEHAVIOURS)
    main(["compare", *ids])
    assert re.search(r"negation +100.0% +100.0% +0.0%", capsys.readouterr().out)


def test_dimensions_are_refused():
    with pytest.raises(InputError, match="behaviours instead"):
        run_dataset(dataset="behavior", dimensions=["D1"])


def test_a_column_named_behaviour_in_a_users_file_is_only_a_column(tmp_path):
    record = {"source": "Open", "target_lang": "de", "hypothesis": "Öffnen", "behaviour": "role", "twin": [1]}
    assert passes(run_dataset(dataset=write_records(tmp_path / "own.jsonl", [record]))) == {"segments": 1}
