import random
import stat
import subprocess

import pytest
from tests.support import resource_files as build
from tests.support.projects import commit
from tests.support.resource_files import as_json, write_files

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.fixing import repairs_of
from mtprobe_server.cli.main import main
from mtprobe_validators.formats import FORMATS


def each_line(pattern, head="", foot=""):
    return lambda texts, _: head + "".join(pattern.format(n=n, text=text) for n, text in enumerate(texts)) + foot


def bilingual(pattern, head, foot=""):
    def write(texts, sources):
        rows = enumerate(zip(texts, sources, strict=True))
        return head + "".join(pattern.format(n=n, text=text, source=source) for n, (text, source) in rows) + foot

    return write


def xcstrings(texts, sources):
    units = [{"en": build.unit(source), "de": build.unit(text)} for text, source in zip(texts, sources, strict=True)]
    strings = {f"k{n}": {"localizations": each} for n, each in enumerate(units)}
    return as_json(sourceLanguage="en", version="1.0", strings=strings)


JSON = each_line('\t"k{n}" :  "{text}",\n', "{\n", '"z": "\\u00e4 \\/"}')
SCRIPT = each_line("  k{n}: '{text}', // é\n", "export default {\n", "}\n")
PROSE = each_line("{text}\n\n")
CUES = "{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{text}\n\n"
PLURAL = (
    "<key>k{n}</key><dict><key>NSStringLocalizedFormatKey</key>\n<string>{text}</string></dict>\n"
)
WRITERS = {
    "android": each_line('<string name="k{n}">{text}</string> <!-- é -->\n', "<resources>\n", "</resources>"),
    "json": JSON,
    "jsonc": JSON,
    "json5": JSON,
    "arb": JSON,
    "properties": each_line("k{n} : {text} \\u00e4\n"),
    "po": bilingual('#: é.c\nmsgid "{source}"\nmsgstr ""\n"{text}"\n\n', build.po("")),
    "xliff": bilingual(
        '<trans-unit id="{n}"><source>{source}</source>\n<target>{text}</target></trans-unit>\n',
        '<xliff version="1.2"><file source-language="en" target-language="de"><body>\n',
        "</body></file></xliff>",
    ),
    "qt": bilingual(
        "<message><source>{source}</source>\n<translation>{text}</translation></message>\n",
        '<TS version="2.1" language="de"><context><name>A</name>\n',
        "</context></TS>",
    ),
    "yaml": each_line("k{n}:   '{text}' # é\n"),
    "strings": each_line('/* é */\n"k{n}"= "{text}";\n'),
    "stringsdict": each_line(PLURAL, "<plist><dict>\n", "</dict></plist>"),
    "xcstrings": xcstrings,
    "resx": each_line('<data name="k{n}"><value>{text}</value></data>\n', "<root>\n", "</root>"),
    "fluent": each_line("k{n} = {text}\n"),
    "ini": each_line("k{n}  = {text}\n", "; é\n[main]\n"),
    "toml": each_line('k{n} = "{text}" # é\n'),
    "javascript": SCRIPT,
    "typescript": SCRIPT,
    "php": each_line("  'k{n}' => '{text}', // é\n", "<?php\nreturn [\n", "];\n"),
    "srt": each_line(CUES.replace(".", ",")),
    "vtt": each_line(CUES, "WEBVTT\n\n"),
    "html": each_line("<p>{text}</p>\n"),
    "markdown": PROSE,
    "mdx": PROSE,
}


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
        before, expected = ((mark + write(texts, sources)).replace("\n", end).encode(encoding) for texts in (broken, sound))
        source = {} if format.bilingual else {f"locales/en{target.suffix}": write(sources, sources)}
        write_files(tmp_path, source | {target: before})
        [repair] = repairs_of(validate_files(path=tmp_path))
        repair.write()
        assert target.read_bytes() == expected
        assert validate_files(path=tmp_path).passed


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"en.json": as_json(a="Hi {name}", b="Bye {name}"), "de.json": as_json(a="Hallo {Name}", b="Tschüss")}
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
