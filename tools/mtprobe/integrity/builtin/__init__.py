"""The built-in suite: English items that need no references, so they serve any target language."""

from mtprobe.integrity.builtin.suite import SUITE_VERSION, builtin_records

__all__ = ["SUITE_VERSION", "builtin_records"]
