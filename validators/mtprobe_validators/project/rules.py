"""The rules of `validate_files` alone.

An example holds that tool's arguments, with `files` in place of `path`. `committed` are the files as git's
HEAD has them, before `files` were written over them.
"""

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

RULES: tuple[Rule, ...] = (FILE_EMPTY, KEY_REMOVED, STALE, LOW_COVERAGE, TOKEN_LOST, DOCUMENT_OUTDATED)
