import json
from pathlib import Path

import django
import pytest
from tests.support.serving import write_records

import mtprobe
from mtprobe.integrity.cases import read_case
from mtprobe.integrity.curation.audit import audit_dataset
from mtprobe.integrity.curation.build import build_dataset
from mtprobe.integrity.curation.corruptions import corruptions
from mtprobe_server.cli.main import main
from mtprobe_validators import segment

DJANGO = Path(django.__file__).parent


def lines(folder, name):
    return [json.loads(line) for line in (folder / "data" / name).read_bytes().splitlines()]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def states(audit):
    return {check.name: check.state for check in audit.checks}


@pytest.fixture
def project(tmp_path):
    strings = {
        "en": {f"k{n}": f"Room {100 + n} is ready" if n % 2 else f"Hello {{name{n}}}" for n in range(120)},
        "de": {
            f"k{n}": f"Zimmer {100 + n} ist fertig" if n % 2 else f"Hallo {{name{n}}}" for n in range(120)
        },
    }
    strings["de"]["k0"] = "Hallo du"
    (tmp_path / "app/locales").mkdir(parents=True)
    for language, texts in strings.items():
        (tmp_path / f"app/locales/{language}.json").write_text(json.dumps(texts), encoding="utf-8")
    return tmp_path / "app"


@pytest.fixture
def built(project, tmp_path):
    return Path(build_dataset(path=project, output=tmp_path / "dataset").path)


def test_the_seed_alone_decides_the_bytes(project, built, tmp_path):
    moved = project.rename(tmp_path / "elsewhere")
    for seed in (0, 1):
        build_dataset(path=moved, output=tmp_path / f"seed{seed}", seed=seed)
    assert contents(built) == contents(tmp_path / "seed0") != contents(tmp_path / "seed1")


def test_splits_share_no_source_and_inputs_hide_their_references(built):
    dev, test = lines(built, "dev.jsonl"), lines(built, "test.input.jsonl")
    assert len(dev) + len(test) == 119
    assert json.loads((built / "manifest.json").read_bytes())["references_left_out"] == 1
    assert not {record["source"] for record in dev} & {record["source"] for record in test}
    assert b"Hallo" not in (built / "data/test.input.jsonl").read_bytes()


def test_the_other_tools_take_a_built_dataset(built):
    references = mtprobe.run_dataset(dataset=built, use_references=True)
    corrupted = mtprobe.run_dataset(dataset=built, split="contrastive")
    assert [group.pass_rate for group in references.headline_groups()] == [1, 1]
    assert [group.pass_rate for group in corrupted.headline_groups()] == [0, 0]
    assert mtprobe.score_contrastive(testset=built, dry_run=True).total == corrupted.total


def test_a_folder_of_other_things_is_not_written_to(project):
    with pytest.raises(mtprobe.InputError, match="holds something else"):
        build_dataset(path=project, output=project)


def test_a_sound_dataset_passes(built):
    assert set(states(audit_dataset(dataset=built)).values()) == {"passed"}
    assert main(["audit", str(built)]) == 0


def test_a_blinded_validator_fails_k1(built, monkeypatch):
    monkeypatch.setattr(segment, "check_quantities", lambda *texts: [])
    audit = audit_dataset(dataset=built)
    assert (audit.verdict, states(audit)["K1"], states(audit)["contrastive"]) == (
        "failed",
        "failed",
        "failed",
    )
    assert {row.dimension for row in audit.classes if row.state == "failed"} == {"D2"}


def test_a_small_class_is_too_small_and_a_broken_reference_fails_k2(tmp_path):
    records = [
        {"source": f"Hi {{n{n}}}", "reference": f"Tag {{n{n}}}", "target_lang": "de"} for n in range(19)
    ]
    audit = audit_dataset(dataset=write_records(tmp_path / "few.jsonl", records))
    assert (audit.verdict, {row.state for row in audit.classes}) == ("inconclusive", {"too_small"})
    records[3]["reference"] = "Tag"
    assert states(audit_dataset(dataset=write_records(tmp_path / "few.jsonl", records)))["K2"] == "failed"


@pytest.mark.parametrize(
    ("change", "check"),
    [
        (lambda record: record, "unique_keys"),
        (lambda record: record | {"item_id": "new", "dimension": "D9"}, "schema"),
        (lambda record: record | {"item_id": "new", "reference": "Shown"}, "schema"),
        (lambda record: record | {"item_id": "new"}, "splits"),
        (lambda record: record | {"item_id": "new", "source": "New"}, "manifest"),
    ],
)
def test_a_tampered_dataset_names_the_check(built, change, check):
    leaked = lines(built, "dev.jsonl")[0] | {"split": "test", "reference": None}
    write_records(built / "data/test.input.jsonl", [*lines(built, "test.input.jsonl"), change(leaked)])
    found = states(audit_dataset(dataset=built))
    assert (found[check], found["checksums"]) == ("failed", "failed")


@pytest.mark.parametrize(
    ("failure_class", "dimension", "source", "reference"),
    [
        ("wrong_order", "D1", "%d files in %s", "%d Dateien in %s"),
        ("lost_attribute", "D1", '<a href="/help">Help</a>', '<a href="/help">Hilfe</a>'),
        (
            "broken_icu",
            "D1",
            "{n, plural, one {# day} other {# days}}",
            "{n, plural, one {# Tag} other {# Tage}}",
        ),
        ("dnt_violation", "D1", "See https://shop.test/a", "Siehe https://shop.test/a"),
        ("wrong_decimal_separator", "D2", "It weighs 21.5 kg", "Es wiegt 21,5 kg"),
        ("wrong_grouping", "D2", "We have 12,500 users", "Wir haben 12.500 Nutzer"),
        ("broken_currency_format", "D2", "It costs $40", "Es kostet 40 $"),
        ("mis_converted_datetime", "D2", "Due March 25, 2026", "Fällig am 25.03.2026"),
        ("wrong_unit_format", "D2", "Walk 40 km", "Gehe 40 km"),
    ],
)
def test_operators_that_django_never_needs(failure_class, dimension, source, reference):
    case = read_case({"source": source, "target_lang": "de", "dimension": dimension})
    damaged = dict(corruptions(case, reference))[failure_class]
    verdicts = [
        mtprobe.validate_record(source=source, hypothesis=text, target_lang="de")
        for text in (reference, damaged)
    ]
    assert [verdict.passed for verdict in verdicts] == [True, False]


def test_a_dataset_built_from_django_passes_k1_and_k2(tmp_path):
    built = build_dataset(path=DJANGO, output=tmp_path / "django", target_langs=["de", "fr", "ru", "ja"])
    audit = audit_dataset(dataset=built.path)
    assert set(states(audit).values()) == {"passed"}
    assert {row.dimension for row in audit.classes if row.state == "passed"} >= {"D1", "D3", "D4", "D5"}


@pytest.mark.parametrize("name", ["d1", "d2", "d3", "d4", "d5"])
def test_every_sample_dataset_passes_k2(shared_data, name):
    audit = audit_dataset(dataset=shared_data / "prompsit/sample" / name)
    assert (states(audit)["K2"], audit.verdict != "failed") == ("passed", True)
