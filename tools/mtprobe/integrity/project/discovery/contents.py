"""What a file's contents settle where its path leaves it open."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mtprobe.integrity.project.discovery.loading import load
from mtprobe.integrity.project.discovery.names import ALSO_COUNTRIES, slots
from mtprobe.integrity.project.discovery.translation import Translation, flat_keys
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe_validators.context import Context, Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.files import passages
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import KeyPath, MalformedError
from mtprobe_validators.language.tags import language_of

# A folder with more files that name no language is no folder of catalogues.
_MOST_CANDIDATES = 12
_FILES_SAMPLED = 3
_NO_PROSE = r"```[^`]*+```|`[^`\n]*+`|<[^<>]*+>|\]\([^()]*+\)"


class Contents:
    """A file that does not load settles nothing. Checking it will say what is wrong."""

    def __init__(self, tree: Tree, source_lang: str) -> None:
        self._tree = tree
        self._source_lang = source_lang
        self._keys: dict[Path, set[KeyPath]] = {}
        self._candidates: dict[tuple[Path, str], list[Path]] = {}
        self._catalogues: dict[Path, bool] = {}

    def text(self, path: Path, format: Format) -> str:
        try:
            return load(path, format, self._tree).text
        except InputError:
            return ""

    def is_catalogue(self, path: Path, format: Format) -> bool:
        """False for a program or for other XML, which share their extensions with catalogues."""
        if path not in self._catalogues:
            if format.qualified_folders:
                is_one = path.parent.name.startswith("values") or "<resources" in self._tree.head(path)
            else:
                is_one = format.is_document or format.holds_messages(self.text(path, format))
            self._catalogues[path] = is_one
        return self._catalogues[path]

    def is_blank(self, path: Path) -> bool:
        return not self._tree.head(path).strip("{}[] \t\r\n")

    def has_sentences_as_keys(self, path: Path, format: Format, lang: str) -> bool:
        """Laravel, i18next and VS Code let the source text be the key, and then need no source file."""
        keys = flat_keys(self.text(path, format), lang) if format.name == "json" else []
        return sum(" " in key for key in keys) > len(keys) / 3

    def language_meant(self, code: str, translations: Sequence[Translation]) -> str:
        """`br` is Breton, unless its files are in the language of Brazil."""
        from mtprobe_validators.language.identifier import likelihoods

        texts: list[str] = []
        for each in sorted(translations, key=lambda each: -len(self._tree.peek(each.path)))[:_FILES_SAMPLED]:
            with suppress(InputError):
                context = Context(code, each.source_lang, policy=Policy.PROJECT)
                found = passages(*each.texts(self._tree), each.format, context)
                texts += (one.hypothesis for one in found if one.hypothesis != one.source)
        chances = likelihoods(" ".join(re.findall(r"\w+", " ".join(texts)))) if texts else {}
        national = ALSO_COUNTRIES[code]
        # The identifier takes Malay for Indonesian.
        chance = chances.get(language_of(national), 0) + (chances.get("id", 0) if national == "ms" else 0)
        return national if chance > 0.5 else code

    def is_written_apart(self, path: Path, format: Format, lang: str, source: Path) -> bool:
        """Whether a page is in the source language and its own work, as `docs/hr/README.md` may be."""
        from mtprobe_validators.language.identifier import code_of, other_language

        ours, theirs = (re.sub(_NO_PROSE, " ", self.text(each, format)) for each in (source, path))
        if other_language(" ".join(re.findall(r"\w+", theirs)), code_of(lang)) != code_of(self._source_lang):
            return False
        words = set(re.findall(r"\w{4,}", theirs))
        return len(words.intersection(re.findall(r"\w{4,}", ours))) < len(words) / 2

    def source_by_keys(self, path: Path, format: Format, lang: str) -> Path | None:
        """A file beside this one, or a folder up, that names no other language and has most of its keys."""
        place = path.parent, path.suffix
        if place not in self._candidates:
            # Android merges the files of a folder, whatever their names.
            folders = [path.parent.with_name("values")] if format.qualified_folders else path.parents[:2]
            near = (folder / name for folder in folders for name in self._tree.names(folder))
            self._candidates[place] = [
                each
                for each in near
                if each.suffix == path.suffix
                and all(slot.lang == self._source_lang for slot in slots(each.stem))
                and self._tree.has(each)
            ]
        candidates = self._candidates[place]
        is_crowded = len(candidates) > _MOST_CANDIDATES and not format.qualified_folders
        if not candidates or is_crowded or path in candidates:
            return None
        shares = {each: self.share_of_keys(path, lang, each, format) for each in candidates}
        best = max(shares, key=shares.__getitem__)
        return best if shares[best] > 0.6 else None

    def share_of_keys(self, path: Path, lang: str, source: Path, format: Format) -> float:
        """How many of a file's keys are in `source` too."""
        keys = self._text_keys(path, format, lang)
        return len(keys & self._text_keys(source, format, self._source_lang)) / (len(keys) or 1)

    def _text_keys(self, path: Path, format: Format, lang: str) -> set[KeyPath]:
        if path not in self._keys:
            try:
                entries = format.read(self.text(path, format), lang).entries
            except (InputError, MalformedError):
                entries = {}
            self._keys[path] = {key for key, entry in entries.items() if entry.kind == "text"}
        return self._keys[path]
