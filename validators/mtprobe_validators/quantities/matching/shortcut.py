"""Most numbers in an interface count plain things and are copied. Seeing that needs few tables, or none."""

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Quantity, Side
from mtprobe_validators.quantities.vocabulary.lexicon import lexicon_for
from mtprobe_validators.quantities.vocabulary.spelled import FIRST_COMPOUND, speller_for
from mtprobe_validators.quantities.vocabulary.text import Text

# Digits with the dashes, letters and separators that cling to them.
_TOKEN = lazy_regex(
    r"(?:[-−–—]|(?<![A-Za-z])[A-Za-z]{1,24}[-_.]?)?\d+(?:[^\w\s]?[A-Za-z]{0,24}\d+| \d+)*[A-F]?"
)
_WORD = lazy_regex(r"\w+")
_LONGEST = 1000


def is_plainly_kept(source: Side, hypothesis: Text, target_lang: str) -> bool:
    """Whether the full comparison would find nothing. False only means that it has to be made."""
    if len(hypothesis.plain) > _LONGEST or not all(map(_is_bare, source.quantities)):
        return False
    tokens = list(_TOKEN.finditer(hypothesis.original))
    if [token[0] for token in tokens] != _TOKEN.findall(source.text.original):
        return False
    spelled = [each for each in source.quantities if source.is_spelled(each)]
    counts = any(isinstance(each, Amount) and not source.is_spelled(each) for each in source.quantities)
    if counts and _has_scale_word(hypothesis, target_lang):
        return False
    return all(_is_spelled_too(each, hypothesis, target_lang) for each in spelled)


def _is_bare(quantity: Quantity) -> bool:
    if not isinstance(quantity, Amount):
        return isinstance(quantity, Code)
    is_plain = quantity.numeral.isdigit() and quantity.end == quantity.numeral_end and not quantity.negative
    return is_plain and not quantity.units and not quantity.power


def _has_scale_word(text: Text, target_lang: str) -> bool:
    lexicon = lexicon_for(target_lang)
    return any(table.within(text, 0, len(text.plain)) for table in (lexicon.scales, lexicon.leading_scales))


def _is_spelled_too(quantity: Quantity, text: Text, target_lang: str) -> bool:
    if not isinstance(quantity, Amount) or quantity.value >= FIRST_COMPOUND:
        return False
    if quantity.value <= 1:
        return True  # as often an article as a number
    return speller_for(lexicon_for(target_lang)).has_cardinal(_WORD.findall(text.lower), int(quantity.value))
