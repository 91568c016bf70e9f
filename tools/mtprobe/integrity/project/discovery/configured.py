"""The translations that `[[files]]` in mtprobe.toml describes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mtprobe.integrity.project.discovery.layouts import format_of
from mtprobe.integrity.project.discovery.names import LOCALE
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe.integrity.project.settings import SETTINGS_FILE, FilePattern, Settings, inside
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import FORMATS, Format
from mtprobe_validators.language.tags import normalize_tag, tag_or_none


class Described(NamedTuple):
    format: Format
    # None where the file states its languages itself.
    lang: str | None
    source: Path | None
    syntax: str | None


def described(path: Path, root: Path, settings: Settings, source_lang: str, tree: Tree) -> Described | None:
    """What the first pattern that matches says of a file."""
    if not settings.files or not path.is_relative_to(root):
        return None
    name = path.relative_to(root).as_posix()
    for pattern in settings.files:
        if match := _compiled(pattern.target).fullmatch(name):
            format = FORMATS[pattern.format] if pattern.format else format_of(path, tree)
            return _described(pattern, match, format, root, source_lang)
    return None


def _described(
    pattern: FilePattern, match: re.Match[str], format: Format | None, root: Path, source_lang: str
) -> Described:
    place = f"{SETTINGS_FILE}, target {pattern.target[:80]!r}"
    if format is None:
        raise InputError(f"{place}: add a format, as {Path(match[0]).name} does not show it.")
    source = None
    if pattern.source:
        wildcards = (text for name, text in match.groupdict().items() if name != "lang")
        name = re.sub(r"\*\*/|\*+", lambda _: next(wildcards, ""), pattern.source)
        source = inside(root, name.replace("{lang}", source_lang))
    elif not format.bilingual:
        raise InputError(f"{place}: add a source, as {format.name} files hold only the translation.")
    named = match.groupdict().get("lang")
    lang = normalize_tag(pattern.lang, f"{place}, lang") if pattern.lang else named and tag_or_none(named)
    if not (lang or format.bilingual):
        raise InputError(f"{place}: put {{lang}} in it, or add a lang.")
    return Described(format, lang or None, source, pattern.syntax)


@lru_cache(maxsize=256)
def _compiled(target: str) -> re.Pattern[str]:
    return re.compile("".join(_pattern_parts(target.removeprefix("./"))))


def _pattern_parts(target: str) -> Iterator[str]:
    has_lang = False
    for number, part in enumerate(re.split(r"(\{lang\}|\*\*/|\*+)", target)):
        if part == "{lang}":
            yield "(?P=lang)" if has_lang else f"(?P<lang>{LOCALE})"
            has_lang = True
        elif part.startswith("*"):
            yield f"(?P<wildcard{number}>{ {'*': '[^/]*', '**/': '(?:.*/)?'}.get(part, '.*') })"
        else:
            yield re.escape(part)
