import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DISK_AND_NETWORK = {"pathlib", "os", "shutil", "socket", "subprocess", "tempfile", "httpx2", "diskcache"}
MODELS = {"torch", "transformers", "openai", "anthropic"}
DOORS = {"mcp", "argparse", "rich"}
GPL = {"translate"}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("validators/mtprobe_validators", {"mtprobe", "mtprobe_server"} | DISK_AND_NETWORK | MODELS | DOORS),
        ("tools/mtprobe", {"mtprobe_server"} | DOORS),
        ("server/mtprobe_server", MODELS),
    ],
)
def test_imports_run_from_server_to_tools_to_validators(package, forbidden):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    assert [(path.name, name) for path in files for name in imports_of(path) if name in forbidden | GPL] == []


def source_modules():
    """Each source file by its dotted name's parts. A package's own file ends in `__init__`."""
    return {
        path.relative_to(ROOT / root).with_suffix("").parts: path
        for root in ("server", "tools", "validators")
        for path in (ROOT / root).glob("mtprobe*/**/*.py")
    }


def modules_imported_by(path, modules):
    """Imports inside functions and for type checking count too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            name = (*filter(None, getattr(node, "module", "").split(".")), *alias.name.split("."))
            meanings = (name, (*name, "__init__"), name[:-1], (*name[:-1], "__init__"))
            yield from [meaning for meaning in meanings if meaning in modules][:1]


def test_no_two_files_or_folders_import_each_other():
    modules = source_modules()
    needs = defaultdict(set)
    for importer, path in modules.items():
        for imported in set(modules_imported_by(path, modules)) - {importer}:
            # An import ties together the two neighbours at which the paths part.
            depth = next(n for n, (a, b) in enumerate(zip(importer, imported, strict=False), 1) if a != b)
            needs[importer[:depth]].add(imported[:depth])
    assert ("mtprobe_validators", "formats") in needs["mtprobe_validators", "resources"]
    TopologicalSorter(needs).prepare()


def test_what_is_known_of_languages_imports_no_check():
    modules = source_modules()
    imported = {
        other[1]
        for name, path in modules.items()
        if name[:2] == ("mtprobe_validators", "language")
        for other in modules_imported_by(path, modules)
    }
    assert imported <= {"language", "text", "patterns", "errors"}
