"""What can be wrong with a resource file, apart from what is wrong inside its values."""

from mtprobe_validators.findings import Impact, Rule, Severity


def _rule(
    code: str,
    summary: str,
    format: str,
    source: str,
    hypothesis: str,
    lang: str = "de",
    *,
    level: Severity = "error",
    impact: Impact = "breaks",
) -> Rule:
    example = {"source": source, "hypothesis": hypothesis, "target_lang": lang, "format": format}
    return Rule(code, "D3", level, summary, example, impact)


def _android(body: str) -> str:
    return f"<resources>{body}</resources>"


def _po(rule: str, forms: str) -> str:
    header = f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n\n'
    return f'{header}msgid "%d file"\nmsgid_plural "%d files"\n{forms}\n'


def _srt(*texts: str) -> str:
    return "\n".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n" for n, text in enumerate(texts, 1))


FILE_UNPARSABLE = _rule(
    "file_unparsable",
    "The file's loader would refuse it.",
    "json",
    '{"save": "Save"}',
    '{"save": "Sichern",}',
)
WRONG_ENCODING = _rule(
    "wrong_encoding",
    "The file is not in the encoding that its loader reads, or a value was decoded wrongly.",
    "properties",
    "size=Size\n",
    "size=GrÃ¶ÃŸe\n",
)
BAD_ESCAPE = _rule(
    "bad_escape",
    "A character that the format reserves is not escaped, or an escape is malformed.",
    "android",
    _android('<string name="add">Add the item</string>'),
    _android('<string name="add">Ajouter l\'article</string>'),
    "fr",
)
ENTRY_INVALID = _rule(
    "entry_invalid",
    "An entry lacks a part that its format requires, or has one that it forbids.",
    "po",
    'msgid "Done\\n"\nmsgstr ""\n',
    'msgid "Done\\n"\nmsgstr "Fertig"\n',
)
KEY_MISSING = _rule(
    "key_missing",
    "A key has no translation. In a project, one warning a file sums these up.",
    "json",
    '{"open": "Open", "close": "Close"}',
    '{"open": "Öffnen"}',
    impact="misleads",
)
KEY_EXTRA = _rule(
    "key_extra",
    "A key is not in the source. In a project, one warning a file sums these up.",
    "json",
    '{"open": "Open"}',
    '{"open": "Öffnen", "close": "Schließen"}',
    impact="cosmetic",
)
KEY_CHANGED = _rule(
    "key_changed",
    "A key was translated, misspelled or moved, so the program will not find it.",
    "json",
    '{"open": "Open"}',
    '{"öffnen": "Öffnen"}',
)
KEY_DUPLICATE = _rule(
    "key_duplicate",
    "A key is defined twice: the build fails, or one value is silently lost.",
    "properties",
    "open=Open\n",
    "open=Öffnen\nopen=Offen\n",
    impact="misleads",
)
TYPE_CHANGED = _rule(
    "type_changed",
    "A value loads as another type than in the source.",
    "yaml",
    'refuse: "No"\n',
    "refuse: No\n",
    "es",
)
ARRAY_LENGTH = _rule(
    "array_length",
    "A list gained or lost items, so its indexes shift.",
    "json",
    '{"sizes": ["Small", "Medium", "Large"]}',
    '{"sizes": ["Klein", "Groß"]}',
)
PROTECTED_VALUE = _rule(
    "protected_value",
    "A value that is not for translation was changed.",
    "android",
    _android('<string name="mode" translatable="false">dark</string>'),
    _android('<string name="mode" translatable="false">dunkel</string>'),
)
MARKUP_ESCAPING = _rule(
    "markup_escaping",
    "Tags that the source escapes became XML elements, or the reverse.",
    "android",
    _android('<string name="tip">Tap &lt;b>Save&lt;/b></string>'),
    _android('<string name="tip">Auf <b>Sichern</b> tippen</string>'),
)
LOCALE_MISMATCH = _rule(
    "locale_mismatch",
    "The file declares another language than the one that it is for.",
    "yaml",
    "en:\n  open: Open\n",
    "en:\n  open: Öffnen\n",
    impact="misleads",
)
PLURAL_FORM_MISSING = _rule(
    "plural_form_missing",
    "A plural lacks a form that the target language needs.",
    "json",
    '{"file_one": "{{count}} file", "file_other": "{{count}} files"}',
    '{"file_one": "{{count}} plik", "file_other": "{{count}} plików"}',
    "pl",
)
PLURAL_HEADER = _rule(
    "plural_header",
    "A PO file's Plural-Forms header is absent, broken, or wrong for the language.",
    "po",
    _po("nplurals=2; plural=(n != 1);", 'msgstr[0] ""\nmsgstr[1] ""'),
    _po("nplurals=2; plural=(n != 1);", 'msgstr[0] "%d plik"\nmsgstr[1] "%d pliki"'),
    "pl",
)
FILE_UNTRANSLATED = _rule(
    "file_untranslated",
    "The whole file is still in the source language. In a project this is a warning.",
    "json",
    '{"save": "Save your changes", "quit": "Close the window"}',
    '{"save": "Save your changes", "quit": "Close the window"}',
    impact="misleads",
)
CUE_COUNT = _rule(
    "cue_count",
    "Subtitle cues were dropped, merged, split or left without text.",
    "srt",
    _srt("We left at dawn.", "Nobody followed us."),
    _srt("Wir brachen früh auf. Niemand folgte uns."),
    impact="misleads",
)
CUE_TIMING = _rule(
    "cue_timing",
    "A subtitle cue's timing was changed, or cannot be read.",
    "srt",
    _srt("We left at dawn."),
    _srt("Wir brachen früh auf.").replace("-->", "->"),
)

RULES: tuple[Rule, ...] = (
    FILE_UNPARSABLE,
    WRONG_ENCODING,
    BAD_ESCAPE,
    ENTRY_INVALID,
    KEY_MISSING,
    KEY_EXTRA,
    KEY_CHANGED,
    KEY_DUPLICATE,
    TYPE_CHANGED,
    ARRAY_LENGTH,
    PROTECTED_VALUE,
    MARKUP_ESCAPING,
    LOCALE_MISMATCH,
    PLURAL_FORM_MISSING,
    PLURAL_HEADER,
    FILE_UNTRANSLATED,
    CUE_COUNT,
    CUE_TIMING,
)
