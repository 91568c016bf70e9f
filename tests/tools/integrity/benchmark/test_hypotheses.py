from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tests.support.benchmark_records import d1, d2, d3, d5, read_lines, write_records
from tests.support.dataset_runs import answers, figures, plain_dataset, plain_records

from mtprobe import InputError, get_run, run_dataset
from mtprobe.integrity.benchmark import plan

ANSWERS = answers(plain_records(6))


@pytest.fixture
def dataset(tmp_path):
    return plain_dataset(tmp_path)


def test_inline_a_file_and_the_export_are_one_run(dataset, tmp_path):
    run = run_dataset(dataset=dataset, hypotheses=ANSWERS[::-1])
    assert (run.status, figures(run, "segments")) == ("complete", (6, 6, 0))
    assert read_lines(Path(run.submission_path)) == ANSWERS
    table = tmp_path / "outputs.csv"
    rows = ["Item ID;Translation", *(f"{row['item_id']};{row['hypothesis']}" for row in ANSWERS)]
    table.write_text("\r\n".join(rows), encoding="cp1252")
    for path in (table, run.submission_path):
        assert run_dataset(dataset=dataset, hypotheses_path=path).run_id == run.run_id
    assert run_dataset(dataset=dataset, hypotheses=ANSWERS[1:]).run_id != run.run_id


def test_a_missing_hypothesis_stays_in_the_denominator_and_a_stray_one_is_noted(dataset):
    run = run_dataset(dataset=dataset, hypotheses=[*ANSWERS[:4], ANSWERS[0] | {"item_id": "typo"}])
    assert (run.errors, figures(run, "segments")) == (2, (4, 6, 2))
    assert "2 of 6 records have no output" in run.message
    assert "typo:de" in run.notes[0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"hypothesis": "Anders"}, "line 2: aa:de already has another"),
        ({"hypothesis": 4}, "line 2: .* string"),
    ],
)
def test_a_faulty_line_is_named(dataset, tmp_path, row, message):
    path = write_records(tmp_path / "outputs.jsonl", [ANSWERS[0], ANSWERS[0] | row])
    with pytest.raises(InputError, match=message):
        run_dataset(dataset=dataset, hypotheses_path=path)


def test_the_agent_translates_in_batches_that_need_only_the_run_id(dataset):
    run = run_dataset(dataset=dataset)
    assert (run.status, run.done, run.total, len(run.items)) == ("awaiting_translations", 0, 6, 6)
    run = run_dataset(run_id=run.run_id, hypotheses=ANSWERS[2:])
    assert (run.status, run.done, [item.item_id for item in run.items]) == (
        "awaiting_translations",
        4,
        ["aa", "ab"],
    )
    assert run_dataset(dataset=dataset).items == get_run(run_id=run.run_id).items == run.items
    dataset.unlink()
    run = run_dataset(
        run_id=run.run_id, hypotheses=[ANSWERS[0], {"item_id": "ab:de", "hypothesis": "Öffnen"}]
    )
    assert (run.status, [item.passed for item in run.items]) == ("complete", [True, False, *[True] * 4])
    run = run_dataset(run_id=run.run_id, hypotheses=[ANSWERS[1]])
    assert figures(run, "segments") == (6, 6, 0)
    assert "replaced" in run.notes[0]


def test_batches_sent_at_once_are_all_kept(dataset):
    run_id = run_dataset(dataset=dataset).run_id
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda row: run_dataset(run_id=run_id, hypotheses=[row]), ANSWERS))
    assert figures(get_run(run_id=run_id), "segments") == (6, 6, 0)


def test_the_agent_is_shown_formats_and_resources_and_never_a_reference(tmp_path):
    records = [d1(), d2(), d3("xml"), d5("tm_fuzzy")]
    run = run_dataset(dataset=write_records(tmp_path / "dev.jsonl", records))
    assert (run.items[2].format, run.items[3].tm[0]["match_pct"]) == ("android", 85)
    shown = run.model_dump_json()
    assert not any(secret in shown for secret in ("löschen", "1.234,50", "Speichern", "Spanien"))


def test_a_run_that_lost_its_records_heals_and_keeps_its_batches(dataset):
    run = run_dataset(run_id=run_dataset(dataset=dataset).run_id, hypotheses=ANSWERS[:5])
    Path(run.items_path).with_name("records.jsonl").write_bytes(b'{"sour')
    with pytest.raises(InputError, match="with the dataset again"):
        run_dataset(run_id=run.run_id, hypotheses=ANSWERS[5:])
    assert run_dataset(dataset=dataset).done == 5


def test_only_an_agents_run_takes_batches(dataset):
    run = run_dataset(dataset=dataset, hypotheses=ANSWERS[:2])
    with pytest.raises(InputError, match="takes no batches"):
        run_dataset(run_id=run.run_id, hypotheses=ANSWERS[2:])
    with pytest.raises(InputError, match="there is no run"):
        run_dataset(run_id="dataset-000000000000", hypotheses=ANSWERS)


@pytest.mark.parametrize("item_id", [1, 1.0, "1.0", "1:de"])
def test_a_numbered_record_is_found_however_its_number_comes_back(tmp_path, item_id):
    dataset = write_records(tmp_path / "numbered.jsonl", [{"source": "Open {aa}", "target_lang": "de"}])
    rows = [{"item_id": item_id, "hypothesis": "{aa} öffnen"}]
    for given in ({"hypotheses": rows}, {"hypotheses_path": write_records(tmp_path / "out.jsonl", rows)}):
        assert figures(run_dataset(dataset=dataset, **given), "segments") == (1, 1, 0)


def test_a_batch_reads_only_its_own_records(tmp_path, monkeypatch):
    run_id, read = run_dataset(dataset=plain_dataset(tmp_path, 60)).run_id, []
    parse = plan.read_stored_case
    monkeypatch.setattr(plan, "read_stored_case", lambda line: read.append(line) or parse(line))
    rows = answers(plain_records(60))
    runs = [run_dataset(run_id=run_id, hypotheses=rows[at : at + 5]) for at in range(0, 60, 5)]
    assert [figures(run, "segments") for run in runs] == [(done, done, 0) for done in range(5, 61, 5)]
    assert len(read) <= 2 * 60


@pytest.mark.parametrize("lost", ["worklist.sqlite", "submission.jsonl"])
def test_batches_outlive_damage_to_either_of_their_files(dataset, lost):
    run = run_dataset(run_id=run_dataset(dataset=dataset).run_id, hypotheses=ANSWERS[:4])
    Path(run.items_path).with_name(lost).write_bytes(b"{")
    run = run_dataset(run_id=run.run_id, hypotheses=ANSWERS[4:5])
    assert (run.done, read_lines(Path(run.submission_path))) == (5, ANSWERS[:5])
