import pickle
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from tests.support.translating import Shouter, as_requests, dispatcher_for, translations_of

from mtprobe import MtprobeError
from mtprobe.translators.base import Request
from mtprobe.translators.cache import TranslationCache

TEXTS = [f"text {number}" for number in range(40)]


@pytest.fixture
def database(home):
    return home / "cache/v1/cache.db"


def execute(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def test_a_cache_written_by_the_first_release_is_still_read(database):
    database.parent.mkdir(parents=True)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(Path(__file__).with_name("cache-v1.sql").read_text(encoding="utf-8"))
    cart = Request("Your cart", "de", glossary=[{"source": "cart", "target": "Korb"}])
    assert translations_of("deepl", ["Greetings"], max_calls=0) == ["Grüße"]
    assert translations_of("openai:some-model", [cart], max_calls=0) == ["Ihr Korb"]


@pytest.mark.parametrize("text", ["", "007", "null", "a\0b\r\n\u2028", "語" * 100_000], ids=len)
def test_texts_come_back_exactly_and_never_as_files(database, text):
    TranslationCache().put({"key": text})
    assert TranslationCache().get("key") == text
    assert all(path.name.startswith("cache.db") for path in database.parent.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_only_its_owner_can_read_it(database):
    TranslationCache().put({"key": "text"})
    assert stat.S_IMODE(database.parent.stat().st_mode) == 0o700


def test_a_tampered_row_is_a_miss_and_neither_unpickles_nor_deletes(database, tmp_path):
    class Marker:
        def __reduce__(self):
            return Path.touch, (tmp_path / "unpickled",)

    (tmp_path / "precious").touch()
    translations_of(Shouter(), "ab")
    execute(database, "UPDATE Cache SET mode = 4, value = ? WHERE rowid = 1", pickle.dumps(Marker()))
    execute(database, "UPDATE Cache SET mode = 3, filename = ? WHERE rowid = 2", str(tmp_path / "precious"))
    shouter = Shouter()
    assert translations_of(shouter, "ab") == ["A", "B"]
    assert shouter.sent == ["a", "b"]
    assert [path.name for path in tmp_path.iterdir()] == ["precious"]


def test_nothing_is_evicted_whatever_the_database_says(database):
    translations_of(Shouter(), "a")
    execute(database, "UPDATE Settings SET value = 1 WHERE key = 'size_limit'")
    execute(database, "UPDATE Settings SET value = 'least-recently-stored' WHERE key = 'eviction_policy'")
    translations_of(Shouter(), TEXTS)
    assert dispatcher_for(Shouter()).calls_needed(as_requests(["a", *TEXTS])) == 0


DAMAGE = {
    "overwritten": lambda content: b"not a database" * 500,
    "cut short": lambda content: content[: len(content) // 2],
    "emptied": lambda content: b"",
    "garbled inside": lambda content: content[:12_288] + b"\xff" * (len(content) - 12_288),
    "a garbled setting": lambda content: content.replace(b"disk_min_file_size", b"disk_min_file_sizX"),
    "a garbled column": lambda content: content.replace(b" mode INTEGER", b" mXde INTEGER"),
    "a garbled text": lambda content: content.replace(b"TEXT 7", b"TEXT \xff"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_corrupt_cache_heals(database, damage):
    translations_of(Shouter(), TEXTS)
    execute(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    database.write_bytes(damage(database.read_bytes()))
    assert translations_of(Shouter(), TEXTS, concurrency=8) == [text.upper() for text in TEXTS]
    assert dispatcher_for(Shouter()).calls_needed(as_requests(TEXTS)) == 0


def test_a_full_disk_is_explained_and_loses_no_answer(database):
    translations_of(Shouter(), "a")
    # diskcache applies this setting as a pragma, so SQLite itself reports that it is full.
    pages = execute(database, "PRAGMA page_count")[0][0]
    execute(database, "INSERT INTO Settings VALUES ('sqlite_max_page_count', ?)", pages)
    shouter, arrived = Shouter(), []
    with pytest.raises(MtprobeError, match=r"disk is full.*finished work is kept"):
        arrived.extend(dispatcher_for(shouter).translate(as_requests(text * 20 for text in TEXTS)))
    assert [outcome.translation for outcome in arrived] == [text.upper() for text in shouter.sent]
    assert 1 < len(arrived) < len(TEXTS)


def test_processes_share_one_cache(pytestconfig):
    program = """
import sys
from tests.support.translating import Shouter, translations_of
translations_of(Shouter(), [f"{sys.argv[1]}{number}" for number in range(150)], concurrency=4)
"""
    writers = [subprocess.Popen([sys.executable, "-c", program, n], cwd=pytestconfig.rootpath) for n in "abc"]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    texts = [f"{name}{number}" for name in "abc" for number in range(150)]
    assert translations_of(Shouter(), texts, max_calls=0) == [text.upper() for text in texts]


def test_diskcache_is_imported_only_for_a_job():
    program = "import sys; from mtprobe import *; print('diskcache' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"False"
