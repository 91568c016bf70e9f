"""Sound messages, and how each loader spells them.

The messages are read from the catalogues of the installed Django, at the version in constraints.txt.
"""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import polib

ARGUMENT = re.compile(r"%\((\w+)\)([sd])")
# The forms that a count of whole things selects. Some catalogues have one more, for fractions or millions.
FORMS = dict.fromkeys(["de", "fr", "it", "ca", "nl", "sv", "da", "el"], 2)
FORMS |= dict.fromkeys(["ru", "pl", "cs", "uk"], 3) | dict.fromkeys(["ja", "zh_Hans", "ko"], 1)
WITHOUT_PLURALS = ["cs", "ko", "uk", "sv", "da", "el", "he", "hu"]
COUNTS = r"%\((?:num|max|limit_value|counter|total_count|count)\)[sd]"
# No sign that some loader would take for syntax.
PLAIN = re.compile(r"(?:%\(\w+\)[sd]|[^!#$%&*+;<=>@\[\\\]^`{|}~\n])+")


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


def _shipped(lang):
    for app in ("conf", "contrib/admin"):
        for entry in polib.pofile(str(files("django") / app / "locale" / lang / "LC_MESSAGES/django.po")):
            texts = [entry.msgid, entry.msgstr]
            if entry.msgid_plural:
                texts = [entry.msgid, entry.msgid_plural, *entry.msgstr_plural.values()][
                    : 2 + FORMS.get(lang, 0)
                ]
                texts = [re.sub(COUNTS, "%(count)d", text) for text in texts]
            # Ruby and Handlebars reserve these names.
            texts = [re.sub(r"%\((object|format|lookup)\)", r"%(the_\1)", text) for text in texts]
            arguments = {tuple(sorted(ARGUMENT.findall(text))) for text in texts}
            if len(arguments) == 1 and all(map(PLAIN.fullmatch, texts)):
                cut = 2 if entry.msgid_plural else 1
                yield {"lang": lang.partition("_")[0], "source": texts[:cut], "translation": texts[cut:]}


@cache
def _django():
    """For each language, three plurals, or five messages with several arguments, or both."""
    rng, rows = random.Random(0), []
    for lang in sorted({*FORMS, *WITHOUT_PLURALS}):
        shipped = list(_shipped(lang))
        plurals = [row for row in shipped if len(row["source"]) > 1 and "%(count)" in row["source"][1]]
        others = [row for row in shipped if len(row["source"]) == 1 and row["source"][0].count("%") > 1]
        others = [row for row in others if "%(count)" not in row["source"][0]]
        rows += rng.sample(plurals, 3 if lang in FORMS else 0)
        rows += rng.sample(others, 5 if lang in WITHOUT_PLURALS else 0)
    return rows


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
