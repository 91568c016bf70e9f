import json

import mtprobe


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def passes(row):
    arguments = {name: row[name] for name in ("source", "hypothesis", "target_lang")}
    return all(
        finding.severity != "error" or finding.dimension != "D2"
        for finding in mtprobe.validate_record(**arguments).findings
    )


def test_the_hard_cases_get_their_verdicts(shared_data):
    cases = [row for row in rows(shared_data / "cases/cases.jsonl") if row["dimension"] == "D2"]
    assert cases
    assert [row["id"] for row in cases if passes(row) != (row["expect"] == "pass")] == []


def test_shipped_translations_are_hardly_ever_rejected(shared_data):
    shipped = rows(shared_data / "shipped/django.jsonl")
    assert sum(not passes(row) for row in shipped) <= len(shipped) // 1000
