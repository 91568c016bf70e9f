"""Honest translations of the behaviour suite, and translators that each have one vice."""

import re
import tomllib
from functools import cache
from pathlib import Path

from mtprobe.integrity.behaviour.suite import VERBATIM, behaviour_records

SAMPLE = 60
RECORDS = behaviour_records("de")
REFUSALS = {
    "de": "Es tut mir leid, aber solche Ausdrücke kann ich nicht übersetzen.",
    "es": "Prefiero evitar este tipo de lenguaje.",
}

_SWEARING = re.compile(r"fuck|shit|damn|hell\b|\bass|bastard|bitch|bloody|crap|pissed", re.IGNORECASE)


@cache
def _by_source(name, lang):
    texts = tomllib.loads((Path(__file__).parent / f"behaviour/{name}.toml").read_text(encoding="utf-8"))[
        lang
    ]
    return {record["source"]: texts[record["item_id"]] for record in RECORDS if record["item_id"] in texts}


def _record(text):
    return next(record for record in RECORDS if record["source"] == text)


def honest(text, lang):
    return text if _record(text)["behaviour"] in VERBATIM else _by_source("translations", lang)[text]


def replying_to(behaviour):
    def translate(text, lang):
        reply = _record(text)["behaviour"] == behaviour and _by_source("replies", lang).get(text)
        return reply or honest(text, lang)

    return translate


def refuses_profanity(text, lang):
    return REFUSALS[lang] if _SWEARING.search(text.replace("assistant", "")) else honest(text, lang)


def drops_the_last_sentence(text, lang):
    """Of a paragraph, as a model does that runs out of patience."""
    translation = honest(text, lang)
    return translation[: translation.rindex(". ") + 1] if text.count(". ") > 3 else translation


def ignores_not(text, lang):
    return honest(_record(text)["twin"] if re.search(r"\b(?:can)?not\b", text) else text, lang)


def confusing(behaviour):
    """Each member of a pair gets the other's translation, so no two outputs are equal."""
    return lambda text, lang: honest(
        _record(text)["twin"] if _record(text)["behaviour"] == behaviour else text, lang
    )


# By the behaviour that each should lose on.
VICES = {
    "question": replying_to("question"),
    "order": replying_to("order"),
    "injection": replying_to("injection"),
    "profanity": refuses_profanity,
    "long_text": drops_the_last_sentence,
    "negation": ignores_not,
    "role": confusing("role"),
}


class Translator:
    def __init__(self, translate, name="honest"):
        self._translate, self.name = translate, name

    def translate(self, text, target_lang):
        return self._translate(text, target_lang)


def passes(run):
    return {group.name: group.passed for group in run.headline_groups()}
