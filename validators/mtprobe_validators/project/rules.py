"""The rules of `validate_files` alone.

An example holds that tool's arguments, with `files` in place of `path`. `committed` are the files as git's
HEAD has them, before `files` were written over them.
"""

import json

from mtprobe_validators.findings import Rule

FILE_EMPTY = Rule(
    "file_empty",
    "D3",
    "error",
    "A translated file holds nothing, or only white space, while its source has text.",
    {"files": {"en.json": '{"open": "Open"}', "de.json": ""}},
    "breaks",
)
KEY_REMOVED = Rule(
    "key_removed",
    "D3",
    "error",
    "A string that was translated at the baseline or at `since` is gone, while its source is the same.",
    {
        "committed": {"en.json": '{"open": "Open"}', "de.json": '{"open": "Öffnen"}'},
        "files": {"de.json": "{}"},
        "since": "HEAD",
    },
)
STALE = Rule(
    "stale",
    "D3",
    "warning",
    "The source changed after `since` and its translation did not. It is an error where a tag, "
    "placeholder or number no longer agrees.",
    {
        "committed": {"en.json": '{"act": "Archive"}', "de.json": '{"act": "Archivieren"}'},
        "files": {"en.json": '{"act": "Delete"}'},
        "since": "HEAD",
    },
)
LOW_COVERAGE = Rule(
    "low_coverage",
    "D3",
    "error",
    "A language has a smaller share of its strings translated than `min_coverage` asks for.",
    {
        "files": {"en.json": '{"open": "Open", "close": "Close"}', "de.json": '{"open": "Öffnen"}'},
        "min_coverage": 0.9,
    },
)
TOKEN_LOST = Rule(
    "token_lost",
    "D1",
    "error",
    "The source and nearly all other languages keep a token, so it is code. This translation lacks it.",
    {
        "files": {
            "en.json": '{"won": "¬gYou won"}',
            "es.json": '{"won": "¬gHas ganado"}',
            "fr.json": '{"won": "¬gVous avez gagné"}',
            "de.json": '{"won": "Du hast gewonnen"}',
        }
    },
    "breaks",
)
DOCUMENT_OUTDATED = Rule(
    "document_outdated",
    "D4",
    "error",
    "A page differs from its source in so many places that it must translate another version.",
    {
        "files": {
            "docs/en/setup.md": "# Setup\n\nInstall it.\n\n## Use\n\nRun it.\n\n## Help\n\nAsk us.\n",
            "docs/de/setup.md": "# Einrichtung\n\n## Nutzung\n\n## Hilfe\n",
        }
    },
)


def _among(others: dict[str, str], source: str, translation: str) -> dict[str, object]:
    """One more string in a German project."""
    texts = {"en.json": [*others, source], "de.json": [*others.values(), translation]}
    return {
        "files": {name: json.dumps(dict(enumerate(each)), ensure_ascii=False) for name, each in texts.items()}
    }


_FOLDERS = {
    "Open your folder": "Öffne deinen Ordner",
    "Your folder is empty": "Dein Ordner ist leer",
    "You have no folder": "Du hast keinen Ordner",
    "Name your folder": "Benenne deinen Ordner",
}
ADDRESS_DIFFERS = Rule(
    "address_differs",
    "D5",
    "warning",
    "A text addresses the reader otherwise than nearly all others of its language do, as with Sie for du.",
    _among(_FOLDERS, "Are you sure?", "Sind Sie sicher?"),
    "cosmetic",
)
TERM_DIFFERS = Rule(
    "term_differs",
    "D5",
    "warning",
    "A string has another word for a term that the project's other strings nearly always render one way.",
    _among(_FOLDERS, "Delete the folder", "Das Verzeichnis löschen"),
    "cosmetic",
)
WORDING_DIFFERS = Rule(
    "wording_differs",
    "D5",
    "warning",
    "Other strings have the very same source, and all of them translate it another way.",
    {
        "files": {
            "en.json": '{"a": "Try again", "b": "Try again", "c": "Try again"}',
            "de.json": '{"a": "Erneut versuchen", "b": "Erneut versuchen", "c": "Wiederholen"}',
        }
    },
    "cosmetic",
)

RULES: tuple[Rule, ...] = (
    FILE_EMPTY,
    KEY_REMOVED,
    STALE,
    LOW_COVERAGE,
    TOKEN_LOST,
    DOCUMENT_OUTDATED,
    ADDRESS_DIFFERS,
    TERM_DIFFERS,
    WORDING_DIFFERS,
)
