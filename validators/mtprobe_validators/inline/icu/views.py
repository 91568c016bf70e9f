"""What a message that branches looks like for given values, as a text of the same length."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mtprobe_validators.inline.dialects.grammar import Placeholder
from mtprobe_validators.inline.icu.parser import Branch, Choice
from mtprobe_validators.inline.icu.selectors import reach
from mtprobe_validators.inline.sheet import Range, Text, masked
from mtprobe_validators.language import plurals


class Value(NamedTuple):
    """An argument's value: the key that it selects in the translation, and a count that does so."""

    key: str
    number: float | None = None


Values = Mapping[str, Value]


@dataclass(slots=True)
class View:
    placeholders: list[Placeholder] = field(default_factory=list)
    taken: list[tuple[Choice, Branch]] = field(default_factory=list)
    hidden: list[Range] = field(default_factory=list)

    def text(self, raw: str) -> Text:
        text = Text(raw, masked(raw, self.hidden), hidden=self.hidden)
        text.take(self.placeholders)
        return text


def each_case(message: Branch, lang: str) -> Iterator[Values]:
    """Values that between them reach every branch, starting with `other` throughout."""
    yield {}
    pending: list[tuple[Branch, Values]] = [(message, {})]
    for outer, values in pending:
        for choice in (part for part in outer.parts if isinstance(part, Choice)):
            for key, branch in choice.branches.items():
                if key == "other":
                    pending.append((branch, values))
                    continue
                counts = () if choice.type == "select" else reach(choice, key, lang)
                case = {**values, choice.name: Value(key, counts[-1] if counts else None)}
                pending.append((branch, case))
                yield case


def view_of(message: Branch, values: Values, lang: str, *, by_key: bool) -> View:
    view = View()
    pending = [message]
    for branch in pending:
        for part in branch.parts:
            if isinstance(part, Placeholder):
                view.placeholders.append(part)
            elif taken := _selected(part, values.get(part.name), lang, by_key):
                view.taken.append((part, taken))
                view.hidden += [(part.start, taken.start), (taken.end, part.end)]
                pending.append(taken)
            else:
                view.hidden.append((part.start, part.end))
    view.placeholders.sort()
    return view


def _selected(choice: Choice, value: Value | None, lang: str, by_key: bool) -> Branch | None:
    keys = ["other"]
    if value and value.number is not None and choice.type != "select":
        count, ordinal = value.number, choice.type == "selectordinal"
        keys[:0] = [f"={count:g}", plurals.category_of(lang, count - choice.offset, ordinal=ordinal)]
    if value and (by_key or value.number is None):
        keys.insert(0, value.key)
        if value.key == "one":
            keys.insert(-1, "=1")
    fallback = next(reversed(choice.branches.values()), None)
    return next((choice.branches[key] for key in keys if key in choice.branches), fallback)
