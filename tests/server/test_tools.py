import json
import re
import subprocess
import sys

import pytest
from tests.support.serving import ask, greetings, in_memory, over_stdio, refusal

import mtprobe
from mtprobe_server.serving.definitions import TOOL_NAMES, definition, instructions
from mtprobe_server.toolsets import TOOLSETS

pytestmark = pytest.mark.anyio

BROKEN = {"source": "Hello %(name)s", "hypothesis": "Привет", "target_lang": "ru"}


def nodes(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
        yield from nodes(inner)


@pytest.mark.parametrize("name", TOOL_NAMES)
def test_a_schema_is_flat_and_fully_described(name):
    tool = definition(name)
    assert 20 < len(tool.description) < 2000
    assert not re.search(r'"(\$ref|\$defs|anyOf|oneOf|allOf)"', json.dumps(tool.input_schema))
    assert all(argument["description"] for argument in tool.input_schema["properties"].values())
    assert all("type" in node for node in nodes(tool.input_schema))
    # Gemini refuses an object that names no properties.
    assert all("properties" in node for node in nodes(tool.input_schema) if node["type"] == "object")


def test_all_definitions_fit_a_context_window():
    tools = [definition(name) for name in TOOL_NAMES]
    assert sum(len(json.dumps(tool.input_schema)) + len(tool.description) for tool in tools) < 17_000
    assert len(instructions(TOOLSETS["all"])) < 2000
    assert set(TOOL_NAMES) == {name for name in mtprobe.__all__ if name.islower()}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_over_stdio_a_result_equals_the_librarys(tmp_path, mode):
    async with over_stdio(tmp_path, mode=mode) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == list(TOOL_NAMES)
        result = await ask(client, "validate_record", **BROKEN)
    expected = mtprobe.validate_record(**BROKEN)
    assert result["passed"] is False
    assert result["findings"] == [finding.model_dump(exclude_none=True) for finding in expected.findings]


def test_listing_tools_and_validating_import_no_model_library_or_sdk():
    script = f"""
import sys, anyio, pathlib
from tests.support.serving import ask, in_memory
async def first_call():
    async with in_memory(pathlib.Path()) as client:
        await client.list_tools()
        await ask(client, "validate_record", **{BROKEN!a})
anyio.run(first_call)
print(sorted({{"torch", "transformers", "openai", "anthropic"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("validate_record", BROKEN | {"glosary": []}, "Did you mean glossary?"),
        ("validate_record", {"source": "a", "target_lang": "de"}, "hypothesis is required"),
        ("validate_record", BROKEN | {"glossary": [{"source": "a"}]}, "glossary[0].target is required"),
        ("validate_record", BROKEN | {"target_lang": "German!"}, "target_lang"),
        ("validate_record", BROKEN | {"x" * 100_000: 1}, "Unknown argument"),
        ("run_dataset", {"limit": 0}, "limit"),
        ("run_dataset", {"translator": "https://example.org/v1"}, "translator"),
        ("get_run", {"run_id": "nothing"}, "list_available"),
        ("translate", {}, "validate_record"),
    ],
)
async def test_bad_input_is_named_and_the_server_lives_on(tmp_path, tool, arguments, said):
    async with in_memory(tmp_path) as client:
        assert said in await refusal(client, tool, **arguments)
        assert (await ask(client, "validate_record", **BROKEN))["passed"] is False


async def test_nulls_and_lists_sent_as_text_are_understood(tmp_path):
    async with in_memory(tmp_path) as client:
        result = await ask(client, "validate_record", **BROKEN, source_lang=None, dimensions='["D2"]')
    assert result["passed"] is True


@pytest.mark.parametrize("route", ["absolute", "dots", "symlink"])
@pytest.mark.parametrize(
    ("tool", "argument", "others"),
    [
        ("validate_record", "glossary_path", BROKEN),
        ("validate_record", "tm_path", BROKEN),
        ("validate_files", "path", {}),
        ("validate_files", "baseline_path", {"path": "."}),
        ("validate_files", "glossary_path", {"path": "."}),
        ("run_dataset", "dataset", {}),
        ("run_dataset", "hypotheses_path", {}),
        ("score_contrastive", "testset", {}),
        (
            "score_contrastive",
            "scores_path",
            {"pairs": [{"source": "a", "correct": "b", "incorrect": ["c"]}]},
        ),
        ("generate_pathological_pairs", "path", {}),
    ],
)
async def test_paths_stay_inside_the_roots(tmp_path, route, tool, argument, others):
    root, secret = tmp_path / "project", greetings(tmp_path / "secret.jsonl", 1)
    (root / "locales").mkdir(parents=True)
    for language in ("en", "de"):
        (root / "locales" / f"{language}.json").write_text('{"ok": "OK"}', encoding="utf-8")
    (root / "link.jsonl").symlink_to(secret)
    path = {"absolute": str(secret), "dots": "../secret.jsonl", "symlink": "link.jsonl"}[route]
    async with in_memory(root) as client:
        said = await refusal(client, tool, **others, **{argument: path})
    assert argument in said
    assert "outside" in said


async def test_a_model_folder_outside_the_roots_is_refused(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "model").mkdir()
    async with in_memory(tmp_path / "project") as client:
        assert "outside" in await refusal(client, "run_dataset", translator=f"hf:{tmp_path / 'model'}")


async def test_the_cache_is_not_among_the_homes_readable_folders(tmp_path, home):
    (home / "cache").mkdir()
    async with in_memory(tmp_path) as client:
        assert "outside" in await refusal(client, "run_dataset", dataset=str(home / "cache"))


async def test_the_skills_are_served(tmp_path):
    async with in_memory(tmp_path) as client:
        skill = await client.read_resource("skill://evaluate-mt-integrity/SKILL.md")
    assert "name: evaluate-mt-integrity" in skill.contents[0].text
