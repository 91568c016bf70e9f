"""TypeScript modules, which export their messages as JavaScript's do."""

import tree_sitter_typescript

from mtprobe_validators.formats.catalog import Catalog
from mtprobe_validators.formats.javascript import read_module


def read(catalog: Catalog) -> None:
    read_module(catalog, tree_sitter_typescript.language_typescript)
