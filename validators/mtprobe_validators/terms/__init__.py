"""D5: glossaries and translation memories."""

from mtprobe_validators.terms.check import check_terms, misuses_memory
from mtprobe_validators.terms.rules import RULES

__all__ = ["RULES", "check_terms", "misuses_memory"]
