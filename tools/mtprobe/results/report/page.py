"""What a report shows, whatever it is about, and its HTML."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import pairwise

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from mtprobe_validators.language.tags import find_locale

# A browser stays quick up to about here; the CSV export has every item.
MOST_CARDS = 5000

_SUBJECTS = {"D1": "tags, placeholders", "D2": "numbers, dates", "D3": "resource files", "D4": "documents"}


@dataclass(frozen=True, slots=True)
class Text:
    """One labelled text of a card, with the spans to mark in it."""

    label: str
    text: str
    lang: str | None = None
    spans: Sequence[tuple[int, int]] = ()

    def direction(self) -> str:
        """By language where it is known, since Arabic that opens with a tag would be guessed wrong."""
        locale = find_locale(self.lang) if self.lang else None
        is_one_line = "\n" not in self.text.strip()
        return "rtl" if locale and locale.text_direction == "rtl" and is_one_line else "auto"

    def pieces(self) -> list[tuple[str, bool]]:
        """The text cut at the edges of its spans, each piece with whether it is marked."""
        spans = [(max(0, start), min(len(self.text), end)) for start, end in self.spans]
        edges = sorted({0, len(self.text), *(edge for span in spans for edge in span)})
        return [
            (self.text[left:right], any(start <= left < end for start, end in spans))
            for left, right in pairwise(edges)
        ]


@dataclass(frozen=True, slots=True)
class Remark:
    severity: str
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Card:
    """A failed or changed item. Each of its `facets` becomes a filter."""

    id: str
    facets: dict[str, str | None]
    texts: list[Text]
    remarks: list[Remark]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A share, or a difference of shares, with its interval and the figures to print beside it."""

    name: str
    value: float
    interval: list[float]
    columns: list[str]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    headings: list[str]
    rows: list[Estimate]
    signed: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    value: float
    detail: str


@dataclass(frozen=True, slots=True)
class HeatMap:
    """Cells by (scope, language). `signed` ones are differences, from -1 to 1."""

    title: str
    cells: dict[tuple[str, str], Cell]
    signed: bool = False

    def axis(self, index: int) -> list[str]:
        return sorted({key[index] for key in self.cells})


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    summary: str
    facts: dict[str, str]
    warnings: list[str]
    cards_title: str
    cards: list[Card]
    card_count: int
    heat_map: HeatMap | None = None
    charts: list[Chart] = field(default_factory=list)

    def filters(self) -> dict[str, list[str]]:
        values: dict[str, set[str]] = {}
        for card in self.cards:
            for name, value in card.facets.items():
                values.setdefault(name, set()).update(filter(None, [value]))
        return {name: sorted(options) for name, options in values.items() if options}


def to_html(page: Page) -> str:
    """Self-contained. Every text is escaped, and the page's policy lets only its own script run."""
    folder = files(__package__)
    template, style, script = (
        folder.joinpath(name).read_text(encoding="utf-8")
        for name in ("page.html.jinja", "page.css", "page.js")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        page=page,
        subjects=_SUBJECTS,
        style=Markup(style),
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )
