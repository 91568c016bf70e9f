"""What discovery finds, and the rest of the check works on."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mtprobe.integrity.project.discovery.loading import decoded
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe_validators.formats import FORMATS, Format
from mtprobe_validators.formats.catalog import MalformedError

# The language of a file that cannot be read far enough to tell.
UNDETERMINED = "und"


@dataclass(frozen=True, slots=True)
class Translation:
    """One language of one file. A bilingual file needs no `source`, nor does one whose keys are sentences."""

    path: Path
    format: Format
    lang: str
    source: Path | None
    source_lang: str
    syntax: str | None = None
    # The path with `*` for the language, where it names one.
    pattern: Path | None = None
    # False for a file that a language should have and has not.
    exists: bool = True

    @property
    def catalogue(self) -> Path:
        """The same for every translation of one source."""
        return self.source or self.pattern or self.path

    def read(self, tree: Tree) -> tuple[bytes, bytes]:
        """The source's bytes and its own."""
        return tree.read(self.source) if self.source else b"", tree.read(self.path) if self.exists else b""

    def texts(self, tree: Tree) -> tuple[str, str]:
        """The source and the translation, as the rules take them. Raises `InputError`."""
        source, own = self.read(tree)
        text = decoded(own, self.path.name, self.format).text
        return self.source_text(source, text), text

    def source_text(self, data: bytes, own_text: str) -> str:
        if self.source:
            return decoded(data, self.source.name, self.format).text
        if self.format.bilingual:
            return ""
        return json.dumps({key: key for key in flat_keys(own_text, self.lang)}, indent=0, ensure_ascii=False)


def flat_keys(text: str, lang: str) -> list[str]:
    """The keys at the top of a JSON file that have text as their value."""
    with suppress(MalformedError):
        entries = FORMATS["json"].read(text, lang).entries.values()
        return [
            each.key for each in entries if len(each.path) == 1 and each.kind == "text" and not each.is_plural
        ]
    return []
