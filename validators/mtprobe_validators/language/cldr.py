"""CLDR data that no other locale can have touched, put together one table at a time.

Babel resolves aliases in place, inside tables that all locales share. So once Japanese stand-alone
month names have been read, the German ones are Japanese too. Each locale here gets tables of its own.
"""

import pickle
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from babel import Locale, localedata
from babel.core import get_global

# Dropped at once, so that they take no memory and none of the garbage collector's time.
_UNUSED_TABLES = (
    "compact_currency_formats", "compound_unit_patterns", "date_fields", "interval_formats", "languages",
    "list_patterns", "meta_zones", "quarters", "scripts", "territories", "time_zones", "unit_display_names",
    "variants",
)  # fmt: skip


class IsolatedLocale(Locale):
    @classmethod
    def like(cls, locale: Locale) -> "IsolatedLocale":
        return cls(locale.language, locale.territory, locale.script, locale.variant)

    @cached_property
    def _files(self) -> tuple[dict[str, Any], ...]:
        return _layers(str(self))

    @cached_property
    def _data(self) -> localedata.LocaleDataDict:
        return localedata.LocaleDataDict(_Tables(self._files))

    def entry(self, table: str, key: str) -> dict[str, Any]:
        """One unit's patterns or one currency's names. These hold no aliases, so they need no resolving."""
        merged: dict[str, Any] = {}
        for layer in self._files:
            localedata.merge(merged, layer.get(table, {}).get(key, {}))
        return merged


class _Tables(dict[str | int | None, Any]):
    """Merging a locale with its ancestors is most of the cost of loading it, and few tables are used."""

    def __init__(self, layers: tuple[dict[str, Any], ...]) -> None:
        self._layers = layers

    def __missing__(self, table: str) -> Any:
        merged: dict[str, Any] = {}
        for layer in self._layers:
            localedata.merge(merged, {table: layer.get(table)})
        return self.setdefault(table, merged[table])


@cache
def _layers(name: str) -> tuple[dict[str, Any], ...]:
    """Babel's files for a locale, from the root down."""
    data = pickle.loads((files("babel") / "locale-data" / f"{name}.dat").read_bytes())
    own = {table: data[table] for table in data.keys() - _UNUSED_TABLES}
    if name == "root":
        return (own,)
    shorter = "" if localedata._is_non_likely_script(name) else name.rpartition("_")[0]
    return (*_layers(get_global("parent_exceptions").get(name) or shorter or "root"), own)
