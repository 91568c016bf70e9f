"""Each suite's shape, protocol and scores file."""

import json
from pathlib import Path

import pytest
from tests.support.benchmark_records import d2
from tests.support.contrastive_sets import PAIRS, Brevity, numbered_pairs, write_aligned, write_jsonl
from tests.support.workbooks import write_workbook

from mtprobe import InputError, score_contrastive
from mtprobe.caller import Caller, calling_as
from mtprobe.downloads.published import datasets_folder, find_dataset

ROWS = [("one", "eins", "zwei"), ("two", "zwei", "drei"), ("three", "drei", "vier")]
LINGEVAL = [
    {
        "source": "s1",
        "reference": "r1",
        "origin": "news.1",
        "errors": [
            {"type": "np_agreement", "contrastive": "a", "distance": 1, "frequency": "0"},
            {"type": "np_agreement", "contrastive": "b", "distance": 16, "frequency": 5},
            {"type": "compound", "contrastive": "c", "frequency": 1001},
        ],
    },
    {"source": "s2", "reference": "r2", "origin": "news.2", "errors": []},
    {
        "source": "s3",
        "reference": "r3",
        "errors": [{"type": "auxiliary", "contrastive": "d", "distance": 15}],
    },
]


def write_json(path, value):
    path.write_text(json.dumps(value, indent=2), "utf-8")
    return path


def verdicts(run):
    return [item.passed for item in run.items]


def exported(run, name="target.txt"):
    return Path(run.export_path, name).read_text("utf-8").split("\n")[:-1]


def test_distillingeval_has_correct_lines_first_and_a_tie_is_correct(tmp_path):
    folder = write_aligned(tmp_path / "np_agreement.mt", ROWS)
    assert exported(score_contrastive(testset=folder)) == ["eins", "zwei", "drei", "zwei", "drei", "vier"]
    run = score_contrastive(testset=folder, scores=[-1, -2, -3, -2, -2, -2])
    assert verdicts(run) == [True, True, False]
    assert (run.correct, run.accuracy, run.ties, run.median_margin) == (2, 2 / 3, 1, 0)
    assert run.protocol == "Counted per pair; a tie is correct."
    assert [item.id for item in run.items] == [f"np_agreement.mt:{n}" for n in (1, 2, 3)]


def test_a_suite_is_scored_set_by_set_and_reported_weakest_first(tmp_path):
    write_aligned(tmp_path / "data" / "a.mt", ROWS[:1])
    write_aligned(tmp_path / "data" / "b.human", ROWS[1:])
    run = score_contrastive(testset=tmp_path, scores=[1, 0, 1, 0, 0, 1])
    assert [(g.name, g.correct, g.total) for g in run.groups] == [("b.human", 1, 2), ("a.mt", 1, 1)]
    assert run.groups[0].interval == [0.0945, 0.9055]


def test_lingeval97_counts_errors_with_lower_better_and_a_tie_wrong(tmp_path):
    path = write_json(tmp_path / "lingeval97.json", LINGEVAL)
    assert exported(score_contrastive(testset=path)) == ["r1", "a", "b", "c", "r2", "r3", "d"]
    run = score_contrastive(testset=path, scores=[2, 3, 2, 1, 9, 1, 5])
    assert (verdicts(run), run.ties) == ([True, False, False, True], 1)
    assert [item.margin for item in run.items] == [1, 0, -1, 4]
    bins = [(group.kind, group.name, group.correct) for group in run.groups if group.kind != "phenomenon"]
    assert bins == [
        *(("distance", "1", 1), ("distance", "15", 1), ("distance", ">15", 0)),
        *(("frequency", "0", 1), ("frequency", ">2", 0), ("frequency", ">1k", 0)),
    ]
    flipped = score_contrastive(testset=path, scores=[2, 3, 2, 1, 9, 1, 5], higher_is_better=True)
    assert verdicts(flipped) == [False, False, True, False]


def test_a_models_direction_is_its_own_and_a_shared_reference_is_scored_once(tmp_path):
    model = Brevity()
    run = score_contrastive(testset=write_json(tmp_path / "set.json", LINGEVAL), model=model)
    assert run.correct == 0
    assert model.asked.count(("s1", "r1")) == 1


def test_a_word_sense_entry_must_beat_all_its_variants(tmp_path):
    entry = {"source": "s", "reference": "r", "ambig word": "Schlange", "sense": "snake"}
    entries = [entry | {"errors": [{"contrastive": "queue"}, {"contrastive": "line"}]}] * 2
    run = score_contrastive(testset=write_json(tmp_path / "wsd.json", entries), scores=[1, 2, 3, 1, 2, 0])
    assert (run.total, verdicts(run), run.groups[0].name) == (2, [True, False], "Schlange")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.jsonl", '{"source": "a", "correct": "ä", "incorrect": ["bb", ""]}\n', "utf-8"),
        ("a.tsv", "source\tcorrect\tincorrect\tincorrect 2\na\tä\tbb\tc\n", "utf-16"),
        ("a.csv", "My pairs\r\n\r\nSource;Reference;Incorrect_1;Incorrect_2\r\na;ä;bb;c\r\n", "cp1252"),
    ],
)
def test_a_users_own_file(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    [item] = score_contrastive(testset=tmp_path / name, model=Brevity()).items
    assert (item.correct, item.incorrect[0], len(item.incorrect_scores), item.passed) == ("ä", "bb", 2, False)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"source": "a", "correct": "b"}, "line 2: incorrect is missing"),
        ({"source": "a", "incorrect": "b"}, "line 2: correct is missing"),
        ({"source": "a", "correct": "b", "incorrect": [1]}, "line 2: incorrect must be text"),
        ({"source": "\ud800", "correct": "b", "incorrect": "c"}, "line 2.*surrogate"),
        (PAIRS[0] | {"id": 1}, "two pairs have the id '1'"),
        (PAIRS[0] | {"target_lang": "German!"}, "line 2: target_lang"),
    ],
)
def test_a_bad_pair_is_named(tmp_path, second, message):
    with pytest.raises(InputError, match=message):
        score_contrastive(testset=write_jsonl(tmp_path / "a.jsonl", [PAIRS[0], second]), model=Brevity())


def test_aligned_files_keep_an_empty_source_and_name_a_shifting_blank(tmp_path):
    folder = write_aligned(
        tmp_path / "set", [ROWS[0], ("", "a\u2028b", "c"), ("", "d", "e")], ("de", "pt_PT")
    )
    run = score_contrastive(testset=folder, model=Brevity())
    assert (run.total, run.flagged[0].ids) == (3, ["set:2", "set:3"])
    assert "lang:de>pt-PT" in run.signature
    (folder / "src.de").write_text("one\n\ntwo\nthree\n", "utf-8")
    for ending in ("", "\n"):
        for path in folder.glob("tgt.*"):
            path.write_bytes(path.read_bytes() + ending.encode())
        with pytest.raises(InputError, match=r"src\.de has 4.*Line 2 of src\.de is blank"):
            score_contrastive(testset=folder, model=Brevity())


def test_a_benchmarks_contrastive_rows_are_joined_to_their_sources(tmp_path):
    record = d2()
    key = {"item_id": record["item_id"], "target_lang": "de"}
    write_jsonl(tmp_path / "data" / "dev.jsonl", [record])
    row = key | {"reference": "[1,5]", "hypothesis": "[1.50]", "failure_class": "wrong_decimal_separator"}
    pack = write_jsonl(tmp_path / "data" / "contrastive.dev.jsonl", [row, row])
    for testset in (tmp_path, pack):
        run = score_contrastive(testset=testset, model=Brevity())
        assert (run.correct, run.groups[0].name) == (2, "wrong_decimal_separator")
        assert (run.items[0].source, run.items[0].target_lang) == (record["source"], "de-DE")
    write_jsonl(pack, [row | {"item_id": "item-2"}])
    with pytest.raises(InputError, match=r"line 1: dev\.jsonl has no record item-2"):
        score_contrastive(testset=tmp_path, model=Brevity())


def test_every_outside_set_is_read_whole(shared_data):
    assert score_contrastive(testset=shared_data / "contrastive", dry_run=True).total == 22_994
    packs = list((shared_data / "prompsit" / "sample").glob("*/data/contrastive.dev.jsonl"))
    run = score_contrastive(testset=shared_data / "prompsit" / "sample", model=Brevity())
    assert run.done == sum(pack.read_bytes().count(b"\n") for pack in packs)


def test_a_name_finds_the_upstream_checkout_and_then_a_download(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="download_dataset"):
        score_contrastive(testset="np_agreement.mt")
    write_aligned(datasets_folder() / find_dataset("np_agreement.mt").place, ROWS)
    assert score_contrastive(testset="np_agreement.mt").total == 3
    write_aligned(tmp_path / "data" / "np_agreement.mt", ROWS[:2])
    assert score_contrastive(testset="np_agreement.mt").total == 2


def test_a_link_out_of_the_roots_is_refused(tmp_path):
    folder = write_aligned(tmp_path / "root" / "set", ROWS)
    (folder / "src.en").replace(tmp_path / "private")
    (folder / "src.en").symlink_to(tmp_path / "private")
    with calling_as(Caller(roots=(tmp_path / "root",))), pytest.raises(InputError, match="outside"):
        score_contrastive(testset="set")


def test_a_sample_is_seeded_and_covers_rare_phenomena():
    pairs = [pair | {"phenomenon": "rare" if n < 2 else "usual"} for n, pair in enumerate(numbered_pairs(60))]
    first, again, other = (
        score_contrastive(pairs=pairs, model=Brevity(), limit=7, seed=s) for s in (0, 0, 1)
    )
    assert {group.name: group.total for group in first.groups} == {"rare": 2, "usual": 5}
    ids = [int(item.id) for item in first.items]
    assert (
        ids == sorted(ids) == [int(item.id) for item in again.items] != [int(item.id) for item in other.items]
    )


def test_a_sample_takes_its_own_scores_or_the_whole_sets():
    pairs = numbered_pairs(20)
    awaiting = score_contrastive(pairs=pairs, limit=4)
    assert awaiting.status == "awaiting_translations" and "scores_path" in awaiting.message
    own, whole = exported(awaiting), exported(score_contrastive(pairs=pairs))
    runs = [
        score_contrastive(pairs=pairs, limit=4, scores=[-len(t) for t in texts]) for texts in (own, whole)
    ]
    assert len(own) == 8 and runs[0].correct == 4
    assert runs[0].items == runs[1].items


def test_an_export_keeps_its_lines_aligned():
    run = score_contrastive(pairs=[{"source": "a\r\nb", "correct": "c\nd", "incorrect": ["e"]}])
    assert (exported(run, "source.txt"), exported(run)) == (["a b", "a b"], ["c d", "e"])
    assert json.loads(exported(run, "sentences.jsonl")[0])["target"] == "c\nd"


@pytest.mark.parametrize(
    "content",
    [
        b"-1.5\n-2.25\n",
        "-1,5\r\n\r\n\u22122,25\r\n\r\n".encode("utf-16"),
        b"\xef\xbb\xbfScore\n-1.5e0\n-2.25",
        b"Run 3\nline;score\n1;-1,5\n2;-2,25\n",
        b"Log-probabilities of model 3\n\n-1.5\n-2.25\n",
        b'Report\n""\n# Exported: 2026-01-31\n,\n-1.5\n-2.25\n',
        b"[-1.5,\n -2.25]",
        b'{"model": "m",\n"scores": [-1.5,\n -2.25]}',
        b'{"score": -1.5}\n{"score": -2.25}\n',
    ],
)
def test_scores_as_people_save_them(tmp_path, content):
    (tmp_path / "scores").write_bytes(content)
    [item] = score_contrastive(pairs=PAIRS[2:3], scores_path=tmp_path / "scores").items
    assert (item.correct_score, item.incorrect_scores) == (-1.5, [-2.25])


@pytest.mark.parametrize("top", [[], [["Run 3"], []], [["Run 3"], ["Score"]]])
def test_scores_in_a_workbook(tmp_path, top):
    path = write_workbook(tmp_path / "scores.xlsx", [["Read me"]], [*top, [-1.5], ["-2,25"]], [["Notes"]])
    [item] = score_contrastive(pairs=PAIRS[2:3], scores_path=path).items
    assert (item.correct_score, item.incorrect_scores) == (-1.5, [-2.25])


def test_a_cell_may_hold_its_variants_as_a_json_list(tmp_path):
    rows = 'source;correct;incorrect\na;b;["c", "d"]\n["a"];["b"];["c"]\n'
    (tmp_path / "pairs.csv").write_text(rows, "utf-8")
    run = score_contrastive(testset=tmp_path / "pairs.csv", model=Brevity())
    assert [item.incorrect for item in run.items] == [["c", "d"], ['["c"]']]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-1\nnan\n", "line 2: 'nan' is not a finite number"),
        ("-1\n", "has 1 scores, but 2 are needed: the first without a score is line 2"),
        ("NaN\n-1\n-2\n", "line 1: 'NaN' is not a finite number"),
        ("\n-1\n", "line 1 is blank"),
        ("oops\n-1\n", "line 1 is not a number"),
        ("-1\n-2\n-3\n", "line 3 is the first too many"),
    ],
)
def test_bad_scores_name_the_line(tmp_path, text, message):
    (tmp_path / "scores").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        score_contrastive(pairs=PAIRS[2:3], scores_path=tmp_path / "scores")


def test_scores_that_run_the_wrong_way_get_a_hint():
    run = score_contrastive(pairs=numbered_pairs(10), scores=[1, 2] * 10)
    assert "higher_is_better" in run.notes[0]
