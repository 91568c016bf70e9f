"""D5 items. Their resources are made of coined product names and CLDR's names, so every language has them."""

from collections.abc import Iterator
from string import Formatter

from mtprobe.integrity.builtin.material import Item, lines, load
from mtprobe_validators.language.tags import find_locale


def term_items(target_lang: str) -> Iterator[Item]:
    yield from _glossary_items(target_lang)
    for position, (term, coined, sentence) in enumerate(_rows("memory")):
        retired = _pick("retired", position)
        exact, edited, similar, outdated = (4 * position + step for step in (0, 1, 6, 3))
        entry = _memory_entry(sentence, exact, coined, target_lang)
        yield _item("tm", "tm_exact", entry["source"], tm=[entry])
        entry = _memory_entry(sentence, similar, coined, target_lang)
        yield _item("quality", "tm_fuzzy", sentence.format_map(_names(edited, "en")), tm=[entry])
        entry = _memory_entry(sentence, outdated, retired, target_lang)
        glossary = [{"source": term, "target": coined, "forbidden": [retired]}]
        yield _item("conflict", "conflict", entry["source"], glossary=glossary, tm=[entry])


def _glossary_items(target_lang: str) -> Iterator[Item]:
    for kind in ("coined", "repeated", "forbidden"):
        for position, (term, coined, sentence) in enumerate(_rows(kind)):
            entry: Item = {"source": term, "target": coined}
            if kind == "forbidden":
                entry["forbidden"] = [term, _pick("retired", position)]
            yield _item("glossary", f"{kind}_term", sentence, glossary=[entry])
    for position, sentence in enumerate(lines(load("terms")["display_names"])):
        english, own = _names(position, "en"), _names(position, target_lang)
        glossary = [{"source": english[slot], "target": own[slot]} for slot in _slots(sentence)]
        yield _item("glossary", "display_name", sentence.format_map(english), glossary=glossary)


def _item(track: str, category: str, source: str, **resources: list[Item]) -> Item:
    return {"source": source, "category": category, "track": track, **resources}


def _memory_entry(sentence: str, turn: int, product: str, target_lang: str) -> Item:
    """The approved wording is a terse label, which no translator would arrive at without the memory."""
    own = _names(turn, target_lang)
    label = " / ".join(own[slot] for slot in _slots(sentence))
    return {"source": sentence.format_map(_names(turn, "en")), "target": f"{product}: {label}."}


def _names(turn: int, lang: str) -> dict[str, str]:
    """A name for each slot. Where CLDR has none in the language, the code stands in."""
    locale = find_locale(lang)
    names = {}
    for prefix, offset in (("", 0), ("other_", 3)):
        country, language = _pick("countries", turn + offset), _pick("languages", turn + offset)
        names[f"{prefix}country"] = (locale and locale.territories.get(country)) or country
        names[f"{prefix}language"] = (locale and locale.languages.get(language)) or language.upper()
    return names


def _slots(sentence: str) -> list[str]:
    return [slot for _, slot, _, _ in Formatter().parse(sentence) if slot]


def _rows(name: str) -> list[list[str]]:
    return [line.split(" | ") for line in lines(load("terms")[name])]


def _pick(name: str, turn: int) -> str:
    choices: list[str] = load("terms")[name]
    return choices[turn % len(choices)]
