import csv
import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest
from tests.support.dataset_hosts import FileHost

from mtprobe import InputError, MtprobeError, download_dataset
from mtprobe.downloads import github, transfer
from mtprobe.downloads.published import DATASETS, find_downloaded

LINGEVAL97 = [{"source": "s", "reference": "r", "errors": [{"contrastive": "c"}] * count} for count in (2, 3)]


@pytest.fixture(autouse=True)
def host(monkeypatch):
    monkeypatch.setattr(transfer, "FIRST_PAUSE_SECONDS", 0)
    with FileHost() as server:
        monkeypatch.setenv("MTPROBE_GITHUB_URL", server.url)
        yield server


@pytest.fixture
def look_alikes(host, monkeypatch):
    """Small files at the real addresses, with the catalogue pinned to them."""

    def repinned(file):
        text = json.dumps(LINGEVAL97) if file.place.endswith(".json") else f"{file.place}\n\nthird line\n"
        host.files[f"/{file.address}"] = text.encode()
        return replace(file, blob_id=hashlib.sha1(f"blob {len(text)}\0{text}".encode()).hexdigest())

    for name, dataset in list(DATASETS.items()):
        monkeypatch.setitem(DATASETS, name, replace(dataset, files=tuple(map(repinned, dataset.files))))


def test_blob_ids_are_gits(tmp_path):
    (tmp_path / "file").write_bytes(b"hello world\n")
    assert github.blob_id(tmp_path / "file") == "3b18e512dba79e4c8300dd08aeb37f8e728b8dad"


def test_one_set_then_the_rest_of_the_suite(look_alikes, host):
    one = download_dataset(name="np_agreement.mt")
    assert one.counts == {"np_agreement.mt": 3}
    assert {p.name for p in Path(one.path).iterdir()} == {"src.en", "tgt.correct.de", "tgt.incorrect.de"}
    assert find_downloaded("distil-lingeval") is None

    suite = download_dataset(name="DistilLingEval")
    assert len(suite.counts) == 16
    assert len(host.requests) == 48
    assert find_downloaded("distil-lingeval") == Path(one.path).parent
    assert not download_dataset(name="distil-lingeval/placeholder_ding.human").fetched


def test_lingeval97_counts_pairs_and_survives_a_cut(look_alikes, host):
    host.cuts = [40]
    result = download_dataset(name="lingeval97")
    assert result.counts == {"lingeval97": 5}
    assert host.ranges == [None, "bytes=40-"]
    assert json.loads(find_downloaded("lingeval97").read_bytes()) == LINGEVAL97


def test_only_an_edited_file_is_fetched_again(look_alikes, host):
    (Path(download_dataset(name="np_agreement.mt").path) / "src.en").write_bytes(b"edited\n")
    assert download_dataset(name="np_agreement.mt").fetched
    assert [request.path.rpartition("/")[2] for request in host.requests[3:]] == ["src.en"]


def test_a_file_unlike_the_pinned_one_never_takes_its_place(look_alikes, host):
    host.files[f"/{DATASETS['np_agreement.mt'].files[2].address}"] += b"more\n"
    with pytest.raises(MtprobeError, match=r"tgt\.incorrect\.de is not the file at the pinned commit"):
        download_dataset(name="np_agreement.mt")
    assert find_downloaded("np_agreement.mt") is None


def test_a_missing_file_is_not_retried(host):
    with pytest.raises(MtprobeError, match="HTTP 404"):
        download_dataset(name="lingeval97")
    assert len(host.requests) == 1


def test_an_archive_is_only_for_prompsit(tmp_path):
    with pytest.raises(InputError, match="archive_path is for the Prompsit datasets"):
        download_dataset(name="lingeval97", archive_path=tmp_path)


def test_the_pins_are_the_upstream_ones(shared_data):
    with (shared_data / "contrastive/upstream-files.tsv").open(encoding="utf-8") as table:
        upstream = {"/".join(row[:3]): row[3] for row in list(csv.reader(table, delimiter="\t"))[1:]}
    assert {file.address: file.blob_id for dataset in DATASETS.values() for file in dataset.files} == upstream


def test_real_files_pass_verification(shared_data, host):
    for file in DATASETS["polarity_affix_del.mt"].files:
        real = shared_data / "contrastive" / file.place.removeprefix("distil-lingeval/")
        host.files[f"/{file.address}"] = real.read_bytes()
    assert download_dataset(name="polarity_affix_del.mt").counts == {"polarity_affix_del.mt": 180}
