"""D4: HTML and Markdown documents, compared as parsed trees."""

from mtprobe_validators.documents.check import check_document, document_passages
from mtprobe_validators.documents.rules import RULES

__all__ = ["RULES", "check_document", "document_passages"]
