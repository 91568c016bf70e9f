"""The real models, which this process loads once. Keep the sentences few and short."""

import json

import pytest

from mtprobe import run_dataset, validate_files, validate_record
from mtprobe.meaning import local, measures, tasks
from mtprobe.models.worker import run_task
from mtprobe_validators.rulebook import rules_of

pytestmark = pytest.mark.model

ENGLISH = {
    "quota": "You have no storage left.",
    "back": "Back",
    "offline": "Changes will be sent later.",
    "undo": "<b>{name}</b> cannot be restored.",
}
SPANISH = [
    "No te queda almacenamiento.",
    "Atrás",
    "Los cambios se enviarán más tarde.",
    "<b>{name}</b> no se puede restaurar.",
]


def doubts(source, hypothesis, target_lang, **more):
    """Each finding of meaning, with the words that it marks."""
    texts = {"source": source, "hypothesis": hypothesis}
    findings = validate_record(**texts, target_lang=target_lang, meaning="local", **more).findings
    return [
        (each.code, texts[each.span.side][each.span.start : each.span.end])
        for each in findings
        if each.dimension == "meaning"
    ]


def write_project(folder, **languages):
    for language, values in {"en": ENGLISH.values(), **languages}.items():
        text = json.dumps(dict(zip(ENGLISH, values, strict=True)), indent=1, ensure_ascii=False)
        (folder / f"{language}.json").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    "rule",
    [rule for rule in rules_of("meaning") if rule.example["meaning"] == "local"],
    ids=lambda rule: rule.code,
)
def test_each_rules_example_shows_it(rule):
    assert [finding.code for finding in validate_record(**rule.example).findings] == [rule.code]


@pytest.mark.parametrize(
    ("source", "language", "sound", "faulty", "expected"),
    [
        ("Don't ask again", "ru", "Больше не спрашивать", "Спрашивать снова", ("contradiction", "Don't")),
        (
            "Payment was successful",
            "pt",
            "O pagamento foi bem-sucedido",
            "O pagamento não foi bem-sucedido",
            ("contradiction", "não"),
        ),
        (
            "Show password",
            "fr",
            "Afficher le mot de passe",
            "Masquer le mot de passe",
            ("contradiction", "Masquer le mot de passe"),
        ),
        (
            "Are you sure? This cannot be undone.",
            "ja",
            "よろしいですか？この操作は元に戻せません。",
            "よろしいですか？",
            ("omission", "This cannot be undone."),
        ),
        (
            "Delete file",
            "ru",
            "Удалить файл",
            "Удалить файл и все его резервные копии",
            ("addition", "и все его резервные копии"),
        ),
        (
            "How many legs does a spider have?",
            "zh",
            "蜘蛛有几条腿？",
            "蜘蛛有八条腿。",
            ("unrelated", "蜘蛛有八条腿。"),
        ),
    ],
)
def test_a_fault_is_marked_and_its_twin_is_not(source, language, sound, faulty, expected):
    assert doubts(source, sound, language) == []
    assert doubts(source, faulty, language) == [expected]


def test_a_long_run_without_spaces_is_read():
    source = (
        "The students go to the library every morning to read books and do their homework with their friends."
    )
    thai = "นักเรียนไปที่ห้องสมุดของโรงเรียนทุกเช้าเพื่ออ่านหนังสือและทำการบ้านของพวกเขาด้วยกันกับเพื่อนร่วมชั้นเรียนของพวกเขา"
    assert len(thai) > 100 and doubts(source, thai, "th") == []


@pytest.mark.parametrize("text", ["...", "{name}", "😀", " ", "\ud800", "\u200b"], ids=ascii)
def test_a_text_without_words_breaks_nothing(text):
    assert doubts(text, text + "!", "de") == []
    assert not validate_record(source="Hello", hypothesis=text, target_lang="de", meaning="local").unjudged


def test_a_document_is_judged_by_its_paragraphs():
    source = "# Backup\n\nPlug in the **drive**. Wait until the light is green.\n"
    hypothesis = "# Sicherung\n\nSchließen Sie das **Laufwerk** an.\n"
    assert doubts(source, hypothesis, "de", format="markdown") == [
        ("omission", "Wait until the light is green.")
    ]


def test_a_project_names_the_key_of_a_moved_value_and_judges_only_what_changed(tmp_path, monkeypatch):
    judged = []
    monkeypatch.setattr(
        local, "run_task", lambda task, *args: judged.extend(*args or [[]]) or run_task(task, *args)
    )
    write_project(tmp_path, es=SPANISH)
    assert validate_files(path=tmp_path, meaning="local").findings == [] and len(judged) == 4

    judged.clear()
    write_project(tmp_path, es=[SPANISH[2], SPANISH[1], SPANISH[0], SPANISH[3].replace(" no ", " ")])
    result = validate_files(path=tmp_path, meaning="local")
    found = {each.key: each for each in result.findings}
    assert found.keys() == {"quota", "offline", "undo"} and len(judged) == 3
    assert "“offline”" in found["quota"].message and "“quota”" in found["offline"].message
    assert (found["undo"].code, found["undo"].line, found["undo"].expected) == ("contradiction", 5, "cannot")

    monkeypatch.setattr(local, "run_task", None)
    assert validate_files(path=tmp_path, meaning="local") == result


def test_a_run_has_a_group_for_meaning(tmp_path):
    rows = [
        {"source": "No results found", "hypothesis": hypothesis, "target_lang": "pl"}
        for hypothesis in ("Nie znaleziono wyników", "Znaleziono wyniki")
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    run = run_dataset(dataset=str(tmp_path / "rows.jsonl"), meaning="local")
    assert [(item.passed, item.meaning_passed) for item in run.items] == [(True, True), (False, False)]
    assert [(group.passed, group.total) for group in run.groups if group.name == "meaning"] == [(1, 2)]


def test_a_verdict_does_not_depend_on_the_rest_of_its_batch():
    pair = ("Keep all files", "Alle Dateien löschen")
    (alone,), _ = tasks.judge([pair])
    (among, _), _ = tasks.judge([pair, (ENGLISH["offline"], SPANISH[2])])
    assert [each[:3] for each in alone] == [each[:3] for each in among] != []
    assert alone[0].confidence == pytest.approx(among[0].confidence, abs=0.02)


def test_measures_for_other_tools():
    source = "She bought a red bicycle."
    ((words, *_),) = measures.matches([(source, "Sie kaufte ein Fahrrad.")])
    assert source[slice(*min(words, key=lambda word: word.cover)[:2])] == "red"
    sources, translations = ("Anna paid Tom.", "Tom paid Anna."), ("Anna bezahlte Tom.", "Tom bezahlte Anna.")
    right, swapped = measures.leanings(
        [measures.Contrast(*sources, *translations), measures.Contrast(*sources, *translations[::-1])]
    )
    assert min(right) > 0 > max(swapped)
