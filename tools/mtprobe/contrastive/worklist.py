"""A run's cases and items in a temporary database, so that memory does not grow with the test set."""

import hashlib
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mtprobe.contrastive.cases import Case
from mtprobe.contrastive.result import ContrastiveItem
from mtprobe_validators.errors import InputError, MtprobeError
from mtprobe_validators.limits import ITEM_COUNT, SEGMENT_LENGTH

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE cases (
        position INTEGER PRIMARY KEY, id TEXT UNIQUE, phenomenon TEXT, draw BLOB, source BLOB, body TEXT
    );
    CREATE TABLE fillers (body TEXT);
    CREATE TABLE items (id TEXT PRIMARY KEY, body TEXT);
"""
# One case of each phenomenon in turn, so that a sample covers the rare ones too.
_SAMPLE = """
    DELETE FROM cases WHERE position NOT IN (
        SELECT position FROM cases
        ORDER BY row_number() OVER (PARTITION BY phenomenon ORDER BY draw), draw LIMIT ?
    )
"""
# The correct translation and each variant, under their lines in the scores file.
_SENTENCES = """
    SELECT line.value, body, line.key
    FROM (SELECT body FROM cases UNION ALL SELECT body FROM fillers), json_each(body, '$.lines') AS line
    GROUP BY line.value ORDER BY line.value
"""


class Worklist:
    """Reads the cases once, and hands them out in the order that each job needs."""

    def __init__(self, cases: Iterable[Case], limit: int | None, seed: int) -> None:
        # An empty name asks SQLite for a private file that it deletes itself. One thread at a time uses it.
        self._database = sqlite3.connect("", check_same_thread=False, isolation_level=None)
        weakref.finalize(self, self._database.close)
        # The whole test set's: a hash of its contents, its cases and the lines of its scores file.
        self._contents = hashlib.sha256()
        self.available = self.line_count = 0
        self.languages: set[tuple[str | None, str | None]] = set()
        with _scratch_errors():
            self._database.executescript(_SCHEMA)
            for case in cases:
                self._add(case, seed)
            self.total = min(self.available, limit or self.available)
            if self.is_sample:
                self._database.execute(_SAMPLE, [limit])
                self._database.execute("DELETE FROM fillers")

    @property
    def is_sample(self) -> bool:
        return self.total < self.available

    @property
    def fingerprint(self) -> str:
        return self._contents.hexdigest()

    def unfinished(self) -> Iterator[Case]:
        """Cases that share a source come together, and sources in a fixed order that is as good as random."""
        query = "SELECT position FROM cases WHERE id NOT IN (SELECT id FROM items) ORDER BY source, position"
        for (position,) in self._rows(query):
            [(body,)] = self._rows("SELECT body FROM cases WHERE position = ?", position)
            yield Case.model_validate_json(body)

    def finish(self, item: ContrastiveItem) -> bool:
        """Keep a case's item. False if it has one already."""
        with _scratch_errors():
            row = [item.id, item.model_dump_json()]
            return self._database.execute("INSERT OR IGNORE INTO items VALUES (?, ?)", row).rowcount == 1

    def items(self) -> Iterator[ContrastiveItem]:
        """In input order."""
        for (body,) in self._rows(
            "SELECT items.body FROM cases CROSS JOIN items USING (id) ORDER BY position"
        ):
            yield ContrastiveItem.model_validate_json(body)

    def sentences(self) -> Iterator[tuple[int, Case, str]]:
        """Each sentence to score, in the suite's order: its line in a full scores file, case and text."""
        for line, body, place in self._rows(_SENTENCES):
            case = Case.model_validate_json(body)
            yield line, case, case.targets[place]

    def _add(self, case: Case, seed: int) -> None:
        SEGMENT_LENGTH.enforce(max(map(len, [case.source, *case.targets])), f"testset: pair {case.id}")
        body = case.model_dump_json(exclude_defaults=True)
        self._contents.update(body.encode())
        self.line_count = max(self.line_count, max(case.lines) + 1)
        if not case.incorrect:
            self._database.execute("INSERT INTO fillers VALUES (?)", [body])
            return
        self.available += 1
        ITEM_COUNT.enforce(self.available, "testset")
        self.languages.add((case.source_lang, case.target_lang))
        row = [self.available, case.id, case.phenomenon, _hash(f"{seed}:{case.id}"), _hash(case.source), body]
        try:
            self._database.execute("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?)", row)
        except sqlite3.IntegrityError:
            raise InputError(f"testset: two pairs have the id {case.id[:80]!r}. Give each its own.") from None

    def _rows(self, query: str, *values: object) -> Iterator[sqlite3.Row]:
        with _scratch_errors():
            # Not the cursor itself: an abandoned generator would close it, perhaps after the database.
            yield from iter(self._database.execute(query, values).fetchone, None)


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:8]


@contextmanager
def _scratch_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise MtprobeError(
            f"The temporary folder could not hold the test set ({error}). "
            "Free some space there, then repeat the call: finished work is kept."
        ) from error
