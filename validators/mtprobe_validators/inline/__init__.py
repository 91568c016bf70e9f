"""D1: placeholders, tags, inline Markdown and text that must stay verbatim."""

from mtprobe_validators.inline.check import check_inline
from mtprobe_validators.inline.dialects import SYNTAXES
from mtprobe_validators.inline.inference import proven_syntax
from mtprobe_validators.inline.rules import RULES

__all__ = ["RULES", "SYNTAXES", "check_inline", "proven_syntax"]
