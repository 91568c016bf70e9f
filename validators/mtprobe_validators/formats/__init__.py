"""Every file format, and all that other code needs to know of each. A reader is imported on first use."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from json import dumps
from typing import Literal

from mtprobe_validators.formats import comments
from mtprobe_validators.formats.catalog import Catalog


def _backslashed(text: str) -> str:
    return dumps(text, ensure_ascii=False)[1:-1]


def _unless(reserved: str) -> Callable[[str], str | None]:
    """For formats where the spelling of these characters depends on what surrounds them."""
    return lambda text: None if re.search(reserved, text) else text


@dataclass(frozen=True, slots=True)
class Format:
    """A resource format has a module of the same name here, whose `read` fills a `Catalog` as the real
    loader would see the file. A document is parsed in `documents`.
    """

    name: str
    extensions: tuple[str, ...]
    # How a piece of a value is spelled in the file; None where that is not certain.
    spell: Callable[[str], str | None]
    kind: Literal["resource", "document"] = "resource"
    # Other names that callers give it.
    aliases: tuple[str, ...] = ()
    is_xml: bool = False
    # What a comment looks like, where one above a key is meant for its translator.
    comment: str | None = None
    # Tells its files from those of another format with the same extension, by how they begin.
    signature: str | None = None
    # Whether most files with its extension hold other things, so that a path must suggest a translation.
    general_purpose: bool = False
    # Whether the source is, by convention, the file whose name has no language: `Messages.resx`.
    neutral_source: bool = False
    # What may stand between a file's name and its language.
    language_separators: str = "._-"
    # Whether the language is one of a folder's qualifiers: `values-de-night`.
    qualified_folders: bool = False
    # Whether the file holds the source text beside the translation. Its module then has `languages`.
    bilingual: bool = False
    # Whether one file holds every language, so that its path names none.
    multilingual: bool = False
    # Whether its loader goes by the language in the path, whatever the file says.
    path_names_language: bool = False
    # The extension of a file that has only sources.
    template: str | None = None
    # Finds the encoding that a file declares, unless it is XML.
    charset: bytes | None = None
    # What its loader reads a file as that is not UTF-8.
    legacy_encoding: str | None = None
    # What goes wrong where the loader takes a byte order mark for text. Such a loader knows no UTF-16.
    mark_is_text: str | None = None
    # Whether its loader skips an entry that it cannot parse, and reads the rest.
    recovers: bool = False
    # Whether `other` stands in for a plural form that is absent.
    other_is_fallback: bool = True
    # Whether a `zero` form is chosen for 0 in every language.
    explicit_zero: bool = False

    def __reduce__(self) -> tuple[Callable[[str], "Format | None"], tuple[str]]:
        """Another process has the same table."""
        return find_format, (self.name,)

    @property
    def is_document(self) -> bool:
        return self.kind == "document"

    def read(self, text: str, lang: str, source: Catalog | None = None, *, finished: bool = True) -> Catalog:
        """The entries for `lang`. Raises `MalformedError` where the loader would refuse the file."""
        catalog = Catalog(text, lang, source, finished)
        import_module(f"{__name__}.{self.name}").read(catalog)
        return catalog

    def languages(self, text: str) -> tuple[str | None, list[str]]:
        """The source language and the target languages that a bilingual file states."""
        stated: tuple[str | None, list[str]] = import_module(f"{__name__}.{self.name}").languages(text)
        return stated

    def declared_encoding(self, data: bytes) -> str | None:
        pattern = _XML_ENCODING if self.is_xml else self.charset
        match = re.search(pattern, data[:65536]) if pattern else None
        return match[1].decode("ascii") if match else None


_XML = _unless(r"[<>&]")
_MARKUP = _unless('[<>&"\ufffc]')
_XML_ENCODING = rb"""\A<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)"""

FORMATS = {
    format.name: format
    for format in (
        Format(
            "android",
            (".xml",),
            _unless(r"""[<>&'"\\\n]"""),
            aliases=("xml",),
            is_xml=True,
            comment=comments.XML,
            qualified_folders=True,
        ),
        Format(
            "json",
            (".json",),
            _backslashed,
            general_purpose=True,
            other_is_fallback=False,
            explicit_zero=True,
        ),
        Format("arb", (".arb",), _backslashed),
        Format(
            "properties",
            (".properties",),
            _unless(r"[^ -\[\]-~]"),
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
            _backslashed,
            bilingual=True,
            path_names_language=True,
            template=".pot",
            charset=rb'"Content-Type:[^"]*charset=([\w.-]+)',
            mark_is_text="msgfmt refuses it",
        ),
        Format("xliff", (".xlf", ".xliff"), _XML, is_xml=True, bilingual=True),
        Format(
            "yaml",
            (".yml", ".yaml"),
            _unless(r"""['"\\\n]|: | #"""),
            aliases=("yml",),
            comment=comments.HASH,
            general_purpose=True,
            explicit_zero=True,
        ),
        Format("strings", (".strings",), _backslashed, comment=comments.SLASHES),
        Format("stringsdict", (".stringsdict",), _XML, is_xml=True, comment=comments.XML, explicit_zero=True),
        Format(
            "xcstrings", (".xcstrings",), _backslashed, bilingual=True, multilingual=True, explicit_zero=True
        ),
        Format("resx", (".resx", ".resw"), _XML, is_xml=True, neutral_source=True),
        Format("fluent", (".ftl",), _unless(r"\n"), aliases=("ftl",), recovers=True),
        Format(
            "html",
            (".html", ".htm"),
            _MARKUP,
            "document",
            aliases=("htm",),
            charset=rb"""(?i)<meta[^>]{0,200}charset\s*=\s*["']?([\w.-]+)""",
        ),
        Format("markdown", (".md", ".markdown"), _MARKUP, "document", aliases=("md",)),
        Format("mdx", (".mdx",), _unless('[<>{}&"\ufffc]'), "document"),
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
        (each for each in rivals if re.match(each.signature or "", head())), EXTENSIONS.get(extension)
    )
