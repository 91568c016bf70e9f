import pytest
from rich.console import Console
from tests.support.pathological import Back, Ignoring, remove_judge

from mtprobe import generate_pathological_pairs
from mtprobe_server.cli.views.pairs import failed, show

PAIRS = [{"source": "It is not [bold]safe.", "variant": "It is [bold]safe."}]


@pytest.fixture(autouse=True)
def _no_judge(monkeypatch):
    remove_judge(monkeypatch)


def printed(run, *, styles=False):
    console = Console(width=100, record=True, force_terminal=True)
    show(run, console)
    return [line.rstrip() for line in console.export_text(styles=styles).split("\n")]


def test_an_issue_is_printed_in_five_rows_with_its_edit_highlighted():
    run = generate_pathological_pairs(
        pairs=PAIRS, translator=Ignoring("not"), back_translator=Back(), target_lang="de"
    )
    assert printed(run)[1:6] == [
        "  Source         It is not [bold]safe.",
        "  Variant        It is [bold]safe.",
        "  Translation    ti si dlob efas",
        "  Mistranslated  first (model-judged)",
        "  Meaning        it is bold safe (model-judged)",
    ]
    assert "mnot\x1b[0m" in printed(run, styles=True)[1]
    assert failed(run)


def test_lost_words_have_a_row():
    run = generate_pathological_pairs(pairs=PAIRS, translator=Ignoring("not"), target_lang="de")
    lost = run.items[0].model_copy(update={"lost_words": ["not", "[bold]"]})
    assert "  Lost words   not; [bold]" in printed(run.with_items([lost]))


def test_untranslated_pairs_and_a_clean_result_do_not_fail():
    untranslated = generate_pathological_pairs(pairs=PAIRS)
    clean = generate_pathological_pairs(pairs=PAIRS, translator=Ignoring(), target_lang="de")
    assert "  Variant  It is [bold]safe." in printed(untranslated)
    assert printed(clean)[0] == "No issues in 1 of 1 pairs."
    assert not failed(untranslated)
    assert not failed(clean)
