"""Text from bytes and files. Only line feeds and carriage returns end a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from mtprobe.notes import note
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import DATA_FILE_SIZE, ITEM_COUNT, Limit


def decode(data: bytes, name: str) -> str:
    """The text of a file called `name`, without its byte order mark. Line ends stay as they are."""
    encoding = _announced(_detect(data), name)
    with _decoding(name, encoding):
        return data.decode(encoding).lstrip("\ufeff")


def read_text(path: Path, limit: Limit = DATA_FILE_SIZE) -> str:
    """A whole file. Line ends stay as they are, so that offsets into the text hold."""
    with reading(path, limit):
        return decode(path.read_bytes(), str(path))


def read_lines(path: Path) -> list[str]:
    """The lines of an aligned file. Blank lines keep their places, except at the end."""
    lines = []
    for line in stream_lines(path):
        lines.append(line.removesuffix("\n"))
        if len(lines) > ITEM_COUNT.most:
            raise InputError(ITEM_COUNT.refusal(str(path)))
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def stream_lines(path: Path) -> Iterator[str]:
    """Each line, ending in a line feed unless it is the last, without holding the file in memory."""
    with reading(path):
        status = path.stat()
        encoding = _announced(_file_encoding(path, status.st_mtime_ns, status.st_size), str(path))
        with _decoding(str(path), encoding), path.open(encoding=encoding) as file:
            for line in file:
                # Files joined end to end keep a byte order mark at each joint.
                yield line.lstrip("\ufeff")


@contextmanager
def reading(path: Path, limit: Limit = DATA_FILE_SIZE) -> Iterator[None]:
    """Refuse what is no plain file or is too large, and word the system's failures for the user."""
    try:
        limit.enforce(path.stat().st_size, str(path))
        if not path.is_file():
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not a plain file'}. Name a file.")
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error


def _detect(data: bytes) -> str | None:
    import chardet

    # Left to itself, chardet stops at 200 KB, and calls a file ASCII whose first accent comes later.
    return chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)[
        "encoding"
    ]


@lru_cache(maxsize=64)
def _file_encoding(path: Path, *version: int) -> str | None:
    """Remembered, as a table is read several times to find its dialect."""
    return _detect(path.read_bytes())


def _announced(encoding: str | None, name: str) -> str:
    if encoding is None:
        raise InputError(f"{name} is not a text file. Save it as UTF-8 text.")
    if not encoding.lower().startswith(("utf", "ascii")):
        note(
            f"{name} is not Unicode, and was read as {encoding}. If letters come out wrong, save it as UTF-8."
        )
    return encoding


@contextmanager
def _decoding(name: str, encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(f"{name} is not valid {encoding} throughout. Save it as UTF-8.") from None
