import json

from tests.support.segments import passes

import mtprobe


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_hard_cases(shared_data):
    cases = [row for row in rows(shared_data / "cases/cases.jsonl") if row["dimension"] == "D1"]
    wrong = [
        row["id"]
        for row in cases
        if passes(row["source"], row["hypothesis"], row["target_lang"], syntax=row.get("syntax"))
        != (row["expect"] == "pass")
    ]
    assert cases and wrong == []


def test_of_shipped_translations_only_the_broken_fail(shared_data):
    for row in rows(shared_data / "shipped/django.jsonl"):
        label = row.get("label", "harmless")
        verdict = passes(row["source"], row["hypothesis"], row["target_lang"].replace("_", "-"))
        assert verdict == (label == "harmless"), row


def test_the_official_scorers_clear_mistakes_are_avoided(shared_data):
    for row in rows(shared_data / "prompsit/disputed.jsonl"):
        if row["dimension"] == "D1" and row["basis"] == "clear":
            result = mtprobe.validate_record(
                record=row["record"], hypothesis=row["hypothesis"], rules="production"
            )
            assert result.passed == row["right_verdict"], row["why"]
