import pytest
from tests.support.resource_files import as_json, write_files

from mtprobe import validate_files

FILES = {"en.json": as_json(a="Open the folder"), "de.json": as_json(a="Die Mappe öffnen")}


def test_a_glossary_that_flips_the_verdict_changes_the_signature(tmp_path):
    write_files(tmp_path, FILES | {"a.csv": "en,de\nfolder,Ordner", "b.csv": "en,de\nfolder,Mappe"})
    results = [
        validate_files(path=tmp_path, glossary_path=path)
        for path in (None, tmp_path / "a.csv", tmp_path / "b.csv")
    ]
    assert [result.passed for result in results] == [True, False, True]
    assert len({result.signature for result in results}) == 3


@pytest.mark.parametrize(
    ("setting", "part"), [('tm = "m.csv"', "|tm:"), ('do_not_translate = ["folder"]', "|dnt:")]
)
def test_the_signature_names_the_memory_and_the_protected_terms(tmp_path, setting, part):
    write_files(tmp_path, FILES | {"m.csv": "en,de\nSave,Speichern"})
    assert part not in validate_files(path=tmp_path).signature
    write_files(tmp_path, {"mtprobe.toml": setting})
    assert part in validate_files(path=tmp_path).signature
