"""What fails a finished file, but not a project's."""

import pytest
from tests.support.resource_files import as_json, errors_of, findings_of

TIP = "<html>Drag a <i>wall</i><br>to <b>move</b> it</html>"


@pytest.mark.parametrize(
    ("source", "translation", "lang"),
    [
        ("Saved.<br>You may leave.", "Gespeichert. Du kannst gehen.", "de"),
        ("Press <i>Start</i> to begin", "「開始」を押して始めます", "ja"),
        ("<p>Saved.</p><p>You may leave.</p>", "<p>Gespeichert.<p>Du kannst gehen.</p>", "de"),
        (TIP, "<html>Ziehe eine Wand, um sie zu bewegen", "de"),
        (TIP, "<html>Ziehe eine <b>Wand</b>,<br>um sie zu <b>bewegen</b></html>", "de"),
        ("Do <strong>not</strong> close it", "Schließe es '''nicht'''", "de"),
        ("Calls `open_file` first", "Ruft zuerst open_file auf", "de"),
        ("This needs <code>HTML5 video</code>", "Requiere <code>vídeo HTML5</code>", "es"),
        ("Then click <code>Save</code>", "Klicke dann auf <code>Sichern</code>", "de"),
        ("Edit <code>app.ini</code> first", "Bearbeite zuerst „app.ini“", "de"),
        ("Edit <code><b>app.ini</b></code>", "Bearbeite <b><code>app.ini</code></b>", "de"),
        ("Sorts a `list` by size", "Sortiert eine Liste nach Größe", "de"),
        ("<p>Saved.</p><p>You may leave.</p>", "Gespeichert. Du kannst gehen.", "de"),
        ("ISO-8859-1", "ISO-8859-2", "pl"),
        ("The compiler's level, by default 1.8", "Le niveau du compilateur, par défaut 1.8", "fr"),
    ],
)
def test_what_translators_do_on_purpose(source, translation, lang):
    files = as_json(a=source), as_json(a=translation)
    assert errors_of("json", *files, lang)
    assert {each.severity for each in findings_of("json", *files, lang, finished=False)} == {"warning"}


@pytest.mark.parametrize(
    ("source", "translation", "settings"),
    [
        ("Press <i>Start</i> to begin", "Drücke zuerst Start", {}),
        ("Press <b>Start</b> to begin", "Drücke zuerst <i>Start</i>", {}),
        ("<p>Saved {name}.</p>", "<p>{name} gespeichert.", {"syntax": "icu"}),
        (TIP, "<html>Ziehe eine <i>Wand</i>,<br>um sie zu <b>bewegen</html>", {}),
        ('<html>See <a href="a.html">help</a>', "<html>Siehe Hilfe", {}),
        ("Calls `open_file` first", "Ruft zuerst `open_file auf", {}),
        ("Run <code>make install</code>", "Starte <code>mache installieren</code>", {}),
        ("Edit <code>app.ini</code> first", "Bearbeite zuerst die Datei", {}),
        ("Change the `width` option", "Ändere die Option Breite", {}),
        ("Save it as ISO-8859-1", "Speichere es als ISO-8859-2", {}),
        ("It holds 1.5 GB", "Es fasst 1.5 GB", {}),
    ],
)
def test_what_fails_a_project_too(source, translation, settings):
    assert errors_of("json", as_json(a=source), as_json(a=translation), "de", finished=False, **settings)
