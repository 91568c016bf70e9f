"""The kinds of defect in a translated document's structure."""

from mtprobe_validators.findings import Impact, Rule, Severity


def _rule(
    code: str,
    summary: str,
    source: str,
    hypothesis: str,
    severity: Severity = "error",
    impact: Impact = "misleads",
    format: str | None = None,
) -> Rule:
    format = format or ("html" if source.startswith("<") else "markdown")
    example = {"source": source, "hypothesis": hypothesis, "target_lang": "de", "format": format}
    return Rule(code, "D4", severity, summary, example, impact)


BLOCK_MISSING = _rule(
    "block_missing",
    "A paragraph, heading, list item or other block is lost.",
    "# Setup\n\nInstall it.\n",
    "# Einrichtung\n",
)
BLOCK_ADDED = _rule(
    "block_added",
    "The translation has a block that the source lacks.",
    "# Setup\n",
    "# Einrichtung\n\nViel Erfolg!\n",
)
BLOCK_CHANGED = _rule(
    "block_changed",
    "A block became another kind of block, or changed its level.",
    "# Setup\n",
    "#Einrichtung\n",
    impact="breaks",
)
BLOCK_MOVED = _rule(
    "block_moved",
    "Blocks changed their order.",
    "Choose one.\n\n- Tea\n- Milk\n",
    "- Tee\n- Milch\n\nWählen Sie eines.\n",
)
TEXT_LOST = _rule(
    "text_lost",
    "An element remains, but its text is gone.",
    "<p>Welcome back.</p>",
    "<p>.</p>",
)
TABLE_SHAPE = _rule(
    "table_shape_changed",
    "A table's rows have other cells than in the source.",
    "| Plan | Price |\n|---|---|\n| Small | Free |\n",
    "| Tarif | Preis |\n|---|---|\n| Klein ｜ Gratis |\n",
    impact="breaks",
)
ELEMENT_MISSING = _rule(
    "element_missing",
    "A link, image, emphasis or other inline element is lost, or no longer renders.",
    "Read the [guide](guide.md).\n",
    "Lesen Sie die [Anleitung] (guide.md).\n",
)
ELEMENT_ADDED = _rule(
    "element_added",
    "The translation has a link, image or control that the source lacks. A warning for emphasis.",
    "Read the guide.\n",
    "Lesen Sie die [Anleitung](guide.md).\n",
    impact="cosmetic",
)
TARGET_CHANGED = _rule(
    "link_target_changed",
    "A link or image points elsewhere. A warning where it points to the target language's edition.",
    "![Cart](img/cart.png)\n",
    "![Warenkorb](img/warenkorb.png)\n",
)
ANCHOR_BROKEN = _rule(
    "anchor_broken",
    "A link within the page no longer leads to its heading.",
    "See [below](#billing).\n\n## Billing\n",
    "Siehe [unten](#billing).\n\n## Abrechnung\n",
    impact="breaks",
)
ATTRIBUTE_CHANGED = _rule(
    "element_attribute_changed",
    "A structural attribute was changed, lost or added, or a translatable one was lost.",
    '<p class="note">Welcome back.</p>',
    '<p class="hinweis">Willkommen zurück.</p>',
    impact="breaks",
)
CODE_CHANGED = _rule(
    "document_code_changed",
    "Code, a script or a formula differs from the source. A warning where only comments or prose do.",
    "Run `make clean` first.\n",
    "Führen Sie zuerst `make sauber` aus.\n",
    impact="breaks",
)
NO_TRANSLATE_CHANGED = _rule(
    "no_translate_changed",
    'Text marked translate="no" or class="notranslate" was changed.',
    '<p>Try <span translate="no">Blue Harbor</span>.</p>',
    '<p>Testen Sie <span translate="no">Blauer Hafen</span>.</p>',
)
DIRECTIVE_CHANGED = _rule(
    "directive_changed",
    "An alert, admonition, include, shortcode or other instruction was translated, changed or lost.",
    "> [!WARNING]\n> Take care.\n",
    "> [!WARNUNG]\n> Vorsicht.\n",
    impact="breaks",
)
ENTITY_BROKEN = _rule(
    "entity_shown_as_text",
    "A character reference is misspelled or escaped twice, so readers see it.",
    "<p>Tea &amp; milk</p>",
    "<p>Tee &amp;amp; Milch</p>",
    impact="breaks",
)
UNCLOSED = _rule(
    "markup_unclosed",
    "An element, comment or code fence is never closed, and takes in what follows it.",
    "<p><b>Note:</b> save first.</p>",
    "<p><b>Hinweis: zuerst speichern.</p>",
    impact="breaks",
)
FRONT_MATTER = _rule(
    "front_matter_changed",
    "Front matter is lost or no longer parses, or a key or setting in it changed.",
    "---\nlayout: post\n---\nWelcome back.\n",
    "---\nlayout: beitrag\n---\nWillkommen zurück.\n",
    impact="breaks",
)
DECLARATION = _rule(
    "page_declaration_stale",
    "The page still declares the source language.",
    '<html lang="en"><p>Welcome back.</p></html>',
    '<html lang="en"><p>Willkommen zurück.</p></html>',
    "warning",
    impact="cosmetic",
)
_ENGLISH = (
    "# Getting started\n\nInstall the tool and restart your editor.\n\nThen open any file to see it work.\n"
)
UNTRANSLATED = _rule(
    "document_untranslated", "The document is still in the source language.", _ENGLISH, _ENGLISH
)
MDX_INVALID = _rule(
    "mdx_invalid",
    "The MDX compiler refuses the page: a broken tag, expression or import, or a stray < or {.",
    "It takes under a second.\n",
    "Es dauert <1 Sekunde.\n",
    impact="breaks",
    format="mdx",
)

RULES: tuple[Rule, ...] = (
    BLOCK_MISSING,
    BLOCK_ADDED,
    BLOCK_CHANGED,
    BLOCK_MOVED,
    TEXT_LOST,
    TABLE_SHAPE,
    ELEMENT_MISSING,
    ELEMENT_ADDED,
    TARGET_CHANGED,
    ANCHOR_BROKEN,
    ATTRIBUTE_CHANGED,
    CODE_CHANGED,
    NO_TRANSLATE_CHANGED,
    DIRECTIVE_CHANGED,
    ENTITY_BROKEN,
    UNCLOSED,
    FRONT_MATTER,
    DECLARATION,
    UNTRANSLATED,
    MDX_INVALID,
)
