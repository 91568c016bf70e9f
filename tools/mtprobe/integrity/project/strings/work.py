"""The strings and passages of one translation that need work, or that were worked on."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from mtprobe.integrity.project.checking.changes import Changes
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.remembering import Remembered, key_of, packed
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.gate.coverage import fallback_of
from mtprobe.integrity.project.places import encodable
from mtprobe.integrity.project.strings.result import ListedString, Status
from mtprobe_validators.documents import pending_passages
from mtprobe_validators.findings import Span
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.passage import Passage
from mtprobe_validators.resources.states import StringState


class Work:
    """In one state of a project."""

    def __init__(self, project: Project, checkers: Checkers, examined: Sequence[Examined]) -> None:
        self._project = project
        self._checkers = checkers
        self._files = {(each.translation.lang, each.translation.catalogue): each for each in examined}

    def in_file(self, examined: Examined, changes: Changes) -> list[ListedString]:
        """In the source's order."""
        if examined.obstacle:
            return []
        if examined.translation.format.is_document:
            return sorted(self._passages(examined, changes), key=lambda each: each.source_line or 0)
        return list(self._strings(examined, changes))

    def _strings(self, examined: Examined, changes: Changes) -> Iterator[ListedString]:
        source_file = self._source_name(examined)
        for string in examined.strings:
            if status := self._status(string, examined, changes):
                yield _listed(
                    examined,
                    status,
                    key=string.key,
                    source=string.source,
                    translation=string.translation,
                    comment=string.comment,
                    plural_forms=list(string.plural_forms),
                    line=string.line,
                    source_file=source_file,
                    source_line=string.source_line,
                    source_forms=string.source_forms or None,
                    translation_forms=string.translation_forms or None,
                    previous_source=changes.stale.get(string.key),
                )

    def _status(self, string: StringState, examined: Examined, changes: Changes) -> Status | None:
        if string.key in changes.stale or string.status in ("pending", "review", "outdated"):
            return "stale"
        if examined.is_translated(string):
            return "changed" if string.key in changes.changed else None
        return None if string.optional or self._has_fallback(examined, string.key) else "missing"

    def _has_fallback(self, examined: Examined, key: str | None) -> bool:
        """`de-AT` has what `de` has, and `en-GB` what the source has."""
        translation = examined.translation
        if language_of(translation.lang) == language_of(translation.source_lang):
            return True
        broader = self._files.get((fallback_of(translation.lang), translation.catalogue))
        string = broader.by_key.get(key) if broader and key else None
        return bool(broader and string and broader.is_translated(string))

    def _passages(self, page: Examined, changes: Changes) -> Iterator[ListedString]:
        """With their markup, which a translation must keep."""
        source, text = page.translation.texts(self._project.tree)
        common: dict[str, Any] = {
            "key": None,
            "comment": None,
            "plural_forms": [],
            "source_file": self._source_name(page),
        }
        for each in [] if self._has_fallback(page, None) else self._pending(page, source, text):
            spelled = _spelled(each.span, source) or each.source
            yield _listed(page, "missing", source=spelled, translation=None, source_line=each.line, **common)
        touched = [
            each
            for each in page.passages
            if each.hypothesis in changes.stale or each.hypothesis in changes.changed
        ]
        originals = {each.source: each for each in self._pending(page, source, "")} if touched else {}
        for each in touched:
            if each.source == each.hypothesis:
                continue
            original = originals.get(each.source)
            yield _listed(
                page,
                "stale" if each.hypothesis in changes.stale else "changed",
                source=(original and _spelled(original.span, source)) or each.source,
                translation=_spelled(each.span, text) or each.hypothesis,
                line=each.line,
                source_line=original and original.line,
                previous_source=changes.stale.get(each.hypothesis),
                **common,
            )

    def _pending(self, page: Examined, source: str, text: str) -> list[Passage]:
        """Kept like a check's passages, so that a later page of the list parses no document again."""
        translation = page.translation
        key = key_of(("pending", page.fingerprint, bool(text)))
        with closing(Remembered()) as remembered:
            if not (known := remembered.get(key, translation)):
                context = self._checkers.of(translation).context
                passages = pending_passages(source, text, translation.format.name, context)
                known = Examined(translation, page.file, passages=passages)
                remembered.put({key: packed(known)})
        return known.passages

    def _source_name(self, examined: Examined) -> str | None:
        source = examined.translation.source
        return self._project.name_of(source) if source else None


def _listed(examined: Examined, status: Status, **fields: Any) -> ListedString:
    for name, value in fields.items():
        if isinstance(value, str):
            fields[name] = encodable(value)
        elif isinstance(value, dict):
            fields[name] = {form: encodable(text) for form, text in value.items()}
    return ListedString(file=examined.file, language=examined.translation.lang, status=status, **fields)


def _spelled(span: Span | None, text: str) -> str:
    return text[span.start : span.end].replace("\r\n", "\n") if span else ""
