"""A costly index, built on first use by one thread while the others wait."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

Index = TypeVar("Index")


def built_once(build: Callable[[Any], Index]) -> "cached_property[Index]":
    """`cached_property` alone has no lock from Python 3.12 on."""
    lock = threading.Lock()

    def first_use(owner: Any) -> Index:
        with lock:
            if build.__name__ not in vars(owner):
                vars(owner)[build.__name__] = build(owner)
        index: Index = vars(owner)[build.__name__]
        return index

    return cached_property(first_use)
