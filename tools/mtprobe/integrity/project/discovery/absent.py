"""The files that a language should have, going by the others, and has not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from mtprobe.integrity.project.discovery.finder import Finder
from mtprobe.integrity.project.discovery.layouts import HINT
from mtprobe.integrity.project.discovery.translation import Translation


def absent_translations(
    chosen: Sequence[Translation], everything: Sequence[Translation], finder: Finder
) -> Iterator[Translation]:
    """Where a language has a folder that mirrors the source's, each source that it lacks."""
    known: defaultdict[Path, dict[Path, Translation]] = defaultdict(dict)
    for translation in everything:
        if translation.source and (folders := _mirrored(translation)):
            known[folders[0]][translation.source] = translation
    mirrors = {folders: each for each in chosen if (folders := _mirrored(each))}
    for (ours, _), example in {(ours, each.format): each for (ours, _), each in mirrors.items()}.items():
        known[ours] = _new_sources(ours, example, finder) | known[ours]
    for (ours, theirs), example in mirrors.items():
        for source, like in known[ours].items():
            path = theirs.joinpath(*source.parts[len(ours.parts) :])
            if not finder.tree.has(path):
                yield replace(like, path=path, source=source, lang=example.lang, exists=False)


def _mirrored(translation: Translation) -> tuple[Path, Path] | None:
    """`locales/en` and `locales/de` for `locales/de/shop/cart.json`."""
    ours, theirs = translation.source, translation.path
    if ours is None or ours.name != theirs.name:
        return None
    pairs = zip(reversed(ours.parts), reversed(theirs.parts), strict=False)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return Path(*ours.parts[:-shared]), Path(*theirs.parts[:-shared])


def _new_sources(folder: Path, example: Translation, finder: Finder) -> dict[Path, Translation]:
    """Sources that no language has yet. Only `locales/en/`, `docs/en/` and their like hold nothing else."""
    is_page = example.format.is_document
    if example.path.is_relative_to(folder) or not (is_page or HINT.search(folder.parent.name)):
        return {}
    alike = (path for path in finder.fresh().walker.files(folder) if path.suffix == example.path.suffix)
    return {path: example for path in alike if is_page or finder.contents.is_catalogue(path, example.format)}
