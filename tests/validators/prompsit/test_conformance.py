import pytest
from tests.support.benchmark_records import read_lines, withheld

from mtprobe_validators.prompsit import judge, read_record
from mtprobe_validators.prompsit.locale_data import accepted_forms


def as_upstream(verdict):
    outcome = {"pass": verdict.passed, "failure_class": verdict.failure_class}
    return verdict.gates | outcome | {"severity": verdict.severity, "track": verdict.track}


@pytest.mark.parametrize("name", [*(f"conformance/d{number}" for number in range(1, 6)), "disputed"])
def test_every_result_equals_the_official_scorers(shared_data, name):
    rows = read_lines(shared_data / "prompsit" / f"{name}.jsonl")
    assert rows
    for row in rows:
        assert row["upstream"].items() <= as_upstream(judge(row["record"], row["hypothesis"])).items(), row


@pytest.mark.parametrize("number", range(1, 6))
def test_a_settled_verdict_on_a_test_input_is_the_one_that_the_full_record_gets(shared_data, number):
    for row in read_lines(shared_data / "prompsit" / "conformance" / f"d{number}.jsonl"):
        verdict = judge(withheld(row["record"]), row["hypothesis"])
        assert not verdict.is_settled or verdict.passed == row["upstream"]["pass"], row


def test_recomputed_forms_equal_the_recorded_ones(shared_data):
    rows = read_lines(shared_data / "prompsit" / "conformance" / "d2.jsonl")
    records = read_lines(shared_data / "prompsit" / "sample" / "d2" / "data" / "dev.jsonl")
    for record in map(read_record, [*records, *(row["record"] for row in rows)]):
        (entity,) = record.entities
        assert (
            list(accepted_forms(entity.kind, entity.semantic, record.target_locale))
            == entity.accepted_variants
        )
