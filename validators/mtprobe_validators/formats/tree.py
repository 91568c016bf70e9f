"""Nested data with offsets, as JSON, YAML and property lists hold it, and its entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, KeyPath, Kind
from mtprobe_validators.formats.numbered import as_plural, by_exact_count
from mtprobe_validators.formats.rules import LOCALE_MISMATCH
from mtprobe_validators.language.plurals import CATEGORIES
from mtprobe_validators.language.tags import same_language, tag_or_none

_COUNT = re.compile(r"count|%\d*\$?d|\{n\}", re.IGNORECASE)


@dataclass(slots=True)
class Node:
    """A scalar, a list of `items` or a group of `members`. A string's offsets leave out its quotes."""

    kind: Kind
    start: int
    end: int
    text: str = ""
    members: list[tuple["Node", "Node"]] = field(default_factory=list)
    items: list["Node"] = field(default_factory=list)

    def get(self, *names: str) -> "Node | None":
        """The node that these keys lead to."""
        found = next((value for key, value in reversed(self.members) if key.text == names[0]), None)
        return found.get(*names[1:]) if found and names[1:] else found

    def text_of(self, *names: str) -> str:
        found = self.get(*names)
        return found.text if found else ""

    def members_of(self, *names: str) -> list[tuple["Node", "Node"]]:
        found = self.get(*names)
        return found.members if found else []

    def form(self, category: str | None = None, variant: str = "") -> Form:
        return Form("" if self.kind == "null" else self.text, self.start, self.end, category, variant)


def unique_members(catalog: Catalog, group: Node, path: KeyPath = ()) -> Iterator[tuple[Node, Node]]:
    """A group's members as a loader keeps them: of two with one key, the last."""
    kept: dict[str, tuple[Node, Node]] = {}
    for key, value in group.members:
        if key.text in kept:
            first, earlier = kept[key.text]
            same = value.kind == "text" and earlier.text == value.text
            catalog.report_duplicate(
                Entry((*path, key.text), key.start, key.end), first.start, fatal=False, same=same
            )
        kept[key.text] = key, value
    return iter(kept.values())


def below_locale_key(catalog: Catalog, root: Node) -> Node:
    """The messages of a file that, as in Rails, puts them all under its locale's name."""
    key, messages = root.members[0] if len(root.members) == 1 else (root, root)
    has_one_root = messages is not root and messages.kind in ("group", "null")
    if catalog.source is None:
        tag = tag_or_none(key.text) if has_one_root else None
        if tag is None or not same_language(tag, catalog.lang):
            return root
    elif not catalog.source_has("locale key") or not root.members:
        return root
    elif not has_one_root or catalog.counterpart((key.text,)):
        return _without_sole_locale_key(catalog, root)
    catalog.mark("locale key")
    catalog.declare(key.text, key.start, key.end, "The root key")
    return messages


def _without_sole_locale_key(catalog: Catalog, root: Node) -> Node:
    """The messages of a translation that has no locale key, or other keys beside it."""
    for key, messages in root.members:
        if messages.kind in ("group", "null") and same_language(tag_or_none(key.text) or "", catalog.lang):
            catalog.mark("locale key")
            strays = [member for member in root.members if member[0] is not key]
            for stray, _ in strays[:1]:
                message = f"This key is outside {key.text}, so it is taken for a locale. Indent it."
                catalog.report(LOCALE_MISMATCH, message, stray.start, stray.end, stray.text)
            # Read as it was meant, so that the keys are not reported again as absent.
            meant = [member for member in strays if catalog.counterpart((member[0].text,))]
            return Node("group", root.start, root.end, members=messages.members + meant)
    message = f"As in the source, everything must be under one root key: {catalog.lang}."
    catalog.report(LOCALE_MISMATCH, message, root.start, root.start, expected=catalog.lang)
    return root


def add_tree(catalog: Catalog, node: Node, path: KeyPath = (), name: Node | None = None) -> None:
    """Add an entry for `node` and for everything in it."""
    name = name or Node("null", node.start, node.start + 1)
    entry = Entry(path, name.start, name.end, kind=node.kind, length=len(node.items))
    if path or node.kind == "list":
        catalog.entries[path] = entry
    if path and (forms := _numbered_forms(node, path, catalog)):
        entry.kind, entry.forms, entry.length, entry.whole_counts_only = "text", forms, 0, True
    elif node.kind == "list":
        for index, item in enumerate(node.items):
            add_tree(catalog, item, (*path, index), item)
    elif node.kind != "group":
        entry.forms = [Form(node.text, node.start, node.end)]
    elif path and _is_plural(node, catalog.counterpart(path)):
        entry.kind = "text"
        forms = [value.form(key.text) for key, value in unique_members(catalog, node, path)]
        entry.forms = by_exact_count(forms, path, catalog)
    else:
        for key, value in unique_members(catalog, node, path):
            add_tree(catalog, value, (*path, key.text), key)


def _numbered_forms(node: Node, path: KeyPath, catalog: Catalog) -> list[Form]:
    values = node.items or [value for _, value in node.members]
    if not values or any(key.text != str(index) for index, (key, _) in enumerate(node.members)):
        return []
    if any(value.kind != "text" for value in values):
        return []
    return as_plural([value.form() for value in values], path, catalog, is_list=bool(node.items))


def _is_plural(group: Node, counterpart: Entry | None) -> bool:
    if not group.members or any(value.kind not in ("text", "null") for _, value in group.members):
        return False
    names = {key.text: value.text for key, value in group.members}
    if counterpart is not None:
        # A misspelled category must not hide a plural that the source has.
        known = [name in CATEGORIES for name in names]
        return counterpart.kind == "text" and (all(known) or (counterpart.is_plural and any(known)))
    return names.keys() <= set(CATEGORIES) and reads_as_plural(names)


def reads_as_plural(forms: dict[str, str]) -> bool:
    """Whether texts named after categories are a plural, and not steps one and two or a choice of "other"."""
    if "other" not in forms:
        return False
    return ("one" in forms and "two" not in forms) or any(map(_COUNT.search, forms.values()))
