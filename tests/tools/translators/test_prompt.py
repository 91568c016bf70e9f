import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtprobe import InputError
from mtprobe.translators.base import Request
from mtprobe.translators.prompt import Prompt

HELLO = Request("Hello", "pt-PT")


def contents(instructions, request=HELLO):
    return {message["role"]: message["content"] for message in Prompt(instructions).messages(request)}


def test_by_default_the_text_stands_alone_and_absent_resources_go_unmentioned():
    sent = contents(None)
    assert sent["user"] == "Hello"
    assert "from English into Portuguese (Portugal) (pt-PT)" in sent["system"]
    assert "Glossary" not in sent["system"] and "memory" not in sent["system"]


@pytest.mark.parametrize("slot", ["{text}", "{source}"])
def test_a_prompt_that_places_everything_is_the_only_message(slot):
    assert contents(f"{{source_lang}} to {{target_lang}}: {slot}") == {"user": "en to pt-PT: Hello"}


def test_what_a_prompt_leaves_out_is_added_once():
    entries = [{"source": "a\nb", "target": "ç", "forbidden": []}]
    system = contents("Terms: {glossary}", Request("Hello", "de", glossary=entries, tm=entries))["system"]
    assert system.startswith('Terms: {"source": "a\\nb", "target": "ç"}\n\nTarget language: German (de).')
    assert "Translation memory" in system and "Glossary" not in system


def test_other_braces_are_text():
    instructions = "Keep {name}, {0}, {text.__class__}, {{ 7*7 }}, ${HOME}, %s and { as they are"
    assert contents(instructions)["system"].startswith(instructions)


@given(
    st.lists(st.sampled_from(["{text}", "{target_lang}", "{", "}", "\\1", "\\g<0>", "\n", "a"])).map("".join)
)
def test_what_fills_a_slot_is_never_filled_in_turn(text):
    assert contents("{target_lang}:{text}", Request(text, "de")) == {"user": f"de:{text}"}


@pytest.mark.parametrize(
    ("instructions", "complaint"),
    [("Into {target_langauge}.", "Did you mean {target_language}"), (" ", "empty")],
)
def test_mistakes(instructions, complaint):
    with pytest.raises(InputError, match=complaint):
        Prompt(instructions)
