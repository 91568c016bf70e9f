"""The one reader of users' files, which takes them as editors and spreadsheets save them."""

from mtprobe.reading.numbers import parse_number
from mtprobe.reading.records import read_records
from mtprobe.reading.text import decode, read_lines, read_text

__all__ = ["decode", "parse_number", "read_lines", "read_records", "read_text"]
