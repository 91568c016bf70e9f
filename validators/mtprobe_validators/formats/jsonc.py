"""JSON with comments and trailing commas."""

from mtprobe_validators.formats.catalog import Catalog
from mtprobe_validators.formats.json import read_messages
from mtprobe_validators.formats.json_syntax import parse_json_object


def read(catalog: Catalog) -> None:
    read_messages(catalog, parse_json_object(catalog.text, or_list=True, dialect="jsonc"))
