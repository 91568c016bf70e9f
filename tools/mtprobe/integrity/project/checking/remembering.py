"""What checking a file showed, kept on disk under all that it depends on."""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

import mtprobe_validators
from mtprobe.identity import digest
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.errors import MtprobeError
from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.passage import Passage
from mtprobe_validators.resources.states import StringState

_MOST_BYTES = 256 * 2**20
# JSON gives this tuple back as a list.
_PLURAL_FORMS = StringState._fields.index("plural_forms")


class Remembered:
    """Only a shortcut: where the cache cannot be used, the work is done again."""

    def __init__(self) -> None:
        # A worker only packs, and should not wait for the cache's libraries.
        from mtprobe.translators.cache import TranslationCache

        self._cache: TranslationCache | None = None
        with suppress(OSError):
            self._cache = TranslationCache("checks", _MOST_BYTES)

    def get(self, key: str, translation: Translation) -> Examined | None:
        try:
            stored = self._cache.get(key) if self._cache else None
            return unpacked(stored, translation) if stored else None
        except (MtprobeError, OSError):
            self._cache = None
        except (ValueError, TypeError, zlib.error):
            pass
        return None

    def put(self, texts: Mapping[str, str]) -> None:
        if self._cache and texts:
            with suppress(MtprobeError, OSError):
                self._cache.put(texts)

    def close(self) -> None:
        if self._cache:
            self._cache.release()


def key_of(settings: object, *contents: bytes) -> str:
    return digest([_code_version(), settings, [hashlib.sha256(data).hexdigest() for data in contents]])


@cache
def _code_version() -> str:
    """An installation from git changes while its version number does not."""
    folders = Path(mtprobe_validators.__file__).parent, Path(__file__).parents[1]
    files = sorted(str(path) for folder in folders for path in folder.rglob("*.py"))
    return digest([(name, *attrgetter("st_mtime_ns", "st_size")(Path(name).stat())) for name in files])


def packed(examined: Examined) -> str:
    """Also how a worker hands it over, which is quicker than a pickle."""
    passages = [
        (*each[:2], each.line, each.span.start, each.span.end) for each in examined.passages if each.span
    ]
    parts = (
        examined.file,
        [finding.model_dump(exclude_none=True) for finding in examined.findings],
        examined.strings,
        passages,
        sorted(examined.copied),
        examined.obstacle,
    )
    text = json.dumps(parts, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(errors="surrogatepass"), 1)).decode()


def _string(row: list[Any]) -> StringState:
    row[_PLURAL_FORMS] = tuple(row[_PLURAL_FORMS])
    return StringState._make(row)


def unpacked(stored: str, translation: Translation) -> Examined:
    file, findings, strings, passages, copied, obstacle = json.loads(zlib.decompress(b64decode(stored)))
    return Examined(
        translation,
        file,
        [FileFinding.model_validate(finding) for finding in findings],
        list(map(_string, strings)),
        [Passage(ours, theirs, None, line, in_hypothesis(*span)) for ours, theirs, line, *span in passages],
        frozenset(copied),
        obstacle,
    )
