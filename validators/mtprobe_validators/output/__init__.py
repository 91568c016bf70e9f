"""What LLMs do wrong with an answer as a whole."""

from mtprobe_validators.output.check import check_whole_output, find_answer
from mtprobe_validators.output.copying import looks_untranslated
from mtprobe_validators.output.language import with_file_language
from mtprobe_validators.output.rules import RULES

__all__ = ["RULES", "check_whole_output", "find_answer", "looks_untranslated", "with_file_language"]
