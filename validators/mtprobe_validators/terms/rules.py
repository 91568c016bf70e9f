"""The kinds of defect that a glossary or a translation memory reveals."""

from mtprobe_validators.findings import Rule

_FOLDER = {
    "target_lang": "de",
    "glossary": [{"source": "folder", "target": "Ordner", "forbidden": ["Verzeichnis"]}],
}
_SAVED = {
    "target_lang": "de",
    "tm": [{"source": "Your changes have been saved.", "target": "Ihre Änderungen wurden gespeichert."}],
}

TERM_MISSING = Rule(
    "term_missing",
    "D5",
    "error",
    "A glossary term's required translation is absent. A warning where the source may not mean that term.",
    {"source": "Open the folder.", "hypothesis": "Öffnen Sie die Mappe.", **_FOLDER},
)
TERM_FORBIDDEN = Rule(
    "term_forbidden",
    "D5",
    "error",
    "The translation uses a word that the glossary forbids for a term in the source.",
    {"source": "Open the folder.", "hypothesis": "Öffnen Sie das Verzeichnis.", **_FOLDER},
)
TERM_INCONSISTENT = Rule(
    "term_inconsistent",
    "D5",
    "error",
    "A repeated term is translated in more than one way. A warning where a pronoun may stand for it.",
    {
        "source": "Open the folder, then share the folder.",
        "hypothesis": "Öffnen Sie den Ordner und teilen Sie dann den Folder.",
        **_FOLDER,
    },
    impact="cosmetic",
)
TERM_ALTERED = Rule(
    "term_altered",
    "D5",
    "warning",
    "The required translation appears only as a derived word, or with its words apart.",
    {
        "source": "Check the system settings.",
        "hypothesis": "Проверьте системные настройки.",
        "target_lang": "ru",
        "glossary": [{"source": "system", "target": "система"}],
    },
    impact="cosmetic",
)
MEMORY_IGNORED = Rule(
    "memory_match_ignored",
    "D5",
    "error",
    "The memory holds an approved translation of this very source, and it was not reused.",
    {"source": "Your changes have been saved.", "hypothesis": "Wir haben alles gesichert.", **_SAVED},
    impact="cosmetic",
)
FUZZY_PASTED = Rule(
    "fuzzy_match_pasted",
    "D5",
    "error",
    "The translation is the memory's translation of a similar source that says something else.",
    {
        "source": "Your changes have not been saved.",
        "hypothesis": "Ihre Änderungen wurden gespeichert.",
        **_SAVED,
    },
)

RULES: tuple[Rule, ...] = (
    TERM_MISSING,
    TERM_FORBIDDEN,
    TERM_INCONSISTENT,
    TERM_ALTERED,
    MEMORY_IGNORED,
    FUZZY_PASTED,
)
