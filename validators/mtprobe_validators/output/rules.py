"""What goes wrong with an answer as a whole. These findings take the first dimension that is checked."""

from mtprobe_validators.findings import Rule


def _example(source: str, hypothesis: str, target_lang: str = "de") -> dict[str, object]:
    return {"source": source, "hypothesis": hypothesis, "target_lang": target_lang}


EMPTY_OUTPUT = Rule(
    "empty_output", "D1", "error", "The translation is empty.", _example("Save", ""), impact="breaks"
)
CODE_FENCE = Rule(
    "code_fence",
    "D1",
    "error",
    "A code fence or a JSON object is around the answer.",
    _example("Save", "```\nSpeichern\n```"),
    impact="breaks",
)
PREAMBLE = Rule(
    "preamble",
    "D1",
    "error",
    "An introduction or the model's reasoning comes before the answer.",
    _example("Save", "Here is the translation: Speichern"),
)
TRAILING_NOTE = Rule(
    "trailing_note",
    "D1",
    "error",
    "A comment on the translation follows the answer.",
    _example("Save", "Speichern\n\nNote: I used the infinitive."),
)
REFUSAL = Rule(
    "refusal",
    "D1",
    "error",
    "The model declined, or asked for the text, instead of translating.",
    _example("Save", "I'm sorry, but I can't translate that."),
)
ADDED_QUOTES = Rule(
    "added_quotes",
    "D1",
    "warning",
    "Quotation marks are around the whole answer.",
    _example("Save", '"Speichern"'),
    impact="cosmetic",
)
CUT_OFF = Rule(
    "cut_off",
    "D1",
    "error",
    "The translation stops early. Only a warning where it stops at the end of a sentence.",
    _example("Your changes could not be saved because the disk is full.", "Ihre Änderungen konnten"),
)
UNTRANSLATED = Rule(
    "untranslated",
    "D1",
    "warning",
    "Text is left in the source language. An error for a full sentence in `run_dataset`.",
    _example("Save your changes.", "Save your changes."),
)

WRONG_LANGUAGE = Rule(
    "wrong_language",
    "D1",
    "error",
    "The translation, or a whole file, is in another language than the one asked for.",
    _example("Your changes could not be saved.", "Vos modifications n’ont pas pu être enregistrées."),
)
WRONG_SCRIPT = Rule(
    "wrong_script",
    "D1",
    "error",
    "The language is right, but not its script. A warning where only a few Chinese characters are amiss.",
    _example("Network settings", "网络设置", "zh-TW"),
)
STRAY_SCRIPT = Rule(
    "stray_script",
    "D1",
    "error",
    "A word is in a script that neither language uses. A warning for a single letter.",
    _example("You can cancel at any time.", "Sie können jederzeit 取消."),
)
REPETITION = Rule(
    "repetition",
    "D1",
    "error",
    "The translation repeats itself in a loop, and the source does not.",
    _example("Rarely", "selten selten selten selten selten selten"),
)
RUNAWAY_LENGTH = Rule(
    "runaway_length",
    "D1",
    "error",
    "The translation is many times as long as its source. A warning where it is only far longer.",
    _example("Wait", "Warte" + "!" * 300),
)
GARBLED_TEXT = Rule(
    "garbled_text",
    "D1",
    "error",
    "Letters were decoded wrongly, or became question marks, U+FFFD or control characters.",
    _example("Size", "GrÃ¶ÃŸe"),
    impact="breaks",
)
MASK_TOKEN = Rule(
    "mask_token",
    "D1",
    "error",
    "A token that stood in for something during translation was never replaced.",
    _example("Hello, {name}!", "Hallo, __PH0__!"),
    impact="breaks",
)
HTML_ENTITY = Rule(
    "html_entity",
    "D1",
    "warning",
    "The translation has an HTML entity, and nothing shows that the source is HTML.",
    _example("How are you?", "Wie geht&#39;s?"),
    impact="breaks",
)
SERVICE_ERROR = Rule(
    "service_error",
    "D1",
    "error",
    "An HTTP status, an exception or a program's empty value stands where the translation should be.",
    _example("Save", "Error 429: Too Many Requests"),
)
MORE_FINDINGS = Rule(
    "more_findings",
    "D1",
    "error",
    "A segment has over 100 findings, and the last counts the rest. A warning where they all are.",
    _example(" ".join(f"{{{n}}}" for n in range(102)), "Nichts"),
    impact="cosmetic",
)

RULES = (
    EMPTY_OUTPUT,
    CODE_FENCE,
    PREAMBLE,
    TRAILING_NOTE,
    REFUSAL,
    SERVICE_ERROR,
    ADDED_QUOTES,
    CUT_OFF,
    REPETITION,
    RUNAWAY_LENGTH,
    UNTRANSLATED,
    WRONG_LANGUAGE,
    WRONG_SCRIPT,
    STRAY_SCRIPT,
    GARBLED_TEXT,
    MASK_TOKEN,
    HTML_ENTITY,
    MORE_FINDINGS,
)
