"""CLDR data that no other locale can have touched.

Babel resolves aliases in place, inside tables that all locales share. So once Japanese stand-alone
month names have been read, the German ones are Japanese too. Each locale here gets tables of its own.
"""

from functools import cached_property

from babel import Locale, localedata

_UNUSED_TABLES = ("languages", "meta_zones", "scripts", "territories", "time_zones", "variants")


class IsolatedLocale(Locale):
    @classmethod
    def like(cls, locale: Locale) -> "IsolatedLocale":
        return cls(locale.language, locale.territory, locale.script, locale.variant)

    @cached_property
    def _data(self) -> localedata.LocaleDataDict:
        with localedata._cache_lock:
            shared, localedata._cache = localedata._cache, {}
            try:
                data = localedata.load(str(self))
            finally:
                localedata._cache = shared
        return localedata.LocaleDataDict({name: data[name] for name in data.keys() - _UNUSED_TABLES})
