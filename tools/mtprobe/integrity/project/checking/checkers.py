"""A project's settings as a checker for each of its languages."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from mtprobe.identity import digest
from mtprobe.integrity.checker import Checker, project_signature
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.settings import inside
from mtprobe_validators.context import Context, Policy
from mtprobe_validators.errors import InputError


@dataclass(frozen=True, slots=True)
class Checkers:
    # For a language that has no terminology.
    plain: Context
    # By source and target language.
    by_languages: dict[tuple[str, str], Checker]

    def of(self, translation: Translation) -> Checker:
        checker = self.by_languages.get((translation.source_lang, translation.lang)) or Checker(
            replace(self.plain, target_lang=translation.lang, source_lang=translation.source_lang)
        )
        return checker.for_file(translation.format, translation.syntax)

    def signature(self, **settings: object) -> str:
        tokens = digest(self.plain.tokens)[:8] if self.plain.tokens else None
        return project_signature(
            self.plain.source_lang, self.by_languages.values(), tokens=tokens, **settings
        )


def project_checkers(project: Project, glossary_path: str | Path | None = None) -> Checkers:
    settings = project.settings
    languages = sorted({(translation.source_lang, translation.lang) for translation in project.translations})
    plain = Context(
        project.source_lang,
        project.source_lang,
        do_not_translate=settings.do_not_translate,
        policy=Policy.PROJECT,
        tokens=settings.tokens,
    )
    checkers = {
        (source, target): Checker(replace(plain, target_lang=target, source_lang=source))
        for source, target in languages
    }
    if glossary := glossary_path or (settings.glossary and inside(project.root, settings.glossary)):
        _supply(
            checkers,
            glossary,
            lambda checker, path: checker.with_terminology(glossary_path=path),
            "glossary",
            project,
        )
    if settings.tm:
        memory = inside(project.root, settings.tm)
        _supply(
            checkers, memory, lambda checker, path: checker.with_terminology(tm_path=path), "memory", project
        )
    return Checkers(plain, checkers)


def _supply(
    checkers: dict[tuple[str, str], Checker],
    path: str | Path,
    add: Callable[[Checker, str], Checker],
    name: str,
    project: Project,
) -> None:
    """Give a glossary or memory to each language that it covers. Covering none is an error."""
    failures: dict[tuple[str, str], InputError] = {}
    for languages, checker in checkers.items():
        try:
            checkers[languages] = add(checker, str(path).replace("{lang}", languages[1]))
        except InputError as error:
            failures[languages] = error
    if not failures:
        return
    first = next(iter(failures.values()))
    if len(failures) == len(checkers):
        raise first
    project.notes.append(f"No {name} was applied to {', '.join(lang for _, lang in failures)}: {first}")
