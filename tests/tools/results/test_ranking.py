from functools import partial

import pytest
from tests.support.dataset_runs import judge
from tests.support.llm_server import LLMServer
from tests.support.rankings import REFERENCES, SOURCES, aligned_run, outputs, ranked, translating
from tests.support.serving import ask, in_memory, write_records

import mtprobe


@pytest.fixture
def run(tmp_path):
    return partial(aligned_run, tmp_path)


@pytest.fixture
def three(run):
    """The one that is closest to the reference has the most wrong numbers."""
    return (
        run("careful", outputs()),
        run("literal", outputs(range(20), "verkauft")),
        run("twin", outputs([1])),
    )


def rows(result):
    return [(each.name, each.cluster) for each in result.ranking]


def test_references_rank_by_chrf_and_the_verdict_says_so(three):
    result = ranked(*three)
    assert rows(result) == [("literal", 1), ("careful", 2), ("twin", 2)]
    first = result.ranking[0]
    assert (first.run_id, first.chrf) == (three[1].run_id, round(three[1].scores.chrf, 4))
    assert first.interval[0] < first.score == first.chrf < first.interval[1]
    assert (first.no_fault, first.integrity, first.wrong_language) == (0.5, {"D1": 1, "D2": 0.5}, 0)
    assert result.comparable and "by chrF" in result.verdict and "ahead of every other" in result.verdict
    assert ranked(*three[::-1]).ranking == result.ranking


def test_another_column_can_rank_and_one_that_is_missing_is_named(three):
    result = ranked(*three, rank_by="d2")
    assert rows(result) == [("careful", 1), ("twin", 1), ("literal", 2)]
    assert "numbers and dates" in result.verdict and "cannot be told apart from twin" in result.verdict
    assert [each.rank for each in ranked(*three, rank_by="wrong_language").ranking] == [1, 1, 1]
    for column, message in (
        ("cost", "cost was not measured for .* Use one of: chrf"),
        ("comet", "no column"),
    ):
        with pytest.raises(mtprobe.InputError, match=message):
            ranked(*three, rank_by=column)


def test_unless_all_have_references_the_share_with_no_fault_ranks(run, three):
    result = ranked(*three[1:], run("copy", SOURCES, references=None))
    assert (result.ranked_by, result.comparable) == ("no_fault", True)
    assert [(each.name, each.wrong_language) for each in result.ranking] == [
        ("twin", 0),
        ("literal", 0),
        ("copy", 1),
    ]


def test_other_references_or_a_sample_are_named_and_only_shared_records_count(run, three):
    assert (
        "the references"
        in ranked(three[0], run("b", outputs(), references=outputs())).incomparable_because[0]
    )
    result = ranked(*three, run("sample", outputs(), limit=10))
    assert (result.comparable, result.paired) == (False, 10)
    assert len({each.chrf for each in result.ranking if each.name in ("careful", "sample")}) == 1


def test_a_file_for_each_system_leaves_runs_comparable_and_tells_them_apart(tmp_path):
    runs = [
        mtprobe.run_dataset(
            dataset=write_records(
                tmp_path / name, [{"source": s, "hypothesis": h} for s, h in zip(SOURCES, lines, strict=True)]
            ),
            target_langs=["de"],
        )
        for name, lines in (("bad.jsonl", outputs(range(20))), ("good.jsonl", outputs()))
    ]
    result = ranked(*runs)
    assert (result.comparable, result.better) == (True, "candidate")
    assert rows(result) == [("recorded outputs (good.jsonl)", 1), ("recorded outputs (bad.jsonl)", 2)]


def test_the_verdict_on_two_runs_says_what_each_is_better_at(three):
    verdict = mtprobe.compare_runs(baseline_run_id=three[1].run_id, candidate_run_id=three[0].run_id).verdict
    assert verdict.startswith("The candidate is significantly better at passing the integrity checks")
    assert "do not judge meaning" in verdict and "is significantly ahead of careful" in verdict


def test_meaning_is_a_headline_and_a_column_of_its_own(run, monkeypatch):
    with LLMServer(judge).serving(monkeypatch):
        sound, negated = (
            run(verb, outputs(verb=verb), meaning="openai:j") for verb in ("verkauft", "nie verkauft")
        )
    result = mtprobe.compare_runs(baseline_run_id=sound.run_id, candidate_run_id=negated.run_id)
    assert [(row.scope, row.difference) for row in result.groups] == [("segments", 0), ("meaning", -1)]
    assert "baseline is significantly better at keeping the meaning" in result.verdict
    assert {change.scope for change in result.newly_broken} == {"meaning"}
    standings = ranked(negated, sound, rank_by="meaning").ranking
    assert [(each.meaning_faults, each.no_fault) for each in standings] == [(0, 1), (1, 0)]
    mixed = ranked(negated, run("unjudged", REFERENCES))
    assert [each.no_fault for each in mixed.ranking] == [1, 1]
    assert ["judge of meaning" in reason for reason in mixed.incomparable_because] == [True]


def test_tokens_and_cost_outlive_the_call_that_spent_them(run, home, monkeypatch):
    profile = '[translators.{}]\ntranslator = "openai:{}"\nprice = {{ input = {}, output = 10 }}\n'
    (home / "config.toml").write_text(profile.format("dear", "a", 5) + profile.format("cheap", "b", 1))
    with LLMServer(translating).serving(monkeypatch):
        run(None, translator="dear", max_calls=5)
        runs = [run(name, translator=name) for name in ("dear", "cheap", "cheap")]
    standings = ranked(*runs, rank_by="cost").ranking
    assert [(each.name, each.tokens, each.cost) for each in standings] == [
        ("cheap", 14, 0.05),
        ("dear", 14, 0.09),
    ]
    assert standings[0].latency_ms > 0 and standings[0].cluster is None


def test_contrastive_runs_rank_by_accuracy():
    pairs = [{"source": f"s{n}", "correct": "a", "incorrect": ["b"]} for n in range(12)]
    runs = [
        mtprobe.score_contrastive(pairs=pairs, scores=s * 6, higher_is_better=True)
        for s in ([0, 1, 0, 1], [1, 0, 1, 0], [1, 0, 0, 1])
    ]
    result = ranked(*runs, report=True)
    assert [each.accuracy for each in result.ranking] == [1, 0.5, 0]
    assert len({each.name for each in result.ranking}) == 3


@pytest.mark.parametrize(
    "given",
    [{}, {"baseline_run_id": "a"}, {"run_ids": ["a", "b"], "candidate_run_id": "a"}, {"run_ids": ["a", "a"]}],
)
def test_the_runs_must_be_given_in_one_way(given):
    with pytest.raises(mtprobe.InputError, match="run_ids"):
        mtprobe.compare_runs(**given)


@pytest.mark.anyio
async def test_over_mcp_a_long_ranking_is_paged_and_reports_need_no_shell(run, tmp_path, home):
    ids = [run(f"{n} {'x' * 90}", outputs(range(3 * n)), limit=6).run_id for n in range(18)]
    async with in_memory(tmp_path) as client:
        pages = [await ask(client, "compare_runs", run_ids=ids, report=True)]
        while "more" in pages[-1]:
            seen = sum(len(page["ranking"]) for page in pages)
            pages.append(await ask(client, "compare_runs", run_ids=ids, offset=seen))
        single = await ask(client, "get_run", run_id=ids[0], report=True)
    assert len(pages) > 1 and sorted(row["run_id"] for page in pages for row in page["ranking"]) == sorted(
        ids
    )
    assert {single["report_path"], pages[0]["report_path"]} == set(map(str, (home / "reports").iterdir()))
