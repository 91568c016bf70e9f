"""What a translator is shown of each record."""

from collections.abc import Iterable, Iterator

from mtprobe.integrity.cases import Case
from mtprobe.translators.base import Request, Translator
from mtprobe_validators import prompsit
from mtprobe_validators.language.tags import normalize_tag


def is_applicable(case: Case, translator: Translator) -> bool:
    """An empty line says nothing about a translator, nor does a D5 record if it cannot take the resources."""
    if case.scope()[0] != "D5":
        return bool(case.source.strip())
    return (translator.takes_glossary or not case.glossary) and (translator.takes_memory or not case.tm)


def requests_for(cases: Iterable[Case], translator: Translator, repeats: int) -> Iterator[Request]:
    """Each request carries its case as its `tag`."""
    for case in cases:
        if is_applicable(case, translator):
            # A term that must stay is a glossary entry for itself. The benchmark does not show its own.
            kept = (
                [] if case.official else [{"source": term, "target": term} for term in case.do_not_translate]
            )
            languages, glossary = (target_of(case), case.source_lang), [*case.glossary, *kept]
            for repeat in range(repeats):
                yield Request(case.source, *languages, case.format, glossary, case.tm, repeat, tag=case)


def target_of(case: Case) -> str:
    """D2 names a locale, which says more than a language."""
    if isinstance(case.official, prompsit.LocaleRecord) and case.official.target_locale:
        return normalize_tag(case.official.target_locale, "target_locale")
    return case.target_lang
