"""Translations into languages that CLDR does not list, known by standing among the others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mtprobe.integrity.project.discovery.contents import Contents
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe_validators.language.tags import language_of, tag_or_none

_CODE = re.compile(r"[a-z]{2,3}(?:[-_@][A-Za-z0-9]{1,8}){0,3}")
# MediaWiki's notes for translators, and pseudo-locales.
_NO_LANGUAGE = re.compile(r"q[a-t][a-z]\b.*|.*[-_]r?X[ABC]|xx\b.*")


def unlisted_translations(
    found: Sequence[Translation], passed_over: set[Path], tree: Tree, contents: Contents
) -> Iterator[Translation]:
    """A file is one if its path fits theirs, with a code for the language, and it has the source's keys."""
    examples = {each.pattern: each for each in found if each.pattern and not each.format.bilingual}
    for pattern, example in examples.items() if passed_over else ():
        if example.source is None or example.format.is_document:
            continue
        for path, code in _fitting(pattern, tree):
            tag = tag_or_none(code) if path in passed_over and not _NO_LANGUAGE.fullmatch(code) else None
            is_another = tag and language_of(tag) != language_of(example.source_lang)
            if tag and is_another and contents.share_of_keys(path, tag, example.source, example.format) > 0.6:
                passed_over.discard(path)
                yield replace(example, path=path, lang=tag)


def _fitting(pattern: Path, tree: Tree) -> Iterator[tuple[Path, str]]:
    at = next((index for index, part in enumerate(pattern.parts) if "*" in part), None)
    if at is None:
        return
    folder, below = Path(*pattern.parts[:at]), "/".join(pattern.parts[at + 1 :])
    before, _, after = pattern.parts[at].partition("*")
    for name in tree.names(folder):
        code = name[len(before) : len(name) - len(after)]
        if name == before + code + after and _CODE.fullmatch(code):
            yield folder / name / below.replace("*", code), code
