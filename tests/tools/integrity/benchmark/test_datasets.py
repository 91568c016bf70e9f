import json
from collections import Counter

import pytest
from tests.support.benchmark_records import d1, d2, d3, one_of_each, withheld, write_records
from tests.support.dataset_runs import answers, figures, plain_dataset, plain_records

from mtprobe import InputError, run_dataset
from mtprobe.caller import Caller, calling_as
from mtprobe.downloads.published import datasets_folder, find_dataset


@pytest.fixture
def folder(tmp_path):
    data = tmp_path / "pack" / "data"
    write_records(data / "dev.jsonl", one_of_each())
    write_records(data / "test.input.jsonl", map(withheld, one_of_each()[:2]))
    (data.parent / "manifest.json").write_text(
        json.dumps({"name": "pack", "version": "1.1"}), encoding="utf-8"
    )
    return data.parent


def test_a_folder_gives_its_dev_split_unless_told(folder):
    assert run_dataset(dataset=folder).total == 8
    assert run_dataset(dataset=folder, split="test").total == 2
    assert run_dataset(dataset=folder.parent, dimensions=["D5"]).total == 4


def test_a_downloaded_name_is_a_dataset(folder):
    place = datasets_folder() / find_dataset("prompsit-d1").place
    with pytest.raises(InputError, match="download_dataset"):
        run_dataset(dataset="prompsit-d1")
    place.parent.mkdir(parents=True, exist_ok=True)
    folder.rename(place)
    assert figures(run_dataset(dataset="prompsit-d1", use_references=True), "D1") == (1, 1, 0)


def test_contrastive_rows_are_joined_to_dev_in_both_releases(folder):
    key = {"item_id": "d1-000001", "target_lang": "de"}
    rows = [
        key | {"hypothesis": "Jetzt löschen", "mutation": "missing_asset"},
        key | {"corrupted_reference": "</b>%s<b>", "error_class": "invalid_nesting"},
        key | {"item_id": "d2-000001", "corrupt_render": "1234,50 €", "failure_class": "wrong_grouping"},
    ]
    path = write_records(folder / "data" / "contrastive.dev.jsonl", rows)
    run = run_dataset(dataset=folder, split="contrastive")
    assert [(item.id, item.category, item.passed) for item in run.items] == [
        ("d1-000001:de:1", "missing_asset", False),
        ("d1-000001:de:2", "invalid_nesting", False),
        ("d2-000001:de:1", "wrong_grouping", False),
    ]
    assert run_dataset(dataset=path).run_id == run.run_id
    assert all(item.passed for item in run_dataset(dataset=path, use_references=True).items)
    write_records(path, [key | {"item_id": "d3-000001"}])
    with pytest.raises(InputError, match=r"line 1: .* release 1\.0"):
        run_dataset(dataset=path)


def test_an_older_release_is_noted(folder):
    (folder / "manifest.json").write_text('{"name": "pack", "version": "1.0"}', encoding="utf-8")
    assert "pack is release 1.0" in run_dataset(dataset=folder, use_references=True).notes[0]


def test_a_spreadsheet_of_sources_and_outputs_is_scored_as_it_is(tmp_path):
    path = tmp_path / "outputs.csv"
    rows = [
        "Source;Target Lang;Hypothesis;Do not translate",
        "Buy Acme;pt_PT;Comprar Acme;Acme|Zed",
        "Buy Zed;pt_PT;Comprar Zé;Acme|Zed",
    ]
    path.write_text("\r\n".join(rows), encoding="utf-16")
    run = run_dataset(dataset=path)
    assert [(item.id, item.passed) for item in run.items] == [("1:pt-PT", True), ("2:pt-PT", False)]


def test_records_without_a_language_take_each_of_target_langs(tmp_path):
    path = write_records(tmp_path / "sources.jsonl", [{"source": "Open"}])
    assert [item.id for item in run_dataset(dataset=path, target_langs=["fr", "de"]).items] == [
        "1:de",
        "1:fr",
    ]


def test_a_run_is_named_by_contents_and_not_by_how_they_were_saved(tmp_path):
    first = run_dataset(dataset=plain_dataset(tmp_path))
    other = tmp_path / "other.json"
    other.write_text(json.dumps(plain_records(6), indent=2, sort_keys=True), encoding="utf-8-sig")
    assert run_dataset(dataset=other).run_id == first.run_id
    assert run_dataset(dataset=plain_dataset(tmp_path, 7)).run_id != first.run_id


def test_limit_is_even_reproducible_and_within_a_larger_sample(tmp_path):
    sizes = {"D1": 40, "D2": 10, "D3": 10}
    records = [
        record | {"item_id": dimension + record["item_id"]}
        for dimension, size in sizes.items()
        for language in ("de", "fr")
        for record in plain_records(size, dimension=dimension, target_lang=language)
    ]
    path = write_records(tmp_path / "uneven.jsonl", records)
    sample = run_dataset(dataset=path, limit=12).items
    assert set(Counter((item.dimension, item.target_lang) for item in sample).values()) == {2}
    ids = {item.id for item in sample}
    assert ids < {item.id for item in run_dataset(dataset=path, limit=30).items}
    assert ids == {
        item.id for item in run_dataset(dataset=write_records(path, records[::-1]), limit=12).items
    }
    assert {item.target_lang for item in run_dataset(dataset=path, limit=2).items} == {"de", "fr"}


def test_the_builtin_suite_is_the_default_and_takes_any_language():
    run = run_dataset(limit=20)
    assert (run.rules, run.total, {item.target_lang for item in run.items}) == ("production", 20, {"de"})
    assert {item.dimension for item in run.items} == {"D1", "D2", "D3", "D4", "D5"}
    assert {item.target_lang for item in run_dataset(limit=4, target_langs=["ja", "pt_BR"]).items} == {
        "ja",
        "pt-BR",
    }


@pytest.mark.parametrize(
    ("records", "arguments", "message"),
    [
        ([], {}, "has no records"),
        ([{"target_lang": "de"}], {}, "line 1: the record lacks source"),
        ([{"source": "x"}], {}, "line 1: the record has no target_lang"),
        ([{"source": ["x"], "target_lang": "de"}], {}, "line 1: source"),
        ([{"source": "\ud800", "target_lang": "de"}], {}, "line 1: .*surrogate"),
        (plain_records(1, format="docx"), {}, "line 1: format"),
        (plain_records(1, glossary=[{"source": "x"}]), {}, "line 1: glossary"),
        (plain_records(1) * 2, {}, "line 2: item_id aa for de is already used at .*line 1"),
        ([d1(), d2(entities=[])], {}, "line 2: This D2 record"),
        ([d1(), *plain_records(1)], {"rules": "prompsit"}, "line 2 is not one"),
        ([d1()], {"target_langs": ["de", "ja"]}, "has no ja. It has de"),
        ([d1()], {"dimensions": ["D2"]}, "no D2 records"),
        ([d1()], {"split": "test"}, "no records in its test split"),
        ([withheld(d3())], {"use_references": True}, "no reference"),
        (plain_records(1, source=" "), {}, "line 1: source is empty"),
        ([d1()], {"hypotheses": answers(plain_records(1))}, "none matches a record"),
        ([d1()], {"use_references": True, "translator": "deepl"}, "only one of"),
        ([d1()], {"prompt": "Translate."}, "prompt needs a translator"),
        ([d1()], {"repeats": 2}, "repeats needs a translator"),
    ],
)
def test_bad_input_is_named_and_starts_no_run(tmp_path, home, records, arguments, message):
    with pytest.raises(InputError, match=message):
        run_dataset(dataset=write_records(tmp_path / "bad.jsonl", records), **arguments)
    assert not list(home.glob("runs/*"))


def test_a_link_out_of_the_roots_is_not_followed(folder, tmp_path):
    dev = folder / "data" / "dev.jsonl"
    dev.symlink_to(dev.rename(tmp_path / "outside.jsonl"))
    with calling_as(Caller(roots=(folder,))), pytest.raises(InputError, match="outside the folders"):
        run_dataset(dataset=".")


@pytest.mark.parametrize("name", ["d1", "d2", "d3", "d4", "d5"])
def test_sample_references_all_pass_and_contrastive_rows_all_fail(shared_data, name):
    sample = shared_data / "prompsit" / "sample" / name
    references = run_dataset(dataset=sample, use_references=True)
    assert {group.pass_rate for group in references.groups} == {1.0}
    corrupted = run_dataset(dataset=sample, split="contrastive")
    assert {(item.passed, item.error) for item in corrupted.items} == {(False, None)}
    assert run_dataset(dataset=sample, split="test").status == "awaiting_translations"


def test_a_split_column_is_read_as_people_type_it(tmp_path):
    (tmp_path / "a.csv").write_text("source,split\nOne,Dev\nTwo,dev \nThree,TEST\nFour,\n", encoding="utf-8")
    run = run_dataset(dataset=tmp_path / "a.csv", split="dev", target_langs=["de"])
    assert [item.source for item in run.items] == ["One", "Two", "Four"]


def test_a_folder_is_not_named_by_its_parents_manifest(folder):
    inner = (folder / "data").rename(folder / "mine")
    assert run_dataset(dataset=inner).dataset == "mine"


def test_a_users_own_variant_column_does_not_change_a_records_id(tmp_path):
    path = write_records(tmp_path / "a.jsonl", plain_records(1, variant="B"))
    assert [item.id for item in run_dataset(dataset=path).items] == ["aa:de"]


def test_a_source_over_the_limit_is_refused_before_it_is_paid_for(tmp_path):
    path = write_records(tmp_path / "a.jsonl", plain_records(1, source="a" * 1_000_001))
    with pytest.raises(InputError, match="line 1: source is over the limit of 1,000,000"):
        run_dataset(dataset=path)


def test_a_record_that_cannot_be_judged_is_named_in_the_message(tmp_path):
    path = write_records(tmp_path / "a.jsonl", plain_records(1, format="json", hypothesis="{}"))
    assert "such as aa:de (Could not be judged" in run_dataset(dataset=path).message
