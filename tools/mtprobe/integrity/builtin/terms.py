"""D5 items. Their resources are made of coined product names and CLDR's words, so they need no translator."""

from collections.abc import Iterator, Sequence
from string import Formatter

from mtprobe.integrity.builtin.material import Item, lines, load, pick
from mtprobe.integrity.builtin.wordings import COUNTED, wording

# The turn of each slot, which chooses its country, language or day.
Turns = dict[str, int]


def term_items(target_lang: str) -> Iterator[Item]:
    """An item whose words CLDR lacks in the language has no `source`: it would demand a non-translation."""
    yield from _glossary_items(target_lang)
    for position, (term, coined, label) in enumerate(_rows("memory")):
        retired, last = pick("retired", position), _slots(label)[-1]
        exact, edited, outdated = (dict.fromkeys(_slots(label), 3 * position + step) for step in range(3))
        source, required = f"{term.capitalize()}: {label}", {"source": term, "target": coined}

        entry = _entry(source, f"{coined}: {label}", exact, target_lang)
        yield _item("tm", "tm_exact", _filled(source, exact, "en"), tm=[entry])

        # The glossary holds what must stay of the match and what must change, so that both can be checked.
        entry = _entry(source, f"{coined}: {label}", edited | {last: edited[last] + 4}, target_lang)
        changed = [] if last in COUNTED else _name_entries(last, edited[last], target_lang)
        glossary: list[Item | None] = [required, *changed]
        yield _item("quality", "tm_fuzzy", _filled(source, edited, "en"), glossary=glossary, tm=[entry])

        entry = _entry(source, f"{retired}: {label}", outdated, target_lang)
        glossary = [{**required, "forbidden": [retired]}]
        yield _item("conflict", "conflict", _filled(source, outdated, "en"), glossary=glossary, tm=[entry])


def _glossary_items(target_lang: str) -> Iterator[Item]:
    for kind in ("coined", "repeated", "forbidden", "hidden"):
        for position, (terms, coined, sentence) in enumerate(_rows(kind)):
            pairs = zip(terms.split(", "), coined.split(", "), strict=True)
            forbidden = {"forbidden": [terms, pick("retired", position)]} if kind == "forbidden" else {}
            glossary = [{"source": one, "target": other, **forbidden} for one, other in pairs]
            yield _item("glossary", f"{kind}_term", sentence, glossary=glossary)
    for position, sentence in enumerate(lines(load("terms")["display_names"])):
        (slot,) = _slots(sentence)
        source = _filled(sentence, {slot: position}, "en")
        yield _item("glossary", "display_name", source, glossary=_name_entries(slot, position, target_lang))


def _item(track: str, category: str, source: str | None, **resources: Sequence[Item | None]) -> Item:
    is_whole = all(map(all, resources.values()))
    return {"source": source if is_whole else None, "category": category, "track": track, **resources}


def _name_entries(slot: str, turn: int, target_lang: str) -> list[Item | None]:
    """Of a list of countries, the first stands for all."""
    name = "{country}" if slot == "countries" else f"{{{slot}}}"
    return [_entry(name, name, {name[1:-1]: turn}, target_lang)]


def _entry(source: str, target: str, turns: Turns, target_lang: str) -> Item | None:
    translated = _filled(target, turns, target_lang)
    return {"source": _filled(source, turns, "en"), "target": translated} if translated else None


def _filled(pattern: str, turns: Turns, lang: str) -> str | None:
    words = {slot: wording(slot, turn, lang) for slot, turn in turns.items()}
    return pattern.format_map(words) if all(words.values()) else None


def _slots(pattern: str) -> list[str]:
    return [slot for _, slot, _, _ in Formatter().parse(pattern) if slot]


def _rows(name: str) -> list[list[str]]:
    return [line.split(" | ") for line in lines(load("terms")[name])]
