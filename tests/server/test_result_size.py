"""`ask` itself holds every result under 8 KB; these check that trimming loses nothing."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.support.serving import answers, ask, follow, greetings, in_memory, write_records

import mtprobe
from mtprobe_server.serving.trimming import fit_summary, size

pytestmark = pytest.mark.anyio


async def all_pages(client, page, field, hint="more"):
    entries = list(page[field])
    while hint in page:
        page = await follow(client, page[hint])
        assert page[field] or field != "items"
        entries += page[field]
    return entries


async def test_a_run_shows_its_worst_items_first_and_pages_through_all(tmp_path):
    greetings(tmp_path / "data.jsonl", 120)
    async with in_memory(tmp_path) as client:
        run = await ask(
            client, "run_dataset", dataset="data.jsonl", hypotheses=answers(120, broken=range(100, 120))
        )
        items = await all_pages(client, run, "items")
        failed = await ask(client, "get_run", run_id=run["run_id"], only_failed=True, labels=["d1", "DE"])
    assert run["omitted"]["items"] == 120 - len(run["items"])
    assert [item["item_id"] for item in items] == [f"g{n}" for n in (*range(100, 120), *range(100))]
    assert failed["items_matched"] == 20


async def test_groups_that_do_not_fit_are_paged(tmp_path):
    langs = [
        f"{language}-{region}" for language in ("de", "fr", "es", "it", "nl") for region in range(100, 120)
    ]
    greetings(tmp_path / "data.jsonl", 1, langs)
    async with in_memory(tmp_path) as client:
        run = await ask(client, "run_dataset", dataset="data.jsonl", hypotheses=answers(1, langs=langs))
        groups = await all_pages(client, run, "groups", "more_groups")
    assert groups == [
        group.model_dump(exclude_none=True) for group in mtprobe.get_run(run_id=run["run_id"]).groups
    ]
    assert len(run["groups"]) < 100 < len(groups)


async def test_an_agent_translates_the_built_in_suite_from_uncut_pages(tmp_path):
    sources = {item.item_id: item.source for item in mtprobe.run_dataset(limit=60).items}
    seen = {}
    async with in_memory(tmp_path) as client:
        run = await ask(client, "run_dataset", limit=60)
        while run["status"] == "awaiting_translations":
            seen |= {item["item_id"]: item["source"] for item in run["items"]}
            batch = [
                {"item_id": i["item_id"], "target_lang": "de", "hypothesis": "Nein"} for i in run["items"]
            ]
            run = await ask(client, "run_dataset", run_id=run["run_id"], hypotheses=batch)
    assert (run["status"], seen) == ("complete", sources)


async def test_one_huge_item_is_cut_and_says_so(tmp_path):
    write_records(tmp_path / "data.jsonl", [{"source": "𝕏 😀 " * 20_000, "target_lang": "de"}])
    async with in_memory(tmp_path) as client:
        run = await ask(client, "run_dataset", dataset="data.jsonl")
    assert "items_path" in run["items"][0]["cut"]


async def test_hundreds_of_findings_are_counted(tmp_path):
    texts = {
        "source": " ".join(f"{{имя{n}}} {{n{n}}}" for n in range(400)),
        "hypothesis": "нет",
        "target_lang": "ru",
    }
    async with in_memory(tmp_path) as client:
        result = await ask(client, "validate_record", **texts)
    assert len(result["findings"]) + result["omitted"]["findings"] == len(
        mtprobe.validate_record(**texts).findings
    )


async def test_a_projects_findings_are_paged(tmp_path):
    (tmp_path / "locales").mkdir()
    for language, text in (("en", "Hello {{name}}"), ("ru", "Привет")):
        (tmp_path / "locales" / f"{language}.json").write_text(
            json.dumps({f"k{n}": text for n in range(90)}), "utf-8"
        )
    async with in_memory(tmp_path) as client:
        findings = await all_pages(client, await ask(client, "validate_files", path="."), "findings")
    assert sorted(finding["key"] for finding in findings) == sorted(f"k{n}" for n in range(90))


async def test_a_comparisons_changes_are_paged(tmp_path):
    data = greetings(tmp_path / "data.jsonl", 90)
    old, new = (
        mtprobe.run_dataset(dataset=data, hypotheses=answers(90, r)) for r in (range(40), range(40, 90))
    )
    async with in_memory(tmp_path) as client:
        page = await ask(client, "compare_runs", baseline_run_id=old.run_id, candidate_run_id=new.run_id)
        counts = [len(await all_pages(client, page, field)) for field in ("newly_broken", "newly_fixed")]
    assert counts == [50, 40]


texts = st.builds(str.__mul__, st.text(max_size=5), st.integers(0, 3000))
fields = st.one_of(
    st.integers(), texts, st.lists(texts, max_size=9), st.dictionaries(texts, texts, max_size=9)
)


@given(st.dictionaries(st.text("abc", max_size=3), fields, max_size=12))
def test_any_summary_can_be_made_to_fit(summary):
    fitted, _ = fit_summary(summary, 2000)
    assert size(fitted) <= 2000
    assert fitted.keys() == summary.keys()
