import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtprobe import validate_record
from mtprobe_validators.context import Context
from mtprobe_validators.termbase.glossary import Glossary
from mtprobe_validators.termbase.memory import Memory
from mtprobe_validators.terms import RULES, check_terms

GERMAN = [
    {"source": "account", "target": "Konto", "forbidden": ["Account"]},
    {"source": "account manager", "target": "Kundenbetreuer"},
    {"source": "book", "target": "Buch"},
    {"source": "category", "target": "Kategorie"},
    {"source": "cloud", "target": "Wolke", "forbidden": ["Cloud"]},
    {"source": "Cloud Locker", "target": "Cloud Locker"},
    {"source": "delete", "target": "löschen"},
    {"source": "folder", "target": "Ordner"},
    {"source": "IT", "target": "EDV"},
    {"source": "Slack", "target": "Slack"},
    {"source": "sign-in", "target": "Anmeldung"},
    {"source": "user", "target": "Benutzer"},
    {"source": "user", "target": "Anwender"},
    {"source": "whitelist", "target": "", "forbidden": ["Whitelist"]},
]


def verdicts(source, hypothesis, glossary=GERMAN, **arguments):
    arguments = {"target_lang": "de", "dimensions": ["D5"], **arguments}
    result = validate_record(source=source, hypothesis=hypothesis, glossary=glossary, **arguments)
    return [f"{finding.severity} {finding.code}" for finding in result.findings]


@pytest.mark.parametrize(
    ("source", "hypothesis"),
    [
        ("Ask your account manager.", "Fragen Sie Ihren Kundenbetreuer."),
        ("Ask the account managers about an account.", "Fragen Sie die Kundenbetreuer nach einem Konto."),
        ("Ask an accountant.", "Fragen Sie einen Steuerberater."),
        ("Open it now.", "Jetzt öffnen."),
        ("Edit account.json now.", "Bearbeiten Sie jetzt die Datei."),
        ("Set user_account to 1.", "Setzen Sie den Wert auf 1."),
        ("Hello {user}.", "Hallo {user}."),
        ('See <a href="/folder">this</a>.', 'Siehe <a href="/folder">hier</a>.'),
        ("Cloud Locker is in the cloud.", "Cloud Locker ist in der Wolke."),
        ("Add a user account.", "Fügen Sie ein Benutzerkonto hinzu."),
        ("Add a user.", "Fügen Sie einen Anwender hinzu."),
        ("Open the profile.", "Öffnen Sie den Account."),
        ("Edit the whitelist.", "Bearbeiten Sie die Positivliste."),
        ("The account. Manager only.", "Das Konto. Nur für Leiter."),
    ],
)
def test_right_translations(source, hypothesis):
    assert verdicts(source, hypothesis) == []


@pytest.mark.parametrize(
    ("source", "hypothesis", "expected"),
    [
        ("Ask your account manager.", "Fragen Sie Ihren Kontoverwalter.", "error term_missing"),
        ("Pick two categories.", "Wählen Sie zwei Rubriken.", "error term_missing"),
        ("The FOLDER's name.", "Der Name der Mappe.", "error term_missing"),
        ("Open the <b>folder</b>.", "Öffnen Sie die <b>Mappe</b>.", "error term_missing"),
        ("Open the folder {Ordner}.", "Öffnen Sie die Mappe {Ordner}.", "error term_missing"),
        ("Call IT.", "Rufen Sie die Technik an.", "error term_missing"),
        ("The signin failed.", "Der Zugang schlug fehl.", "error term_missing"),
        ("It was deleted.", "Es wurde entfernt.", "error term_missing"),
        ("Edit the whitelist.", "Bearbeiten Sie die Whitelist.", "error term_forbidden"),
        ("Your booking is ready.", "Ihre Reservierung ist fertig.", "warning term_missing"),
        ("Book a table.", "Reservieren Sie einen Tisch.", "warning term_missing"),
        ("Leave some slack.", "Lassen Sie etwas Spielraum.", "warning term_missing"),
        (
            "Open the folder and share the folder.",
            "Öffnen Sie den Ordner und teilen Sie ihn.",
            "warning term_inconsistent",
        ),
        ("One user invites a user.", "Ein Benutzer lädt einen Anwender ein.", "warning term_inconsistent"),
        (
            "Open the folder. The folder is empty.",
            "Öffnen Sie den Ordner. Er ist völlig leer.",
            "warning term_inconsistent",
        ),
        (
            "Open the folder. Each folder is new.",
            "Öffnen Sie den Ordner. Jede Mappe ist ganz neu.",
            "error term_inconsistent",
        ),
        ("One folder in a folder.", "Ein Ordner in einem Folder.", "error term_inconsistent"),
        ("Name [folder | folder]", "Name [Ordner | Mappe]", "error term_inconsistent"),
        ("One account per account.", "Ein Konto pro Account.", "error term_forbidden"),
    ],
)
def test_one_defect_is_one_finding(source, hypothesis, expected):
    assert verdicts(source, hypothesis) == [expected]


@pytest.mark.parametrize(
    ("lang", "term", "source", "expected"),
    [
        ("pl", "faktura", "Kwota jest na fakturze.", "error term_missing"),
        ("ja", "請求書", "請求書を開きます。", "error term_missing"),
        ("de", "Rechnung", "Die Monatsrechnung ist da.", "warning term_missing"),
    ],
)
def test_terms_are_found_in_other_source_languages(lang, term, source, expected):
    glossary = [{"source": term, "target": "invoice"}]
    assert verdicts(source, "See the bill.", glossary, source_lang=lang, target_lang="en") == [expected]
    assert verdicts(source, "See the invoices.", glossary, source_lang=lang, target_lang="en") == []


def test_a_respelling_has_a_fix():
    glossary = [{"source": "email", "target": "E-Mail", "forbidden": ["Email"]}]
    result = validate_record(
        source="Send an email.", hypothesis="Eine Email senden.", target_lang="de", glossary=glossary
    )
    assert [(f.span.start, f.span.end, f.fix) for f in result.findings] == [(5, 10, "E-Mail")]


def test_relevant_entries_are_the_longest_terms_in_order():
    glossary = pickle.loads(pickle.dumps(Glossary(GERMAN, "en", "de")))
    relevant = glossary.relevant("Folders belong to the account manager.")
    assert [entry["source"] for entry in relevant] == ["folder", "account manager"]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_rule_has_an_example_that_shows_it(rule):
    assert [(f.code, f.severity) for f in validate_record(**rule.example).findings] == [
        (rule.code, rule.severity)
    ]


TEXT = st.text(
    st.sampled_from("abens -'&·+#.(ア ー文다하ال\u0301\u200c\ufffc\nİß_") | st.characters(), max_size=14
)


@given(TEXT, TEXT, TEXT, TEXT, st.sampled_from(["en", "de", "ja", "ko", "ar", "he", "zu", "th"]))
def test_any_terms_and_texts_give_findings_with_sound_spans(term, target, forbidden, noise, lang):
    entry = {"source": term, "target": target, "forbidden": [forbidden]}
    source, hypothesis = f"{term} {noise}", f"{noise}{forbidden}"
    memory = Memory([{"source": term, "target": hypothesis}])
    context = Context(lang, lang, glossary=Glossary([entry], lang, lang), memory=memory)
    for finding in check_terms(source, hypothesis, source, hypothesis, context):
        text = source if finding.span.side == "source" else hypothesis
        assert 0 <= finding.span.start <= finding.span.end <= len(text)


@pytest.mark.parametrize(
    ("lang", "term", "hypothesis", "severity"),
    [
        ("de", "Ordner", "Öffne den Ordner. Benenne dann das Verzeichnis um.", "error"),
        ("es", "carpeta", "Abre la carpeta. Luego renombra el directorio.", "error"),
        ("es", "carpeta", "Abre la carpeta. A continuación, cámbiale el nombre.", "warning"),
        ("it", "cartella", "Apri la cartella. Poi rinomina la directory.", "error"),
        ("it", "cartella", "Apri la cartella. Subito dopo, puoi rinominarla.", "warning"),
        ("pl", "folder", "Otwórz folder. Następnie zmień jego nazwę.", "warning"),
        ("ru", "папка", "Откройте папку. Затем переименуйте каталог.", "error"),
        ("ru", "папка", "Откройте папку. После этого переименуйте её.", "warning"),
    ],
)
def test_a_second_mention_may_be_a_pronoun_but_not_a_synonym(lang, term, hypothesis, severity):
    result = validate_record(
        source="Open the folder. Then rename the folder.",
        hypothesis=hypothesis,
        target_lang=lang,
        glossary=[{"source": "folder", "target": term}],
    )
    assert [(each.code, each.severity) for each in result.findings] == [("term_inconsistent", severity)]


def test_a_subject_may_be_dropped():
    assert validate_record(
        source="Delete the file? The file cannot be recovered.",
        hypothesis="¿Eliminar el archivo? No se podrá recuperar más adelante.",
        target_lang="es",
        glossary=[{"source": "file", "target": "archivo"}],
    ).passed
