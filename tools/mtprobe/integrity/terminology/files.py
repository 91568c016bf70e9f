"""Reading the entries for one language pair from a glossary or memory file, which may hold many languages."""

from collections.abc import Iterator
from pathlib import Path

from mtprobe.integrity.terminology.columns import json_entries, table_entries
from mtprobe.integrity.terminology.exchange import xml_entries
from mtprobe.integrity.terminology.languages import Languages
from mtprobe.reading.excess import refuse_excess
from mtprobe.reading.records import is_json
from mtprobe_validators.termbase.glossary import GlossaryEntry


def read_entries(path: Path, languages: Languages) -> Iterator[GlossaryEntry]:
    """From TBX, TMX, JSON, JSON Lines, CSV, TSV or a workbook."""
    refuse_excess(path)
    if path.suffix.lower() in (".tbx", ".tmx", ".xml"):
        return xml_entries(path, languages)
    return json_entries(path, languages) if is_json(path) else table_entries(path, languages)
