"""The calling agent's progress, indexed so that a batch costs the same however large the run is."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

from filelock import FileLock

from mtprobe.integrity.benchmark.plan import Plan, case_at, located_cases
from mtprobe.integrity.benchmark.result import DatasetItem
from mtprobe.integrity.benchmark.scoring import awaiting_item
from mtprobe.integrity.benchmark.submissions import (
    SUBMISSION_FILE,
    read_submission,
    submission_lines,
    write_submission,
)
from mtprobe.integrity.cases import Case
from mtprobe.runs.store import RunFolder, item_line

_SCHEMA = """
BEGIN;
CREATE TABLE records (
    start INTEGER PRIMARY KEY, key TEXT UNIQUE, item_id TEXT, target_lang TEXT,
    awaiting_item BLOB, output TEXT, verdict TEXT
);
CREATE INDEX awaiting ON records (start) WHERE output IS NULL;
CREATE INDEX unscored ON records (start) WHERE output IS NOT NULL AND verdict IS NULL;
CREATE TABLE verdicts (verdict TEXT PRIMARY KEY, count INTEGER);
CREATE TABLE progress (done INTEGER, submission_bytes INTEGER);
CREATE TRIGGER counting AFTER UPDATE OF verdict ON records BEGIN
    UPDATE verdicts SET count = count - 1 WHERE verdict = old.verdict;
    INSERT INTO verdicts SELECT new.verdict, 1 WHERE new.verdict IS NOT NULL
        ON CONFLICT (verdict) DO UPDATE SET count = count + 1;
END;
"""
# All that a headline group needs to know of an item.
_VERDICT_FIELDS = ("dimension", "track", "passed", "production_passed", "not_applicable")


class Worklist(Collection[str]):
    """The keys of a run's records. It and the submission file can each be rebuilt from the other."""

    def __init__(self, folder: RunFolder, database: sqlite3.Connection) -> None:
        self._folder, self._database = folder, database
        self.submission_path = folder.path / SUBMISSION_FILE

    def __contains__(self, key: object) -> bool:
        return bool(self._database.execute("SELECT 1 FROM records WHERE key = ?", [key]).fetchall())

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._database.execute("SELECT key FROM records ORDER BY start"))

    def __len__(self) -> int:
        return self._number("SELECT count(*) FROM records")

    @property
    def done(self) -> int:
        return self._number("SELECT done FROM progress")

    def add(self, batch: Mapping[str, str]) -> int:
        """Keep these outputs, and give the number of earlier ones that they replace."""
        added, revised = [], 0
        was_in_step = self._submission_bytes() == self._number("SELECT submission_bytes FROM progress")
        with self._database:
            for key, output in batch.items():
                query = "SELECT item_id, target_lang, output FROM records WHERE key = ?"
                ((item_id, target_lang, earlier),) = self._database.execute(query, [key]).fetchall()
                if earlier is None:
                    added.append((item_id, target_lang, output))
                elif earlier == output:
                    continue
                revised += earlier is not None
                self._database.execute(
                    "UPDATE records SET output = ?, verdict = NULL WHERE key = ?", [output, key]
                )
            self._database.execute("UPDATE progress SET done = done + ?", [len(added)])
        self._export(added if was_in_step and not revised else None)
        return revised

    def _export(self, added: Iterable[tuple[str, str, str]] | None) -> None:
        """Append to the submission file, or with None write it afresh."""
        if added is None:
            query = "SELECT item_id, target_lang, output FROM records WHERE output IS NOT NULL ORDER BY start"
            write_submission(self.submission_path, self._database.execute(query))
        else:
            with self.submission_path.open("ab") as file:
                file.writelines(submission_lines(added))
        with self._database:
            self._database.execute("UPDATE progress SET submission_bytes = ?", [self._submission_bytes()])

    def outputs(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT key, output FROM records WHERE output IS NOT NULL"))

    def awaiting_lines(self, most: int | None) -> Iterator[bytes]:
        query = "SELECT awaiting_item FROM records WHERE output IS NULL ORDER BY start LIMIT ?"
        return (line for (line,) in self._database.execute(query, [most or -1]))

    def unscored(self) -> Iterator[tuple[Case, str]]:
        query = "SELECT start, output FROM records WHERE output IS NOT NULL AND verdict IS NULL"
        return (
            (case_at(self._folder, start), output)
            for start, output in self._database.execute(query).fetchall()
        )

    def keep_verdicts(self, items: Iterable[DatasetItem]) -> None:
        rows = [(_verdict_of(item), item.id) for item in items]
        with self._database:
            self._database.executemany("UPDATE records SET verdict = ? WHERE key = ?", rows)

    def verdicts(self) -> Iterator[tuple[DatasetItem, int]]:
        """An item that stands for each kind of verdict, and how many records have it."""
        rows = self._database.execute("SELECT verdict, count FROM verdicts WHERE count > 0")
        return ((DatasetItem.model_validate_json(verdict), count) for verdict, count in rows)

    def build(self, plan: Plan) -> None:
        self._database.executescript(_SCHEMA)
        rows = (
            (start, case.key, case.item_id, case.target_lang, item_line(awaiting_item(case)), _given(case))
            for start, case in located_cases(self._folder)
        )
        self._database.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, NULL)", rows)
        if self._submission_bytes():
            earlier = read_submission(None, self.submission_path, self, plan.languages).outputs
            self._database.executemany(
                "UPDATE records SET output = ? WHERE key = ?", zip(earlier.values(), earlier, strict=True)
            )
        self._database.execute("INSERT INTO progress SELECT count(output), -1 FROM records")
        self._database.commit()

    def _submission_bytes(self) -> int:
        return self.submission_path.stat().st_size if self.submission_path.is_file() else 0

    def _number(self, query: str) -> int:
        return int(self._database.execute(query).fetchall()[0][0])


@contextmanager
def open_worklist(folder: RunFolder, plan: Plan) -> Iterator[Worklist]:
    """One caller at a time. An index that is missing or unreadable is built."""
    path = folder.path / "worklist.sqlite"
    with FileLock(folder.path / "worklist.lock"):
        with closing(sqlite3.connect(path)) as database:
            is_built = _is_built(database)
        if not is_built:
            path.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as database:
            # Like the run's other files, it must outlive the process, not the machine.
            database.execute("PRAGMA synchronous = OFF")
            worklist = Worklist(folder, database)
            if not is_built:
                worklist.build(plan)
            yield worklist


def _is_built(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("SELECT done FROM progress").fetchall())
    except sqlite3.DatabaseError:
        return False


def _given(case: Case) -> str | None:
    """An empty line needs no translator."""
    return None if case.source.strip() else ""


def _verdict_of(item: DatasetItem) -> str:
    kept = {name: getattr(item, name) for name in _VERDICT_FIELDS}
    return DatasetItem(
        id="", item_id="", target_lang="", source="", error=item.error and "error", **kept
    ).model_dump_json()
