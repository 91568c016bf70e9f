"""The columns of a ranking, and what each does and does not say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mtprobe.integrity.behaviour.suite import BEHAVIOURS
from mtprobe.results.comparing.result import Standing
from mtprobe_validators.errors import InputError

SUBJECTS = {
    "D1": "markup and clean output",
    "D2": "numbers and dates",
    "D3": "resource files",
    "D4": "documents",
    "D5": "terminology",
}

_NOT_STYLE = "That says nothing of fluency or style."
_NOT_QUALITY = "That says nothing of quality."
_ONLY_OVERLAP = "Overlap rewards likeness to one translation, and can miss a wrong number or a lost “not”."


@dataclass(frozen=True, slots=True)
class Column:
    """A `share` of records or an `overlap` score can be tested. An `amount` is one figure for a run."""

    name: str
    title: str
    # Completes "Ranked by".
    about: str
    caveat: str
    kind: Literal["share", "overlap", "amount"] = "share"
    lower_is_better: bool = False

    def shown(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.kind == "amount":
            return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        return f"{value:.1%}" if self.kind == "share" else f"{value:.1f}"


_COLUMNS = (
    Column("chrf", "chrF", "chrF, the overlap in characters with the reference", _ONLY_OVERLAP, "overlap"),
    Column("bleu", "BLEU", "BLEU, the overlap in words with the reference", _ONLY_OVERLAP, "overlap"),
    Column(
        "accuracy",
        "Accuracy",
        "the share of pairs in which the right translation was preferred",
        "That says nothing of what the model itself would write.",
    ),
    Column("no_fault", "No fault", "the share of records in which no check found a fault", _NOT_STYLE),
    Column(
        "wrong_language",
        "Wrong language",
        "the share of outputs that are not in the target language",
        "That says nothing of any other fault.",
        lower_is_better=True,
    ),
    Column(
        "meaning_faults",
        "Faults of meaning",
        "the share of outputs whose meaning a model doubted, or that are no translation at all",
        f"Some doubts are false alarms. {_NOT_STYLE}",
        lower_is_better=True,
    ),
    Column("tokens", "Tokens", "the tokens used for one text", _NOT_QUALITY, "amount", True),
    Column("latency_ms", "Latency, ms", "the median wait for one text", _NOT_QUALITY, "amount", True),
    Column("cost", "Cost of 1,000", "the cost of 1,000 texts at your prices", _NOT_QUALITY, "amount", True),
)
COLUMNS = {column.name: column for column in _COLUMNS}
_OTHER_NAMES = {"meaning": "meaning_faults", "latency": "latency_ms"}


def column_named(name: str) -> Column:
    """A name outside the table is a behaviour, a dimension or a track, as `D5 glossary`."""
    if name in COLUMNS:
        return COLUMNS[name]
    if name in BEHAVIOURS:
        about = f"the share of records in which a system {BEHAVIOURS[name]}"
        return Column(name, name, about, "That says nothing of any other behaviour.")
    dimension, _, track = name.partition(" ")
    subject = f"{SUBJECTS[dimension]}{track and f' ({track})'}"
    about = f"the share of records that pass the checks on {subject}"
    return Column(name, subject[0].upper() + subject[1:], about, "That says nothing of meaning or fluency.")


def require_column(asked: str) -> str:
    """The column's name as a ranking spells it."""
    name = " ".join(asked.lower().split())
    if name[:2].upper() in SUBJECTS and name[2:3] in ("", " "):
        return name.capitalize()
    if (name := _OTHER_NAMES.get(name, name)) not in COLUMNS and name not in BEHAVIOURS:
        raise InputError(
            f"rank_by: {asked[:40]!r} is no column. "
            f"Use D1 to D5, a behaviour, or one of: {', '.join(COLUMNS)}."
        )
    return name


def columns_of(standings: Sequence[Standing]) -> list[Column]:
    """Those in which some system has a value."""
    filled = {name for each in standings for name in COLUMNS if each.value(name) is not None}
    return in_order(filled.union(*(each.integrity or () for each in standings)))


def behaviours_of(standings: Sequence[Standing]) -> list[Column]:
    """They are too many to stand beside the others, so they get a table of their own."""
    rated = {name for each in standings for name in each.behaviours or ()}
    return [column_named(name) for name in BEHAVIOURS if name in rated]


def in_order(names: set[str]) -> list[Column]:
    """The dimensions follow `no_fault`."""
    order = list(COLUMNS)
    return [
        column_named(name)
        for name in sorted(
            names,
            key=lambda name: (
                order.index(name if name in COLUMNS else "no_fault"),
                name not in COLUMNS,
                name,
            ),
        )
    ]
