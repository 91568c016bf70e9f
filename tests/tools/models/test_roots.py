"""Over MCP, no argument reaches a model, an archive or a file of texts outside the roots."""

import pytest
from tests.support.contrastive_sets import PAIRS
from tests.support.serving import in_memory, refusal

pytestmark = pytest.mark.anyio

SENTENCES = {"sentences": ["It is safe."], "target_lang": "de"}


@pytest.mark.parametrize("route", ["../outside", "link"])
@pytest.mark.parametrize(
    ("tool", "argument", "prefix", "others"),
    [
        ("run_dataset", "translator", "hf:", {}),
        ("score_contrastive", "model", "hf:", {"pairs": PAIRS}),
        ("generate_pathological_pairs", "translator", "hf:", SENTENCES),
        ("generate_pathological_pairs", "masked_model", "", SENTENCES),
        ("generate_pathological_pairs", "translations_path", "", SENTENCES),
        ("download_dataset", "archive_path", "", {"name": "prompsit-d1"}),
        ("validate_files", "source_path", "", {"target_path": "de.json"}),
        ("validate_files", "target_path", "", {"source_path": "de.json"}),
    ],
)
async def test_a_way_out_of_the_roots_is_refused(tmp_path, route, tool, argument, prefix, others):
    root = tmp_path / "project"
    for folder in (root, tmp_path / "outside"):
        folder.mkdir()
    (root / "de.json").write_text("{}", encoding="utf-8")
    (root / "link").symlink_to(tmp_path / "outside")
    async with in_memory(root) as client:
        said = await refusal(client, tool, **others, **{argument: prefix + route})
    assert f"{argument}: {route} is outside" in said
