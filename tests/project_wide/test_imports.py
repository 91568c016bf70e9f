import ast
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
