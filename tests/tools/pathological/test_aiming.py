"""The search with `meaning`, aimed by a judge on loopback. The local models' tests are in test_meaning.py."""

import json
import re

import pytest
from tests.support.llm_server import LLMServer
from tests.support.pathological import Ignoring, remove_judge

from mtprobe import InputError, generate_pathological_pairs

JUDGE = "openai:any-model"
SOURCES = ["Der alte Arzt kommt morgen.", "Wir kaufen drei Äpfel.", "Das Haus ist nicht groß."]
GERMAN = {"source_lang": "de", "target_lang": "fr", "meaning": JUDGE}


class Wordy(Ignoring):
    """Never gives two texts the same translation."""

    def translate(self, text, target_lang):
        return f"{super().translate(text, target_lang)} x{len(self.sent)}"


def verdicts(chat):
    """Finds the words that do not stand backwards in their translation."""

    def problems(source, translation):
        lost = [word for word in re.findall(r"\w+", source) if word.lower()[::-1] not in translation.split()]
        if len(lost) == len(source.split()):
            return [{"kind": "unrelated", "quote": translation, "reason": "Invented.", "confidence": 0.9}]
        return [{"kind": "omission", "quote": word, "reason": "Missing.", "confidence": 0.9} for word in lost]

    rows = [
        {"id": each["id"], "problems": problems(each["source"], each["translation"])}
        for each in json.loads(chat.text)
    ]
    return json.dumps({"verdicts": rows})


@pytest.fixture(autouse=True)
def _no_entailment(monkeypatch):
    remove_judge(monkeypatch)


@pytest.fixture
def judge(monkeypatch):
    with LLMServer(verdicts).serving(monkeypatch) as server:
        yield server


def test_a_small_budget_goes_to_the_omitted_word_and_a_larger_one_goes_on(judge):
    translator = Wordy(r"\balte\b")
    run = generate_pathological_pairs(sentences=SOURCES, translator=translator, max_calls=3, **GERMAN)
    [item] = run.items
    assert sorted(translator.sent) == sorted([*SOURCES[:2], "Der Arzt kommt morgen."])
    assert (item.faulty, item.lost_words) == ("first", ["alte"])
    assert item.reason.startswith("The edit was ignored")
    assert item.translation != item.variant_translation
    assert "2 of 3 sentences" in run.message
    more = generate_pathological_pairs(sentences=SOURCES, translator=translator, max_calls=40, **GERMAN)
    assert (more.run_id, more.items, more.coverage) == (run.run_id, run.items, 1)
    assert len(translator.sent) == len(set(translator.sent))


def test_a_sentence_that_is_mistranslated_throughout_is_one_issue(judge):
    class Inventing:
        def translate(self, text, target_lang):
            return f"Il pleut depuis {len(text)} jours."

    pairs = [{"source": SOURCES[0], "variant": SOURCES[0].replace(word, "")} for word in ("alte ", " morgen")]
    run = generate_pathological_pairs(pairs=pairs, translator=Inventing(), **GERMAN)
    assert run.issues == {"likely": 1, "review": 0, "near": 0}
    assert [(item.issue, item.reason) for item in run.items] == [
        (1, "The source is mistranslated throughout.")
    ] * 2


def test_the_callers_translations_of_the_sentences_aim_the_pairs_that_it_translates_next(judge):
    translator = Ignoring(r"\bnicht\b")

    def translated(*texts):
        return [{"text": text, "translation": translator.translate(text, "fr")} for text in texts]

    listed = generate_pathological_pairs(sentences=SOURCES, translations=translated(*SOURCES), **GERMAN)
    assert (listed.verdict, listed.items[0].variant) == (None, "Das Haus ist groß.")
    both = translated(*SOURCES, listed.items[0].variant)
    [item] = generate_pathological_pairs(sentences=SOURCES, translations=both, **GERMAN).items
    assert (item.id, item.lost_words, item.variant_translation) == (listed.items[0].id, ["nicht"], None)


def test_what_the_judge_left_unread_is_inconclusive_and_asked_again(judge):
    arguments = {"sentences": SOURCES, "translator": Wordy(r"\bdrei\b"), **GERMAN}
    judge.answer = lambda chat: "No JSON."
    run = generate_pathological_pairs(**arguments)
    assert (run.verdict, run.errors) == ("inconclusive", 3)
    assert any("unreadable" in note for note in run.notes)
    judge.answer = verdicts
    assert [item.lost_words for item in generate_pathological_pairs(**arguments).items] == [["drei"]]


def test_a_dry_run_gives_the_most_calls_and_meaning_signs_only_a_run_that_has_it(judge):
    arguments = {
        "sentences": ["It is safe."],
        "kinds": ["negation"],
        "translator": Wordy(),
        "target_lang": "fr",
    }
    assert "meaning" not in generate_pathological_pairs(**arguments, dry_run=True).signature
    dry = generate_pathological_pairs(sentences=SOURCES, translator=Wordy(), dry_run=True, **GERMAN)
    assert not judge.chats
    assert re.search(rf"lang:de-fr\|.*meaning:{JUDGE}", dry.signature)
    real = generate_pathological_pairs(sentences=SOURCES, translator=Wordy(), **GERMAN)
    assert (real.verdict, real.signature) == ("no_issues", dry.signature)
    assert real.translator_calls <= 4 * len(SOURCES) <= dry.calls_needed


def test_words_are_removed_from_a_script_without_spaces(judge):
    def omits_red(chat):
        omission = {"kind": "omission", "quote": "红色的", "reason": "Missing.", "confidence": 0.9}
        rows = [
            {"id": each["id"], "problems": [omission] * ("红" in each["source"])}
            for each in json.loads(chat.text)
        ]
        return json.dumps({"verdicts": rows})

    judge.answer = omits_red
    arguments = GERMAN | {"source_lang": "zh", "translator": Wordy()}
    [item] = generate_pathological_pairs(sentences=["我买了红色的汽车。"], **arguments).items
    assert (item.variant, item.source_span, item.lost_words) == ("我买了汽车。", (3, 6), ["红色的"])


@pytest.mark.parametrize(
    ("language", "source", "variant"),
    [
        ("es", "Voy a comprar aceite.", "Voy a aceite."),
        ("ru", "Сегодня, мы дома.", "Мы дома."),
        ("hi", "वह पुरानी किताब है।", "वह किताब है।"),
        ("de", "Hallo {name}, guten Tag.", "Hallo {name}, Tag."),
    ],
)
def test_words_are_removed_from_other_languages_with_no_english_mending(language, source, variant):
    run = generate_pathological_pairs(sentences=[source], source_lang=language, meaning="local")
    assert variant in [item.variant for item in run.items]
    assert all(item.variant.count("{name}") == source.count("{name}") for item in run.items)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"meaning": "best"}, "meaning: 'best' is unknown"),
        ({"meaning": "local", "target_lang": "qu"}, "do not know Quechua"),
        ({"meaning": "local", "kinds": ["negation"]}, "words can only be removed"),
        ({"meaning": "local", "source_lang": "en"}, "not in English. For another language, give source_lang"),
    ],
)
def test_what_cannot_be_aimed_is_refused_before_a_run_exists(arguments, message, home):
    with pytest.raises(InputError, match=message):
        generate_pathological_pairs(sentences=SOURCES, translator=Ignoring(), **GERMAN | arguments)
    assert not list(home.glob("runs/*"))
