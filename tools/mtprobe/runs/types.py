"""What every run and every item has, whatever the method."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, BinaryIO, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, Field, PrivateAttr, ValidationError, computed_field

from mtprobe.sharing import patiently
from mtprobe_validators.errors import MtprobeError

Status = Literal["running", "awaiting_translations", "complete", "partial", "cancelled", "failed"]

WaitSeconds = Annotated[
    float | None, Field(ge=0, description="Seconds to wait before returning the run unfinished.")
]


class DamagedRunError(MtprobeError):
    """A file of a run is not as its writer left it."""

    def __init__(self, run_id: str, path: object, how: str) -> None:
        super().__init__(
            f"Run {run_id} is damaged: {path} {how}. Repeat the call that started it, "
            "which rebuilds the run from its finished items and the cache."
        )


class Usage(BaseModel):
    """What the translator calls cost, as far as the translator says."""

    input_tokens: int = 0
    output_tokens: int = 0
    # Those of `output_tokens` that went on thinking before the answer.
    reasoning_tokens: int = 0
    characters: int = 0
    latency_median_ms: float | None = None
    latency_p95_ms: float | None = None


class Item(BaseModel):
    """One line of a run's `items_path`."""

    id: str
    error: str | None = None

    def concern(self) -> float:
        """Above 0 for an item that failed or is suspicious; the higher, the sooner it should be read."""
        return 0.0

    def labels(self) -> set[str]:
        """The words that `get_run` can filter this item by: its language, class, phenomenon or tier."""
        return set()


ItemT = TypeVar("ItemT", bound=Item)


class Run(BaseModel, Generic[ItemT]):
    """A stored job. `translator_calls`, `cache_hits` and `usage` count the latest call alone."""

    item_type: ClassVar[type[Item]] = Item

    run_id: str = ""
    tool: str
    status: Status = "running"
    # Why the run stopped short, or what to do next.
    message: str | None = None
    done: int = 0
    total: int = 0
    errors: int = 0
    translator_calls: int = 0
    cache_hits: int = 0
    usage: Usage | None = None
    signature: str
    notes: list[str] = []
    created: str = ""
    items_path: str = ""
    # How many items the filter of `get_run` matched, on all pages.
    items_matched: int | None = None
    # The page that `get_run` was asked to write.
    report_path: str | None = None

    _items: list[ItemT] | None = PrivateAttr(default=None)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def items(self) -> list[ItemT]:
        """Every item, or the page that was asked for. A large run reads them on first use."""
        if self._items is None:
            self._items = list(self.stream_items())
        return self._items

    def with_items(self, items: list[ItemT]) -> Self:
        page = self.model_copy()
        page._items = items
        return page

    def open_items(self) -> BinaryIO:
        return patiently(lambda: Path(self.items_path).open("rb"))

    def stream_items(self) -> Iterator[ItemT]:
        """The stored items, one at a time."""
        if Path(self.items_path).is_file():
            with self.open_items() as lines:
                yield from (item for _, item in self.located_items(lines))

    def located_items(self, lines: Iterable[bytes]) -> Iterator[tuple[int, ItemT]]:
        """Each item with its offset. Only in an unfinished run may a crash have cut a line short."""
        start = 0
        for number, line in enumerate(lines, 1):
            try:
                item = self.item_type.model_validate_json(line)
            except ValidationError:
                # A line without its end may be one that a newer attempt is still writing.
                if self.status == "complete" and line.endswith(b"\n"):
                    raise DamagedRunError(
                        self.run_id, self.items_path, f"is unreadable at line {number}"
                    ) from None
            else:
                yield start, item  # type: ignore[misc]
            start += len(line)

    def headline(self) -> str:
        """The outcome in a few words, for lists of runs."""
        return f"{self.done} of {self.total} done"


RunT = TypeVar("RunT", bound=Run)  # type: ignore[type-arg]
