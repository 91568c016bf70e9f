"""The exit status of every command."""

from enum import IntEnum


class Exit(IntEnum):
    FINE = 0
    FAILED = 1
    COULD_NOT = 2
