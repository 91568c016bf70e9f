import hashlib
import io
import os
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from rich.console import Console
from tests.support.dataset_hosts import MDC_KEY, MDCServer, benchmark_files, packed
from tests.support.loopback import Response, unused_port

from mtprobe import InputError, MtprobeError, download_dataset
from mtprobe.caller import Caller, calling_as
from mtprobe.downloads import archive, transfer
from mtprobe.downloads.published import DATASETS, find_downloaded
from mtprobe_server.cli.views import download as view
from mtprobe_validators.limits import Limit

FILES = benchmark_files()
ARCHIVE = packed(FILES)
D1_PAGE = f"https://mozilladatacollective.com/datasets/{DATASETS['prompsit-d1'].mdc_id}"


@pytest.fixture(autouse=True)
def mdc(monkeypatch):
    monkeypatch.setattr(transfer, "FIRST_PAUSE_SECONDS", 0)
    with MDCServer(ARCHIVE) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def from_disk(tmp_path):
    def install(content, name="prompsit-d1"):
        (tmp_path / "saved.tar.gz").write_bytes(content)
        return download_dataset(name=name, archive_path=tmp_path / "saved.tar.gz")

    return install


def download():
    return download_dataset(name="prompsit-d1")


def installed():
    root = find_downloaded("prompsit-d1")
    return root and {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def test_takes_the_three_routes_and_shows_the_key_only_to_the_second(mdc, home):
    result = download()

    assert [(r.method, r.headers["Authorization"]) for r in mdc.requests] == [
        ("GET", None),
        ("POST", f"Bearer {MDC_KEY}"),
        ("GET", None),
    ]
    assert mdc.requests[0].path.endswith(DATASETS["prompsit-d1"].mdc_id)
    assert result.counts == {"dev": 9, "test": 18, "contrastive": 2}
    assert (result.licence, result.version, result.fetched) == ("CC-BY-4.0", "1.1", True)
    assert "not that of release 1.1" in result.notes[0]
    assert Path(result.path) == find_downloaded("Prompsit-D1-inline-asset-integrity")
    assert installed() == FILES
    assert not list(home.rglob("*.part"))


def test_a_repeat_needs_neither_key_nor_network(mdc, monkeypatch):
    first = download()
    monkeypatch.delenv("MDC_API_KEY")
    assert download() == first.model_copy(update={"fetched": False})
    assert len(mdc.requests) == 3


def test_a_damaged_copy_is_fetched_again():
    (Path(download().path) / "data/dev.jsonl").write_bytes(b"edited\n")
    assert download().fetched
    assert installed() == FILES


def test_calls_at_the_same_time_download_once(mdc):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: download(), range(3)))
    assert sorted(result.fetched for result in results) == [False, False, True]
    assert mdc.ranges == [None]


def test_cut_connections_are_resumed(mdc):
    mdc.cuts = [1000] * 6
    download()
    assert mdc.ranges == [None, *(f"bytes={n}000-" for n in range(1, 7))]
    assert installed() == FILES


def test_a_server_that_ignores_range_does_not_corrupt_the_file(mdc):
    mdc.cuts, mdc.honours_range, mdc.announced = [1000], False, {}
    download()
    assert mdc.ranges == [None, "bytes=1000-"]
    assert installed() == FILES


def test_a_wrong_range_is_not_appended(mdc, monkeypatch):
    respond = mdc.respond
    wrong = Response(ARCHIVE[5:], 206, {"Content-Range": f"bytes 5-{len(ARCHIVE) - 1}/{len(ARCHIVE)}"})
    monkeypatch.setattr(mdc, "respond", lambda r: wrong if r.headers["Range"] else respond(r))
    mdc.cuts = [1000]
    download()
    assert installed() == FILES


def interrupt(mdc):
    mdc.cuts = [1000, *[0] * transfer.FRUITLESS_ATTEMPTS]
    with pytest.raises(MtprobeError, match=r"stopped after 1,000 bytes.*repeat the call to resume"):
        download()
    assert installed() is None
    mdc.requests.clear()


def test_the_next_call_resumes(mdc):
    interrupt(mdc)
    download()
    assert mdc.ranges == ["bytes=1000-"]
    assert installed() == FILES


def test_bytes_of_an_earlier_release_are_not_resumed(mdc):
    interrupt(mdc)
    mdc.publish(packed(benchmark_files(seed=1)))
    download()
    assert mdc.ranges == [None]
    assert installed() == benchmark_files(seed=1)


@pytest.mark.parametrize("kept", [b"x" * 1000, b"x" * 100_000], ids=["garbled", "too long"])
def test_bad_kept_bytes_lead_to_a_fresh_start(mdc, home, kept):
    interrupt(mdc)
    next(home.rglob("*.part")).write_bytes(kept)
    download()
    assert mdc.ranges == [f"bytes={len(kept)}-", None]
    assert installed() == FILES


def test_a_call_can_be_abandoned_through_its_progress():
    def abandon(done, total):
        if done:
            raise KeyboardInterrupt

    with calling_as(Caller(on_progress=abandon)), pytest.raises(KeyboardInterrupt):
        download()
    assert installed() is None
    assert download().fetched


@pytest.mark.parametrize(
    "checksum",
    [f"sha256:{hashlib.sha256(ARCHIVE).hexdigest().upper()}", hashlib.md5(ARCHIVE).hexdigest(), "v7", None],
    ids=["prefixed", "md5", "opaque", "absent"],
)
def test_checksums_as_they_may_be_announced(mdc, checksum):
    mdc.announced = {"checksum": checksum, "sizeBytes": len(ARCHIVE)}
    assert download().fetched


@pytest.mark.parametrize(
    ("announced", "complaint"),
    [
        ({"checksum": "0" * 64}, "checksum is not the one announced"),
        ({"sizeBytes": 5}, "not the 5 announced"),
    ],
)
def test_a_download_unlike_the_announcement_is_discarded(mdc, home, announced, complaint):
    mdc.announced = announced
    with pytest.raises(MtprobeError, match=complaint):
        download()
    assert installed() is None
    assert not list(home.rglob("*.part"))


def test_a_corrupt_archive_is_discarded_and_a_good_one_then_works(mdc, home):
    mdc.publish(ARCHIVE[:-2000])
    with pytest.raises(MtprobeError, match="discarded: it is damaged"):
        download()
    assert not [path for path in (home / "datasets").rglob("*") if path.is_file() and path.suffix != ".lock"]
    mdc.publish(ARCHIVE)
    assert download().fetched


@pytest.mark.parametrize("unset", ["", "${MDC_API_KEY}"])
def test_a_missing_key_gives_every_step(mdc, monkeypatch, unset):
    monkeypatch.setenv("MDC_API_KEY", unset)
    with pytest.raises(MtprobeError, match=f"/profile/credentials.*{D1_PAGE}.*MDC_API_KEY.*archive_path"):
        download()
    assert not mdc.requests


def test_unaccepted_terms_name_the_page(mdc):
    mdc.terms_accepted = False
    with pytest.raises(MtprobeError, match=f"Accept the dataset's terms in a browser, at {D1_PAGE}"):
        download()


def test_a_bad_key_is_named_but_not_shown(monkeypatch):
    monkeypatch.setenv("MDC_API_KEY", "wrong-key-123")
    with pytest.raises(MtprobeError, match="MDC_API_KEY is not valid") as caught:
        download()
    assert "wrong-key-123" not in str(caught.value)


@pytest.mark.parametrize(
    ("response", "advice"),
    [
        (Response({"message": "Gone"}, 410), "withdrawn"),
        (Response({"message": "Slow down"}, 429, {"Retry-After": 90}), "in 90 s"),
        (Response(b"<html>Oops</html>", 502, {"Content-Type": "text/html"}), "Bad Gateway.*later"),
        (Response(b"<html>Sign in</html>"), "malformed"),
    ],
)
def test_other_refusals(mdc, response, advice):
    mdc.script = [response]
    with pytest.raises(MtprobeError, match=advice):
        download()


def test_an_unreachable_host_offers_the_archive_route(monkeypatch):
    monkeypatch.setenv("MDC_API_URL", f"http://127.0.0.1:{unused_port()}/api")
    with pytest.raises(MtprobeError, match=r"cannot be reached.*archive_path"):
        download()


@pytest.mark.parametrize(
    "content",
    [
        ARCHIVE,
        packed(FILES, mode="w"),
        *(packed({f"{top}/{k}": v for k, v in FILES.items()}) for top in ".d"),
    ],
    ids=["as published", "gunzipped by a browser", "dot folder", "top folder"],
)
def test_an_archive_on_disk(from_disk, mdc, content):
    assert from_disk(content).counts["dev"] == 9
    assert installed() == FILES
    assert not mdc.requests


def test_release_1_0_has_no_checksums_and_says_so(from_disk):
    result = from_disk(packed({k: v for k, v in FILES.items() if k != "checksums.sha256"}))
    assert "no checksums.sha256" in result.notes[0]


def link(kind):
    member = tarfile.TarInfo("data/link")
    member.type, member.linkname = kind, "../../outside"
    return member


BAD_ARCHIVES = {
    "not an archive": (b"<html>Sign in</html>", "not a .tar.gz"),
    "empty": (b"", "not a .tar.gz"),
    "wrong crc": (ARCHIVE[:-8] + b"\0\0\0\0" + ARCHIVE[-4:], "damaged"),
    "edited": (packed(FILES | {"data/dev.jsonl": b"{}\n"}), "data/dev.jsonl does not match"),
    "file lost": (packed({k: v for k, v in FILES.items() if "test" not in k}), "test.input.jsonl does not"),
    "nothing listed": (packed(FILES | {"checksums.sha256": b""}), "does not match"),
    "no manifest": (packed({"data/dev.jsonl": b"{}\n"}), "manifest.json"),
    "another dataset": (packed(benchmark_files("prompsit-d2-locale-data-integrity")), "holds prompsit-d2"),
    "parent": (packed(FILES | {"../outside": b"x"}), "leads outside"),
    "backslashes": (packed(FILES | {"..\\outside": b"x"}), "leads outside"),
    "symlink": (packed(FILES, link(tarfile.SYMTYPE)), "link or a device"),
    "hard link": (packed(FILES, link(tarfile.LNKTYPE)), "link or a device"),
    "repeated name": (packed(FILES, tarfile.TarInfo("manifest.json")), "same name"),
}


@pytest.mark.parametrize(("content", "complaint"), BAD_ARCHIVES.values(), ids=BAD_ARCHIVES)
def test_a_bad_archive_is_refused_and_the_good_copy_kept(from_disk, home, content, complaint):
    from_disk(ARCHIVE)
    with pytest.raises(InputError, match=f"archive_path: .*{complaint}"):
        from_disk(content)
    assert installed() == FILES
    assert not list(home.rglob("*outside"))


def test_an_absolute_name_is_refused(from_disk, tmp_path):
    with pytest.raises(InputError, match="leads outside"):
        from_disk(packed(FILES | {(tmp_path / "outside").as_posix(): b"x"}))
    assert not (tmp_path / "outside").exists()


def test_an_archive_that_unpacks_too_large_names_the_limit(from_disk, monkeypatch):
    monkeypatch.setattr(archive, "ARCHIVE_SIZE", Limit(100_000, "bytes", "an unpacked archive"))
    with pytest.raises(InputError, match="limit of 100,000 bytes"):
        from_disk(packed(FILES | {"zeros": bytes(200_000)}))
    assert installed() is None


def test_the_archive_must_lie_inside_the_roots(from_disk, tmp_path):
    with calling_as(Caller(roots=(tmp_path / "project",))), pytest.raises(InputError, match="outside"):
        from_disk(ARCHIVE)


def test_unknown_names():
    with pytest.raises(InputError, match=r"Did you mean prompsit-d1\?"):
        download_dataset(name="prompsit_d1")
    assert find_downloaded("../runs") is None


@pytest.mark.parametrize("dimension", ["d1", "d2", "d3", "d4", "d5"])
def test_the_sample_archives(shared_data, mdc, dimension):
    root = shared_data / "prompsit/sample" / dimension
    mdc.publish(packed({os.path.relpath(p, root): p.read_bytes() for p in root.rglob("*") if p.is_file()}))
    result = download_dataset(name=f"prompsit-{dimension}")
    assert result.counts["dev"] == (root / "data/dev.jsonl").read_bytes().count(b"\n")


def test_the_view_shows_an_archives_text_as_text(from_disk):
    result = from_disk(packed({"manifest.json": b'{"version": "[red]2"}', "data/dev.jsonl": b"{}\n"}))
    console = Console(file=io.StringIO(), width=200)
    view.show(result, console)
    assert "release [red]2" in console.file.getvalue()
    assert result.path in console.file.getvalue()
    assert not view.failed(result)
