"""A program from the user's configuration: the text on its standard input, the translation on its output."""

import os
import shutil
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from mtprobe.config import Profile, config_path
from mtprobe.identity import digest, file_digest
from mtprobe.messages import Reply
from mtprobe.translators.base import AccessError, Request, Translator
from mtprobe.translators.programs import run_program
from mtprobe_validators.language.tags import normalize_tag
from mtprobe_validators.limits import DOCUMENT_SIZE

# A script is hashed so that editing it retires its answers. A larger file, such as a model, goes by its date.
_LARGEST_HASHED = 1_000_000


class CommandTranslator(Translator):
    """One process for each text, with no shell.

    It starts in the configuration's folder, so that the project under test cannot supply a script or module.
    """

    def __init__(self, name: str, profile: Profile) -> None:
        self.name = name
        self.default_concurrency = profile.concurrency or 1
        self._profile = profile
        self._folder = config_path().parent
        program, *self._arguments = (os.path.expanduser(word) for word in profile.command or ())  # noqa: PTH111
        self._program = program if Path(program).name == program else str(self._folder / program)

    @cached_property
    def identity(self) -> Mapping[str, object]:
        files = [_file_version(self._folder / word) for word in (self._program, *self._arguments)]
        return {
            "command": [self._program, *self._arguments],
            "folder": str(self._folder),
            "files": files,
            "version": self._profile.version,
        }

    @property
    def signature_parts(self) -> dict[str, object]:
        return {"translator": self.name, "settings": digest(self.identity)[:8]}

    def needs(self) -> str | None:
        return None if shutil.which(self._program) else f"install {self._program}, or correct {config_path()}"

    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        return [self._translate(request) for request in requests]

    def _translate(self, request: Request) -> Reply:
        words = [self._program, *(_with_languages(word, request) for word in self._arguments)]
        seconds = self._profile.timeout
        try:
            ended = run_program(words, request.text.encode(), self._folder, seconds, DOCUMENT_SIZE.most)
        except OSError as error:
            raise AccessError(
                f"{self.name} cannot start ({error.strerror}). Check {config_path()}."
            ) from None
        if ended.status == "timeout":
            return Reply(error=f"{self.name} did not end within its timeout of {seconds:g} s.")
        if ended.status == "overflow":
            return Reply(error=DOCUMENT_SIZE.refusal(f"The output of {self.name}"))
        if ended.status:
            return Reply(error=f"{self.name} exited with status {ended.status}: {ended.last_words}")
        try:
            text = ended.output.decode()
        except UnicodeDecodeError:
            return Reply(error=f"The output of {self.name} is not UTF-8.")
        # Programs end their output with a line break, whatever the text had.
        ends_line = request.text.endswith("\n")
        return Reply(
            text if ends_line else text.removesuffix("\n").removesuffix("\r"), characters=len(request.text)
        )


def _with_languages(word: str, request: Request) -> str:
    """Only checked language tags reach the command line; the text never does."""
    word = word.replace("{source_lang}", normalize_tag(request.source_lang, "source_lang"))
    return word.replace("{target_lang}", normalize_tag(request.target_lang))


def _file_version(path: Path) -> object:
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        return None
    facts = path.stat()
    return file_digest(path) if facts.st_size <= _LARGEST_HASHED else [facts.st_size, facts.st_mtime_ns]
