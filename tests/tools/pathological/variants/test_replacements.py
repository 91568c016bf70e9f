import pytest

from mtprobe import generate_pathological_pairs
from mtprobe.models.loading import load
from mtprobe.models.reference import resolve_model
from mtprobe.pathological.variants.fluency import are_fluent
from mtprobe.pathological.variants.generation import MASKED_MODEL
from mtprobe.pathological.variants.proposals import Gap, Proposal, propose
from mtprobe.pathological.variants.replacements import gaps, replacements
from mtprobe.pathological.variants.sentence import parse


def kept(source, old, words):
    sentence = parse(source)
    [index] = [index for index, gap in gaps(sentence).items() if gap.word == old]
    return list(replacements(sentence, index, [Proposal(word, 0.01, 0.3) for word in words]))


def test_only_content_words_outside_markup_are_gaps():
    sentence = parse("The <b>old</b> doctor didn't see {patient} in 2020.")
    assert [gap.word for gap in gaps(sentence).values()] == ["old", "doctor", "see"]


@pytest.mark.parametrize(
    ("old", "word"),
    [
        ("car", "automobile"),
        ("car", "cars"),
        ("bought", "purchased"),
        ("bought", "buys"),
        ("car", "quickly"),
        ("car", "them"),
        ("car", "."),
    ],
)
def test_synonyms_forms_stop_words_and_other_parts_of_speech_are_filtered(old, word):
    assert kept("She bought a car.", old, [word]) == []


def test_case_and_the_article_follow_the_new_word():
    assert kept("She bought a car.", "car", ["umbrella"])[0].text == "She bought an umbrella."
    assert kept("Doctors  agree!", "Doctors", ["lawyers"])[0].text == "Lawyers  agree!"


def test_another_inflection_is_doubtful():
    assert [each.doubtful for each in kept("She bought a car.", "car", ["house", "houses"])] == [False, True]


@pytest.mark.model
def test_projecting_only_the_mask_gives_what_the_whole_model_gives():
    model = resolve_model(MASKED_MODEL, "masked_model")
    asked = [
        Gap("She drove the ", "car", " home."),
        Gap("A [MASK] is no gap, but this long ", "word", " is."),
    ]
    proposals = propose(model, asked, 5)[0]
    loaded = load(model, "masked")
    logits = loaded.model(**loaded.tokenizer("She drove the [MASK] home.", return_tensors="pt")).logits
    best = logits[0, 4].softmax(-1).topk(5)
    assert [each.word for each in proposals] == loaded.tokenizer.convert_ids_to_tokens(best.indices.tolist())
    assert [each.probability for each in proposals] == pytest.approx(best.values.tolist(), abs=1e-4)


@pytest.mark.model
def test_ill_formed_and_absurd_variants_are_not_fluent():
    variants = {
        "She took two tablets with water.": True,
        "She took two small pills with water.": True,
        "She took two small with water.": False,
        "She took two small dogs with water.": False,
    }
    pairs = [("She took two small tablets with water.", variant) for variant in variants]
    assert are_fluent(resolve_model(MASKED_MODEL, "masked_model"), pairs) == list(variants.values())


@pytest.mark.model
def test_top_k_and_the_embedding_filter_narrow_the_replacements():
    def made(**settings):
        run = generate_pathological_pairs(
            sentences=["She drove the old car home."], kinds=["replace"], **settings
        )
        return {item.variant for item in run.items}

    wide = made(top_k=20)
    assert "She drove the old truck home." in wide
    assert set() < made(top_k=3) < wide
    assert set() < made(top_k=20, max_similarity=0.8) < wide
