"""Text from bytes and files. Only line feeds and carriage returns end a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mtprobe.reading.encodings import detect_encoding
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import DATA_FILE_SIZE, ITEM_COUNT, Limit

_CHUNK_BYTES = 1 << 20


def decode(data: bytes, name: str) -> str:
    """The text of a file called `name`, without its byte order mark. Line ends stay as they are."""
    return data.decode(detect_encoding(lambda: [data], name)).lstrip("\ufeff")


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
        encoding = detect_encoding(lambda: _chunks(path), str(path))
        with path.open(encoding=encoding) as file:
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


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
