"""Which translations collide, given ready-made pairs and no model."""

import pytest
from tests.support.pathological import colliding, remove_judge

from mtprobe import generate_pathological_pairs


@pytest.fixture(autouse=True)
def _no_judge(monkeypatch):
    remove_judge(monkeypatch)


def compare(one, other, lang="de"):
    return generate_pathological_pairs(
        **colliding("The dog ran.", "The cat ran.", one, other), target_lang=lang
    )


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("hi", "वह घर गया।", "वह घर गया."),
        ("hi", "वह घर गया ।", "वह घर गया|"),
        ("hi", "\u095bरूर", "\u091c\u093cरूर"),
        ("hi", "उसने ५ आम खाए।", "उसने 5 आम खाए"),
        ("hi", "क्\u200dषमा", "क्षमा"),
        ("zh", "他说，“你好！”", '他说, "你好!"'),
        ("zh", "他 有 ３ 只狗。", "他有3只狗."),
        ("de", "Er  läuft.", "Er la\u0308uft"),
        ("fr", "Il court\u202f!", "Il court!"),
    ],
)
def test_encoding_and_typography_do_not_hide_a_collision(lang, one, other):
    [item] = compare(one, other, lang).items
    assert (item.tier, item.translation, item.variant_translation) == ("review", one, None)


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("de", "Er sah den kleinen Hund.", "Er sah den kleinen Hunde."),
        ("de", "Ja, er lief.", "ja er lief"),
        ("zh", "他买了我的书。", "他买我的书。"),
        ("hi", "लड़का आया।", "लड़के आया।"),
    ],
)
def test_almost_equal_translations_are_near(lang, one, other):
    [item] = compare(one, other, lang).items
    assert (item.tier, item.translation, item.variant_translation) == ("near", one, other)


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("de", "Er hat einen Hund.", "Er hat keinen Hund."),
        ("de", "Es sind 1,5 Grad.", "Es sind 15 Grad."),
        ("de", "Es sind -5 Grad.", "Es sind 5 Grad."),
        ("zh", "他是学生。", "他不是学生。"),
        ("hi", "यह दिन है।", "यह दान है।"),
        ("de", "Hund beißt Mann.", "Mann beißt Hund."),
    ],
)
def test_one_telling_character_is_a_difference(lang, one, other):
    run = compare(one, other, lang)
    assert (run.items, run.verdict, run.done) == ([], "no_issues", 1)


@pytest.mark.parametrize(
    "answer",
    [
        "",
        " … ",
        "I'm sorry, but I can't help with that.",
        "[ERROR]",
        "Das kann ich leider nicht übersetzen.",
        "抱歉，我无法翻译。",
    ],
)
def test_refusals_never_collide(answer):
    run = compare(answer, answer)
    assert (run.items, run.errors, run.verdict) == ([], 2, "inconclusive")


def test_a_sentence_about_refusing_may_be_translated_as_one():
    arguments = colliding("I cannot help you.", "I can help you.", "Ich kann dir nicht helfen.")
    assert generate_pathological_pairs(**arguments, target_lang="de").issues["likely"] == 1


def test_a_stock_answer_is_known_by_its_being_given_to_unrelated_sentences():
    sources = ["The dog ran home today.", "Prices rose by a third.", "We never met her father."]
    run = generate_pathological_pairs(
        pairs=[{"source": source, "variant": f"Sadly, {source}"} for source in sources],
        translations=[
            {"text": text, "translation": "Kontingent erschöpft"}
            for s in sources
            for text in (s, f"Sadly, {s}")
        ],
        target_lang="de",
    )
    assert (run.items, run.errors) == ([], 6)


@pytest.mark.parametrize(
    ("source", "variant", "kind", "tier", "edit"),
    [
        ("It won't rain.", "It will rain.", "negation", "likely", ("won't", "will")),
        ("Pay 1,500 euros.", "Pay 1,600 euros.", "number", "likely", ("1,500", "1,600")),
        ("Pay 1,500 euros.", "Pay 1500 euros.", "replace", "review", ("1,500", "1500")),
        ("I ate a pear.", "I ate an apple.", "replace", "review", ("pear", "apple")),
        ("Sadly, he left.", "He left.", "remove", "review", ("Sadly,", "")),
    ],
)
def test_the_edit_is_read_out_of_a_ready_made_pair(source, variant, kind, tier, edit):
    run = generate_pathological_pairs(**colliding(source, variant), target_lang="de")
    [item] = run.items
    assert (item.kind, item.tier) == (kind, tier)
    assert (source[slice(*item.source_span)], variant[slice(*item.variant_span)]) == edit
    assert run.isolated is False
    assert "Meaning was not judged" in run.notes[0]
    assert "not translated in isolation" in run.notes[1]


def test_variants_are_compared_with_each_other_and_one_position_is_one_issue():
    answers = {"pears": "Birnen", "plums": "Obst", "figs": "Obst", "dates": "Obst"}
    run = generate_pathological_pairs(
        pairs=[{"source": "I like pears.", "variant": f"I like {word}."} for word in list(answers)[1:]],
        translations=[{"text": f"I like {word}.", "translation": answer} for word, answer in answers.items()],
        target_lang="de",
    )
    assert [(item.original, item.source, item.variant, item.issue) for item in run.items] == [
        ("I like pears.", "I like plums.", "I like figs.", 1),
        ("I like pears.", "I like plums.", "I like dates.", 1),
    ]
    assert run.issues == {"likely": 0, "review": 1, "near": 0}


def test_a_text_may_have_several_translations_and_strays_are_counted():
    arguments = colliding("The dog ran.", "The cat ran.")
    arguments["translations"][:0] = [
        {"text": "The dog ran.", "translation": "Der Hund lief."},
        {"text": "The cow ran.", "translation": "Die Kuh lief."},
    ]
    run = generate_pathological_pairs(**arguments, target_lang="de")
    assert [item.translation for item in run.items] == ["Dieselbe Übersetzung."]
    assert "match no source or variant: 1" in run.notes[-1]


def test_a_text_is_known_again_with_other_spaces():
    arguments = colliding("The dog ran.", "The cat ran.")
    arguments["translations"][0]["text"] = " The\u00a0dog  ran.\n"
    assert generate_pathological_pairs(**arguments, target_lang="de").verdict == "issues"
