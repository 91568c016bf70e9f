import csv
import shutil

import pytest
from playwright.sync_api import sync_playwright
from tests.support import rankings
from tests.support.dataset_runs import judge
from tests.support.llm_server import LLMServer
from tests.support.serving import write_records

import mtprobe
from mtprobe.results.report.writing import write_report

HOSTILE = '</dd></script><img src=x onerror="document.title=1"><script>document.title=1</script>'
OUTPUTS = {
    "de": ("Sie haben 52 Dateien in <b>Fotos</b>", HOSTILE),
    "ar": ("<b>الصور</b> فيها 52 ملفًا", "=HYPERLINK(1) مرحبا"),
}
SOURCES = ("You have 25 files in <b>Photos</b>", "Hello {name}")


def scored(tmp_path, outputs):
    keys = [(number, lang) for lang in outputs for number in range(2)]
    records = [
        {"item_id": f"r{n}", "source": SOURCES[n], "target_lang": lang, "dimension": ("D2", "D1")[n]}
        for n, lang in keys
    ]
    hypotheses = [
        {"item_id": f"r{n}", "target_lang": lang, "hypothesis": outputs[lang][n]} for n, lang in keys
    ]
    return mtprobe.run_dataset(dataset=write_records(tmp_path / "data.jsonl", records), hypotheses=hypotheses)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the report on some runs, and checks afterwards that it loaded nothing and raised nothing."""
    page, surprises = browser.new_page(), []
    page.on("request", lambda request: request.is_navigation_request() or surprises.append(request.url))
    page.on("pageerror", lambda error: surprises.append(error))

    def open_report(run, candidate=None, *others):
        path, more = tmp_path / "report.html", [each.run_id for each in others]
        page.goto(write_report(run.run_id, candidate and candidate.run_id, path, more).as_uri())
        return page

    yield open_report
    page.close()
    assert not surprises


def test_failures_are_marked_filtered_and_stay_text(tmp_path, opened):
    page = opened(scored(tmp_path, OUTPUTS))
    assert page.locator(".heat td.bad").count() == 4
    assert HOSTILE in page.locator("dd").all_text_contents()
    assert (page.title(), page.locator("img").count()) == ("Integrity · mtprobe", 0)

    page.get_by_label("language").select_option("ar")
    assert page.locator("article:visible").count() == 2
    page.get_by_label("Search the texts").fill("photos")
    translation = page.locator("article:visible dd[lang=ar]")
    assert page.locator("#shown").text_content() == "1"
    assert translation.locator("mark").text_content() == "52"
    assert translation.evaluate("node => getComputedStyle(node).direction") == "rtl"


def test_a_comparison_shows_what_changed(tmp_path, opened):
    mended = OUTPUTS | {"de": (OUTPUTS["de"][0], "Hallo {name}")}
    page = opened(scored(tmp_path, mended), scored(tmp_path, OUTPUTS))
    assert page.locator("article").get_attribute("data-change") == "newly broken"
    assert page.locator(".heat td.bad").all_text_contents() == ["-100.0"]


def test_contrastive_and_pathological_runs_have_reports(opened):
    pairs = [{"source": "It is not red.", "correct": "Es ist nicht rot.", "incorrect": ["Es ist rot."]}]
    page = opened(mtprobe.score_contrastive(pairs=pairs, scores=[-2, -1], higher_is_better=True))
    assert page.locator("mark").text_content().strip() == "nicht"

    texts = {"source": "It is not red.", "variant": "It is red."}
    translations = [{"text": text, "translation": "Es ist rot."} for text in texts.values()]
    page = opened(
        mtprobe.generate_pathological_pairs(pairs=[texts], translations=translations, target_lang="de")
    )
    assert page.locator("mark").text_content().strip() == "not"


def test_a_csv_export_holds_no_formula(tmp_path):
    path = write_report(scored(tmp_path, OUTPUTS).run_id, None, tmp_path / "items.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        outputs = [row["hypothesis"] for row in csv.DictReader(file)]
    assert outputs == [*OUTPUTS["de"], OUTPUTS["ar"][0], "'=HYPERLINK(1) مرحبا"]


def test_a_ranking_shows_clusters_faults_prompts_and_outputs_side_by_side(tmp_path, opened, monkeypatch):
    with LLMServer(rankings.translating).serving(monkeypatch):
        llm = rankings.aligned_run(tmp_path, "LLM", translator="openai:m", prompt=f"Translate. {HOSTILE}")
    careless = rankings.aligned_run(tmp_path, HOSTILE, rankings.outputs(range(12)))
    twin = rankings.aligned_run(tmp_path, "Twin", rankings.outputs([20]))
    page = opened(careless, llm, twin)
    assert page.locator(".ranking th[scope=row]").all_text_contents() == ["LLM", "Twin", HOSTILE]
    assert page.locator(".cluster").all_text_contents() == ["1", "2"]
    assert page.locator(".grid td.bad").all_text_contents() == ["·", "1", "12"]
    assert page.locator(".prompts dd").text_content() == f"Translate. {HOSTILE}"
    assert (page.locator("img").count(), page.locator("article").count()) == (0, 13)

    page.get_by_label("failing system").select_option("Twin")
    sound, faulty = page.locator("article:visible .outputs > div").all()
    assert (sound.locator("dt").text_content(), faulty.locator("mark").text_content()) == (
        f"LLM, {HOSTILE}",
        "920",
    )
    assert sound.bounding_box()["y"] == faulty.bounding_box()["y"]


def test_doubts_about_meaning_are_marked_and_a_long_list_unfolds(tmp_path, opened, monkeypatch):
    rows = [
        {"source": f"We sold {n} boats.", "hypothesis": f"Wir haben nie {n} Boote verkauft."}
        for n in range(60)
    ]
    with LLMServer(judge).serving(monkeypatch):
        dataset = write_records(tmp_path / "rows.jsonl", rows)
        page = opened(mtprobe.run_dataset(dataset=dataset, target_langs=["de"], meaning="openai:j"))
    assert page.locator(".heat td").all_text_contents()[1:] == ["0.0%", "100.0%"]
    assert page.locator("article:visible mark").all_text_contents() == ["nie"] * 50
    page.get_by_text("Show more").click()
    assert page.locator("article:visible").count() == 60
