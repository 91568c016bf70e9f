"""A model's own message where the translation should be."""

from mtprobe_validators.context import Context
from mtprobe_validators.language import phrases
from mtprobe_validators.language.tags import language_of

# A model declines at once. Further on, such words belong to a text that it did translate.
_OPENING = 240


def is_refusal(source: str, output: str, context: Context) -> bool:
    """Whether the model declined or asked for the text, and the source says nothing of the kind."""
    hint = phrases.refusal_hints(context.target_lang).search(output, 0, _OPENING)
    return hint is not None and _declines(source, output[:_OPENING], context)


def _declines(source: str, opening: str, context: Context) -> bool:
    asks = phrases.ASKS_FOR_TEXT.search(opening)
    english = asks or phrases.ENGLISH_REFUSAL.search(opening)
    if english and english[0].lower() in source.lower():
        return False
    if english and language_of(context.target_lang) != "en":
        return True
    declines = english or phrases.local_inability(opening)
    if not declines:
        return False
    sentence = opening[max(0, declines.start() - 40) : declines.end() + 60]
    if phrases.MENTIONS_TRANSLATION.search(sentence):
        return not phrases.ON_TOPIC.search(source)
    # "I cannot help you" is a sound translation of many sources, and only English ones can be told apart.
    return (
        language_of(context.source_lang) == "en"
        and not asks
        and bool(english or phrases.HELPING.search(sentence))
        and not phrases.DECLINES.search(source)
    )
