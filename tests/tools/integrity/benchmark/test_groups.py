import io

from rich.console import Console
from tests.support.benchmark_records import d1, d2, d3, d5, one_of_each, withheld, write_records
from tests.support.dataset_runs import figures, group

from mtprobe import run_dataset
from mtprobe_server.cli.views import run as view


def scored(tmp_path, pairs, **arguments):
    records = [record | {"item_id": f"r{number}"} for number, (record, _) in enumerate(pairs)]
    hypotheses = [
        {"item_id": record["item_id"], "target_lang": record["target_lang"], "hypothesis": output}
        for record, (_, output) in zip(records, pairs, strict=True)
        if output is not None
    ]
    return run_dataset(
        dataset=write_records(tmp_path / "set.jsonl", records), hypotheses=hypotheses, **arguments
    )


def test_no_group_merges_the_tracks_of_d5(tmp_path):
    run = scored(tmp_path, [(record, record["reference"]) for record in one_of_each()])
    scopes = ["D1", "D2", "D3", "D4", "D5 glossary", "D5 tm", "D5 conflict", "D5 quality"]
    assert [headline.scope for headline in run.groups[:8]] == scopes
    assert {(each.total, each.pass_rate) for each in run.groups} == {(1, 1.0)}
    assert all(each.track for each in run.groups if each.dimension == "D5")


def test_a_failure_class_counts_only_the_records_that_could_have_shown_it(tmp_path):
    number, date = d2("number"), d2("date")
    run = scored(tmp_path, [(number, "[1234,5]"), (number, "[1.234,5]"), (number, None), (date, "09.03.26")])
    assert figures(run, "D2") == figures(run, "de") == (1, 4, 1)
    assert figures(run, "number") == figures(run, "wrong_grouping") == (1, 3, 1)
    assert figures(run, "mis_converted_datetime") == (1, 1, 0)
    assert figures(run, "missing_entity") == (2, 4, 1)
    assert group(run, "D2").interval == [0.0456, 0.6994]


def test_the_classes_of_d1_follow_its_gates(tmp_path):
    run = scored(tmp_path, [(d1(), "%s"), (d1(), "<b>%s</b>")])
    assert (figures(run, "missing_asset"), figures(run, "invalid_nesting")) == ((1, 2, 0), (2, 2, 0))


def test_a_production_code_counts_among_the_records_that_its_dimension_can_check(tmp_path):
    counted, worded = ({"source": text, "target_lang": "de"} for text in ("Wait 45 days", "Wait"))
    run = scored(tmp_path, [(counted, "54 Tage warten"), (counted, "45 Tage warten"), (worded, "Warten")])
    assert figures(run, "segments") == (2, 3, 0)
    assert figures(run, run.items[0].failure_class) == (1, 2, 0)


def test_what_cannot_be_judged_is_never_counted_as_passed(tmp_path):
    file, fuzzy = withheld(d3()), withheld(d5("tm_fuzzy"))
    translated = d3()["reference"].replace("Email", "Post")
    run = scored(
        tmp_path, [(file, file["source"]), (file, translated), (fuzzy, "[Spanien]"), (fuzzy, "[Polen]")]
    )
    assert [item.passed for item in run.items] == [None, True, None, False]
    assert [(g.passed, g.total, g.unjudged, g.pass_rate) for g in run.headline_groups()] == [
        (1, 2, 1, 0.5),
        (0, 2, 1, None),
    ]
    assert group(run, "D3").interval[1] == 1
    assert (figures(run, "parser_break"), figures(run, "value_untranslated")) == ((2, 2, 0), (1, 2, 0))
    assert "1 in D3, 1 in D5 quality" in run.notes[0]


def test_the_official_verdict_stands_and_disagreements_are_shown(tmp_path):
    pairs = [(d1("Hello %(name)s"), "Hallo"), (d1("**Stop**"), "**Halt**"), (d1(), d1()["reference"])]
    run = scored(tmp_path, pairs)
    assert [(item.passed, item.production_passed) for item in run.items] == [
        (True, False),
        (False, True),
        (True, True),
    ]
    assert run.items[0].production_findings and "disputed" in run.items[0].labels()
    assert group(run, "D1").disputed == 2
    assert [item.passed for item in scored(tmp_path, pairs, rules="production").items] == [False, True, True]


def test_copying_the_source_is_not_a_translation(tmp_path):
    record = {"source": "Your order has been sent and will arrive soon.", "target_lang": "de"}
    assert figures(scored(tmp_path, [(record, record["source"])]), "segments") == (0, 1, 0)


def test_an_output_over_a_limit_is_one_error_and_not_the_end_of_the_run(tmp_path):
    run = scored(tmp_path, [(d1(), "x" * 1_000_001), (d1(), "<b>%s</b>")])
    assert (run.status, figures(run, "D1")) == ("complete", (1, 2, 1))


def test_the_terminal_view_shows_rates_and_keeps_text_as_text(tmp_path):
    run = scored(tmp_path, [(d1(), "[red]x[/red]"), (d1(target_lang="fr"), "<b>%s</b>")])
    screen = io.StringIO()
    view.show(run, Console(file=screen, width=120))
    assert all(text in screen.getvalue() for text in ("1/2", "50.0%", "fr", "missing_asset", "[red]x[/red]"))
    assert view.failed(run)
    assert not view.failed(scored(tmp_path, [(d1(), "<b>%s</b>")]))
