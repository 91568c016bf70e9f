"""Which encoding a file is in, and a refusal where a guess would silently garble its text."""

import codecs
import re
from collections.abc import Callable, Iterable

from mtprobe_validators.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE_BYTES = 4096
_LINE_END = re.compile(r"\r\n?|\n")
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5\xd0\xd1][\x80-\xbf]|[\xe2-\xe9][\x80-\xbf]{2}")
# Read as Windows-1252, other alphabets become runs of accented letters, and Central European letters
# become symbols inside words.
_OTHER_CODE_PAGE = re.compile(
    rb"[\xc0-\xff]{5}|(?:[\x81-\x83][\x40-\xfc]){3}|(?:[\xa1-\xfe]{2}){4}"
    rb"|[a-z][\xb3\xb9\xbe\xbf\xb1\xb6][a-z]|[a-z]{3}\xb9"
)


def detect_encoding(chunks: Callable[[], Iterable[bytes]], name: str) -> str:
    """The codec that decodes all of a file. `chunks` gives its bytes afresh on each call."""
    sample = next(iter(chunks()), b"")[:_SAMPLE_BYTES]
    declared = next((codec for mark, codec in _MARKS if sample.startswith(mark)), None)
    encoding = declared or _unmarked_utf16(sample) or "utf-8"
    if encoding == "utf-8" and b"\0" in sample:
        raise InputError(f"{name} is not a text file: it holds NUL bytes. Save it as UTF-8 text.")
    line = _first_undecodable_line(chunks(), encoding)
    if line is None:
        return encoding
    if encoding != "utf-8":
        label = encoding.removesuffix("-sig").upper()
        raise InputError(f"{name}, line {line}: not valid {label}, as the file's start is. Save it as UTF-8.")
    _refuse_unless_western(chunks, name, line)
    return "cp1252"


def _unmarked_utf16(sample: bytes) -> str | None:
    """The high bytes of UTF-16 are control codes for most alphabets, and zero for every line end."""
    if not re.search(rb"[\0-\x06]", sample):
        return None
    little, big = (_utf16_evidence(sample[1::2], sample[::2]), _utf16_evidence(sample[::2], sample[1::2]))
    if max(little, big) < 0.3:
        return None
    return "utf-16-le" if little >= big else "utf-16-be"


def _utf16_evidence(high: bytes, low: bytes) -> float:
    line_ends = sum(pair in ((0, 10), (0, 13)) for pair in zip(high, low, strict=False))
    return line_ends + sum(byte < 7 for byte in high) / max(len(high), 1)


def _first_undecodable_line(chunks: Iterable[bytes], encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    feeds = returns = 0
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            feeds += text.count("\n")
            returns += text.count("\r")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        return max(feeds, returns) + len(_LINE_END.findall(before)) + 1
    return None


def _refuse_unless_western(chunks: Callable[[], Iterable[bytes]], name: str, line: int) -> None:
    for chunk in chunks():
        if _has_utf8_line(chunk):
            raise InputError(
                f"{name}, line {line}: the file mixes UTF-8 with another encoding. Save all of it as UTF-8."
            )
        if _OTHER_CODE_PAGE.search(chunk) or _first_undecodable_line([chunk], "cp1252"):
            raise InputError(
                f"{name}, line {line}: the text is not UTF-8, UTF-16 or Windows-1252, and reading it "
                "would garble its letters. Save it as UTF-8."
            )


def _has_utf8_line(chunk: bytes) -> bool:
    """A pair of bytes can be UTF-8 by chance; a whole line with such a pair hardly can."""
    lines = filter(_UTF8_LETTER.search, re.split(rb"[\r\n]", chunk))
    return any(_first_undecodable_line([line], "utf-8") is None for line in lines)
