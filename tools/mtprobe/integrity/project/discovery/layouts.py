"""What a path says about a file's language, and where its source would be."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from babel import localedata

from mtprobe_validators.formats import EXTENSIONS, Format
from mtprobe_validators.language.tags import COUNTRIES_AS_LANGUAGES, language_of, tag_or_none

LOCALE = (
    r"[a-z]{2,3}(?:[-_](?:[A-Z][a-z]{3}|han[st]|latn|cyrl))?"
    r"(?:[-_](?:[A-Za-z]{2}|\d{3}))?(?:@\w+|[-_]valencia)?"
)
_ANDROID = re.compile(
    r"values((?:-m[cn]c\d+)*)-(b\+[a-z]{2,3}(?:\+\w+)*|(?!car|tv|hdr)[a-z]{2,3}(?:-r[A-Z]{2})?)(-.+)?"
)
_DOCUSAURUS = re.compile(rf"(.*)/i18n/({LOCALE})/docusaurus-plugin-content-(?:(docs)/current|(blog))/(.+)")
_HINT = re.compile(r"locale|i18n|l10n|lang|translat|message|strings|intl|\bnls\b", re.IGNORECASE)
# Language codes that folders and files are more often named for other reasons.
_ALSO_WORDS = re.compile(r"aa|an|as|be|co|id|ie|in|io|is|ml|my|no|or|os|rm|sa|sc|se|so|ss|to|ts|[a-z]{3}")
_NOT_IN_CLDR = frozenset({"tl"})
_NEUTRAL_NAMES = ("base", "default")
_OLD_APPLE_NAMES = {
    "English": "en",
    "French": "fr",
    "German": "de",
    "Japanese": "ja",
    "Italian": "it",
    "Spanish": "es",
    "Dutch": "nl",
}


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a language out of a path."""

    lang: str
    # Where the source may be, the likeliest first.
    sources: tuple[Path, ...]
    # Whether the path is surely a translation's, even if no source is found.
    is_certain: bool = False


def format_of(path: Path) -> Format | None:
    return EXTENSIONS.get(path.suffix.lower())


def readings(path: Path, format: Format, source_lang: str) -> Iterator[Reading]:
    """The languages that a path may name: in the file's name, then in its folders from the inside out."""
    if format.name == "android":
        yield from _android(path)
        return
    if site := _DOCUSAURUS.fullmatch(path.as_posix()):
        yield Reading(tag_or_none(site[2]) or site[2], (Path(site[1], site[3] or site[4], site[5]),))
    if path.parent.name != "LC_MESSAGES":
        yield from _in_name(path, format, source_lang)
    for index in reversed(range(1, len(path.parts) - 1)):
        yield from _in_folder(path, index, format, source_lang)


@lru_cache(maxsize=4096)
def known_language(name: str) -> str | None:
    """The tag that `name` spells, if it is a real language's."""
    name = COUNTRIES_AS_LANGUAGES.get(name, name)
    tag = tag_or_none(name) if re.fullmatch(LOCALE, name) else None
    return tag if tag and (localedata.exists(language_of(tag)) or language_of(tag) in _NOT_IN_CLDR) else None


def _android(path: Path) -> Iterator[Reading]:
    match = _ANDROID.fullmatch(path.parent.name)
    if match and (lang := tag_or_none(match[2])):
        folders = dict.fromkeys([f"values{match[1]}{match[3] or ''}", "values"])
        yield Reading(
            lang, tuple(path.parent.with_name(name) / path.name for name in folders), is_certain=True
        )


def _in_name(path: Path, format: Format, source_lang: str) -> Iterator[Reading]:
    """`de.json`, `intl_de.arb`, `README.de.md`, `de.app.yml`."""
    stem = path.stem
    cuts = [(match.end(), len(stem)) for match in re.finditer(r"^|[._-]", stem)]
    for start, end in [*cuts, *([(0, stem.index("."))] if "." in stem else [])]:
        # Upper case is for names such as README_DE.
        lang = known_language(stem[start:end]) or (known_language(stem[start:end].lower()) if start else None)
        if lang is None:
            continue
        before, after = stem[:start], stem[end:] + path.suffix
        names = _spellings(source_lang) + (_NEUTRAL_NAMES if _is_hinted(path) else ())
        named = [path.with_name(before + name + after) for name in names]
        plain = (
            [path.with_name(before[:-1] + after)]
            if before[1:] and _may_have_plain_name(path, before, lang, format)
            else []
        )
        sources = plain + named if format.name in ("properties", "resx") else named + plain
        is_certain = not format.is_document and _is_hinted(path) and not _is_doubtful(lang)
        yield Reading(lang, (*sources, *_templates(path, path.parent, format)), is_certain)


def _may_have_plain_name(path: Path, before: str, lang: str, format: Format) -> bool:
    """Whether the file without the code is the source: true of `README.de.md`, not of `how-to.md`."""
    if format.is_document:
        is_title = before.isupper() or before[:-1].lower() == "readme"
        return (before.endswith(".") and lang not in ("ts", "in")) or is_title or "-" in lang
    if format.name == "properties":
        # A hyphen names a Spring profile.
        return before.endswith("_")
    return format.name not in ("json", "yaml") or _is_hinted(path)


def _in_folder(path: Path, index: int, format: Format, source_lang: str) -> Iterator[Reading]:
    """`de.lproj/`, `locale/de/LC_MESSAGES/`, `docs/de/`."""
    name, below = path.parts[index], path.parts[index + 1 :]
    code = name.removesuffix(".lproj")
    is_apple, is_certain = code != name, code != name or below[0] == "LC_MESSAGES"
    lang = (tag_or_none(_OLD_APPLE_NAMES.get(code, code)) if is_certain else None) or known_language(code)
    if lang is None:
        return
    parent = Path(*path.parts[:index])
    folders = list(_spellings(source_lang))
    if is_apple:
        old_names = [old for old, tag in _OLD_APPLE_NAMES.items() if tag == source_lang]
        folders = [f"{folder}.lproj" for folder in (*folders, "Base", *old_names)]
    is_document, is_hinted = format.is_document, bool(_HINT.search(parent.name))
    is_plausible = not _is_doubtful(lang) or (is_document and _has_other_languages(parent))
    if is_plausible and is_hinted:
        folders += _NEUTRAL_NAMES
    if is_plausible and (is_document or is_hinted):
        # The source may be one level up: `docs/guide.md` for `docs/de/guide.md`.
        folders.append("")
    sources = (*(parent.joinpath(folder, *below) for folder in folders), *_templates(path, parent, format))
    yield Reading(lang, sources, not is_document and (is_certain or (is_hinted and not _is_doubtful(lang))))


def _is_hinted(path: Path) -> bool:
    return bool(_HINT.search(f"{path.parent.name} {path.stem}"))


def _is_doubtful(lang: str) -> bool:
    return bool(_ALSO_WORDS.fullmatch(lang))


def _has_other_languages(parent: Path) -> bool:
    return any((parent / code).is_dir() for code in ("de", "es", "fr", "ja", "ko", "pt", "ru", "zh"))


def _templates(path: Path, folder: Path, format: Format) -> list[Path]:
    if format.template is None:
        return []
    name = f"{path.stem}{format.template}"
    beside = sorted(folder.glob(f"*{format.template}")) if folder == path.parent else []
    return [folder / name, folder / "templates" / name, *(beside if len(beside) == 1 else [])]


@lru_cache(maxsize=64)
def _spellings(source_lang: str) -> tuple[str, ...]:
    """The names under which files in the source language may be kept."""
    language = language_of(source_lang)
    regions = ("US", "GB") if language == "en" else (language.upper(),)
    tags = [source_lang, language, *(f"{language}-{region}" for region in regions)]
    names = (
        name
        for tag in tags
        for spelled in (tag, tag.lower())
        for name in (spelled, spelled.replace("-", "_"))
    )
    return tuple(dict.fromkeys(names))
