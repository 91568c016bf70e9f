"""A project's source texts with their translations."""

from collections.abc import Iterator

from mtprobe.integrity.checker import Checker
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe_validators.context import Context, Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.passage import Passage


def project_passages(project: Project) -> Iterator[tuple[Translation, Passage]]:
    """Files that do not load are left out; `validate_files` reports them."""
    for translation in project.translations:
        context = Context(
            translation.lang, translation.source_lang, translation.syntax, policy=Policy.PROJECT
        )
        try:
            found = Checker(context, translation.format).passages(*translation.texts(project.tree))
        except InputError:
            continue
        yield from ((translation, passage) for passage in found)
