"""Resource file formats. Each has a reader that fills a `Catalog` as the real loader would see it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from json import dumps

from mtprobe_validators.formats.catalog import Catalog


def _backslashed(text: str) -> str:
    return dumps(text, ensure_ascii=False)[1:-1]


def _unless(reserved: str) -> Callable[[str], str | None]:
    """For formats where the spelling of these characters depends on what surrounds them."""
    return lambda text: None if re.search(reserved, text) else text


@dataclass(frozen=True, slots=True)
class Format:
    """A resource format. Its reader is the `read` function of the module of the same name."""

    name: str
    extensions: tuple[str, ...]
    # How a piece of a value is spelled in the file; None where that is not certain.
    spell: Callable[[str], str | None]
    # Whether the file holds the source text beside the translation.
    bilingual: bool = False
    # Whether `other` stands in for a plural form that is absent.
    other_is_fallback: bool = True
    # Whether a `zero` form is chosen for 0 in every language.
    explicit_zero: bool = False

    def read(self, text: str, lang: str, source: Catalog | None = None, *, finished: bool = True) -> Catalog:
        """The entries for `lang`. Raises `MalformedError` where the loader would refuse the file."""
        catalog = Catalog(text, lang, source, finished)
        import_module(f"{__name__}.{self.name}").read(catalog)
        return catalog


_XML = _unless(r"[<>&]")

RESOURCE_FORMATS = {
    format.name: format
    for format in (
        Format("android", (".xml",), _unless(r"""[<>&'"\\\n]""")),
        Format("json", (".json",), _backslashed, other_is_fallback=False, explicit_zero=True),
        Format("arb", (".arb",), _backslashed),
        Format("properties", (".properties",), _unless(r"[^ -\[\]-~]")),
        Format("po", (".po", ".pot"), _backslashed, bilingual=True),
        Format("xliff", (".xlf", ".xliff"), _XML, bilingual=True),
        Format("yaml", (".yml", ".yaml"), _unless(r"""['"\\\n]|: | #"""), explicit_zero=True),
        Format("strings", (".strings",), _backslashed),
        Format("stringsdict", (".stringsdict",), _XML, explicit_zero=True),
        Format("xcstrings", (".xcstrings",), _backslashed, bilingual=True, explicit_zero=True),
        Format("resx", (".resx", ".resw"), _XML),
        Format("fluent", (".ftl",), _unless(r"\n")),
    )
}
