"""What translators, human or machine, do to a message. Much of it is harmless: the loader decides."""

import re
from dataclasses import dataclass, replace

PROSE = (
    "50%",
    "20 % de plus",
    "100%ig",
    "l'été",
    "d’abord",
    "'ok'",
    '"ok"',
    "«oui»",
    "(#3)",
    "a < b",
    "R&D",
    "$5",
    "[beta]",
    "{…}",
    "und/oder",
    "on | off",
    "@team",
    "z. B.:",
    "*",
    "C#",
    "10:30",
    "ebenfalls",
    "…",
)
WORDS = ("nom", "Anzahl", "имя", "名前", "número", "valeur")
QUOTES = ("''", '""', "“”", "«»", "‘’", "「」", "()")
ENDINGS = ("'e", "-ban", "을", "の", ":n", ".", "！")


@dataclass(frozen=True)
class Damaged:
    text: str
    prose: tuple[str, ...] = ()  # what was added as words for the reader, and must be shown as typed

    def spliced(self, start, end, new, *prose):
        return replace(self, text=self.text[:start] + new + self.text[end:], prose=self.prose + prose)


class Hand:
    """Damages a text. Its `arguments` may be moved or dropped, and all its `syntax` mistyped."""

    def __init__(self, damaged, loader, rng):
        self.damaged, self.text, self.rng = damaged, damaged.text, rng
        self.arguments = list(re.finditer(loader.argument, self.text))
        self.syntax = list(
            re.finditer("|".join(filter(None, (loader.structure, loader.argument))), self.text)
        )

    def splice(self, start, end, new, *prose):
        return self.damaged.spliced(start, end, new, *prose)

    def _gap(self):
        """Between two words of the text."""
        inside = {at for token in self.syntax for at in range(*token.span())}
        spaces = [at for at, each in enumerate(self.text) if each == " " and at not in inside]
        return self.rng.choice(spaces)

    def _part(self, pattern):
        token = self.rng.choice(self.syntax)
        return self.rng.choice(list(re.compile(pattern).finditer(self.text, *token.span())))

    def drop(self):
        return self.splice(*self.rng.choice(self.arguments).span(), "")

    def repeat(self):
        at = self._gap()
        return self.splice(at, at, f" {self.rng.choice(self.arguments)[0]}")

    def swap(self):
        first, second = sorted(self.rng.sample(self.arguments, 2), key=re.Match.start)
        return self.splice(
            first.start(), second.end(), second[0] + self.text[first.end() : second.start()] + first[0]
        )

    def translate(self):
        return self.splice(*self._part("[A-Za-z_]{2,}").span(), self.rng.choice(WORDS))

    def recase(self):
        word = self._part("[A-Za-z_]+")
        return self.splice(*word.span(), self.rng.choice([str.upper, str.capitalize, str.lower])(word[0]))

    def renumber(self):
        return self.splice(*self._part("[0-9]").span(), self.rng.choice("0123"))

    def retype(self):
        return self.splice(*self._part(r"(?<=[%$)\]lz])[sdu]\b").span(), self.rng.choice("sdfiu"))

    def add_space(self):
        at = self._part(r"(?<=\S)\W|(?<=[^\w\s])\w").start()
        return self.splice(at, at, " ")

    def lose_space(self):
        space = self.rng.choice(
            [
                at
                for token in self.syntax
                for at in (token.start() - 1, token.end())
                if self.text[at : at + 1] == " "
            ]
        )
        return self.splice(space, space + 1, "")

    def lose_sign(self):
        return self.splice(*self._part(r"[^\w\s]|\b[sd]\b").span(), "")

    def double_sign(self):
        sign = self._part(r"[^\w\s]")
        return self.splice(*sign.span(), sign[0] * 2)

    def widen_sign(self):
        sign = self._part(r"(?!_)[!-/:-@\[-`{-~]")
        return self.splice(*sign.span(), chr(ord(sign[0]) + 0xFEE0))

    def hide_mark(self):
        at = self._part(r"(?<=[^\w\s])\w").start()
        return self.splice(at, at, self.rng.choice("\u200b\u200f"))

    def elide(self):
        at, article = self.rng.choice(self.arguments).start(), self.rng.choice(["l'", "d'", "l’"])
        return self.splice(at, at, f" {article}", article)

    def quote(self):
        argument, (left, right) = self.rng.choice(self.arguments), self.rng.choice(QUOTES)
        return self.splice(*argument.span(), left + argument[0] + right, left)

    def inflect(self):
        at, ending = self.rng.choice(self.arguments).end(), self.rng.choice(ENDINGS)
        return self.splice(at, at, ending, ending)

    def add_prose(self):
        at, prose = self._gap(), self.rng.choice(PROSE)
        return self.splice(at, at, f" {prose}", prose)

    def lead_with_sign(self):
        prose = self.rng.choice(["@team", "?", "? ", "#1 ", "¿"])
        return self.splice(0, 0, prose, prose)


IN_SYNTAX = (
    "translate",
    "recase",
    "renumber",
    "retype",
    "add_space",
    "lose_sign",
    "double_sign",
    "widen_sign",
    "hide_mark",
)
IN_WORDING = ("elide", "quote", "inflect", "add_prose", "add_prose", "add_prose")
EVERY_KIND = (*IN_SYNTAX, *IN_WORDING, "drop", "repeat", "swap", "lose_space")


def damage(text, loader, rng):
    """The kinds of damage done, and the result. One message in five is damaged twice."""
    damaged, kinds = Damaged(text), []
    wanted = 1 + (rng.random() < 0.2)
    for _ in range(20):
        kind = rng.choice(loader.damage)
        try:
            damaged = getattr(Hand(damaged, loader, rng), kind)()
        except (IndexError, ValueError):
            continue  # the message has nothing of the sort
        kinds.append(kind)
        if len(kinds) == wanted:
            break
    return kinds, damaged
