"""A language as read out of a path, and the frameworks whose paths leave no doubt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mtprobe.integrity.project.discovery.names import LOCALE
from mtprobe_validators.language.tags import tag_or_none

_ANDROID = re.compile(
    r"values((?:-m[cn]c\d+)*)-(b\+[a-z]{2,3}(?:\+\w+)*|(?!car|tv|hdr)[a-z]{2,3}(?:-r[A-Z]{2})?)(-.+)?"
)
_DOCUSAURUS = re.compile(
    rf"(?P<site>.*)/i18n/(?P<lang>{LOCALE})/docusaurus-plugin-content-"
    r"(?:docs(?:-(?P<id>[^/]+))?/(?P<version>[^/]+)|(?P<kind>blog|pages))/(?P<page>.+)"
)


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a language out of a path."""

    lang: str
    # Where the source may be, the likeliest first.
    sources: tuple[Path, ...]
    # The path with `*` for the language.
    pattern: Path
    # Whether the path is surely a translation's, even if no source is found.
    is_certain: bool = False
    # Whether the same path exists for the source language, or for others if this is the source's.
    has_twin: bool = False


def android_readings(path: Path) -> Iterator[Reading]:
    match = _ANDROID.fullmatch(path.parent.name)
    if match and (lang := tag_or_none(match[2])):
        folders = dict.fromkeys([f"values{match[1]}{match[3] or ''}", "values"])
        sources = tuple(path.parent.with_name(name) / path.name for name in folders)
        yield Reading(lang, sources, path.parent.with_name("values-*") / path.name, is_certain=True)


def docusaurus_readings(path: Path) -> Iterator[Reading]:
    match = _DOCUSAURUS.fullmatch(path.as_posix())
    if match and (lang := tag_or_none(match["lang"])):
        folder = {"blog": "blog", "pages": "src/pages"}.get(match["kind"]) or match["id"] or "docs"
        if match["version"] not in (None, "current"):
            folder = f"{match['id'] + '_' if match['id'] else ''}versioned_docs/{match['version']}"
        source = Path(match["site"], folder, match["page"])
        yield Reading(lang, (source,), source, is_certain=True, has_twin=True)
