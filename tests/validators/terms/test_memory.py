import pytest

from mtprobe import validate_record
from mtprobe_validators.termbase.memory import Memory


def findings(source, hypothesis, *pairs, lang="de", **arguments):
    tm = [{"source": source, "target": target} for source, target in pairs]
    arguments |= {"target_lang": lang, "dimensions": ["D5"]}
    return validate_record(source=source, hypothesis=hypothesis, tm=tm, **arguments).findings


def verdicts(*texts, **arguments):
    return [f"{finding.severity} {finding.code}" for finding in findings(*texts, **arguments)]


@pytest.mark.parametrize(
    "hypothesis",
    ["L’été : « prêt »…", "L'été\u00a0: «\u202fprêt\u202f»...", " L’e\u0301te\u0301: “prêt”…\n"],
)
def test_typography_does_not_make_another_translation(hypothesis):
    assert verdicts("Summer: ready", hypothesis, ("Summer:  ready ", "L’été : « prêt »…"), lang="fr") == []


def test_an_ignored_match_is_the_fix():
    (finding,) = findings("Save all.", "Alles sichern.", ("Save all.", "Alles speichern."))
    assert (finding.code, finding.fix, finding.span.end) == ("memory_match_ignored", "Alles speichern.", 14)


def test_any_of_several_approved_translations_will_do():
    pairs = ("Open", "Öffnen"), ("Open", "Offen")
    assert verdicts("Open", "Offen", *pairs) == []
    assert [(f.code, f.fix) for f in findings("Open", "Auf", *pairs)] == [("memory_match_ignored", None)]


def test_a_lost_full_stop_is_a_warning():
    assert verdicts("Saved.", "gespeichert", ("Saved.", "Gespeichert.")) == ["warning memory_match_ignored"]


def test_a_sentence_within_a_paragraph_is_a_warning():
    pair = "Your changes have been saved.", "Ihre Änderungen wurden gespeichert."
    source = "Thanks. Your changes have been saved."
    assert verdicts(source, "Danke. Ihre Änderungen wurden gespeichert.", pair) == []
    assert verdicts(source, "Danke. Alles ist gesichert.", pair) == ["warning memory_match_ignored"]


@pytest.mark.parametrize(
    ("remembered", "source"),
    [
        ("Delete 3 files?", "Delete 5 files?"),
        ("Wait 1.5 seconds.", "Wait 15 seconds."),
        ("Delete the file.", "Delete the files."),
        ("You can undo this.", "You can't undo this."),
        ("Enable alerts", "Disable alerts"),
        ("Move from inbox to archive", "Move from archive to inbox"),
        ("The file was saved.", "The file will be saved."),
        ("Save the draft.", "Save the draft and close it."),
        ("The file is saved.", "Is the file saved?"),
        ("Sign in now", "Sign out now"),
    ],
)
def test_a_match_for_a_source_that_says_something_else_must_be_edited(remembered, source):
    assert verdicts(source, "Der Text.", (remembered, "Der Text.")) == ["error fuzzy_match_pasted"]
    assert verdicts(source, "Der neue Text.", (remembered, "Der Text.")) == []


@pytest.mark.parametrize(
    ("remembered", "source", "lang"),
    [
        ("Save Changes", "Save changes", "de"),
        ("Choose a colour.", "Choose a color", "de"),
        ("You cannot undo this.", "You can’t undo this.", "de"),
        ("Your changes have been saved.", "Your changes were saved.", "de"),
        ("Please enter the password.", "Enter password.", "de"),
        ("Log in to continue", "Sign in to continue", "de"),
        ("Send an e-mail", "Send an email", "de"),
        ("Delete the file.", "Delete the files.", "ja"),
        ("Quit", "Exit the program", "de"),
    ],
)
def test_a_reworded_source_may_keep_its_translation(remembered, source, lang):
    assert verdicts(source, "Der Text.", (remembered, "Der Text."), lang=lang) == []


@pytest.mark.parametrize(
    ("remembered", "hypothesis", "expected"),
    [
        ("Öffnen Sie die Mappe.", "Öffnen Sie den Ordner.", []),
        ("Öffnen Sie die Mappe.", "Öffnen Sie die Mappe.", ["error term_missing"]),
        ("Öffnen Sie den Ordner.", "Ordner aufmachen.", ["error memory_match_ignored"]),
        ("Öffnen Sie den Ordner.", "Öffnen Sie die Mappe.", ["error memory_match_ignored"]),
    ],
)
def test_the_glossary_beats_the_memory(remembered, hypothesis, expected):
    glossary = [{"source": "folder", "target": "Ordner"}]
    assert (
        verdicts("Open the folder.", hypothesis, ("Open the folder.", remembered), glossary=glossary)
        == expected
    )


def test_suggestions_come_from_the_index():
    memory = Memory({"source": f"Order {n} has been shipped.", "target": str(n)} for n in range(10_000))
    assert memory.relevant("Order 9876 has been shipped.") == [memory.entries[9876]]
    assert memory.relevant("Order 9876 has not been shipped.")[0] == memory.entries[9876]
    assert memory.relevant("Something else entirely has happened here today.") == []


def test_a_stale_number_is_one_finding():
    tm = [{"source": "Your trial ends in 14 days.", "target": "Ihr Test endet in 14 Tagen."}]
    result = validate_record(
        source="Your trial ends in 30 days.", hypothesis=tm[0]["target"], target_lang="de", tm=tm
    )
    assert [finding.code for finding in result.findings] == ["fuzzy_match_pasted"]


def test_turning_on_is_enabling():
    assert (
        verdicts("Enable the alerts", "Alarme einschalten", ("Turn on the alerts", "Alarme einschalten"))
        == []
    )
