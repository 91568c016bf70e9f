"""Bounds on input, set well above what real projects hold, so that a refusal is quick."""

from dataclasses import dataclass

from mtprobe_validators.errors import InputError


@dataclass(frozen=True, slots=True)
class Limit:
    """The most of something that mtprobe accepts."""

    most: int
    unit: str
    covers: str

    def enforce(self, amount: int, subject: str) -> None:
        """Refuse `subject` if `amount` is over the limit."""
        if amount > self.most:
            raise InputError(self.refusal(subject))

    def refusal(self, subject: str) -> str:
        return f"{subject} is over the limit of {self.most:,} {self.unit} for {self.covers}."


SEGMENT_LENGTH = Limit(1_000_000, "characters", "one segment")
DOCUMENT_SIZE = Limit(50_000_000, "bytes", "one resource file or document")
DATA_FILE_SIZE = Limit(2_000_000_000, "bytes", "one dataset, glossary, memory or scores file")
ARCHIVE_SIZE = Limit(4_000_000_000, "bytes", "an unpacked archive")
SHEET_SIZE = Limit(50_000_000, "cells", "one sheet, from its first cell to its last filled one")
NESTING = Limit(200, "levels", "nesting")
ITEM_COUNT = Limit(2_000_000, "items", "one run, glossary or memory")
RANKED_RUNS = Limit(200, "runs", "one ranking")
FILE_COUNT = Limit(1_000_000, "files", "one project")
SENTENCE_LENGTH = Limit(2_000, "characters", "one sentence of a pathological pair")
SENTENCE_COUNT = Limit(20_000, "sentences", "one search for pathological pairs")
