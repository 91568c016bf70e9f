"""What goes wrong with an answer as a whole. These findings take the first dimension that is checked."""

from mtprobe_validators.findings import Rule


def _example(source: str, hypothesis: str) -> dict[str, object]:
    return {"source": source, "hypothesis": hypothesis, "target_lang": "de"}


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

RULES = (EMPTY_OUTPUT, CODE_FENCE, PREAMBLE, TRAILING_NOTE, REFUSAL, ADDED_QUOTES, CUT_OFF, UNTRANSLATED)
