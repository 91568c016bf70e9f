"""How languages are written: their punctuation, and how much room they take."""

import re

NO_FULL_STOP = frozenset({"th", "lo", "km", "my", "bo", "dz"})
TERSE = frozenset({"zh", "yue", "ko"})
# How many English letters one character stands for.
DENSE = (
    (re.compile(r"[\u3400-\u9fff]"), 3.2),
    (re.compile(r"[\u3040-\u30ff\u1200-\u137f]"), 1.6),
    (re.compile(r"[\uac00-\ud7af]"), 2.2),
    (re.compile(r"[\u0590-\u06ff]"), 1.3),
)
# These write 25% as %25.
PERCENT_FIRST = ("tr", "eu", "ku")
