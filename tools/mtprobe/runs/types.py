"""What every run and every item has, whatever the method."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, Field, PrivateAttr, ValidationError, computed_field

Status = Literal["running", "awaiting_translations", "complete", "partial", "cancelled", "failed"]

WaitSeconds = Annotated[
    float | None, Field(ge=0, description="Seconds to wait before returning the run unfinished.")
]


class Usage(BaseModel):
    """What the translator calls cost, as far as the translator says."""

    input_tokens: int = 0
    output_tokens: int = 0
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

    def stream_items(self) -> Iterator[ItemT]:
        """The stored items, one at a time. A line that a crash cut short is passed over."""
        if not Path(self.items_path).is_file():
            return
        with Path(self.items_path).open("rb") as lines:
            for line in lines:
                try:
                    item = self.item_type.model_validate_json(line)
                except ValidationError:
                    continue
                yield item  # type: ignore[misc]

    def headline(self) -> str:
        """The outcome in a few words, for lists of runs."""
        return f"{self.done} of {self.total} done"


RunT = TypeVar("RunT", bound=Run)  # type: ignore[type-arg]
