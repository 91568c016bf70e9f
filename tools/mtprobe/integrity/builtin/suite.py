"""Puts the items of the five dimensions together as records."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from string import Template

from mtprobe.integrity.builtin.material import Item, lines, load
from mtprobe.integrity.builtin.resource_files import resource_items
from mtprobe.integrity.builtin.terms import term_items
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.language.tags import normalize_tag

# Part of every run's signature: raise it when any record changes.
SUITE_VERSION = "2"

_ARTICLES_PER_LAYOUT = 4


def builtin_records(target_lang: str) -> list[Item]:
    """Every item that `target_lang` has words for, as a record. Ids are the same in all languages."""
    target_lang = normalize_tag(target_lang)
    dimensions = {
        "D1": _segment_items("inline"),
        "D2": _segment_items("quantities"),
        "D3": chain(resource_items(target_lang), _file_items(target_lang, documents=False)),
        "D4": chain(_document_items(), _file_items(target_lang, documents=True)),
        "D5": term_items(target_lang),
    }
    numbers: Counter[str] = Counter()
    records = []
    for dimension, items in dimensions.items():
        for item in items:
            group = f"{dimension.lower()}-{item['category']}"
            numbers[group] += 1
            identity = {"item_id": f"{group}-{numbers[group]:02}", "dimension": dimension}
            records.append(identity | {"source_lang": "en", "target_lang": target_lang} | item)
    return [record for record in records if record["source"]]


def _segment_items(name: str) -> Iterator[Item]:
    for group in load(name)["group"]:
        for source in lines(group["items"]):
            item = {"source": source, "category": group["category"]}
            if "syntax" in group:
                item["syntax"] = group["syntax"]
            if "do_not_translate" in group:
                item["do_not_translate"] = [term for term in group["do_not_translate"] if term in source]
            yield item


def _file_items(target_lang: str, *, documents: bool) -> Iterator[Item]:
    for file in load("files")["file"]:
        if FORMATS[format := file["format"]].is_document == documents:
            source = file["source"].replace("@LANG@", target_lang.replace("-", "_"))
            yield {
                "source": source,
                "category": f"{format}_pitfalls" if documents else format,
                "format": format,
            }


def _document_items() -> Iterator[Item]:
    articles = list(load("articles").items())
    for format, layouts in load("layouts").items():
        for position, (feature, layout) in enumerate(layouts.items()):
            for turn in range(_ARTICLES_PER_LAYOUT):
                name, parts = articles[(position + 2 * turn) % len(articles)]
                source = Template(layout).substitute(parts, name=name)
                yield {"source": source, "category": f"{format}_{feature}", "format": format}
