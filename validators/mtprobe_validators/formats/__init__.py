"""Every file format, in one table. A reader is imported on first use."""

import re
from collections.abc import Callable
from dataclasses import replace

from mtprobe_validators.formats import comments, spelling
from mtprobe_validators.formats.format import Format

__all__ = ["EXTENSIONS", "FORMATS", "Format", "find_format", "format_for"]

_JSON = Format(
    "json",
    (".json",),
    spelling.backslashed,
    comment=comments.SLASHES,
    general_purpose=True,
    other_is_fallback=False,
    explicit_zero=True,
)

FORMATS = {
    format.name: format
    for format in (
        Format(
            "android",
            (".xml",),
            spelling.android,
            aliases=("xml",),
            is_xml=True,
            comment=comments.XML,
            qualified_folders=True,
        ),
        _JSON,
        replace(_JSON, name="jsonc", extensions=(".jsonc", ".resjson")),
        replace(_JSON, name="json5", extensions=(".json5",)),
        Format("arb", (".arb",), spelling.backslashed),
        Format(
            "properties",
            (".properties",),
            spelling.properties,
            comment=comments.HASH_OR_BANG,
            neutral_source=True,
            # A hyphen names a Spring profile.
            language_separators="_",
            legacy_encoding="latin-1",
            mark_is_text="Java reads it as part of the first line",
        ),
        Format(
            "po",
            (".po", ".pot"),
            spelling.c_string,
            bilingual=True,
            path_names_language=True,
            template=".pot",
            charset=rb'"Content-Type:[^"]*charset=([\w.-]+)',
            mark_is_text="msgfmt refuses it",
        ),
        Format("xliff", (".xlf", ".xliff"), spelling.xml, is_xml=True, bilingual=True),
        Format(
            "yaml",
            (".yml", ".yaml"),
            spelling.yaml,
            aliases=("yml",),
            comment=comments.HASH,
            general_purpose=True,
            explicit_zero=True,
        ),
        Format("strings", (".strings",), spelling.c_string, comment=comments.SLASHES),
        Format(
            "stringsdict",
            (".stringsdict",),
            spelling.xml,
            is_xml=True,
            comment=comments.XML,
            explicit_zero=True,
        ),
        Format(
            "xcstrings",
            (".xcstrings",),
            spelling.backslashed,
            bilingual=True,
            multilingual=True,
            explicit_zero=True,
        ),
        Format("resx", (".resx", ".resw"), spelling.xml, is_xml=True, neutral_source=True),
        Format("fluent", (".ftl",), spelling.unless(r"\n"), aliases=("ftl",)),
        Format(
            "qt",
            (".ts",),
            spelling.xml,
            is_xml=True,
            signature=r"\A\ufeff?\s*<[?!]|<!DOCTYPE TS>|<TS\s+(?:version|language)=|<TS>\s*<",
            bilingual=True,
        ),
        Format("ini", (".ini",), spelling.ini, comment=comments.HASH_OR_SEMICOLON, general_purpose=True),
        Format("toml", (".toml",), spelling.toml, comment=comments.HASH, general_purpose=True),
        replace(_JSON, name="javascript", extensions=(".js", ".mjs", ".cjs"), aliases=("js",), is_code=True),
        replace(_JSON, name="typescript", extensions=(".ts", ".mts", ".cts"), is_code=True),
        Format(
            "php",
            (".php", ".inc"),
            spelling.php,
            comment=f"{comments.SLASHES}|{comments.HASH}",
            general_purpose=True,
            is_code=True,
            mark_is_text="PHP prints it into every page",
        ),
        Format("srt", (".srt",), spelling.unless(r"\n"), beside_media=True),
        Format("vtt", (".vtt",), spelling.unless(r"\n|-->|&"), aliases=("webvtt",), beside_media=True),
        Format(
            "html",
            (".html", ".htm"),
            kind="document",
            aliases=("htm",),
            charset=rb"""(?i)<meta[^>]{0,200}charset\s*=\s*["']?([\w.-]+)""",
        ),
        Format("markdown", (".md", ".markdown"), kind="document", aliases=("md",)),
        Format("mdx", (".mdx",), kind="document"),
    )
}
# Of two formats with one extension, this has the later; `format_for` tells them apart.
EXTENSIONS = {extension: format for format in FORMATS.values() for extension in format.extensions}
_SIGNED = [format for format in FORMATS.values() if format.signature]
_NAMES = {name: format for format in FORMATS.values() for name in (format.name, *format.aliases)}


def find_format(name: str | None) -> Format | None:
    """By its name or an alias."""
    return _NAMES.get(name or "")


def format_for(extension: str, head: Callable[[], str]) -> Format | None:
    """A file's format. `head` gives the start of its text, and is called only if the extension is shared."""
    extension = extension.lower()
    rivals = (each for each in _SIGNED if extension in each.extensions)
    return next(
        (each for each in rivals if re.search(each.signature or "", head())), EXTENSIONS.get(extension)
    )
