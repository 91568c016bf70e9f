"""Unpacks a tar archive that nobody has vouched for."""

import gzip
import lzma
import shutil
import tarfile
import zlib
from pathlib import Path, PurePosixPath

from mtprobe_validators.limits import ARCHIVE_SIZE, FILE_COUNT

_CHUNK = 1 << 20


class BadArchiveError(Exception):
    """The message completes "the archive cannot be used: ..."."""


def unpack(archive: Path, folder: Path) -> None:
    """Write the archive's plain files under `folder`, without its owners or permissions."""
    try:
        with tarfile.open(archive, encoding="utf-8") as members:
            size = 0
            for count, member in enumerate(members, 1):
                size += member.size
                ARCHIVE_SIZE.enforce(size, "The archive")
                FILE_COUNT.enforce(count, "The archive")
                _write(members, member, folder)
            # gzip checks its CRC only at the end of the stream, which tar stops short of.
            while chunk := members.fileobj.read(_CHUNK):
                size += len(chunk)
                ARCHIVE_SIZE.enforce(size, "The archive")
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError):
        raise BadArchiveError("it is damaged, cut short, or not a .tar.gz file") from None
    except (FileExistsError, NotADirectoryError):
        raise BadArchiveError("two of its entries have the same name") from None


def _inner_path(folder: Path, name: str) -> Path:
    """Where a name from an archive lies under `folder`, on any system."""
    parts = PurePosixPath(name).parts
    if name.startswith("/") or ".." in parts or any(character in name for character in "\\:\0"):
        raise BadArchiveError(f"the name {name[:80]!r} leads outside its folder")
    return folder.joinpath(*parts)


def _write(members: tarfile.TarFile, member: tarfile.TarInfo, folder: Path) -> None:
    path = _inner_path(folder, member.name)
    if member.isdir():
        return
    contents = members.extractfile(member) if member.isfile() else None
    if contents is None:
        raise BadArchiveError(f"{member.name[:80]!r} is a link or a device, not a file")
    path.parent.mkdir(parents=True, exist_ok=True)
    with contents, path.open("xb") as file:
        shutil.copyfileobj(contents, file, _CHUNK)
