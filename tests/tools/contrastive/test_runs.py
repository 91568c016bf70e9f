"""Arguments, Python models, repeating and resuming, and the terminal view."""

import tracemalloc
from contextlib import closing

import pytest
from rich.console import Console
from tests.support.contrastive_sets import PAIRS, Brevity, numbered_pairs, write_jsonl

from mtprobe import InputError, score_contrastive
from mtprobe.contrastive.testsets.entries import read_inline
from mtprobe.contrastive.worklist import Worklist
from mtprobe.reading.text import stream_lines
from mtprobe.runs.store import RunFolder
from mtprobe_server.cli.views import contrastive as view


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Give testset .* or pairs"),
        ({"pairs": []}, "pairs is empty"),
        ({"pairs": PAIRS, "testset": "x"}, "only one of testset and pairs"),
        ({"pairs": PAIRS, "scores": [1], "model": "deepl"}, "only one of model and scores"),
        ({"pairs": [PAIRS[0] | {"incorrect": []}]}, r"pairs\[0\]: incorrect is missing or empty"),
        ({"pairs": PAIRS, "scores": [float("nan")]}, r"scores\[0\]"),
        ({"pairs": PAIRS, "scores": [1], "normalize": "sum"}, "normalize does not apply"),
        ({"pairs": PAIRS, "model": "deepl"}, "deepl gives no log-probabilities"),
        ({"pairs": PAIRS, "model": "deepl", "forced_choice": True}, "not a chat model"),
        ({"pairs": PAIRS, "model": "openai:gpt-5"}, "no log-probabilities.*forced_choice"),
        ({"pairs": PAIRS, "model": "anthropic:claude"}, "no log-probabilities.*forced_choice"),
        ({"pairs": PAIRS, "model": Brevity(), "discrepancy": True}, "needs a method translate"),
        ({"pairs": PAIRS, "model": object()}, "model"),
    ],
)
def test_bad_arguments_are_refused_before_a_run_is_stored(arguments, message, home):
    with pytest.raises(InputError, match=message):
        score_contrastive(**arguments)
    assert not (home / "runs").exists()


def test_a_repeat_scores_nothing_unless_the_object_has_no_cache_key():
    model = Brevity()
    first, again = (score_contrastive(pairs=PAIRS[2:], model=model) for _ in range(2))
    assert (first.translator_calls, again.translator_calls, len(model.asked)) == (5, 0, 5)
    assert again.items == first.items
    model.cache_key = None
    assert len({score_contrastive(pairs=PAIRS, model=model).run_id for _ in range(2)}) == 2


def test_max_calls_stops_a_run_and_a_repeat_finishes_it_in_input_order():
    model, pairs = Brevity(), numbered_pairs(30)
    assert score_contrastive(pairs=pairs, model=model, dry_run=True).calls_needed == 60
    part = score_contrastive(pairs=pairs, model=model, max_calls=21)
    assert (part.status, part.done, part.translator_calls) == ("partial", 10, 20)
    rest = score_contrastive(pairs=pairs, model=model)
    assert (rest.status, rest.correct, rest.translator_calls, len(model.asked)) == ("complete", 30, 40, 60)
    assert [item.id for item in rest.items] == [str(n) for n in range(1, 31)]


def test_a_crashed_run_resumes_past_a_half_written_item():
    class Fragile(Brevity):
        crashes = True

        def score(self, sources, targets):
            if self.asked and self.crashes:
                raise RuntimeError("the power went")
            return super().score(sources, targets)

    model, pairs = Fragile(), numbered_pairs(1000)
    crashed = score_contrastive(pairs=pairs, model=model)
    assert crashed.status == "failed" and "the power went" in crashed.message and 0 < crashed.done < 1000
    items = RunFolder(crashed.run_id).items_path
    items.write_bytes(items.read_bytes()[:-9])
    model.crashes = False
    resumed = score_contrastive(pairs=pairs, model=model)
    assert (resumed.correct, len(resumed.items), len(model.asked)) == (1000, 1000, 2002)


def test_a_score_that_is_not_finite_is_an_error_that_stays_in_the_denominator():
    class Broken(Brevity):
        def score(self, sources, targets):
            return [float("nan") if "0" in target else -len(target) for target in targets]

    run = score_contrastive(pairs=numbered_pairs(4), model=Broken())
    assert (run.correct, run.errors, run.accuracy) == (3, 1, 0.75)
    assert "NaN" not in run.model_dump_json()


def test_discrepancy_is_the_lead_of_the_models_own_translation():
    class Terse(Brevity):
        def translate(self, text, target_lang):
            return "Kurz."

    run = score_contrastive(pairs=PAIRS[1:3], model=Terse(), discrepancy=True)
    assert ([item.discrepancy for item in run.items], run.discrepancy) == ([13, 0], 6.5)


def test_memory_does_not_grow_with_the_test_set(tmp_path):
    class Forgetful:
        def score(self, sources, targets):
            return [-len(target) for target in targets]

    def peak(count):
        pairs = [pair | {"source": pair["source"] + " word" * 1500} for pair in numbered_pairs(count)]
        path = write_jsonl(tmp_path / f"{count}.jsonl", pairs)
        # Finding the encoding takes all the bytes, for a moment and once.
        with closing(stream_lines(path)) as lines:
            next(lines)
        tracemalloc.start()
        run = score_contrastive(testset=path, model=Forgetful())
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert run.correct == count
        return most

    assert peak(1800) < 1.5 * peak(600)


def test_the_view_shows_the_worst_failure_as_text():
    pairs = [
        *PAIRS,
        {"source": "[red]a", "correct": "x" * 90 + " nicht[/]", "incorrect": ["x" * 99, "x" * 9]},
    ]
    console = Console(record=True, width=200)
    view.show(score_contrastive(pairs=pairs, model=Brevity()), console)
    shown = console.export_text()
    assert "1/5 (20.0%)" in shown and "a tie is wrong. Ties: 1." in shown
    assert shown.index("[red]a") < shown.index("We have no time")
    assert "preferred  xxxxxxxxx\n" in shown


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_job_that_fails_midway_can_be_dropped_after_its_worklist():
    worklist = Worklist(read_inline(PAIRS).cases, None, 0)
    unfinished = worklist.unfinished()
    assert next(unfinished).source
    # At exit, the database may be closed before the failed job's generator is.
    worklist._database.close()
    unfinished.close()
