"""What shows when the languages of a project are compared."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mtprobe.caller import current_caller
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.scan import scan
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.places import named_briefly
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.inline import rules as inline
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.project.rules import DOCUMENT_OUTDATED, TOKEN_LOST
from mtprobe_validators.project.tokens import is_name, lost_token, may_lack_token
from mtprobe_validators.rulebook import rules_of

# The fullest translations speak for all, so that no verdict depends on which languages are asked about.
_MOST_WITNESSES = 7
_FEWEST_SHARING = 3
# What a program fills in is lost however many languages lose it.
_MAY_BE_THE_SOURCES = frozenset(
    rule.code
    for rule in (
        *rules_of("quantities"),
        *rules_of("documents"),
        inline.CHANGED_ADDRESS,
        inline.CHANGED_ATTRIBUTE,
        inline.CHANGED_CODE,
        inline.EXTRA_PLACEHOLDER,
        inline.EXTRA_TAG,
        inline.MISSING_ADDRESS,
        inline.MISSING_MARKDOWN,
        inline.MISSING_TAG,
    )
) - {DOCUMENT_OUTDATED.code}


class Comparison:
    """The translations that a call asks about, beside other languages of the same sources."""

    def __init__(self, project: Project, checkers: Checkers, examined: Sequence[Examined]) -> None:
        self._checkers = checkers
        self._examined = [each for each in examined if each.translation.exists]
        self._catalogues = {
            (each.file, each.translation.lang): each.translation.catalogue for each in examined
        }
        doubted = {each.translation.catalogue for each in self._examined if _raises_a_question(each)}
        candidates = [each for each in (*project.translations, *project.peers) if each.catalogue in doubted]
        chosen = list(_witnesses(candidates, project))
        known = {each.translation: each for each in self._examined}
        further = scan(project, checkers, [each for each in chosen if each not in known])
        known |= {each.translation: each for each in further}
        self._witnesses: defaultdict[Path, list[Examined]] = defaultdict(list)
        self._sharing: defaultdict[object, set[str]] = defaultdict(set)
        for translation in chosen:
            self._witnesses[translation.catalogue].append(known[translation])
            for finding in filter(_may_be_the_sources, known[translation].findings):
                self._sharing[_fault(finding, translation.catalogue)].add(translation.lang)

    def lost_tokens(self) -> Iterator[FileFinding]:
        for examined in self._examined:
            current_caller().on_progress(0, 0)
            own = language_of(examined.translation.lang)
            witnesses = self._witnesses[examined.translation.catalogue]
            witnesses = [each for each in witnesses if language_of(each.translation.lang) != own]
            for key, source, text in _lacking(examined) if witnesses else ():
                others = [other for each in witnesses if (other := _rendering(each, key, source))]
                context = self._checkers.of(examined.translation).context
                context = replace(context, syntax=context.syntax or examined.by_key[key].syntax)
                if token := lost_token(source, text, others, context):
                    message = f"The source and the other languages keep {token}, so it is code. Put it back."
                    finding = TOKEN_LOST.finding(message, expected=token, key=key)
                    doubt = {"severity": "warning", "impact": "misleads"} if is_name(token) else {}
                    yield examined.placed(finding.model_copy(update=doubt))

    def with_shared_faults_folded(self, findings: Iterable[FileFinding]) -> Iterator[FileFinding]:
        """A fault that most languages share becomes one warning for its key, in the first of them."""
        groups: defaultdict[object, list[FileFinding]] = defaultdict(list)
        for finding in findings:
            catalogue = self._catalogues.get((finding.file or "", finding.language or ""))
            if catalogue and _may_be_the_sources(finding) and self._is_shared(finding, catalogue):
                groups[(catalogue, finding.key) if finding.key else _fault(finding, catalogue)].append(
                    finding
                )
            else:
                yield finding
        for group in groups.values():
            catalogue = self._catalogues[group[0].file or "", group[0].language or ""]
            sharing = self._sharing[_fault(group[0], catalogue)]
            languages = sorted(sharing.union(each.language or "" for each in group))
            message = (
                f"{group[0].message} Most languages do the same ({named_briefly(languages)}), "
                "so it may be meant, or the source was edited."
            )
            yield group[0].model_copy(update={"severity": "warning", "message": message, "fix": None})

    def _is_shared(self, finding: FileFinding, catalogue: Path) -> bool:
        sharing = len(self._sharing[_fault(finding, catalogue)])
        translating = sum(
            each.obstacle is None
            if each.translation.format.is_document
            else _rendering(each, finding.key or "", None) is not None
            for each in self._witnesses[catalogue]
        )
        return sharing >= _FEWEST_SHARING and 2 * sharing > translating


def _witnesses(translations: Iterable[Translation], project: Project) -> Iterator[Translation]:
    """One for each language, since `de-CH` is mostly a copy of `de`, and `en-GB` of the source."""
    by_catalogue = defaultdict(list)
    for each in translations:
        if language_of(each.lang) != language_of(each.source_lang):
            by_catalogue[each.catalogue].append(each)
    for group in by_catalogue.values():
        current_caller().on_progress(0, 0)
        fullest: dict[str, Translation] = {}
        for each in sorted(
            group, key=lambda each: (-len(project.tree.peek(each.path)), each.lang, each.path)
        ):
            fullest.setdefault(language_of(each.lang), each)
        yield from list(fullest.values())[:_MOST_WITNESSES]


def _raises_a_question(examined: Examined) -> bool:
    return any(map(_may_be_the_sources, examined.findings)) or any(_lacking(examined))


def _lacking(examined: Examined) -> Iterator[tuple[str, str, str]]:
    """The key and texts of each string that may lack a token, and has no fault of markup to explain it."""
    explained = {each.key for each in examined.findings if each.dimension == "D1" or each.severity == "error"}
    for string in examined.strings:
        # Where a plural's forms differ in their tokens, the rules for placeholders know why.
        text = None if string.plural_forms else string.translation
        if text and may_lack_token(string.source, text) and string.key not in explained:
            yield from [(string.key, string.source, text)] if examined.is_translated(string) else []


def _rendering(examined: Examined, key: str, source: str | None) -> str | None:
    """A copy of the source keeps everything, and so shows nothing."""
    string = examined.by_key.get(key)
    if string is None or not examined.is_translated(string) or source not in (None, string.source):
        return None
    return None if string.translation == source else string.translation


def _may_be_the_sources(finding: FileFinding) -> bool:
    """Raw syntax on a page is a fault in any number of languages."""
    is_visible = finding.impact == "breaks" and finding.dimension == "D4"
    return finding.code in _MAY_BE_THE_SOURCES and not is_visible and finding.code != "number_format"


def _fault(finding: FileFinding, catalogue: Path) -> object:
    place = finding.key or finding.source
    subject = finding.found if finding.code == inline.EXTRA_PLACEHOLDER.code else finding.expected
    return catalogue, place, finding.code, subject or (None if place else finding.message)
