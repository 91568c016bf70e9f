"""How languages are written: their punctuation, and how much room they take."""

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

NO_FULL_STOP = frozenset({"th", "lo", "km", "my", "bo", "dz"})
NO_ITALICS = frozenset({"zh", "yue", "ja", "ko"})
TERSE = frozenset({"zh", "yue", "ko"})
# How many English letters one character stands for.
_DENSE = (
    (lazy_regex(r"[\u3400-\u9fff]"), 3.2),
    (lazy_regex(r"[\u3040-\u30ff\u1200-\u137f]"), 1.6),
    (lazy_regex(r"[\uac00-\ud7af]"), 2.2),
    (lazy_regex(r"[\u0590-\u06ff]"), 1.3),
)
_BEYOND_EUROPE = lazy_regex(rf"[^\x00-\u058f\u2000-\u206f{MASK}]")
# These write 25% as %25.
PERCENT_FIRST = ("tr", "eu", "ku")


def english_length(prose: str) -> float:
    """About how long the text would be in English letters. Masked syntax does not count."""
    length: float = len(prose) - prose.count(MASK)
    if not prose.isascii() and _BEYOND_EUROPE.search(prose):
        length += sum((weight - 1) * len(script.findall(prose)) for script, weight in _DENSE)
    return length
