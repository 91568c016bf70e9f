"""The defects of inline syntax."""

from mtprobe_validators.findings import Impact, Rule, Severity

_DECLARED: list[Rule] = []


def _rule(
    code: str,
    severity: Severity,
    summary: str,
    source: str,
    hypothesis: str,
    *,
    impact: Impact = "breaks",
    **more: object,
) -> Rule:
    example = {"source": source, "hypothesis": hypothesis, "target_lang": "de", **more}
    _DECLARED.append(Rule(code, "D1", severity, summary, example, impact))
    return _DECLARED[-1]


_FILES = "{n, plural, one {# file} other {# files}}"

MISSING_PLACEHOLDER = _rule(
    "missing_placeholder",
    "error",
    "A placeholder of the source is gone.",
    "Hello, %(name)s!",
    "Hallo!",
    impact="misleads",
)
EXTRA_PLACEHOLDER = _rule(
    "extra_placeholder", "error", "A placeholder that the program does not fill.", "Hello!", "Hallo, {name}!"
)
CHANGED_PLACEHOLDER = _rule(
    "changed_placeholder",
    "error",
    "A placeholder was renamed or translated.",
    "Open {file}",
    "{Datei} öffnen",
)
BROKEN_PLACEHOLDER = _rule(
    "broken_placeholder", "error", "The formatter cannot read a placeholder.", "Open %s", "% s öffnen"
)
PLACEHOLDER_TYPE = _rule(
    "placeholder_type", "error", "A placeholder takes another type of value.", "Open %s", "%d öffnen"
)
PLACEHOLDER_ORDER = _rule(
    "placeholder_order",
    "error",
    "Unnumbered placeholders changed places, so they get each other's values.",
    "%d files in %s",
    "In %s sind %d Dateien",
)
PLACEHOLDER_FORMAT = _rule(
    "placeholder_format",
    "warning",
    "A placeholder still works, but shows its value differently.",
    "Total: %.2f",
    "Summe: %.1f",
    impact="cosmetic",
)
UNESCAPED_CHARACTER = _rule(
    "unescaped_character",
    "error",
    "A percent sign, brace or apostrophe that the formatter reads as syntax.",
    "%d%% done",
    "%d% erledigt",
)
DISGUISED_CHARACTER = _rule(
    "disguised_character",
    "error",
    "A full-width, look-alike or invisible character inside syntax.",
    "Delete %s",
    "删除％s",
    target_lang="zh",
)
ICU_SYNTAX = _rule(
    "icu_syntax",
    "error",
    "An ICU message does not parse.",
    _FILES,
    "{n, Mehrzahl, one {# Datei} other {# Dateien}}",
)
ICU_SELECTOR = _rule(
    "icu_selector",
    "error",
    "A branch of an ICU message has a key that nothing selects.",
    _FILES,
    "{n, plural, eins {# Datei} other {# Dateien}}",
    impact="misleads",
)
ICU_MISSING_BRANCH = _rule(
    "icu_missing_branch",
    "error",
    "An ICU message lacks a plural form or a case that it needs.",
    _FILES,
    "{n, plural, one {# plik} other {# pliku}}",
    target_lang="pl",
    impact="misleads",
)
MISSING_COUNT = _rule(
    "missing_count",
    "error",
    "A plural form that several counts reach does not show the number.",
    _FILES,
    "{n, plural, one {Один файл} few {# файла} many {# файлов} other {# файла}}",
    target_lang="ru",
    impact="misleads",
)
BROKEN_PLURAL = _rule(
    "broken_plural",
    "error",
    "A bar or an interval between the forms of a plural is lost or malformed.",
    "{n} photo | {n} photos",
    "{n} Foto {n} Fotos",
)
MISSING_FORM = _rule(
    "missing_form",
    "error",
    "A plural with bars between its forms has none for some counts.",
    "%count% order|%count% orders",
    "%count% заказ|%count% заказа",
    target_lang="ru",
    impact="misleads",
)
MISSING_TAG = _rule(
    "missing_tag", "error", "A tag of the source is gone.", "Read <b>this</b>", "Lies das", impact="cosmetic"
)
EXTRA_TAG = _rule(
    "extra_tag",
    "error",
    "A tag that the source does not have.",
    "Read this",
    'Lies <a href="/x">das</a>',
    impact="misleads",
)
CHANGED_TAG = _rule(
    "changed_tag",
    "error",
    "A tag was renamed or translated.",
    "Read <bold>this</bold>",
    "Lies <fett>das</fett>",
)
BROKEN_TAG = _rule(
    "broken_tag",
    "error",
    "A tag or character reference is malformed.",
    "Read <b>this</b>",
    "Lies <b>das< /b>",
)
TAG_NESTING = _rule(
    "tag_nesting",
    "error",
    "Tags overlap, close before they open, or left their parent.",
    "<b>Read <i>this</i></b>",
    "<b>Lies <i>das</b></i>",
)
EMPTIED_TAG = _rule(
    "emptied_tag",
    "error",
    "A pair of tags no longer holds any text.",
    "Read <b>this</b>",
    "Lies das<b></b>",
    impact="misleads",
)
CHANGED_ATTRIBUTE = _rule(
    "changed_attribute",
    "error",
    "An attribute was lost, or one that is not text has changed.",
    '<a href="/pay">Pay</a>',
    '<a href="/zahlen">Zahlen</a>',
    impact="misleads",
)
CHANGED_CODE = _rule(
    "changed_code",
    "error",
    "Code or other protected content has changed.",
    "Run `npm install` first",
    "Zuerst `npm installieren` ausführen",
    impact="misleads",
)
ADDED_FORMATTING = _rule(
    "added_formatting",
    "warning",
    "Emphasis or a line break that the source does not have.",
    "Read this",
    "Lies <b>das</b>",
    impact="cosmetic",
)
MISSING_MARKDOWN = _rule(
    "missing_markdown",
    "error",
    "A Markdown link, emphasis or code span is gone.",
    "Read **this**",
    "Lies das",
    impact="cosmetic",
)
BROKEN_MARKDOWN = _rule(
    "broken_markdown",
    "error",
    "Markdown that CommonMark would show as literal characters.",
    "Read **this** first",
    "Lies ** das ** zuerst",
)
MISSING_ADDRESS = _rule(
    "missing_address",
    "error",
    "A URL or e-mail address is gone.",
    "Help is at https://acme.org/help",
    "Hilfe gibt es online",
    impact="misleads",
)
CHANGED_ADDRESS = _rule(
    "changed_address",
    "error",
    "A URL, link target or e-mail address has changed.",
    "Write to help@acme.org",
    "Schreib an hilfe@acme.org",
    impact="misleads",
)
EXTRA_ADDRESS = _rule(
    "extra_address",
    "warning",
    "A URL, link or e-mail address that the source does not have.",
    "Help is online",
    "Hilfe gibt es unter https://acme.org/help",
    impact="misleads",
)
PROTECTED_TERM = _rule(
    "protected_term",
    "error",
    "A `do_not_translate` term is not in the translation as it was.",
    "Open Quick Share",
    "Schnellfreigabe öffnen",
    do_not_translate=["Quick Share"],
    impact="misleads",
)

RULES: tuple[Rule, ...] = tuple(_DECLARED)
