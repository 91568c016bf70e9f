import pytest
from tests.support.resource_files import as_json, write_files

from mtprobe import validate_files
from mtprobe_validators.context import Context
from mtprobe_validators.project.tokens import lost_token


def checked(folder, texts, **arguments):
    files = {f"{lang}.json": as_json(a=text) for lang, text in texts.items()}
    return validate_files(path=write_files(folder, files), **arguments)


@pytest.mark.parametrize(
    ("source", "others", "translation", "token"),
    [
        ("¬gYou won", ["¬gHas ganado", "¬gGagné"], "Gewonnen", "¬g"),
        ("¶cDanger¶r here", ["¶cPeligro¶r aquí", "¶cRisque¶r ici"], "¶cGefahr hier", "¶r"),
        # The segment's own rules know these two, and report them.
        ("&aReady", ["&aListo", "&aPrêt"], "Bereit", None),
        ("^1Red team", ["Equipo ^1rojo", "^1Rouges"], "^ 1Rotes Team", None),
        ("Press ~r~now", ["Pulsa ~r~ya", "Appuyez ~r~vite"], "Drücke jetzt", "~r~"),
        ("Gain £gold£", ["Gana £gold£", "Gagnez £gold£"], "Erhalte £Gold£", "£gold£"),
        ("[wave]Hello", ["[wave]Hola", "[wave]Salut"], "[Welle]Hallo", "[wave]"),
        (r"¤c[2]Sword", [r"¤c[2]Espada", r"¤c[2]Épée"], r"¤c[3]Schwert", r"¤c[2]"),
        ("Set max_size", ["Define max_size", "Réglez max_size"], "Setze max_größe", "max_size"),
        ("Use --force", ["Usa --force", "Utilisez --force"], "Nutze --erzwingen", "--force"),
        ("¬gYou won", ["¬gHas ganado"], "Gewonnen", None),
        ("¬gYou won", ["¬gHas ganado", "¬gGagné", "Vinto", "Ganhou"], "Gewonnen", None),
        ("[optional] name", ["[opcional] nombre", "[facultatif] nom"], "[wahlweise] Name", None),
        ("%d of %s", ["%d de %s", "%d sur %s"], "%2$s: %1$d", None),
        ("See [help](%0)", ["Ver [help](%0)", "Voir [help](%0)"], "Siehe [Hilfe](%0)", None),
        ("Share #MyYear", ["Comparte #MyYear", "Partagez #MyYear"], "Teile #MeinJahr", None),
        ("Your chat_id", ["Tu chat_id", "Votre chat_id"], "Deine Chat-ID", None),
        ("As ss[.uuu]", ["Como ss[.uuu]", "En ss[.uuu]"], "Als ss[.µµµ]", None),
        ("E.g. a/my_page", ["Ej. a/my_page", "Ex. a/my_page"], "Z. B. a/meine_seite", None),
        ("Hold [shift]", ["Mantén [shift]", "Tenez [shift]"], "Halte [Umschalt]", None),
        (r"Like D:\notes", [r"Como D:\notes", r"Comme D:\notes"], r"Etwa D:\Notizen", None),
        ("No {...} here", ["Sin {...} aquí", "Pas de {...} ici"], "Kein {…} hier", None),
        ("[backup] writing files", ["[backup] escribe", "[backup] écrit"], "[Sicherung] schreibt", None),
        ("[player] has won", ["[player] ganó", "[player] a gagné"], "[Spieler] gewinnt", "[player]"),
        ("&File", ["&Fichier", "&File"], "&Datei", None),
        ("§anormal mode", ["§anormal modo", "§anormal mod"], "§aüblicher Modus", None),
        ("Only $5, 50%off, #1", ["Solo $5, 50%off, #1", "Juste $5, 50%off, #1"], "Nur 5 $, Nr. 1", None),
        ("Press Ctrl+C on GitHub", ["Ctrl+C en GitHub", "Ctrl+C sur GitHub"], "Strg + C auf Гитхаб", None),
    ],
)
def test_a_token_that_the_others_keep_is_code(source, others, translation, token):
    assert lost_token(source, translation, others, Context("de")) == token


def test_the_verdict_is_the_same_however_few_languages_are_asked_about(tmp_path):
    texts = {"en": "¬gYou won", "es": "¬gHas ganado", "fr": "¬gVous avez gagné", "de": "Du hast gewonnen"}
    [finding] = checked(tmp_path, texts).findings
    assert (finding.code, finding.language, finding.line, finding.expected) == ("token_lost", "de", 2, "¬g")
    assert validate_files(path=tmp_path, target_langs=["de"]).findings == [finding]
    assert validate_files(path=tmp_path / "de.json").findings == [finding]


def test_a_fault_that_most_languages_share_is_one_warning(tmp_path):
    texts = {
        "en": "Kept for 30 days",
        "de": "14 Tage behalten",
        "es": "Se guarda 14 días",
        "it": "Per 30 giorni",
    }
    assert checked(tmp_path, texts).errors == 2
    [shared] = checked(tmp_path, {"fr": "Gardé 14 jours"}).findings
    assert (shared.code, shared.severity, shared.fix) == ("number_changed", "warning", None)
    assert "Most languages do the same (de, es, fr)" in shared.message
    assert validate_files(path=tmp_path, target_langs=["fr"]).passed


def test_a_link_that_only_the_source_has_dropped_is_one_warning(tmp_path):
    texts = {
        lang: f'{text} <a href="{{url}}">FAQ</a>'
        for lang, text in {"de": "Hilfe", "es": "Ayuda", "fr": "Aide"}.items()
    }
    result = checked(tmp_path, texts | {"en": "Help"})
    assert (result.errors, result.warnings) == (0, 1)


def test_a_placeholder_that_all_languages_lose_is_still_lost(tmp_path):
    assert checked(tmp_path, {"en": "Hi {name}", "de": "Hallo", "es": "Hola", "fr": "Salut"}).errors == 3


def test_a_project_names_its_own_tokens(tmp_path):
    assert checked(tmp_path, {"en": "Hello PLAYER1", "de": "Hallo PLAYER1"}).passed
    assert checked(tmp_path, {"en": "Hello xPLAYERx", "de": "Hallo Spieler"}).passed
    write_files(tmp_path, {"mtprobe.toml": "tokens = ['x[A-Z]+x']"})
    assert [each.expected for each in validate_files(path=tmp_path).findings] == ["xPLAYERx"]
