"""Verdicts that rest on the real entailment model."""

import json

import pytest
from tests.support.pathological import Back, Ignoring, colliding

from mtprobe import InputError, generate_pathological_pairs

pytestmark = pytest.mark.model


@pytest.mark.parametrize(
    ("source", "variant", "tier"),
    [
        ("The students boarded the bus.", "The soldiers boarded the bus.", "likely"),
        ("He quietly left the room.", "He left the room.", "likely"),
        ("She bought a big house.", "She purchased a big house.", "review"),
        ("It is certainly true.", "It is undoubtedly true.", "review"),
    ],
)
def test_collisions_are_ranked_and_not_deleted(source, variant, tier):
    [item] = generate_pathological_pairs(**colliding(source, variant), target_lang="de").items
    assert item.tier == tier
    assert 0 <= item.entailment <= 1


def test_a_planted_fault_is_likely_and_merged_synonyms_are_not():
    translator = Ignoring(r"\bquietly\b", merged={"huge": "large", "massive": "large", "big": "large"})
    run = generate_pathological_pairs(
        sentences=["She quietly bought a large house."], translator=translator, target_lang="de", top_k=30
    )
    edits = {(item.source[slice(*item.source_span)], item.tier) for item in run.items}
    assert edits == {("quietly", "likely"), ("large", "review")}


def test_a_translation_that_fits_neither_sentence_is_blamed_on_both():
    run = generate_pathological_pairs(
        pairs=[{"source": "I see cats.", "variant": "I see dogs."}],
        translator=Ignoring(merged={"dogs": "trains", "cats": "trains"}),
        back_translator=Back(),
        target_lang="de",
    )
    assert [(item.faulty, item.meaning) for item in run.items] == [("both", "i see trains")]


def test_judging_first_puts_paraphrases_last():
    source, variants = "It is certainly true.", ["It is undoubtedly true.", "It is partly true."]
    translator = Ignoring()
    pairs = [{"source": source, "variant": variant} for variant in variants]
    generate_pathological_pairs(
        pairs=pairs, translator=translator, target_lang="de", judge_first=True, max_calls=2
    )
    assert translator.sent == [source, variants[1]]


def test_a_model_that_is_no_entailment_model_is_refused():
    with pytest.raises(InputError, match="entailment_model"):
        generate_pathological_pairs(
            **colliding("I see cats.", "I see dogs."),
            target_lang="de",
            entailment_model="sentence-transformers/all-MiniLM-L6-v2",
        )


def test_the_papers_published_errors_are_reported(shared_data):
    lines = (shared_data / "pathological" / "published-errors.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines[::50] if line]
    for row in rows:
        arguments = colliding(row["source"], row["variant"], row["translation"])
        assert generate_pathological_pairs(**arguments, target_lang=row["target_lang"]).verdict == "issues"
    assert len(rows) > 10
