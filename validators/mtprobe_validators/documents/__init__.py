"""D4: HTML, Markdown and MDX documents, compared as parsed trees."""

from mtprobe_validators.documents.check import check_document
from mtprobe_validators.documents.passages import document_passages, pending_passages
from mtprobe_validators.documents.rules import RULES

__all__ = ["RULES", "check_document", "document_passages", "pending_passages"]
