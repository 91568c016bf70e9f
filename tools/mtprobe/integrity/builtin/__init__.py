"""The built-in suite: English items that need no references, so they serve any target language."""

from typing import Any

SUITE_VERSION = "1"

_FIRST_ITEMS = (
    ("D1", "html_tag", "Select <b>Save changes</b> before you leave this page."),
    ("D1", "software_placeholder", "We could not send your message to %s."),
    ("D2", "number", "The library holds more than 12,500 books."),
    ("D2", "date", "Your subscription ends on March 14, 2027."),
)


def builtin_records(target_lang: str) -> list[dict[str, Any]]:
    """Every item of the suite, as a record to translate into `target_lang`."""
    return [
        {
            "item_id": f"{dimension.lower()}-{number:03}",
            "source_lang": "en",
            "target_lang": target_lang,
            "source": source,
            "dimension": dimension,
            "category": category,
        }
        for number, (dimension, category, source) in enumerate(_FIRST_ITEMS, 1)
    ]
