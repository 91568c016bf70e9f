import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtprobe_validators.context import Context
from mtprobe_validators.meaning.prose import readings
from mtprobe_validators.meaning.sentences import groups, sentences

TEXTS = st.lists(
    st.sampled_from([*"aB .!?\n。»İß{}<>&_%", "<b>", "{n}", "%s", "LOUDLY", "\u200b", "&amp;", "word " * 50])
).map("".join)


def read(text, syntax=None):
    return [source for source, _ in readings(text, text, Context(target_lang="de", syntax=syntax))]


def cut(text):
    return [text[start:end] for start, end in sentences(text)]


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("Hello {name}, see <b>this</b>.", "Hello X, see this."),
        ("Visit https://example.com/a now", "Visit X now"),
        ("&Open  the\u200b file", "Open the file"),
        ("開く(&O)", "開く"),
        ("One<br>Two", "One\nTwo"),
        ("Use YYYY-MM-DD or ДД.ММ.ГГГГ here", "Use X or X here"),
        ("DO NOT ENTER", "do not enter"),
        ("The EU is IMPORTANT", "The EU is important"),
        ("ファージのDNAに印をつける", "ファージのDNAに印をつける"),
    ],
)
def test_a_model_reads_no_syntax(text, prose):
    assert [each.text for each in read(text)] == [prose]


def test_each_case_of_a_message_is_read_apart():
    cases = read("{n, plural, one {One file is open} other {Many files are open}}", "icu")
    assert {each.text for each in cases} == {"One file is open", "Many files are open"}


def test_words_are_found_again_in_the_original():
    (prose,) = read("Dear <b>{name}</b>, do NOT reply")
    start = prose.text.index("X")
    assert "{name}" in prose.original_text(start, start + 1)
    assert prose.original_text(len(prose.text) - 9, len(prose.text)) == "NOT reply"


@given(TEXTS)
def test_every_character_has_a_place_in_the_original(text):
    for prose in read(text):
        places = [prose.original(at, at + 1) for at in range(len(prose.text))]
        assert places == sorted(places) and all(0 <= start < end <= len(text) for start, end in places)


@pytest.mark.parametrize(
    "pieces",
    [
        ["It is late. ", "Go home!"],
        ["Dr. Lee came on 3. May, e.g. by bus."],
        ["雨です。", "帰りましょう。"],
        ["Il dit : « C'est fini. »"],
        ["They left.", "Nobody stayed."],
    ],
)
def test_sentences(pieces):
    assert cut("".join(pieces)) == [each.strip() for each in pieces]


@given(TEXTS)
def test_sentences_lose_nothing_and_are_short(text):
    pieces = cut(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(each) <= 400 for each in pieces)


def test_sentences_are_grouped_when_joined_reordered_or_dropped():
    assert groups([(0, 0), (1, 0)], (2, 1)) == [([0, 1], [0])]
    assert groups([(0, 1), (1, 0)], (2, 2)) == [([0], [1]), ([1], [0])]
    assert groups([(0, 0), (2, 1)], (3, 2)) == [([0], [0]), ([1], []), ([2], [1])]
    assert groups([(0, 0)], (2, 2)) == [([0], [0]), ([1], [1])]
