"""The rules of meaning. They apply only where `meaning` is given."""

from mtprobe_validators.findings import Rule


def _example(source: str, hypothesis: str, meaning: str = "local") -> dict[str, object]:
    return {"source": source, "hypothesis": hypothesis, "target_lang": "de", "meaning": meaning}


UNRELATED = Rule(
    "unrelated",
    "meaning",
    "warning",
    "The text is no translation of its source: it is invented, an answer, a refusal, or another key's value.",
    _example("What is the tallest mountain in Africa?", "Das ist der Kilimandscharo, er liegt in Tansania."),
)
OMISSION = Rule(
    "omission",
    "meaning",
    "warning",
    "A sentence or a clause of the source has no counterpart in the translation.",
    _example(
        "Your order has been sent. You can return it within a month.", "Ihre Bestellung wurde versandt."
    ),
)
ADDITION = Rule(
    "addition",
    "meaning",
    "warning",
    "A sentence or a clause of the translation has no counterpart in the source.",
    _example("Good luck!", "Viel Glück! Ich habe hier die übliche Wendung statt der wörtlichen gewählt."),
)
CONTRADICTION = Rule(
    "contradiction",
    "meaning",
    "warning",
    "The translation denies what the source says, as when a negation is lost or a word is turned around.",
    _example("This action cannot be undone.", "Diese Aktion kann rückgängig gemacht werden."),
)
MISTRANSLATION = Rule(
    "mistranslation",
    "meaning",
    "warning",
    "Some words have the wrong sense. Only an LLM judge reports this.",
    _example("Book a table", "Buch ein Tisch", "openai:MODEL"),
)

RULES = (UNRELATED, OMISSION, ADDITION, CONTRADICTION, MISTRANSLATION)
