"""Test sets as they ship: plain text files in which line n of each belongs to line n of the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtprobe.reading.excess import refuse_excess_lines
from mtprobe.reading.text import read_text
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import ITEM_COUNT


@dataclass(frozen=True, slots=True)
class Extent:
    """A text's `lines`, and how many are `filled`: all but the blank ones at the end, which editors add."""

    name: str
    lines: int
    filled: int


@dataclass(frozen=True, slots=True)
class AlignedText:
    lines: list[str]
    extent: Extent

    @classmethod
    def read(cls, path: Path) -> "AlignedText":
        """As sacreBLEU does, it takes a stray carriage return for part of its line."""
        refuse_excess_lines(path)
        text = read_text(path)
        line_end = "\n" if "\n" in text else "\r"
        ITEM_COUNT.enforce(text.count(line_end), str(path))
        lines = text.removesuffix(line_end).split(line_end) if text else []
        filled = next((number for number in range(len(lines), 0, -1) if lines[number - 1].strip()), 0)
        # Files joined end to end keep a byte order mark at each joint.
        return cls(
            [line.rstrip("\r").lstrip("\ufeff") for line in lines], Extent(path.name, len(lines), filled)
        )

    def beside(self, source: Extent, argument: str) -> list[str]:
        """One line for each filled one of `source`. An empty last output is a line like any other."""
        own = self.extent
        if own.lines < source.filled or own.filled > source.lines:
            raise InputError(
                f"{argument}: {own.name} has {own.lines} lines, but {source.name} has {source.lines}. "
                "Line-aligned files need one line for each source, an empty one where there is no text."
            )
        return self.lines[: source.filled]


@dataclass(frozen=True, slots=True)
class AlignedSet:
    source: AlignedText
    references: list[str] | None

    @classmethod
    def read(cls, source_path: Path, reference_path: Path | None) -> "AlignedSet":
        source = AlignedText.read(source_path)
        if reference_path is None:
            return cls(source, None)
        return cls(source, AlignedText.read(reference_path).beside(source.extent, "reference_path"))

    def records(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """A record for each line, with its number."""
        for index in range(self.source.extent.filled):
            reference = {"reference": self.references[index]} if self.references else {}
            yield index + 1, {"source": self.source.lines[index], **reference}
