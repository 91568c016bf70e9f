import random
import stat
import subprocess

import pytest
from tests.support.every_format import WRITERS
from tests.support.projects import commit
from tests.support.resource_files import as_json, write_files

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.fixing import repairs_of
from mtprobe_server.cli.main import main
from mtprobe_validators.formats import FORMATS


def encodings_of(format):
    usual = ["utf-8"] if format.mark_is_text else ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]
    return usual + ([format.legacy_encoding] if format.legacy_encoding else [])


def test_every_format_has_a_writer():
    assert set(WRITERS) == set(FORMATS)


@pytest.mark.parametrize("name", WRITERS)
def test_a_fix_leaves_a_file_that_loads_and_changes_no_other_byte(tmp_path, name):
    format, write, chance = FORMATS[name], WRITERS[name], random.Random(name)
    target = tmp_path / "locales" / f"de{format.extensions[0]}"
    for encoding in encodings_of(format):
        end = chance.choice(["\n", "\r\n"])
        openings = ["Größe ändern", "Für später"] + ["Grüße 🙂"] * encoding.startswith("utf")
        pages = chance.sample(range(20, 99), chance.randint(2, 5))
        sources = [f"Read more at https://example.org/p{page} now" for page in pages]
        sound = [f"{chance.choice(openings)} unter https://example.org/p{page} lesen" for page in pages]
        wrong = {0, *chance.sample(range(len(pages)), 2)}
        broken = [text.replace("example", "beispiel") if n in wrong else text for n, text in enumerate(sound)]
        mark = "\ufeff" * (encoding == "utf-16-be")
        before, expected = (
            (mark + write(texts, sources)).replace("\n", end).encode(encoding) for texts in (broken, sound)
        )
        source = {} if format.bilingual else {f"locales/en{target.suffix}": write(sources, sources)}
        write_files(tmp_path, source | {target: before})
        [repair] = repairs_of(validate_files(path=tmp_path))
        repair.write()
        assert target.read_bytes() == expected
        assert validate_files(path=tmp_path).passed


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "en.json": as_json(a="Hi {name}", b="Bye {name}"),
        "de.json": as_json(a="Hallo {Name}", b="Tschüss"),
    }
    commit(tmp_path, {name: text.replace("\n", "\r\n") for name, text in files.items()})
    return tmp_path


def test_fix_says_what_it_did_keeps_the_mode_and_checks_again(project, capsys):
    (project / "de.json").chmod(0o640)
    mode = (project / "de.json").stat().st_mode
    assert main(["check", "--fix"]) == 1
    said = capsys.readouterr().out
    assert "de.json:2:15 a changed_placeholder: {Name} → {name}\nFixed 1 finding in 1 file." in said
    assert "FAILED 1 error" in said
    assert stat.S_IMODE((project / "de.json").stat().st_mode) == stat.S_IMODE(mode)
    assert sorted(path.name for path in project.iterdir()) == [".git", "de.json", "en.json"]


def test_diff_writes_nothing_and_git_applies_it(project, capsysbinary):
    before = (project / "de.json").read_bytes()
    assert main(["check", "--diff"]) == 1
    assert (project / "de.json").read_bytes() == before
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=capsysbinary.readouterr().out, check=True)
    assert (project / "de.json").read_bytes() == before.replace(b"{Name}", b"{name}")


def test_fix_keeps_to_what_is_new(project):
    before = (project / "de.json").read_bytes()
    assert main(["check", "--fix", "--since", "HEAD"]) == 0
    assert (project / "de.json").read_bytes() == before


def test_a_file_that_was_edited_meanwhile_is_not_overwritten(project):
    [repair] = repairs_of(validate_files(path=project))
    write_files(project, {"de.json": "{}"})
    with pytest.raises(InputError, match="changed while"):
        repair.write()


def test_a_fix_that_does_harm_is_left_out_and_the_others_are_made(project):
    result = validate_files(path=write_files(project, {"de.json": as_json(a="Hallo {Name}", b="Ade {Name}")}))
    result.findings[0] = result.findings[0].model_copy(update={"fix": '"'})
    [repair] = repairs_of(result)
    assert repair.after.decode() == as_json(a="Hallo {Name}", b="Ade {name}")
