import pytest
from tests.support.resource_files import errors_of, findings_of, repaired, table

from mtprobe import InputError

SAVE = "a: Save\n"
RAILS = "en:\n  a: Save\n"
FILES = "en:\n  f:\n    one: one file\n    other: '%{count} files'\n"
FORMATS = 'en:\n  a: Save\n  date: {formats: {long: "%B %d, %Y"}}\n  number: {format: {precision: 3}}\n'


@table(
    ("colon in a plain value", SAVE, "a: Hinweis: sichern\n", "de", "file_unparsable"),
    ("French colon at the end", SAVE, "a: Enregistrer :\n", "fr", "file_unparsable"),
    ("colon in quotes", SAVE, 'a: "Hinweis: sichern"\n', "de", ""),
    ("apostrophe in single quotes", SAVE, "a: 'L'enregistrer'\n", "fr", "file_unparsable"),
    ("doubled apostrophe", SAVE, "a: 'L''enregistrer'\n", "fr", ""),
    ("apostrophe in a plain value", SAVE, "a: L'enregistrer\n", "fr", ""),
    ("unknown escape", SAVE, 'a: "L\\\'enregistrer"\n', "fr", "file_unparsable"),
    ("placeholder first", "a: Hi %{name}\n", "a: %{name}、こんにちは\n", "ja", "file_unparsable"),
    ("asterisk first", SAVE, "a: *Sichern\n", "de", "file_unparsable"),
    ("braces make a map", 'a: "{name}"\n', "a: {name}\n", "de", "type_changed"),
    ("brackets make a list", 'a: "[Draft]"\n', "a: [Entwurf]\n", "de", "type_changed"),
    ("tab for indentation", RAILS, "de:\n\ta: Sichern\n", "de", "file_unparsable"),
    ("off is a boolean", 'a: "Off"\n', "a: Off\n", "it", "type_changed"),
    ("a version is a number", 'a: Save\nv: "1.10"\n', "a: Sichern\nv: 1.10\n", "de", "type_changed"),
    ("a time is a number", 'a: Save\nt: "12:30"\n', "a: Sichern\nt: 12:30\n", "de", "type_changed"),
    ("German Null is null", "a: Save\nz: Zero\n", "a: Sichern\nz: Null\n", "de", "type_changed"),
    ("the source's own slip", "a: Save\ny: Yes\n", "a: Sichern\ny: Ja\n", "de", ""),
    ("boolean respelled", "a: Save\nb: true\n", "a: Sichern\nb: yes\n", "de", ""),
    ("boolean flipped", "a: Save\nb: true\n", "a: Sichern\nb: false\n", "de", "protected_value"),
    ("key loses its quotes", '"yes": Agree\n', "yes: Zustimmen\n", "de", "type_changed"),
    ("key bare in both", "yes: Agree\n", "yes: Zustimmen\n", "de", ""),
    ("hash starts a comment", 'a: "Order #%{id}"\n', "a: Bestellung #%{id}\n", "de", "bad_escape"),
    ("a real comment", SAVE, "a: Sichern # geprüft\n", "de", ""),
    ("block scalar", "a: Hi %{name}, welcome\n", "a: >-\n  Hallo %{name},\n  willkommen\n", "de", ""),
    ("document markers and CRLF", RAILS, "\ufeff---\r\nde:\r\n  a: Sichern\r\n...\r\n", "de", ""),
    ("alias", "a: Save\nb: Save\n", "a: &s Sichern\nb: *s\n", "de", ""),
    (
        "merge",
        "x: &x {a: Save}\ny: {<<: *x, b: Go}\n",
        "x: {a: Sichern}\ny: {a: Sichern, b: Los}\n",
        "de",
        "",
    ),
    ("merge overridden", "x: {a: Save}\ny: {a: Go}\n", "x: &x {a: Sichern}\ny: {<<: *x, a: Los}\n", "de", ""),
    ("duplicate", SAVE, "a: Sichern\na: Speichern\n", "de", "key_duplicate"),
    (
        "indentation lost",
        "m:\n  a: Save\n  b: Go\n",
        "m:\n  a: Sichern\nb: Los\n",
        "de",
        "key_changed",
    ),
    ("root with a region", RAILS, "pt-BR:\n  a: Salvar\n", "pt-BR", ""),
    ("Bokmål for Norwegian", RAILS, "nb:\n  a: Lagre\n", "no", ""),
    ("root left as English", RAILS, "en:\n  a: Sichern\n", "de", "locale_mismatch"),
    ("root dropped", RAILS, "a: Sichern\n", "de", "locale_mismatch"),
    (
        "conventions differ",
        FORMATS,
        FORMATS.replace("en:", "de:")
        .replace("Save", "Sichern")
        .replace("%B %d,", "%e. %m")
        .replace("3", "2"),
        "de",
        "",
    ),
    ("symbols are links", "a: Save\nb: :a\n", "a: Sichern\nb: :a\n", "de", ""),
    ("Japanese needs no forms", FILES, "ja:\n  f: '%{count} 個'\n", "ja", ""),
    (
        "French one as in the source",
        FILES,
        "fr:\n  f: {zero: aucun, one: un fichier, other: '%{count} fichiers'}\n",
        "fr",
        "",
    ),
    (
        "Russian lacks forms",
        FILES,
        "ru:\n  f: {one: '%{count} файл', other: '%{count} файлов'}\n",
        "ru",
        "plural_form_missing",
    ),
    (
        "category translated",
        FILES,
        "es:\n  f: {uno: un archivo, other: '%{count} archivos'}\n",
        "es",
        "entry_invalid",
    ),
    ("code is never constructed", SAVE, "a: !!python/object/apply:builtins.len [x]\n", "de", "type_changed"),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("yaml", source, hypothesis, lang) == errors


def test_offsets_count_code_points():
    hypothesis = "a: Größe 😀\r\nb: No\r\n"
    (finding,) = findings_of("yaml", 'a: Size 😀\nb: "No"\n', hypothesis, "es")
    assert (finding.line, repaired(hypothesis, finding)) == (2, 'a: Größe 😀\r\nb: "No"\r\n')


def test_aliases_cannot_multiply_without_limit():
    levels = "".join(f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]\n" for n in range(1, 12))
    with pytest.raises(InputError, match="aliases expanded"):
        findings_of("yaml", SAVE, "l0: &l0 x\n" + levels)
