"""The tuned path against the models' own forward pass, and what it reports about awkward pairs."""

import json
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tests.support.contrastive_sets import PAIRS, numbered_pairs
from tests.support.tiny_models import CAUSAL, SEQ2SEQ, copy_of, tiny_model

from mtprobe import score_contrastive
from mtprobe.caller import Caller, calling_as
from mtprobe.contrastive.likelihood.engine import Engine
from mtprobe.contrastive.likelihood.forest import Forest, Row
from mtprobe.contrastive.likelihood.plain import score_padded
from mtprobe.contrastive.likelihood.projection import OutputLayer
from mtprobe.contrastive.likelihood.tree import TreeScorer
from mtprobe.models.framing import framing_of
from mtprobe.models.loading import load
from mtprobe.models.reference import resolve_model
from mtprobe.models.worker import stop_worker
from mtprobe.translators.base import Request
from mtprobe.translators.local import LocalTranslator


def loaded(name):
    return load(resolve_model(tiny_model(name), "model"), "translator")


def one_at_a_time(name, source, target):
    """The mean log-probability, as the loss that transformers computes for one sentence."""
    model = loaded(name)
    framing = framing_of(model)
    frame = framing.frame(LocalTranslator(str(tiny_model(name))).question(Request(source, "de")))
    words = [*framing.target(target), *frame.end]
    ids, labels = [*frame.lead, *words], [-100] * len(frame.lead) + words
    inputs = {"input_ids": ids, "labels": labels}
    if frame.source:
        inputs = {"input_ids": frame.source, "decoder_input_ids": ids[:-1], "labels": labels[1:]}
    return -model.model(**{key: torch.tensor([row]) for key, row in inputs.items()}).loss.item()


def scores_of(run):
    return [score for item in run.items for score in (item.correct_score, *item.incorrect_scores)]


def expected_scores(name, pairs=PAIRS):
    sentences = [(pair["source"], text) for pair in pairs for text in (pair["correct"], *pair["incorrect"])]
    return pytest.approx([one_at_a_time(name, *sentence) for sentence in sentences], abs=2e-5)


@pytest.mark.parametrize("name", [*SEQ2SEQ, *CAUSAL])
def test_the_tuned_path_equals_the_plain_one(name, monkeypatch):
    score_contrastive(pairs=PAIRS[:1], model=f"hf:{tiny_model(name)}")
    monkeypatch.setattr(loaded(name).derived["likelihood"], "_padded", None)
    run = score_contrastive(pairs=PAIRS, model=f"hf:{tiny_model(name)}")
    assert run.computed_on.endswith("float32, token trees")
    assert scores_of(run) == expected_scores(name)


def test_an_unknown_architecture_falls_back_to_padded_batches():
    run = score_contrastive(pairs=PAIRS, model=f"hf:{tiny_model('bloom')}")
    assert "padded batches" in run.computed_on
    assert scores_of(run) == expected_scores("bloom")


def test_a_tuned_path_that_is_silently_wrong_is_not_used(monkeypatch):
    monkeypatch.setattr(OutputLayer, "_capped", lambda self, logits: logits * 1.01)
    assert Engine(loaded("llama")).description.startswith("padded batches (token trees differed")


tokens = st.lists(st.integers(4, 6), min_size=1, max_size=40).map(tuple)


@pytest.mark.parametrize("name", ["t5", "nllb", "mistral"])
@given(rows=st.lists(st.builds(Row, tokens, tokens, tokens), min_size=1, max_size=8))
def test_any_forest_scores_as_its_rows_do(name, rows):
    model = loaded(name)
    rows = sorted(row._replace(source=row.source if name in SEQ2SEQ else ()) for row in rows)
    tree = TreeScorer(model.model, model.device)
    with tree.installed():
        found = tree.score(rows)
    assert found == pytest.approx(score_padded(model.model, model.device, rows), abs=1e-3)


def test_a_forest_holds_each_source_and_prefix_once():
    forest = Forest([Row((1,), (0,), (5, 6, 7, 2)), Row((1,), (0,), (5, 6, 8, 2)), Row((3,), (0,), (5, 2))])
    assert forest.sources == [(1,), (3,)]
    assert forest.tokens == [0, 5, 6, 7, 8, 0, 5]
    assert forest.predictors == [[0, 1, 2, 3], [0, 1, 2, 4], [5, 6]]


def test_scoring_leaves_the_model_able_to_translate():
    before = loaded("marian").model.generate(torch.tensor([[5, 6, 0]]), max_new_tokens=8)
    score_contrastive(pairs=PAIRS, model=f"hf:{tiny_model('marian')}")
    assert loaded("marian").model.generate(torch.tensor([[5, 6, 0]]), max_new_tokens=8).equal(before)


def test_batches_shrink_after_running_out_of_memory(monkeypatch):
    engine, score = Engine(loaded("t5")), TreeScorer.score
    rows = [Row((4, 5, n), (0,), (n, 6, 7, 1)) for n in range(4, 40)]

    def small_device(self, rows):
        if len(rows) > 5:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return score(self, rows)

    expected = engine.score(rows)
    monkeypatch.setattr(TreeScorer, "score", small_device)
    monkeypatch.setattr("mtprobe.models.batching.release_memory", lambda: None)
    assert engine.score(rows) == pytest.approx(expected, abs=1e-4)


def test_sum_normalisation_and_half_precision_are_recorded():
    model = f"hf:{tiny_model('llama')}"
    mean = score_contrastive(pairs=PAIRS[2:3], model=model)
    total = score_contrastive(pairs=PAIRS[2:3], model=model, normalize="sum")
    half = score_contrastive(pairs=PAIRS[2:3], model=model, precision="bfloat16")
    assert total.items[0].correct_score == pytest.approx(mean.items[0].correct_score * (len("Nein.") + 1))
    assert scores_of(half) == pytest.approx(scores_of(mean), abs=0.2)
    assert "norm:sum" in total.signature and "precision:bfloat16" in half.signature
    assert len({mean.run_id, total.run_id, half.run_id}) == 3


def test_awkward_pairs_are_counted_and_named():
    pairs = [
        {"id": "long", "source": "word " * 40, "correct": "Wort", "incorrect": ["Satz"]},
        {"id": "blank", "source": "", "correct": "Wort", "incorrect": [""]},
        {"id": "same", "source": "Oil", "correct": "Öl", "incorrect": ["Äl"]},
    ]
    run = score_contrastive(pairs=pairs, model=f"hf:{tiny_model('marian')}")
    named = {flagged.flag: flagged.ids for flagged in run.flagged}
    assert named == {
        "too_long": ["long"],
        "empty": ["blank"],
        "identical": ["same"],
        "unknown_token": ["same"],
    }
    assert (run.status, run.done, run.errors, run.ties) == ("complete", 3, 1, 1)
    assert run.items[0].error.startswith("Too long: 201 tokens")


def test_relative_positions_score_a_long_pair_whole():
    pairs = [{"source": "word " * 90, "correct": "Wort " * 90, "incorrect": ["Wort " * 89 + "Satz"]}]
    run = score_contrastive(pairs=pairs, model=f"hf:{tiny_model('t5')}")
    assert run.items[0].flags == ["too_long"]
    assert scores_of(run) == expected_scores("t5", pairs)


def test_a_language_that_the_model_lacks_fails_the_run():
    run = score_contrastive(pairs=PAIRS, model=f"hf:{tiny_model('marian')}", target_lang="fr")
    assert run.status == "failed" and "does not translate into French" in run.message


def test_changed_weights_make_another_run(tmp_path):
    folder = copy_of("t5", tmp_path / "model")
    first = score_contrastive(pairs=PAIRS, model=f"hf:{folder}")
    weights = bytearray((folder / "model.safetensors").read_bytes())
    weights[-4:] = bytes(4)
    (folder / "new").write_bytes(weights)
    (folder / "new").replace(folder / "model.safetensors")
    assert score_contrastive(pairs=PAIRS, model=f"hf:{folder}").run_id != first.run_id


def test_the_worker_process_gives_the_same_scores_and_prints_nothing(capfd):
    pairs, model = numbered_pairs(5), f"hf:{tiny_model('t5')}"
    capfd.readouterr()
    try:
        with calling_as(Caller(isolate_models=True)):
            run = score_contrastive(pairs=pairs, model=model)
    finally:
        stop_worker()
    assert scores_of(run) == expected_scores("t5", pairs)
    assert capfd.readouterr() == ("", "")


@pytest.mark.model
def test_t5_small_on_the_example_with_its_discrepancy():
    example = Path(__file__).parents[3] / "examples" / "contrastive.jsonl"
    run = score_contrastive(testset=example, model="hf:google-t5/t5-small", discrepancy=True)
    negation = next(group for group in run.groups if group.name == "negation")
    assert (run.total, negation.correct) == (12, 3)
    assert run.items[0].translation.startswith("Das Museum")
    assert run.discrepancy == pytest.approx(sum(item.discrepancy for item in run.items) / 12, abs=1e-6)
    assert run.discrepancy > 0


@pytest.mark.model
def test_t5_small_matches_its_reference_scores(shared_data):
    with (shared_data / "contrastive" / "t5-small-reference.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    pairs = [
        {"source": row["source"], "correct": row["correct"], "incorrect": [row["incorrect"]]} for row in rows
    ]
    expected = [
        row[f"{side}_sum"] / row[f"{side}_tokens"] for row in rows for side in ("correct", "incorrect")
    ]
    run = score_contrastive(pairs=pairs, model="hf:google-t5/t5-small")
    assert scores_of(run) == pytest.approx(expected, abs=1e-4)


@pytest.mark.model
def test_t5_small_on_polarity_affixes(shared_data):
    testset = shared_data / "contrastive" / "polarity_affix_del.mt"
    run = score_contrastive(testset=testset, model="hf:google-t5/t5-small")
    assert (run.correct, run.total) == (174, 180)
    assert [n for n, item in enumerate(run.items, 1) if not item.passed] == [54, 66, 75, 79, 141, 157]
