"""What a report shows, whatever it is about, and its HTML."""

import base64
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mtprobe.results.comparing.columns import SUBJECTS
from mtprobe_validators.findings import Finding, Side
from mtprobe_validators.language.tags import find_locale

# A browser stays quick up to about here; the CSV export has every item.
MOST_CARDS = 5000


def spans_of(findings: Iterable[Finding], side: Side) -> list[tuple[int, int]]:
    return [(each.span.start, each.span.end) for each in findings if each.span and each.span.side == side]


@dataclass(frozen=True, slots=True)
class Remark:
    severity: str
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Text:
    """One labelled text of a card, with the spans to mark in it."""

    label: str
    text: str
    lang: str | None = None
    spans: Sequence[tuple[int, int]] = ()
    remarks: Sequence[Remark] = ()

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
class Card:
    """A failed or changed item. Each of its `facets` becomes a filter."""

    id: str
    facets: Mapping[str, str | list[str] | None]
    texts: list[Text]
    remarks: list[Remark]
    # Shown side by side, under the texts.
    outputs: Sequence[Text] = ()

    def values(self) -> dict[str, list[str]]:
        """Each on one line, as line feeds part them in the page."""
        lists = {name: [each] if isinstance(each, str) else each for name, each in self.facets.items()}
        return {name: [" ".join(value.split()) for value in each] for name, each in lists.items() if each}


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
    # A template that extends the plain one, and what else it shows.
    template: str = "page.html.jinja"
    extras: dict[str, object] = field(default_factory=dict)

    def filters(self) -> dict[str, list[str]]:
        values: dict[str, set[str]] = {}
        for card in self.cards:
            for name, each in card.values().items():
                values.setdefault(name, set()).update(each)
        return {name: sorted(options) for name, options in values.items() if options}


def to_html(page: Page) -> str:
    """Self-contained. Every text is escaped, and the page's policy lets only its own script run."""
    folder = files(__package__)
    style, script = (folder.joinpath(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    environment = Environment(
        loader=PackageLoader("mtprobe.results", "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(page.template).render(
        page=page,
        subjects=SUBJECTS,
        **page.extras,
        style=Markup(style),
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )
