"""Model-written and model-labelled cases, from the ICU user guide and CLDR's plural rules."""

from tests.support.segments import findings_of, table

from mtprobe_validators.language import plurals

FILES = "{n, plural, one {# file} other {# files}}"
ROLE = "{role, select, admin {Manage} guest {View} other {Edit}}"
GENDER = "{g, select, male {He left} female {She left} other {They left}}"
PARTY = "{n, plural, offset:1 =0 {Nobody} =1 {{host}} one {{host} and a guest} other {{host} and # guests}}"
NESTED = (
    "{g, select, female {{n, plural, one {She has # <b>cat</b>} other {She has # <b>cats</b>}}}"
    " other {{n, plural, one {They have # <b>cat</b>} other {They have # <b>cats</b>}}}}"
)
RU = "few {# файла} many {# файлов} other {# файла}}"

test_plurals = table(
    (FILES, "{n,plural,one{# Datei}other{# Dateien}}"),
    (FILES, "{\n n, plural,\n  other {{n, number} Dateien}\n  one {Eine Datei}\n}"),
    (FILES, "{n} {n, plural, one {Datei} other {Dateien}}"),
    (FILES, "{n, plural, =1 {Eine Datei} other {# Dateien}}"),
    (FILES, "{n}個のファイル", {"lang": "ja"}),
    (FILES, "{n, plural, one {1個} other {#個}}", {"lang": "ja"}),
    (FILES, "{n, plural, =0 {Aucun} one {Un fichier} other {# fichiers}}", {"lang": "fr"}),
    (FILES, "{n, plural, one {Jeden soubor} few {# soubory} other {# souborů}}", {"lang": "cs"}),
    (
        FILES,
        "{n, plural, zero {لا} one {ملف} two {ملفان} few {# ملفات} many {# ملفًا} other {# ملف}}",
        {"lang": "ar"},
    ),
    (FILES, "{n, plural, one {# ፋይል} other {# ፋይሎች}}", {"lang": "qaa"}),
    ("{n} file{n, plural, one {} other {s}}", "{n} Datei{n, plural, one {} other {en}}"),
    ("{n} files", "{n, plural, one {# файл} " + RU, {"lang": "ru", "syntax": "icu"}),
    ("{n} files", "{n, plural, one {# файл} " + RU, {"lang": "ru"}),
    (
        "{count, plural, one {{counter} post} other {{counter} posts}}",
        "{count, plural, one {Ein Beitrag} other {{counter} Beiträge}}",
    ),
    (
        "{n, plural, one {a day} other {some days}}",
        "{n, plural, one {день} few {дня} many {дней} other {дня}}",
        {"lang": "ru"},
    ),
    ("In {dir}: " + FILES, "{n, plural, one {# Datei in {dir}} other {# Dateien in {dir}}}"),
    (
        PARTY,
        "{n, plural, offset:1 =0 {Keiner} =1 {{host}} one {{host} und ein Gast} other {{host} und # Gäste}}",
    ),
    (FILES, "{n, plural, other {# dosya}}", "icu_missing_branch?", {"lang": "tr"}),
    (FILES, "{n, plural, =1 {Один файл} " + RU, "icu_missing_branch", {"lang": "ru"}),
    (FILES, "{n, plural, =1 {Один файл} " + RU, "icu_missing_branch?", {"lang": "ru", "syntax": "flutter"}),
    (FILES, "{n, plural, =1 {Un fichier} other {# fichiers}}", "icu_missing_branch?", {"lang": "fr"}),
    (
        "{n, plural, =0 {None} one {# file} other {# files}}",
        "{n, plural, one {# Datei} other {# Dateien}}",
        "icu_missing_branch?",
    ),
    (FILES, "{n, plural, other {# Dateien}}", "icu_missing_branch"),
    (FILES, "{n} Dateien", "icu_missing_branch"),
    (FILES, "Dateien", "missing_placeholder"),
    (FILES, "{n, plural, one {# Datei}}", "icu_missing_branch"),
    (FILES, "{n, plural, one {} other {# Dateien}}", "icu_missing_branch"),
    (FILES, "{n, plural, one {# файл} other {# файлов}}", "icu_missing_branch", {"lang": "ru"}),
    (FILES, "{n, plural, one {Un fichier} other {# fichiers}}", "missing_count", {"lang": "fr"}),
    (FILES, "{n, plural, one {# Datei} other {Dateien}}", "missing_count"),
    (
        "{n, plural, one {One file} other {# files}}",
        "{n, plural, one {Один файл} " + RU,
        "missing_count",
        {"lang": "ru"},
    ),
    (FILES, "{Anzahl, plural, one {# Datei} other {# Dateien}}", "changed_placeholder"),
    (FILES, "{n, select, one {# Datei} other {# Dateien}}", "placeholder_type"),
    (FILES, "{n, plural, One {# Datei} other {# Dateien}}", "icu_selector"),
    (FILES, "{n, plural, one {# Datei} sonst {# Dateien}}", "icu_selector"),
    (
        PARTY,
        "{n, plural, =0 {Keiner} =1 {{host}} one {{host} und ein Gast} other {{host} und # Gäste}}",
        "placeholder_type",
    ),
    (
        PARTY,
        "{n, plural, offset:1 =0 {Keiner} =1 {Einer} one {{host} und ein Gast} other {{host} und # Gäste}}",
        "missing_placeholder",
    ),
    ("{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", "{n, selectordinal, other {#.}}"),
    (
        "{n, selectordinal, one {#st} other {#th}}",
        "{n, selectordinal, other {#e}}",
        "icu_missing_branch",
        {"lang": "fr"},
    ),
)

test_selects = table(
    (GENDER, "{g, select, female {Sie ging} male {Er ging} other {Man ging}}"),
    ("{name} left", "{name} {g, select, other {ging}}", "extra_placeholder", {"syntax": "icu"}),
    (GENDER, "{g, select, other {Gitti}}", "icu_missing_branch?", {"lang": "tr"}),
    (GENDER, "{g, select, männlich {Er ging} female {Sie ging} other {Man ging}}", "icu_selector"),
    (ROLE, "{role, select, admin {Verwalten} other {Bearbeiten}}", "icu_missing_branch"),
    (ROLE, "{role, select, admin {A} guest {B} owner {C} other {D}}", "icu_selector?"),
    (ROLE, "Bearbeiten", "icu_missing_branch"),
    (
        NESTED,
        "{g, select, female {Sie} other {Man}} hat {n, plural, one {# <b>Kuh</b>} other {# <b>Kühe</b>}}",
    ),
    (
        NESTED,
        "{g, select, female {Sie hat} other {Man hat}} {n, plural, one {# Katze} other {# <b>Katzen</b>}}",
        "missing_tag",
    ),
    (
        NESTED,
        "{n, plural, one {<b>K</b>} other {{g, select, female {ihre # <b>K</b>} other {{n} <b>K</b>}}}}",
        "missing_count",
    ),
)

test_syntax = table(
    (FILES, "{n, plural, one {# Datei} other {# Dateien}", "icu_syntax"),
    (FILES, "{n, plural, one {# Datei other {# Dateien}}", "icu_syntax"),
    (FILES, "{n, plural, one {# Datei}, other {# Dateien}}", "icu_syntax"),
    (FILES, "{n plural, one {# Datei} other {# Dateien}}", "icu_syntax"),
    (FILES, "{n, Mehrzahl, one {# Datei} other {# Dateien}}", "icu_syntax"),
    (FILES, "{n, plural, one {# Datei} one {# Datei} other {# Dateien}}", "icu_syntax"),
    (FILES, "{n, plural, one {# Datei} other {# Dateien}}}", "unescaped_character"),
    ("On {d, date, short}", "Am {d, date, ::yMMMd}"),
    ("On {d, date, short}", "Am {d, Datum, short}", "icu_syntax"),
    ("On {d, date, short}", "Am {d, date, kurz}", "placeholder_type"),
    ("On {d, date, short}", "Am {d, number}", "placeholder_type"),
    ("At {p, number, percent}", "Bei {p, number, Prozent}", "placeholder_type"),
    ("At {p, number, percent}", "Bei {p, number}", "placeholder_format?"),
    ("Hi {name}", "Hallo { name }", {"syntax": "icu"}),
    ("Hi {name}", "Hallo {{name}}", "icu_syntax", {"syntax": "icu"}),
    ("{a, select, other {" * 300 + "x" + "}}" * 300, "x", "missing_placeholder"),
    ("{a, select, other {x}}", "{a, select, other {" * 300 + "x" + "}}" * 300, "icu_syntax"),
)

test_quoting = table(
    ("The app {app}", "L'application {app}"),
    ("Open {app}", "Ouvrir l''{app}"),
    ("Open {app}", "Ouvrir l’{app}"),
    ("Type '{name}' for {what}", "Tapez '{name}' pour {what}"),
    ("Type '{' or '}'", "Tapez '{' ou '}'"),
    ("Open {app}", "Ouvrir l'{app}", {"syntax": "flutter"}),
    ("Open {app}", "Ouvrir '{app}'", "unescaped_character"),
    ("{a} and {b}", "d'{a} et {b}", "unescaped_character"),
    (FILES, "{n, plural, one {d'# fichier} other {# fichiers}}", "unescaped_character"),
    (FILES, "{n, plural, one {# po'} other {# fichiers}}", "unescaped_character"),
    syntax="icu",
    lang="fr",
)


def test_numbers_are_checked_in_every_branch_but_not_in_the_keys():
    source = "{n, plural, =1 {One file for 30 days} other {# files for 30 days}}"
    target = "{n, plural, one {Eine Datei für 40 Tage} other {# Dateien für 30 Tage}}"
    (finding,) = findings_of(source, target, dimensions=frozenset({"D1", "D2"}))
    assert (finding.dimension, target[finding.span.start :][:2]) == ("D2", "40")


def test_plural_data():
    assert plurals.categories("fr") == ("one", "many", "other")
    assert plurals.required_categories("fr") == ("one", "other")
    assert plurals.required_categories("ru") == ("one", "few", "many", "other")
    assert plurals.counts_for("pt-PT", "one") == (1,)
    assert plurals.counts_for("pt", "one") == (0, 1)
    assert plurals.counts_for("ru", "one")[:2] == (1, 21)
    assert plurals.counts_for("ja", "one") == ()
    assert plurals.category_of("en", 22, ordinal=True) == "two"


test_other_is_needed_only_if_the_source_has_it = table(
    ("{state, select, on {On} off {Off}}", "{state, select, on {An} off {Aus}}"),
    ("{state, select, on {On} other {Off}}", "{state, select, on {An}}", "icu_missing_branch"),
)


test_what_formatjs_makes_of_tags = table(
    ("Open the <b>app</b> {name}", "Ouvrez l''<b>appli</b> {name}"),
    ('Open the <a href="/a">app</a>', 'Ouvrez l\'<a href="/a">appli</a>'),
    ("Use <b>less</b> than", "Utilisez '<' <b>moins</b>"),
    ("Open the <b>app</b> {name}", "Ouvrez l'<b>appli</b> {name}", "unescaped_character"),
    ("Open the <b>app</b> {name}", "Ouvrez l'<b>appli</b> {name}", "unescaped_character?", {"syntax": None}),
    ("Open the <b>app</b>", "Ouvrez <B>cette appli</b>", "tag_nesting"),
    (f"<b>{FILES}</b>", "<b>{n, plural, one {# fichier</b>} other {# fichiers</b>}}", "tag_nesting"),
    (FILES, "{n, Plural, one {# fichier} other {# fichiers}}", "icu_syntax"),
    (FILES, "{n, plural, one {# fichier} other {# fichiers C#}}", "unescaped_character"),
    (FILES, "{n, plural, one {# fichier} other {# # fichiers}}", "extra_placeholder"),
    (
        '{n, plural, one {a seat} other {<x id="N"/> seats}}',
        '{n, plural, one {<x id="N"/> place} other {<x id="N"/> places}}',
    ),
    syntax="icu",
    lang="fr",
)
