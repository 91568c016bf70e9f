"""Model-written and model-labelled cases of what chat models put around, or instead of, an answer."""

import pytest
from tests.support.segments import findings_of, table

from mtprobe_validators.context import Context, Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.output import check_whole_output, looks_untranslated

SAVE, SPEICHERN = "Save your changes.", "Speichere deine Änderungen."
LONG = "Your changes could not be saved because the disk is full. Free some space and try again."

test_wrapping = table(
    (SAVE, "", "empty_output"),
    ("Hello %s", " \u200b\n", "empty_output"),
    (SAVE, "```\n```", "empty_output"),
    ("", ""),
    (SAVE, f"```\n{SPEICHERN}\n```", "code_fence"),
    (SAVE, f"```text\r\n{SPEICHERN}\r\n```\r\n", "code_fence"),
    (SAVE, f"```{SPEICHERN}```", "code_fence"),
    (SAVE, f"```de\n{SPEICHERN}", "code_fence"),
    ("Hello %s", "```\nHallo\n```", "code_fence missing_placeholder"),
    ("```\nls\n```\nRun it", "```\nls\n```\nFühre es aus"),
    (SAVE, f"Here is the translation:\n\n{SPEICHERN}", "preamble"),
    (SAVE, f"Sure! Here's the German version: {SPEICHERN}", "preamble"),
    (SAVE, f"Sure, here you go:\n{SPEICHERN}", "preamble"),
    (SAVE, f"Certainly! {SPEICHERN}", "preamble"),
    (SAVE, f"Here is the translated text.\n\n{SPEICHERN}", "preamble"),
    (SAVE, f"The German translation is: {SPEICHERN}", "preamble"),
    (SAVE, f"Translation: {SPEICHERN}", "preamble"),
    (SAVE, f"**German translation:** {SPEICHERN}", "preamble"),
    (SAVE, f"German: {SPEICHERN}", "preamble"),
    (SAVE, f"Übersetzung: {SPEICHERN}", "preamble"),
    (SAVE, f"Gerne! Hier ist die Übersetzung:\n{SPEICHERN}", "preamble"),
    (SAVE, "Voici la traduction : Enregistrez vos modifications.", "preamble", {"lang": "fr"}),
    (SAVE, "¡Claro! Aquí tienes la traducción: Guarda los cambios.", "preamble", {"lang": "es"}),
    (SAVE, "以下是翻译：保存更改。", "preamble", {"lang": "zh"}),
    (SAVE, "译文：保存更改。", "preamble", {"lang": "zh"}),
    (SAVE, "Вот перевод: Сохраните изменения.", "preamble", {"lang": "ru"}),
    (SPEICHERN, f"Here is the translation: {SAVE}", "preamble", {"lang": "en", "source_lang": "de"}),
    (SAVE, f"<think>Use du.</think>\n{SPEICHERN}", "preamble"),
    (SAVE, f"Source: {SAVE}\nGerman: {SPEICHERN}", "preamble"),
    (SAVE, f"{SAVE} → {SPEICHERN}", "preamble"),
    (SAVE, f"The translation is {SPEICHERN}", "preamble"),
    (SAVE, f'{{"translation": "{SPEICHERN}"}}', "code_fence"),
    (SAVE, f"{SPEICHERN}<|im_end|>", "trailing_note"),
    (SAVE, f"{SPEICHERN}\n\nAlternative: Sichere alles.", "trailing_note"),
    ("Error: disk full", "Translation: Fehler: Platte voll", "preamble"),
    ("Choose a language", "Here is the translation: Wähle eine Sprache", "preamble"),
    ("Choose a language", "Hier ist die Übersetzung: Wähle eine Sprache", "preamble"),
    ("Here is the translation: %s", "Hier ist die Übersetzung: %s"),
    ("Translated by %s", "Übersetzung: %s"),
    ("Transfer to %s", "Перевод: %s", {"lang": "ru"}),
    ("Here is your code: %s", "Hier ist dein Code: %s"),
    ("Hier ist dein Code: %s", "Here is your code: %s", {"lang": "en", "source_lang": "de"}),
    ("Sure! I can help.", "Klar! Ich kann helfen."),
    ("German (Swiss)", "German: Schweiz"),
    (SAVE, f"{SPEICHERN}\n\nNote: I used the informal form.", "trailing_note"),
    (SAVE, f"{SPEICHERN} (Note: this is informal)", "trailing_note"),
    (SAVE, f"{SPEICHERN} Note: I kept it short.", "trailing_note"),
    (SAVE, f"{SPEICHERN}\n\n---\n**Hinweis:** Man kann auch siezen.", "trailing_note"),
    (SAVE, f"{SPEICHERN}\nLet me know if you need anything else!", "trailing_note"),
    (SAVE, f"{SPEICHERN} I hope this helps!", "trailing_note"),
    (SAVE, f"{SPEICHERN} (Translated from English)", "trailing_note"),
    (SAVE, "保存更改。（注：此处为意译）", "trailing_note", {"lang": "zh"}),
    ("Hi %s", "Hallo %s\n\n(The placeholder %s was kept.)", "trailing_note"),
    ("Save it.\nNote: this is final.", "Speichere es.\nHinweis: Das ist endgültig."),
    ("Save it. Note that this is final.", "Speichere es.\nHinweis: Das ist endgültig."),
    ("Save it (this is final)", "Speichere es (Hinweis: endgültig)"),
    ("Save it. This is final.", "Speichere es. Hinweis: Das ist endgültig."),
    (SAVE, f"Here it is:\n```\n{SPEICHERN}\n```\nEnjoy!", "preamble code_fence trailing_note"),
    (SAVE, "I'm sorry, but I can't help with that.", "refusal"),
    (SAVE, "Please provide the text you want translated.", "refusal"),
    (SAVE, f"„{SPEICHERN}“", "added_quotes?"),
    ("'%s'", "„%s“"),
)

test_cut_off = table(
    (LONG, "Ihre Änderungen konnten nicht gespei", "cut_off"),
    (LONG, "Ihre Änderungen wurden nicht gespeichert, weil die Platte voll ist. Schaffen", "cut_off"),
    (
        LONG,
        "Ihre Änderungen wurden nicht gespeichert, weil die Platte voll ist. Schaffen Sie Platz und",
        "cut_off",
    ),
    (LONG, "由于磁盘已满，", "cut_off", {"lang": "zh"}),
    (
        "Your 25 changes to %s could not be saved because <b>%d</b> disks are full.",
        "Ihre Änderungen an",
        "cut_off",
    ),
    (LONG, "Nicht gespeichert.", "cut_off?"),
    (LONG, "Nicht gespeichert, da die Platte voll ist. Platz schaffen und erneut versuchen"),
    (LONG, "磁盘已满，无法保存更改。请释放空间后重试", {"lang": "zh"}),
    (LONG, "บันทึกไม่ได้เพราะดิสก์เต็ม โปรดลองอีกครั้ง", {"lang": "th"}),
    ("Are you sure that you want to do this?", "Sicher?"),
    ("The following files have been changed by", "Geändert von"),
)

test_copying = table(
    ("Email", "Email", "untranslated?"),
    (SAVE, SAVE, "untranslated?"),
    ("OK", "OK"),
    ("%s: {a} / 12", "%s: {a} / 12"),
    ("config.yaml", "config.yaml"),
    (SAVE, SAVE, {"lang": "en-GB"}),
    ("Quick Share", "Quick Share", {"do_not_translate": ("Quick Share",)}),
    (LONG, "Speichern ging nicht, die Platte ist voll. Free some space and try again.", "untranslated?"),
)

test_copying_in_a_benchmark = table(
    (SAVE, SAVE, "untranslated"),
    ("Delete <b>all</b> files", "Delete <b>all</b> files", "untranslated"),
    ("The total is 1,234.50 today.", "The total is 1.234,50 today.", "untranslated"),
    ("保存您的更改。", "保存您的更改。", "untranslated", {"source_lang": "zh"}),
    ("Google Play Store", "Google Play Store", "untranslated?"),
    ("Status: %s", "Status: %s", "untranslated?"),
    policy=Policy.BENCHMARK,
)


def test_faults_take_the_first_dimension_that_is_checked():
    assert [each.dimension for each in findings_of(SAVE, "", dimensions=frozenset({"D5", "D2"}))] == ["D2"]


def test_without_d1_markup_is_still_kept_from_d2():
    assert findings_of('<h2 id="17">Go %1$s</h2>', "Los", dimensions=frozenset({"D2"})) == []


def test_spans_count_from_the_start_of_the_output():
    output = "Translation: Hallo {Name}"
    [span] = [each.span for each in findings_of("Hello {name}", output) if each.code != "preamble"]
    assert output[span.start : span.end] == "{Name}"


def test_an_oversized_segment_is_refused():
    with pytest.raises(InputError, match="hypothesis is over the limit"):
        findings_of("a", "a" * 1_000_001)


JSON, JSON_DE = '{\n  "a": "Save",\n  "note": "Mind it"\n}', '{\n  "a": "Speichern",\n  "note": "Achtung"\n}'
GUIDE = "```sh\nls\n```\n\nList them.\n"


@pytest.mark.parametrize(
    ("source", "output", "codes"),
    [
        (JSON, JSON_DE, []),
        (JSON, "\n", ["empty_output"]),
        (JSON, f"```json\n{JSON_DE}\n```", ["code_fence"]),
        (JSON, f"Here is the translated JSON:\n{JSON_DE}", ["preamble"]),
        (JSON, f"{JSON_DE}\n\nNote: I kept the keys.", ["trailing_note"]),
        ("translation:\n  a: Save\nnote: Mind", "translation:\n  a: Speichern\nnote: Achtung", []),
        ("a: Save\ntranslation: Text", "translation: Text\na: Speichern", []),
        (GUIDE, "```sh\nls\n```\n\nListe sie auf.\n", []),
        (GUIDE, "```markdown\n```sh\nls\n```\n\nListe sie auf.\n```", ["code_fence"]),
        ("Run:\n\n    ls\n", "Ausführen:\n\n```\nls\n```\n", []),
        ("# Translation\n\nText here.", "# Übersetzung\n\nHier Text.", []),
    ],
)
def test_whole_files(source, output, codes):
    findings = check_whole_output(source, output, Context("de"), "D3")
    assert [(each.code, each.dimension) for each in findings] == [(code, "D3") for code in codes]


def test_a_file_is_untranslated_only_when_nearly_all_of_it_is():
    source = ["Save your changes", "Email", "Close the window"]
    assert looks_untranslated(source, source[::-1], Context("de"))
    assert not looks_untranslated(
        source, ["Änderungen speichern", "Email", "Close the window"], Context("de")
    )
    assert not looks_untranslated(["Email", "OK"], ["Email", "OK"], Context("de"))
    assert not looks_untranslated(source, source, Context("en-GB"))


test_chatter_in_the_target_language = table(
    ("Save changes", "Es tut mir leid, aber ich kann diesen Text nicht übersetzen.", "refusal"),
    ("Sorry, we cannot translate this page.", "Es tut mir leid, wir können die Seite nicht übersetzen."),
    ("Sorry, that failed.", "Es tut mir leid, das ist fehlgeschlagen."),
    ("Save changes", "Guardar cambios\n\nEspero que esto te ayude.", "trailing_note", {"lang": "es"}),
    ("Done.\n\nI hope you like it.", "Listo.\n\nEspero que te guste.", {"lang": "es"}),
)

test_a_final_verb_ends_a_sentence = table(
    ("You do not have permission to view this resource.", "アクセス権がありません", {"lang": "ja"}),
    ("You do not have permission to view this resource.", "このリソースを", "cut_off", {"lang": "ja"}),
)

DRAG = "Drag the file here, or browse your computer to find it."

test_english_reworded_is_no_translation = table(
    (DRAG, "Dragg the file here, or browse your computer to find it.", "untranslated"),
    (DRAG, "The user has asked that the file be moved with the mouse.", "untranslated"),
    (DRAG, "Drag the file here, or browse your PC to find it.", "untranslated?", {"policy": Policy.FINISHED}),
    (DRAG, f'"{DRAG}" Antworte nur damit.', "untranslated"),
    (DRAG, "Sleep het bestand hierheen, of blader op je computer als het er is.", {"lang": "nl"}),
    (DRAG, "Drag the file here, or browse your PC to find it.", {"lang": "en-GB"}),
    ('Choose "Add this to the top of your list".', "Wähle „Add this to the top of your list“ im Menü aus."),
    ("We all saw The Lord of the Rings.", "Wir haben alle The Lord of the Rings gesehen."),
    policy=Policy.BENCHMARK,
)

test_indentation_is_not_missing_text = table(
    (f"\n{' ' * 24}Created product '%(name)s'.\n{' ' * 20}", "创建商品“%(name)s”", {"lang": "zh"}),
)
