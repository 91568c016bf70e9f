"""Names, profiles, commands and Python objects."""

import contextlib
import json
import subprocess
import sys

import psutil
import pytest
from tests.support.translating import Shouter, error_of, translations_of

from mtprobe import InputError, MtprobeError, config
from mtprobe.caller import Caller, calling_as
from mtprobe.translators.base import Request
from mtprobe.translators.registry import open_translator, usable_translators


@pytest.fixture
def command(configure, home):
    def define(program, settings=""):
        (home / "system.py").write_text(f"import sys\n{program}", encoding="utf-8")
        words = json.dumps([sys.executable, "system.py", "{source_lang}>{target_lang}"])
        configure(f"[translators.mine]\ncommand = {words}\n{settings}")

    return define


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("OpenAI:gpt", r"model: 'OpenAI' is not a translator\. Did you mean openai\?"),
        ("http://localhost/v1", "is not a translator"),
        ("", "is not a translator"),
        ("openai", "name a model too"),
        ("hf:", "name a model too"),
        ("deepl:pro", "takes no model"),
        (object(), "method translate"),
    ],
)
def test_bad_names(spec, complaint):
    with pytest.raises(InputError, match=complaint):
        open_translator(spec, argument="model")


def test_only_an_llm_takes_a_prompt():
    with pytest.raises(InputError, match="deepl is not an LLM"):
        open_translator("deepl", "Be formal.")


def test_a_missing_key_stops_the_first_text_before_it_is_sent(llm, configure):
    configure('translators.mine = { translator = "openai:m", api_key_env = "OPENAI_OTHER_KEY" }')
    assert translations_of("mine", "a", max_calls=0) == [None]
    with pytest.raises(MtprobeError, match="mine is not ready: set OPENAI_OTHER_KEY"):
        translations_of("mine", "a")
    assert not llm.requests


def test_the_list_says_what_each_translator_needs(configure, monkeypatch):
    monkeypatch.setenv("DEEPL_AUTH_KEY", "some-key")
    monkeypatch.setenv("OPENAI_API_KEY", "${OPENAI_API_KEY}")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "localhost:8000")
    configure("""
        translators.ollama = { translator = "openai", base_url = "http://localhost:11434/v1" }
        translators.absent = { command = ["./absent"] }
    """)
    needs = {status.name: status.needs for status in usable_translators()}
    assert needs["deepl"] is needs["ollama:MODEL"] is None
    assert needs["openai:MODEL"] == "set OPENAI_API_KEY"
    assert needs["anthropic:MODEL"].startswith("Set ANTHROPIC_BASE_URL to an address")
    assert needs["absent"].startswith("install ")


def test_listing_imports_no_sdk():
    program = """
import sys
import mtprobe.downloads.tool, mtprobe.translators.dispatch
from mtprobe.translators.registry import usable_translators
usable_translators()
print(*{"openai", "anthropic", "httpx2", "torch"} & set(sys.modules))
"""
    assert not subprocess.check_output([sys.executable, "-c", program], timeout=60).strip()


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("[translators.mine", "not valid TOML"),
        ("[profiles.mine]", r"profiles is unknown.*\[translators.NAME\]"),
        ("[translators.mine]", "either translator or command"),
        ('translators.mine = { command = "ls -l" }', "mine.command: Input should be a valid list"),
        ('translators.mine = { translator = "bing" }', "must start with one of"),
        (
            'translators.mine = { translator = "deepl", api_key = "secret-1" }',
            "api_key is unknown.*api_key_env",
        ),
        ('translators.mine = { translator = "deepl", api_key_env = "secret-1" }', "mine.api_key_env"),
        ('translators.mine = { translator = "deepl", base_url = "file:///x" }', "base_url of mine"),
        (
            'translators.mine = { translator = "deepl", temperature = 0 }',
            "temperature does not apply to deepl",
        ),
        ('translators.deepl = { translator = "deepl" }', "deepl is a built-in name"),
    ],
)
def test_a_bad_configuration_is_named_without_its_values(configure, toml, complaint):
    configure(toml)
    with pytest.raises(InputError, match=complaint) as caught:
        open_translator("mine")
    assert "secret-1" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_configuration_saved_on_windows(home, encoding):
    (home / "config.toml").write_bytes('[translators.mine]\r\ntranslator = "deepl"\r\n'.encode(encoding))
    assert open_translator("mine").service == "deepl"


def test_where_the_configuration_comes_from(tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text('translators.mine = { translator = "deepl" }', encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with calling_as(Caller(config_path=tmp_path / "config.toml")):
        assert list(config.load_profiles()) == ["mine"]
    monkeypatch.setenv("MTPROBE_CONFIG", str(tmp_path / "absent.toml"))
    with pytest.raises(InputError, match=r"absent\.toml does not exist"):
        config.load_profiles()
    monkeypatch.delenv("MTPROBE_CONFIG")
    monkeypatch.setattr(config, "user_config_path", lambda *names, **options: tmp_path / "user")
    assert config.load_profiles() == {}


def test_a_command_gets_the_text_as_data_and_runs_beside_its_configuration(command, tmp_path, monkeypatch):
    (tmp_path / "system.py").write_text("print('from the project')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    command("print(sys.argv[1], sys.stdin.read())")
    assert translations_of("mine", ["é; $(echo x) {target_lang}"]) == ["en>de é; $(echo x) {target_lang}"]


def test_editing_a_commands_script_retires_its_answers(command):
    for answer in ("old", "new"):
        command(f"print('{answer}')")
        assert translations_of("mine", "a") == [answer]


@pytest.mark.parametrize(
    ("program", "settings", "complaint"),
    [
        ("raise ValueError('no such pair')", "", "status 1: ValueError: no such pair"),
        ("pass", "", "empty"),
        ("while True: print('ja ' * 9999)", "", "output of mine is over the limit"),
        ("sys.stdout.buffer.write(b'\\xff')", "", "not UTF-8"),
        ("import time; time.sleep(60)", "timeout = 0.1", "timeout of 0.1 s"),
    ],
)
def test_a_command_that_fails(command, program, settings, complaint):
    command(program, settings)
    assert complaint in error_of("mine")


@pytest.mark.parametrize(("ending", "settings"), [("time.sleep(60)", "timeout = 2"), ("print('Hallo')", "")])
def test_a_command_leaves_no_process_behind(command, home, ending, settings):
    helper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"
    command(
        f"import pathlib, subprocess, time\npathlib.Path('pid').write_text(str({helper}.pid))\n{ending}",
        settings,
    )
    translations_of("mine", ["Hello"])
    with contextlib.suppress(psutil.NoSuchProcess):
        left = psutil.Process(int((home / "pid").read_text(encoding="utf-8")))
        psutil.wait_procs([left], timeout=1)
        assert left.status() == psutil.STATUS_ZOMBIE


def test_objects_share_answers_only_by_class_and_cache_key():
    class Fixed:
        def __init__(self, answer, cache_key=None):
            self.answer, self.cache_key = answer, cache_key

        def translate(self, text, target_lang):
            return self.answer

    changing = Fixed("one")
    assert translations_of(changing, "a") == ["one"]
    changing.answer = "two"
    assert translations_of(changing, "a") == ["two"]
    assert translations_of(Shouter("key"), "a") == ["A"]
    assert (
        translations_of(Fixed("three", "key"), "a") == translations_of(Fixed("four", "key"), "a") == ["three"]
    )
    assert translations_of(Fixed("five", "other key"), "a") == ["five"]


def test_an_object_gets_the_arguments_that_it_names():
    class Terminologist:
        def translate(self, words, language, *, source_lang, glossary):
            return f"{words} {source_lang} {language} {glossary[0]['target']}"

    translator = open_translator(Terminologist())
    assert translator.takes_glossary and not translator.takes_memory
    request = Request("cart", "de", glossary=[{"source": "cart", "target": "Korb"}])
    assert translations_of(Terminologist(), [request]) == ["cart en de Korb"]


def test_an_object_that_fails_costs_only_that_text():
    class Fragile:
        def translate(self, text, target_lang):
            return {"good": "gut", "number": 7, "broken": "\ud800"}[text]

    assert translations_of(Fragile(), ["other", "good"]) == [None, "gut"]
    assert "raised KeyError: 'other'" in error_of(Fragile(), "other")
    assert "returned int" in error_of(Fragile(), "number")
    assert "not valid Unicode" in error_of(Fragile(), "broken")


def test_objects_that_do_not_follow_the_protocol():
    class Later:
        async def translate(self, text, target_lang): ...

    class Demanding:
        def translate(self, text, target_lang, beams): ...

    for subject in (Later(), Demanding(), Shouter):
        with pytest.raises(InputError, match=r"translate\(text, target_lang\)"):
            open_translator(subject)


def test_a_hub_name_without_its_prefix_is_recognised():
    with pytest.raises(InputError, match="Did you mean hf:google-t5/t5-small"):
        open_translator("google-t5/t5-small")
