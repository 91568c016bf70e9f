import json

import pytest

from mtprobe import InputError, run_dataset
from mtprobe.integrity.benchmark import aligned, datasets
from mtprobe.reading import excess
from mtprobe_validators.limits import Limit

RECORD = {"source": "Open", "glossary": [{"source": "a", "target": "b"}] * 3}


@pytest.fixture(autouse=True)
def ten_at_most(monkeypatch):
    for module in (excess, aligned, datasets):
        monkeypatch.setattr(module, "ITEM_COUNT", Limit(10, "items", "one run"))


@pytest.mark.parametrize("indent", [2, 4, "\t"])
@pytest.mark.parametrize("wrap", [list, lambda records: {"version": 1, "entries": records}])
def test_records_are_counted_wrapped_or_not_and_their_own_lists_are_not(tmp_path, wrap, indent):
    path = tmp_path / "records.json"
    path.write_text(json.dumps(wrap([RECORD] * 10), indent=indent), encoding="utf-8", newline="\r\n")
    excess.refuse_excess(path)
    path.write_text(json.dumps(wrap([RECORD] * 11), indent=indent), encoding="utf-8", newline="\r\n")
    with pytest.raises(InputError, match="over the limit of 10"):
        excess.refuse_excess(path)


@pytest.mark.parametrize("argument", ["dataset", "source_path"])
def test_languages_multiply_the_records_that_name_none(tmp_path, argument):
    path = tmp_path / "records.jsonl"
    path.write_text('{"source": "Open"}\n' * 6, encoding="utf-8")
    with pytest.raises(InputError, match="times languages and repeats is over the limit"):
        run_dataset(**{argument: path}, target_langs=["de", "fr"])


def test_they_do_not_multiply_the_others(tmp_path):
    path = tmp_path / "records.jsonl"
    path.write_text(
        "".join(f'{{"source": "Open", "lang": "{tag}"}}\n' for tag in ["de", "fr"] * 3), encoding="utf-8"
    )
    assert run_dataset(dataset=path, target_langs=["de", "fr"]).total == 6
