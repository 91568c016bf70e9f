"""All that other code needs to know of a file format."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from mtprobe_validators.errors import InputError
from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.formats.spelling import Spell

_XML_ENCODING = rb"""\A<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)"""


@dataclass(frozen=True, slots=True)
class Format:
    """A resource format has a module of the same name in this folder, whose `read` fills a `Catalog` as
    the real loader would see the file. A document is parsed in `documents`.
    """

    name: str
    extensions: tuple[str, ...]
    # How a fix is written inside a value. A document's findings bring their own spelling.
    spell: Spell = lambda text, _: text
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
    # Whether it is program code, of which only some files hold messages.
    is_code: bool = False
    # Whether its entries are cues of one running text. The source lies beside it, named after the film.
    beside_media: bool = False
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
    # Whether `other` stands in for a plural form that is absent.
    other_is_fallback: bool = True
    # Whether a `zero` form is chosen for 0 in every language.
    explicit_zero: bool = False

    def __reduce__(self) -> tuple[Callable[[str], "Format"], tuple[str]]:
        """Another process has the same table."""
        return import_module(__package__).find_format, (self.name,)

    @property
    def is_document(self) -> bool:
        return self.kind == "document"

    def read(self, text: str, lang: str, source: Catalog | None = None, *, finished: bool = True) -> Catalog:
        """The entries for `lang`. Raises `MalformedError` where the loader would refuse the file."""
        catalog = Catalog(text, lang, source, finished)
        import_module(f"{__package__}.{self.name}").read(catalog)
        return catalog

    def holds_messages(self, text: str) -> bool:
        """False for code that only imports or computes. Code that does not parse may well be meant to."""
        if not self.is_code:
            return True
        try:
            return any(entry.kind == "text" for entry in self.read(text, "und").entries.values())
        except (MalformedError, InputError):
            return True

    def languages(self, text: str) -> tuple[str | None, list[str]]:
        """The source language and the target languages that a bilingual file states."""
        stated: tuple[str | None, list[str]] = import_module(f"{__package__}.{self.name}").languages(text)
        return stated

    def declared_encoding(self, data: bytes) -> str | None:
        pattern = _XML_ENCODING if self.is_xml else self.charset
        match = re.search(pattern, data[:65536]) if pattern else None
        return match[1].decode("ascii") if match else None
