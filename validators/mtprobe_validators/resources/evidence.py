"""What a file's strings prove about each other."""

from mtprobe_validators.formats.catalog import Catalog
from mtprobe_validators.inline import proven_syntax


def file_syntax(source: Catalog) -> str | None:
    """The dialect of the strings that have none of their own: one ICU plural makes them all ICU."""
    if "syntax" not in source.facts:
        entries = (entry for entry in source.entries.values() if entry.kind == "text" and not entry.syntax)
        texts = (form.text for entry in entries for form in entry.original or entry.forms)
        source.facts["syntax"] = proven_syntax(texts)
    syntax: str | None = source.facts["syntax"]
    return syntax
