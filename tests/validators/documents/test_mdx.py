"""Whether each page here compiles was seen with @mdx-js/mdx 3."""

import pytest
from tests.support.documents import check, edited, errors

SOURCE = """\
import Steps from '@site/Steps';

export const meta = {owner: 'docs'}

# Backups {/* keep short */}

Press <Key name="save" /> to keep {props.count} copies of `a < {b}`.

<Steps title="First run" compact items={[{label: 'Pick a disk', id: 'disk'}]}>
    Choose a **disk** with 20 GB.

    - Plug it in.
</Steps>

<video src="/tour.mp4" autoPlay />

Ask at https://example.com/help today.
"""
FRENCH = edited(
    SOURCE,
    *("Backups", "Sauvegardes", "Press", "Appuyez sur", "to keep", "pour garder", "copies of", "copies de"),
    *("First run", "Premier essai", "Pick a disk", "Choisir un disque", "Plug it in", "Branchez-le"),
    *("Choose a **disk** with 20 GB", "Prenez un **disque** de 20 Go"),
    *("Ask at", "Demandez sur", "today", "dès maintenant"),
)
COMPILES = [
    ("Branchez-le", "Branchez-le en \\< une minute"),
    ("Branchez-le", "Branchez-le en < une minute"),
    ("Premier essai", "L'essai « rapide »"),
    ('"Premier essai"', "'Premier \"essai\"'"),
    ("'Choisir un disque'", '"Choisir l\'unité"'),
    ("keep short", "rester bref"),
    ("    Prenez", "Prenez", "    - Br", "- Br"),
    ("\n</Steps>", "\n\n</Steps>"),
]
IS_REFUSED = [
    ("Premier essai", 'Premier "essai" réel'),
    ('"Premier essai"', "«Premier essai»"),
    ("Choisir un disque", "Choisir l'unité"),
    ("autoPlay", "lecture (auto)"),
    ("https://example.com/help", "<https://example.com/help>"),
    ("Branchez-le", "Branchez-le en <1 minute"),
    ("Branchez-le", "Branchez <votre disque>"),
    ("Branchez-le", "Branchez-le<br>vite"),
    ("{props.count}", "{nombre de copies}"),
    ("{props.count}", "{props.count"),
    ("</Steps>", "</Étapes>"),
    ("</Steps>\n", ""),
    ("-le.\n</Steps>", "-le. </Steps>"),
    ('"save" />', '"save">'),
    ("export const", "export constante"),
    ("'docs'}\n\n", "'docs'}\nVoici la suite.\n\n"),
]
COMPILES_BUT_DIFFERS = [
    ("document_code_changed", "props.count", "props.nombre"),
    ("document_code_changed", "@site/Steps", "@site/Etapes"),
    ("element_attribute_changed", "id: 'disk'", "id: 'disque'"),
    ("element_attribute_changed", '"save"', '"enregistrer"'),
    ("element_attribute_changed", " compact", ""),
    ("element_added", "Branchez-le", "Branchez {disque}"),
    ("element_missing", '<Key name="save" />', "la touche"),
    ("block_missing", "\n    - Branchez-le.\n", ""),
    ("number_changed", "20 Go", "30 Go"),
]


@pytest.mark.parametrize("edits", [(), *COMPILES])
def test_a_sound_page_has_no_findings(edits):
    assert check(SOURCE, edited(FRENCH, *edits), "mdx", "fr") == []


@pytest.mark.parametrize("edits", IS_REFUSED)
def test_a_page_that_does_not_compile_is_one_error(edits):
    assert errors(SOURCE, edited(FRENCH, *edits), "mdx", "fr") == ["mdx_invalid"]


@pytest.mark.parametrize(("code", "old", "new"), COMPILES_BUT_DIFFERS)
def test_what_compiles_is_compared(code, old, new):
    assert errors(SOURCE, edited(FRENCH, old, new), "mdx", "fr") == [code]


def test_a_comment_of_html_warns_unless_the_source_has_one():
    (finding,) = check("Hello.\n", "Salut. <!-- relu -->\n", "mdx", "fr")
    assert (finding.code, finding.severity) == ("mdx_invalid", "warning")
    assert check("Hello. <!-- read -->\n", "Salut. <!-- relu -->\n", "mdx", "fr") == []
