import subprocess
import sys

import pytest
from tests.support.pathological import Ignoring, colliding, remove_judge

from mtprobe import InputError, MtprobeError, generate_pathological_pairs
from mtprobe.caller import Caller, calling_as

ONE = {"sentences": ["It is safe."], "kinds": ["negation"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "exactly one of sentences, path and pairs"),
        ({**ONE, "pairs": []}, "exactly one"),
        ({"sentences": [" ", ""]}, "holds no sentence"),
        ({**ONE, "source_lang": "de"}, "need English sentences, not German"),
        ({"sentences": ["他是学生。"]}, "not in English"),
        ({"sentences": ["Der Hund ist nicht mit dem Kind in das Haus gegangen."]}, "not in English"),
        ({"sentences": ["Der Fahrer liefert zwei schwere Pakete für uns."]}, "not in English"),
        ({"sentences": ["Fine.", "word " * 500]}, r"sentences\[1\] is over the limit of 2,000"),
        ({"pairs": [{"source": "A dog.", "variant": " "}]}, r"pairs\[0\]: a pair needs both"),
        ({"pairs": [{"source": "A dog.", "variant": "A  dog."}]}, "no pair of different sentences"),
        ({**ONE, "translator": Ignoring()}, "target_lang is required"),
        ({**ONE, "translations": [], "target_lang": "de"}, "translations: there are none"),
        ({**colliding("A.", "B."), "translator": Ignoring(), "target_lang": "de"}, "not both"),
        ({**ONE, "back_translator": Ignoring()}, "needs translator or translations"),
        ({**ONE, "prompt": "Translate."}, "prompt needs a translator"),
        ({**ONE, "precision": "bfloat16"}, "precision needs a translator"),
        ({**ONE, "top_k": 0}, "top_k"),
        ({"sentences": ["It is safe."], "kinds": ["swap"]}, "kinds"),
    ],
)
def test_bad_input_is_refused_before_a_run_exists(arguments, message, home):
    with pytest.raises(InputError, match=message):
        generate_pathological_pairs(**arguments)
    assert not list(home.glob("runs/*"))


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", "The café is open.\r\n\r\nIt is safe.\r\nIt is safe.", "utf-8-sig"),
        ("a.txt", "The café is open.\nIt is safe.\n", "utf-16"),
        ("a.en", "The café is open.\nIt is safe.\n", "cp1252"),
        ("a.csv", "ID;Sentence\n1;The café is open.\n;\n2;It is safe.\n", "utf-8"),
        ("a.jsonl", '{"text": "The café is open."}\n{"text": "It is safe."}\n', "utf-8"),
        ("a.json", '["The café is open.", "It is safe."]', "utf-8"),
    ],
)
def test_a_file_gives_the_same_run_however_it_was_saved(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    inline = generate_pathological_pairs(sentences=["The café is open.", "It is safe."], kinds=["negation"])
    assert generate_pathological_pairs(path=tmp_path / name, kinds=["negation"]).run_id == inline.run_id


def test_a_run_without_meaning_keeps_the_name_that_it_was_stored_under():
    run = generate_pathological_pairs(pairs=[{"source": "It is not safe.", "variant": "It is safe."}])
    assert run.run_id == "pairs-9eccf9abe1cb"


def test_pairs_and_translations_come_from_files_too(tmp_path, monkeypatch):
    remove_judge(monkeypatch)
    (tmp_path / "pairs.tsv").write_text("Source\tVariant\nIt is safe.\tIt is not safe.\n", encoding="utf-8")
    (tmp_path / "de.csv").write_text(
        "text,translation\nIt is safe.,Sicher\nIt is not safe.,Sicher\n", encoding="utf-8"
    )
    run = generate_pathological_pairs(
        path=tmp_path / "pairs.tsv", translations_path=tmp_path / "de.csv", target_lang="de_DE"
    )
    assert run.issues["likely"] == 1


@pytest.mark.parametrize("argument", ["path", "translations_path"])
def test_paths_stay_inside_the_roots(tmp_path, argument):
    (tmp_path / "outside.txt").write_text("It is safe.", encoding="utf-8")
    others = {} if argument == "path" else ONE
    with (
        calling_as(Caller(roots=(tmp_path / "project",))),
        pytest.raises(InputError, match="outside the folders"),
    ):
        generate_pathological_pairs(**{argument: tmp_path / "outside.txt"}, **others)


def test_generating_says_how_to_install_what_it_needs(monkeypatch):
    monkeypatch.setattr("mtprobe.models.worker.has_local_extra", lambda: False)
    with pytest.raises(MtprobeError, match='"local" extra'):
        generate_pathological_pairs(**ONE)


def test_ready_made_pairs_need_nothing_from_the_local_extra():
    arguments = colliding("I see cats.", "I see dogs.", "Tiere")
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "textblob", "lemminflect", "numpy"]))
import mtprobe
run = mtprobe.generate_pathological_pairs(**{arguments}, target_lang="de")
print(run.items[0].tier, run.items[0].reason)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.strip() == "review Meaning was not judged."
