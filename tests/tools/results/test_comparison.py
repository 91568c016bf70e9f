import pytest
from tests.support.serving import answers, greetings, write_records

import mtprobe


def compare(old, new, **options):
    return mtprobe.compare_runs(baseline_run_id=old.run_id, candidate_run_id=new.run_id, **options)


@pytest.fixture
def scored(tmp_path):
    data = greetings(tmp_path / "data.jsonl", 60)
    return lambda broken, **options: mtprobe.run_dataset(
        dataset=data, hypotheses=answers(60, broken), **options
    )


def test_a_clear_gain_is_significant_and_what_broke_is_listed(scored):
    old, new = scored(range(20)), scored([59])
    result = compare(old, new)
    assert (result.better, result.significant, result.comparable) == ("candidate", True, True)
    assert result.difference == pytest.approx(19 / 60, abs=1e-6)
    assert 0 < result.interval[0] < result.difference < result.interval[1]
    assert [(change.source, change.candidate) for change in result.newly_broken] == [
        ("Hello {name59}", "Hallo du")
    ]
    assert len(result.newly_fixed) == 20
    assert compare(old, new) == result
    assert compare(new, old).better == "baseline"


def test_a_small_gain_is_not(scored):
    result = compare(scored([1, 2, 3]), scored([4]))
    assert (result.better, result.significant) == (None, False)
    assert result.verdict.startswith("No significant difference")


def test_runs_on_different_samples_are_named_incomparable(scored):
    result = compare(scored([]), scored([], limit=10))
    assert (result.comparable, result.paired) == (False, 10)
    assert "records: 60 and 10" in " ".join(result.incomparable_because)


def test_tracks_are_never_pooled(tmp_path):
    glossary = [{"source": "invoice", "target": "Rechnung"}]
    records = [
        {"item_id": f"{track}{n}", "source": f"Open invoice{'!' * n}", "target_lang": "de", "dimension": "D5"}
        | {"track": track, "glossary": glossary}
        for track in ("glossary", "conflict")
        for n in range(20)
    ]
    data = write_records(tmp_path / "data.jsonl", records)

    def good_at(track):
        words = {record["item_id"]: "Rechnung" if record["track"] == track else "Beleg" for record in records}
        hypotheses = [
            {"item_id": key, "target_lang": "de", "hypothesis": f"{words[key]} öffnen"} for key in words
        ]
        return mtprobe.run_dataset(dataset=data, hypotheses=hypotheses)

    result = compare(good_at("glossary"), good_at("conflict"))
    assert {row.scope: row.difference for row in result.groups} == {"D5 conflict": 1, "D5 glossary": -1}
    assert (result.better, result.significant) == (None, True)


def test_contrastive_runs_compare_too_but_not_with_dataset_runs(scored):
    pairs = [{"source": f"s{n}", "correct": "a", "incorrect": ["b"]} for n in range(12)]
    old, new = (
        mtprobe.score_contrastive(pairs=pairs, scores=list(range(24)), higher_is_better=higher)
        for higher in (True, False)
    )
    assert (compare(old, new).difference, compare(old, new).better) == (1, "candidate")
    with pytest.raises(mtprobe.InputError, match="two runs of run_dataset"):
        compare(old, scored([]))


def test_tracks_that_one_translator_cannot_take_leave_the_rest_comparable():
    class Plain:
        def translate(self, text, target_lang):
            return text

    class WithResources:
        def translate(self, text, target_lang, glossary=None, tm=None):
            return text

    old, new = (
        mtprobe.run_dataset(translator=each(), dimensions=["D1", "D5"], limit=8)
        for each in (Plain, WithResources)
    )
    result = compare(old, new)
    assert (result.comparable, result.paired) == (True, 4)
    assert "as the baseline cannot take them: D5" in " ".join(result.differences)
