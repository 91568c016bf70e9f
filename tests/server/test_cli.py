import json

import pytest
from tests.support.serving import answers, greetings, write_records

from mtprobe_server.cli.main import COMMANDS, main


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(words)
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: mtprobe {command}" in capsys.readouterr().out


def test_exit_statuses(shell):
    assert shell("validate", "Hello %s", "Hallo %s", "--target-lang", "de")[0] == 0
    assert shell("validate", "--source", "Hello %s", "--hypothesis", "Hallo", "--target-lang", "de")[0] == 1
    status, said = shell("validate", "Hello %s", "Hallo")
    assert (status, "target_lang" in said) == (2, True)


def test_text_is_never_obeyed_by_the_terminal(shell, tmp_path):
    greetings(tmp_path / "data.jsonl", 1)
    hypotheses = [answers(1)[0] | {"hypothesis": "[/bold] \x1b[2J :smile:"}]
    _, said = shell("run", "data.jsonl", "--hypotheses", json.dumps(hypotheses))
    assert "[/bold] ␛[2J :smile:" in said


@pytest.mark.parametrize(("least", "status"), [("0.8", 0), ("80%", 0), ("81", 1), ("0.9", 1)])
def test_fail_under_gates_on_the_pass_rate(shell, tmp_path, least, status):
    greetings(tmp_path / "data.jsonl", 10, ["de", "fr", "it"])
    write_records(tmp_path / "out.jsonl", answers(10, [0, 1], ["de", "fr", "it"]))
    flags = ["--hypotheses-path", "out.jsonl", "--target-langs", "de,fr", "--fail-under", least]
    assert shell("run", "data.jsonl", *flags)[0] == status


def test_fail_under_never_passes_an_unfinished_run(shell):
    assert shell("run", "--limit", "3", "--fail-under", "0")[0] == 2


def test_runs_lists_shows_and_cancels(shell, tmp_path):
    greetings(tmp_path / "data.jsonl", 300)
    run = json.loads(shell("run", "data.jsonl", "--json")[1])
    assert len(run["items"]) == 300
    assert run["run_id"] in shell("runs")[1]
    assert len(json.loads(shell("runs", run["run_id"], "--limit", "2", "--json")[1])["items"]) == 2
    assert json.loads(shell("runs", run["run_id"], "--cancel", "--json")[1])["status"] == "cancelled"


def test_check_with_a_baseline_and_sarif(shell, tmp_path):
    (tmp_path / "locales").mkdir()
    (tmp_path / "locales/en.json").write_text('{"hi": "Hello {{name}}"}', encoding="utf-8")
    (tmp_path / "locales/de.json").write_text('{"hi": "Hallo"}', encoding="utf-8")
    status, said = shell("check", ".", "--sarif")
    assert (status, len(json.loads(said)["runs"][0]["results"])) == (1, 1)
    assert shell("check", ".", "--write-baseline", "baseline.json")[0] == 0
    assert shell("check", "--baseline-path", "baseline.json")[0] == 0


def test_doctor_names_what_is_missing_and_what_is_broken(shell, home):
    status, said = shell("doctor")
    assert (status, "OPENAI_API_KEY" in said) == (0, True)
    assert "sentence-transformers/LaBSE" in said
    (home / "config.toml").write_text("[oops", encoding="utf-8")
    status, said = shell("doctor", "--json")
    assert status == 2
    assert [check["name"] for check in json.loads(said)["checks"] if check["state"] == "broken"] == [
        "configuration"
    ]


def test_validate_does_not_pass_the_names_of_two_files(tmp_path, capsys):
    paths = [tmp_path / "en.json", tmp_path / "de.json"]
    for path in paths:
        path.write_text("{", encoding="utf-8")
    assert main(["validate", *map(str, paths), "--target-lang", "de"]) == 2
    assert "mtprobe check --source-path" in capsys.readouterr().err


def test_a_waiting_run_gives_the_next_command(capsys):
    main(["run", "--dimensions", "D1", "--limit", "2"])
    assert "mtprobe run --run-id dataset-" in capsys.readouterr().out
