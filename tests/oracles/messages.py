"""Sound messages, and how each loader spells them.

django.jsonl holds translations by Django's translators (see django.LICENSE), as Django spells them.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ARGUMENT = re.compile(r"%\((\w+)\)([sd])")


@dataclass(frozen=True)
class Message:
    source: str
    translation: str
    lang: str
    arguments: dict = field(default_factory=dict)  # what the program passes, but for a plural's count
    is_plural: bool = False


@dataclass(frozen=True)
class Spelling:
    """`argument` is a template, with NAME, Name, INDEX (from 0), NUMBER (from 1) and TYPE (s or d)."""

    argument: str
    escape: Callable[[str], str] = str
    plural: Callable[[list[str], str], str | None] | None = None  # joins the forms of a language
    count: str | None = None
    keeps_order: bool = False  # its arguments have neither names nor numbers
    letters: dict = field(default_factory=dict)  # in place of s and d
    extra: dict = field(default_factory=dict)  # for the driver


@cache
def _django():
    text = Path(__file__).with_name("django.jsonl").read_text(encoding="utf-8")
    # Ruby reserves these names.
    return list(map(json.loads, re.sub(r"%\((object|format)\)", r"%(the_\1)", text).splitlines()))


def value_of(name, letter):
    return f"⟦{name}⟧" if letter == "s" else 700 + sum(name.encode()) % 300


def _spelled(text, types, spelling):
    pieces = ARGUMENT.split(text)
    result = spelling.escape(pieces[0])
    for name, after in zip(pieces[1::3], pieces[3::3], strict=True):
        index = list(types).index(name)
        parts = {"NAME": name, "Name": name.capitalize(), "INDEX": index, "NUMBER": index + 1}
        parts["TYPE"] = spelling.letters.get(types[name], types[name])
        argument = spelling.count if name == "count" and spelling.count else spelling.argument
        result += re.sub("|".join(parts), lambda word, parts=parts: str(parts[word[0]]), argument)
        result += spelling.escape(after)
    return result


def django_messages(spelling):
    for row in _django():
        is_plural = len(row["source"]) > 1
        types = {"count": "d"} if is_plural else {}
        types |= dict(ARGUMENT.findall(row["source"][-1]))
        is_joined = is_plural and spelling.plural
        sides = (
            [row["source"], row["translation"]]
            if is_joined
            else [row["source"][-1:], row["translation"][-1:]]
        )
        if spelling.keeps_order and any([n for n, _ in ARGUMENT.findall(s[0])] != list(types) for s in sides):
            continue
        if is_plural and not is_joined:
            # Loaders treat an argument called count in ways of their own.
            sides = [[side[0].replace("%(count)", "%(total)")] for side in sides]
            types = {name.replace("count", "total"): letter for name, letter in types.items()}
        forms = [[_spelled(text, types, spelling) for text in side] for side in sides]
        texts = (
            list(map(spelling.plural, forms, ("en", row["lang"])))
            if is_joined
            else [each[0] for each in forms]
        )
        if all(texts):
            arguments = {name: value_of(name, letter) for name, letter in types.items() if name != "count"}
            yield Message(*texts, row["lang"], arguments | spelling.extra, bool(is_joined))
