"""What a path says about a file's language, and where its source would be."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from mtprobe.integrity.project.discovery.names import Slot, slots
from mtprobe.integrity.project.discovery.readings import Reading, android_readings, docusaurus_readings
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe_validators.formats import Format, format_for
from mtprobe_validators.language.tags import language_of, nearest, tag_or_none

HINT = re.compile(r"locali[sz]|locale|i18n|l10n|lang|translat|message|strings|intl|\bnls\b", re.IGNORECASE)

_NEUTRAL_NAMES = ("base", "default", "root", "source")
# A folder that holds nothing but translations, which mirror what lies beside it.
_MIRROR = re.compile(r"translations?|translated\w*", re.IGNORECASE)


def format_of(path: Path, tree: Tree) -> Format | None:
    return format_for(path.suffix, lambda: tree.head(path))


class Layouts:
    def __init__(self, tree: Tree, source_lang: str) -> None:
        self._tree = tree
        self._source_lang = source_lang
        self._families: dict[Path, dict[tuple[str, str], dict[str, Slot]]] = {}
        self._named_folders: dict[Path, list[tuple[Path, Slot]]] = {}

    def readings(self, path: Path, format: Format) -> list[Reading]:
        """The languages that a path may name, the likeliest first."""
        if format.qualified_folders and path.parent.name.startswith("values"):
            return list(android_readings(path))
        found = list(docusaurus_readings(path)) if format.is_document else []
        if path.parent.name != "LC_MESSAGES":
            found += (self._in_name(path, slot, format) for slot in slots(path.stem, path.suffix))
        found += (self._in_folder(path, *each, format) for each in self.named_folders(path.parent))
        return sorted(found, key=lambda reading: not reading.has_twin)

    def named_folders(self, folder: Path) -> list[tuple[Path, Slot]]:
        """Those of `folder` and its parents that may be named for a language, from the inside out."""
        if folder not in self._named_folders:
            above = self.named_folders(folder.parent) if folder.name else []
            own = slots(folder.name) or self._unlisted(folder)
            self._named_folders[folder] = [*((folder, slot) for slot in own), *above]
        return self._named_folders[folder]

    def _unlisted(self, folder: Path) -> list[Slot]:
        """Where only a language can stand, one that CLDR lacks is believed."""
        code = folder.name.removesuffix(".lproj")
        tag = tag_or_none(code)
        if tag and (code != folder.name or "LC_MESSAGES" in self._tree.names(folder)):
            return [Slot("", code, folder.name[len(code) :], tag)]
        return []

    def _family(self, folder: Path, slot: Slot) -> Mapping[str, Slot]:
        """By language, the names in a folder that differ from this one only in their language."""
        if folder not in self._families:
            families = self._families[folder] = defaultdict(dict)
            for name, kind in sorted(self._tree.names(folder).items(), key=lambda item: len(item[0])):
                parts = (Path(name).stem, Path(name).suffix) if kind == "file" else (name, "")
                for each in slots(*parts):
                    families[each.before, each.after].setdefault(each.lang, each)
        return self._families[folder].get((slot.before, slot.after), {})

    def _source_names(self, family: Mapping[str, Slot]) -> list[str]:
        wanted = self._source_lang
        usual = ("en-US", "en-GB") if wanted == "en" else ()
        tags, language = (wanted, *usual), language_of(wanted)
        alike = [tag for tag in family if tag.startswith(language)]
        return [family[tag].spelled for tag in (*tags, nearest(wanted, alike) or "") if tag in family]

    def _in_name(self, path: Path, slot: Slot, format: Format) -> Reading:
        """`de.json`, `intl_de.arb`, `README.de.md`, `de.app.yml`."""
        folder, family = path.parent, self._family(path.parent, slot)
        is_hinted = bool(HINT.search(f"{folder.name} {path.stem}"))
        twins = [folder / (slot.before + name + slot.after) for name in self._source_names(family)]
        neutral = [folder / (slot.before + name + slot.after) for name in _NEUTRAL_NAMES if is_hinted]
        plain = []
        if slot.before[1:] and _may_have_plain_name(slot, family, format, is_hinted):
            plain = [folder / (slot.before[:-1] + slot.after)]
            if format.is_document and (HINT.search(folder.name) or _is_title(slot.before)):
                # `translations/README.de.md`, `docs/readme/README.de.md`
                plain += [above / plain[0].name for above in folder.parents[:2]]
        sources = plain + twins + neutral if format.neutral_source else twins + neutral + plain
        if format.beside_media or not (format.is_document or format.general_purpose):
            is_hinted |= _is_large(family)
        elif not slot.before and not format.is_document:
            # `de_DE.ts` beside `en_US.ts` and `fr_FR.ts`.
            is_hinted |= bool(twins) and sum("-" in lang for lang in family) > 2
        return Reading(
            slot.lang,
            (*sources, *self._templates(path, folder, format)),
            folder / f"{slot.before}*{slot.after}",
            _is_certain(slot, family, is_hinted)
            and (not format.is_document or bool(HINT.search(folder.name))),
            bool(twins) and len(family) > 1,
        )

    def _in_folder(self, path: Path, folder: Path, slot: Slot, format: Format) -> Reading:
        """`de.lproj/`, `locale/de/LC_MESSAGES/`, `docs/de/`, `docs-de/`."""
        parent, below = folder.parent, "/".join(path.parts[len(folder.parts) :])
        family = self._family(parent, slot)
        # Some repeat the language in the file's name: `de-DE/de-DE.shop.ini`.
        pieces = [below]
        if slot.spelled in path.name:
            pieces = re.split(rf"(?<![^\W_]){re.escape(slot.spelled)}(?![^\W_])(?=[^/]*$)", below)

        def under(name: str) -> list[Path]:
            tails = dict.fromkeys([name.join(pieces), below])
            return [parent / f"{slot.before}{name}{slot.after}/{tail}" for tail in tails]

        twins = [each for name in self._source_names(family) for each in under(name) if self._tree.has(each)]
        is_apple, is_bare = slot.after == ".lproj", not (slot.before or slot.after)
        is_hinted = bool(HINT.search(parent.name if is_bare else slot.before))
        sources = [*twins, *(under("Base") if is_apple else ())]
        if (not slot.is_doubtful or _is_large(family)) and not slot.after:
            implied = self._implied(parent, slot, below, format, is_hinted)
            is_mirror = format.is_document and _MIRROR.fullmatch(parent.name)
            sources = [parent.parent / below, *sources, *implied] if is_mirror else sources + implied
        is_usual = is_apple or below.startswith("LC_MESSAGES/")
        # A folder beside the source language's, or among several languages in a manual.
        is_hinted |= bool(self._source_names(family)) or (format.is_document and _is_large(family))
        return Reading(
            slot.lang,
            (*sources, *self._templates(path, parent, format)),
            under("*")[0],
            is_usual or _is_certain(slot, family, is_hinted),
            bool(twins) and len(family) > 1,
        )

    def _implied(self, parent: Path, slot: Slot, below: str, format: Format, is_hinted: bool) -> list[Path]:
        """Sources whose path names no language."""
        if slot.before:
            return [parent / slot.before[:-1] / below] if format.is_document or is_hinted else []
        is_sure = is_hinted or not (format.general_purpose or format.is_document)
        found = [parent / name / below for name in _NEUTRAL_NAMES if is_sure]
        if format.is_document or is_hinted:
            # `docs/guide.md` for `docs/de/guide.md`.
            found.append(parent / below)
        if format.is_document and (is_hinted or "/" in below or _is_title(Path(below).stem + ".")):
            # `rules/style.md` for `docs/de/rules/style.md`; `README.md` for `docs/de/README.md`.
            found.append(parent.parent / below)
        return found

    def _templates(self, path: Path, folder: Path, format: Format) -> list[Path]:
        if format.template is None:
            return []
        name = f"{path.stem}{format.template}"
        names = self._tree.names(folder) if folder == path.parent else ()
        beside = [folder / each for each in names if each.endswith(format.template)]
        return [folder / name, folder / "templates" / name, *(beside if len(beside) == 1 else [])]


def _may_have_plain_name(slot: Slot, family: Mapping[str, Slot], format: Format, is_hinted: bool) -> bool:
    """Whether the file without the code is the source: true of `README.de.md`, not of `how-to.md`."""
    if slot.before[-1] not in format.language_separators:
        return False
    if format.beside_media:
        return slot.before.endswith(".") or not slot.is_doubtful
    if format.is_document:
        is_dotted = slot.before.endswith(".") and slot.spelled not in ("ts", "in") and len(slot.spelled) != 3
        is_code = len(slot.spelled) == 2 and (not slot.is_doubtful or _is_large(family))
        return is_dotted or is_code or _is_title(slot.before) or "-" in slot.lang
    is_word = len(slot.spelled) > 2 and slot.is_doubtful and slot.spelled != slot.lang
    return not is_word and (is_hinted or not format.general_purpose)


def _is_title(before: str) -> bool:
    return before.isupper() or before[:-1].lower() == "readme"


def _is_certain(slot: Slot, family: Mapping[str, Slot], is_hinted: bool) -> bool:
    return is_hinted and (not slot.is_doubtful or _is_large(family) or _has_names(family))


def _is_large(family: Mapping[str, Slot]) -> bool:
    """Whether enough names beside it are plainly languages, so that `no/` or `id/` is one too."""
    return len(list(islice((slot for slot in family.values() if not slot.is_doubtful), 2))) > 1


def _has_names(family: Mapping[str, Slot]) -> bool:
    return sum(len(slot.spelled) > 3 for slot in family.values()) > 1
