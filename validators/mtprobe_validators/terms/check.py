"""D5 for one segment: the glossary, the memory, and which of them wins."""

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, has_errors
from mtprobe_validators.termbase.memory import MemoryEntry
from mtprobe_validators.terms import rules
from mtprobe_validators.terms.glossary_check import check_glossary
from mtprobe_validators.terms.memory_check import check_memory

_MEMORY_CODES = (rules.MEMORY_IGNORED.code, rules.FUZZY_PASTED.code)


def check_terms(
    source: str, hypothesis: str, source_prose: str, hypothesis_prose: str, context: Context
) -> list[Finding]:
    """The memory is compared with the texts as they are; terms are sought in their prose, markup masked."""
    glossary = context.glossary
    term_findings = check_glossary(source_prose, hypothesis_prose, glossary) if glossary else []
    # The forms of a plural share a source or two, so a match for that source cannot bind them all.
    if context.memory is None or context.plural_counts is not None:
        return term_findings

    def obeys_glossary(entry: MemoryEntry) -> bool:
        start = source.find(entry["source"])
        prose = source_prose[start : start + len(entry["source"])] if start >= 0 else source_prose
        return glossary is None or not has_errors(check_glossary(prose, entry["target"], glossary))

    memory_findings = check_memory(source, hypothesis, context.memory, context, obeys_glossary)
    if not (has_errors(term_findings) and has_errors(memory_findings)):
        return term_findings + memory_findings
    # One defect: reusing the match repairs the terms too, and a wrong term is why a pasted match is wrong.
    return memory_findings if memory_findings[0].code == rules.MEMORY_IGNORED.code else term_findings


def misuses_memory(findings: list[Finding]) -> bool:
    """Whether the translation as a whole is the wrong match, or is not the right one."""
    return has_errors(each for each in findings if each.code in _MEMORY_CODES)
