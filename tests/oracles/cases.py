"""Damaged messages, the same for the same seed, and mtprobe's verdict on each."""

import hashlib
import json
import random
from dataclasses import dataclass

from tests.oracles.damage import Damaged, damage
from tests.oracles.messages import Message, django_messages

from mtprobe_validators.context import Context
from mtprobe_validators.files import check_file
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.formats.rules import RULES as FILE_RULES
from mtprobe_validators.inline import RULES, check_inline

CASES = 1000
OWN_SHARE = 0.25
# Not the findings about the language of a text, on which a loader has no view.
_ABOUT_LOADING = {rule.code for rule in (*RULES, *FILE_RULES)}


@dataclass(frozen=True)
class Case:
    message: Message
    kinds: list[str]
    damaged: Damaged


def cases_for(loader, seed):
    rng = random.Random(f"{loader.name} {seed}")
    real = [message for spelling in loader.spellings for message in django_messages(spelling)]
    cases = {}
    while len(cases) < CASES:
        message = rng.choice(loader.own if loader.own and rng.random() < OWN_SHARE else real)
        kinds, damaged = damage(message.translation, loader, rng)
        if damaged.text != message.translation and damaged.text.strip():
            cases[message.source, damaged.text] = Case(message, kinds, damaged)
    return list(cases.values())


def digest(cases):
    texts = json.dumps([(case.message.source, case.damaged.text) for case in cases])
    return hashlib.sha256(texts.encode()).hexdigest()[:16]


def po_entry(source, text):
    quoted = (json.dumps(each, ensure_ascii=False) for each in (source, text))
    return "#, c-format\nmsgid {}\nmsgstr {}\n".format(*quoted)


def android_file(text):
    return f'<resources>\n<string name="message">{text}</string>\n</resources>\n'


def errors_of(loader, case):
    source, text, lang = case.message.source, case.damaged.text, case.message.lang
    files = Context(lang, dimensions=frozenset({"D1", "D3"}))
    if loader.name == "msgfmt":
        findings = check_file("", po_entry(source, text), FORMATS["po"], files)
    elif loader.name == "aapt2":
        findings = check_file(android_file(source), android_file(text), FORMATS["android"], files)
    else:
        findings, _ = check_inline(source, text, Context(lang, syntax=loader.syntax))
    return [finding for finding in findings if finding.severity == "error" and finding.code in _ABOUT_LOADING]
