"""Sets of names, written compactly."""


def names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())
