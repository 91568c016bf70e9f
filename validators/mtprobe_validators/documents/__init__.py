"""D4: HTML and Markdown documents, compared as parsed trees."""

from mtprobe_validators.documents.check import DOCUMENT_FORMATS, check_document
from mtprobe_validators.documents.rules import RULES

__all__ = ["DOCUMENT_FORMATS", "RULES", "check_document"]
