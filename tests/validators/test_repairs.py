"""A fix is the one right repair, or is left out. The cases are model-written and model-labelled."""

import random
from collections import Counter

import pytest
from tests.support.segments import findings_of, repaired

from mtprobe_validators.findings import DIMENSIONS

EVERYTHING = frozenset(DIMENSIONS)


@pytest.mark.parametrize(
    ("lang", "syntax", "source", "hypothesis", "right"),
    [
        ("tr", None, "%d%% done", "%%d bitti", "%%%d bitti"),
        ("tr", None, "%(share)d%% done", "%%(share)d bitti", "%%%(share)d bitti"),
        ("de", None, "Open %s", "%%s öffnen", "%s öffnen"),
        ("de", None, "%d%% done", "%d% fertig", "%d%% fertig"),
        ("de", None, "%s is 100 percent done", "%s ist zu 100 % fertig", "%s ist zu 100 %% fertig"),
        ("de", None, "Open %s", "%s% öffnen", None),
        ("de", "dotnet", "Open {0}", "{0}} öffnen", "{0} öffnen"),
        ("de", "dotnet", "Open {{{0}}}", "{{{0}} öffnen", "{{{0}}} öffnen"),
        ("de", "python", "Open {name}", "{name} öffnen }", None),
        ("ro", "python", "Put {{ and }} around {name}", "Pune { și } în jurul {name}", None),
        ("de", None, "Open {name}", "{name} {name} öffnen", "{name} öffnen"),
        ("de", None, "Hello!", "Hallo, {name}!", None),
        ("de", None, "<b><i>Away</i></b>", "b>i>Weg/i>/b>", "<b><i>Weg</i></b>"),
        ("de", None, "<b><i>Away</i></b>", "< b>< i>Weg< /i>< /b>", "<b><i>Weg</i></b>"),
        ("de", None, "4.5 billion pages", "4,5 Billionen Seiten", "4,5 Milliarden Seiten"),
        ("zh", None, "1.4 billion people", "1.4亿人", "14亿人"),
        ("hi", None, "5 million users", "5 लाख उपयोगकर्ता", "50 लाख उपयोगकर्ता"),
        ("de", None, "2 trillion stars", "2 Trillionen Sterne", None),
        ("fr", None, "3 million users", "3 utilisateurs", None),
        ("ru", None, "for 2 billion users", "для 2 миллионов пользователей", None),
    ],
)
def test_the_fix_is_the_right_repair_or_absent(lang, syntax, source, hypothesis, right):
    (finding,) = findings_of(source, hypothesis, lang, syntax=syntax, dimensions=EVERYTHING)
    assert (None if finding.fix is None else repaired(hypothesis, finding)) == right


SOUND = [
    ("%1$s has %2$d%% of %3$s", "%1$s hat %2$d%% von %3$s"),
    ("Hi %(name)s, see <b><i>this</i></b>", "Hallo %(name)s, sieh <b><i>das</i></b>"),
    ('Open <a href="{url}">{name}</a> with `git pull`', 'Öffne <a href="{url}">{name}</a> mit `git pull`'),
    ("**Read** [it](https://acme.org/a), {{user}}", "**Lies** [es](https://acme.org/a), {{user}}"),
    ("Pay $1,250.50 by March 4, 2027 at 6:30 PM", "Zahle 1.250,50 $ bis 04.03.2027 um 18:30 Uhr"),
    ("Version 3.11 has 4.5 billion of -18 °C", "Version 3.11 hat 4,5 Milliarden von -18 °C"),
]


def errors(findings):
    return Counter(each.code for each in findings if each.severity == "error")


@pytest.mark.parametrize(("source", "translation"), SOUND)
def test_a_fix_removes_its_error_and_adds_none(source, translation):
    rng = random.Random(source)
    applied = 0
    for _ in range(150):
        hypothesis = translation
        for _ in range(rng.randrange(1, 3)):
            at = rng.randrange(len(hypothesis))
            hypothesis = (
                hypothesis[:at] + rng.choice(["", *" %{}<>.,7x"]) + hypothesis[at + rng.randrange(2) :]
            )
        findings = findings_of(source, hypothesis, dimensions=EVERYTHING)
        for finding in (each for each in findings if each.fix is not None):
            applied += 1
            after = findings_of(source, repaired(hypothesis, finding), dimensions=EVERYTHING)
            assert errors(after) <= errors(findings) - errors([finding]), (hypothesis, finding)
    assert applied > 10
