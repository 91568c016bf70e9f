"""Where a benchmark's folder keeps its splits and its manifest."""

import json
from pathlib import Path
from typing import Any, Literal

from mtprobe.paths import user_path
from mtprobe.reading.text import read_text

Split = Literal["dev", "test", "contrastive"]
SPLIT_FILES: dict[Split, str] = {
    "dev": "dev.jsonl",
    "test": "test.input.jsonl",
    "contrastive": "contrastive.dev.jsonl",
}
# The same, from a benchmark's top folder.
SPLIT_PATHS = {split: f"data/{name}" for split, name in SPLIT_FILES.items()}


def read_manifest(root: Path) -> dict[str, Any]:
    """Empty if it cannot be read: it only gives a name and a version, so scoring goes on without it."""
    try:
        manifest = json.loads(read_text(user_path(root / "manifest.json", "dataset")))
    except (OSError, ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}
