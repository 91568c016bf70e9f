"""`mtprobe rank`, and the exit status of comparisons."""

import csv
import json
from pathlib import Path

import pytest
from tests.support.llm_server import LLMServer
from tests.support.rankings import REFERENCES, SOURCES, aligned_run, outputs, translating, write_lines

import mtprobe
from mtprobe_server.cli.main import main


@pytest.fixture
def rank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "s": SOURCES,
        "r": REFERENCES,
        "a/out": outputs(),
        "b/out": outputs(range(30)),
        "short": SOURCES[1:],
    }
    for name, lines in files.items():
        write_lines(tmp_path / f"{name}.txt", lines)
    return lambda words: main(f"rank --source s.txt --reference r.txt --target-lang de {words}".split())


def test_files_are_ranked_and_reported(rank, capsys):
    assert rank("b/out.txt a/out.txt Human=r.txt") == 0
    shown = capsys.readouterr().out
    assert [line.split()[1] for line in shown.splitlines() if line[:1].isdigit()] == [
        "Human",
        "a/out",
        "b/out",
    ]
    assert "Human equals the reference" in shown
    assert Path(shown.rpartition("Report: ")[2].strip()).is_file()
    assert rank("b/out.txt a/out.txt --rank-by D2 -o table.csv") == 0
    with Path("table.csv").open(encoding="utf-8-sig") as file:
        assert [(row["name"], row["D2"]) for row in csv.DictReader(file)] == [
            ("a/out", "1.0"),
            ("b/out", "0.25"),
        ]


def test_translators_enter_with_each_prompt_under_one_budget(rank, monkeypatch, capsys):
    for name in ("terse", "polite"):
        Path(f"{name}.md").write_text(f"Be {name} in {{target_language}}.", encoding="utf-8")
    words = (
        "b/out.txt --translator Mini=openai:m --prompt-path terse.md --prompt-path polite.md --limit 4 --json"
    )
    with LLMServer(translating).serving(monkeypatch) as server:
        assert rank(f"{words} --dry-run") == 0
        assert [run["calls_needed"] for run in json.loads(capsys.readouterr().out)] == [0, 4, 4]
        assert (rank(f"{words} --max-calls 6"), len(server.chats)) == (2, 6)
        capsys.readouterr()
        assert (rank(words), len(server.chats)) == (0, 8)
    result = json.loads(capsys.readouterr().out)
    assert {row["name"] for row in result["ranking"]} == {"out", "Mini + terse", "Mini + polite"}
    assert "Be polite in {target_language}." in Path(result["report_path"]).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "at least two systems"),
        ("short.txt", "short.txt has 39 lines, but s.txt has 40"),
        ("absent.txt", "absent.txt does not exist"),
        ("--translator deepl", "deepl is not ready"),
        ("a/out.txt --rank-by comet", "no column"),
        ("a/out.txt -o page.pdf", "must end in .html"),
    ],
)
def test_a_mistake_shows_before_anything_is_paid_for(rank, monkeypatch, capsys, words, message):
    with LLMServer(translating).serving(monkeypatch) as server:
        assert rank(f"--translator openai:m {words}") == 2
    assert message in capsys.readouterr().err
    assert not server.requests


def test_a_comparison_with_an_unfinished_run_does_not_exit_0(tmp_path, monkeypatch):
    whole, worse = (aligned_run(tmp_path, "a", outputs(wrong)).run_id for wrong in ((), range(20)))
    with LLMServer(translating).serving(monkeypatch):
        part = aligned_run(tmp_path, "b", translator="openai:m", max_calls=2).run_id
    other = aligned_run(tmp_path, "c", outputs()).run_id
    commands = ([whole, worse], [worse, whole], [whole, part], [whole, worse, other], [whole, worse, part])
    assert [main(["compare", *ids]) for ids in commands] == [1, 0, 2, 0, 2]


def test_every_reader_names_a_cut_items_file(tmp_path, capsys):
    whole, cut = (aligned_run(tmp_path, "a", outputs(wrong)) for wrong in ((), range(20, 40)))
    path = Path(cut.items_path)
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:20]))
    page = str(tmp_path / "page.html")
    for words in (
        ["compare", whole.run_id, cut.run_id],
        ["runs", cut.run_id],
        ["report", cut.run_id, "-o", page],
    ):
        assert main(words) == 2
        assert f"{cut.run_id} is damaged" in capsys.readouterr().err
    assert {run.run_id: run.status for run in mtprobe.list_available().runs}[cut.run_id] == "unreadable"
    assert len(aligned_run(tmp_path, "a", outputs(range(20, 40))).items) == 40
