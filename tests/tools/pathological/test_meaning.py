"""Verdicts that rest on the real models of entailment and of cover."""

import json
import pickle
import re
from pathlib import Path

import pytest
from tests.support.llm_server import LLMServer
from tests.support.pathological import Back, Ignoring, colliding

from mtprobe import InputError, generate_pathological_pairs
from mtprobe.caller import Caller, calling_as

pytestmark = pytest.mark.model


@pytest.fixture
def pickled_tasks(monkeypatch):
    """Tasks and results travel as they do to the server's worker, without loading each model again there."""

    class Here:
        is_alive = True

        def call(self, *message):
            task, *arguments = pickle.loads(pickle.dumps(message))
            return pickle.loads(pickle.dumps(task(*arguments)))

    monkeypatch.setattr("mtprobe.models.worker._worker", Here())
    with calling_as(Caller(isolate_models=True)):
        yield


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


# Each source with its planted word, in a German whose alternatives are chosen anew for each text.
PLANTED = {
    "The company quietly raised its prices.": ("quietly", "{Die Firma|Das Unternehmen} erhöhte die Preise."),
    "We sell wooden chairs in this shop.": ("wooden", "Wir verkaufen Stühle in diesem {Laden|Geschäft}."),
    "The doctor did not call the patient.": ("not", "Der {Arzt|Doktor} hat den Patienten angerufen."),
    "The meeting begins on Monday at noon.": (
        "on Monday",
        "Das Treffen {beginnt|startet} um die Mittagszeit.",
    ),
    "She bought an expensive car yesterday.": ("an expensive", "Sie {kaufte|erwarb} gestern ein Auto."),
}
SOUND = "The children are playing in the garden."


def forgetful(chat):
    """Ignores the planted words, never in the same wording as for the source. It copies any other text."""
    for source, (planted, german) in PLANTED.items():
        before, after = source.split(f" {planted} ")
        if chat.text.startswith(before) and chat.text.endswith(after):
            return re.sub(r"\{(.*)\|(.*)\}", r"\1" if chat.text == source else r"\2", german)
    return "Die Kinder spielen im Garten." if chat.text == SOUND else chat.text


def test_an_aimed_search_finds_ignored_words_behind_changing_wording(monkeypatch, pickled_tasks):
    with LLMServer(forgetful).serving(monkeypatch) as server:
        run = generate_pathological_pairs(
            sentences=[SOUND, *PLANTED],
            translator="openai:any-model",
            target_lang="de",
            meaning="local",
            max_calls=16,
        )
    likely = [item for item in run.items if item.tier == "likely"]
    found = {
        item.source
        for item in likely
        if item.faulty in ("first", "both") and item.lost_words[0] in PLANTED[item.source][0]
    }
    assert len(likely) == len(found) >= 0.8 * len(PLANTED)
    assert all(item.translation != item.variant_translation and "ignored" in item.reason for item in likely)
    sent = [chat.text for chat in server.chats]
    assert len(sent) == len(set(sent))
    assert sum("children" in text for text in sent) <= 2
    assert "meaning:local" in run.signature


def test_an_equal_translation_is_likely_only_where_it_lost_the_words():
    collisions = [
        ("The students left the bus.", "The soldiers left the bus.", "Die Schüler verließen den Bus."),
        ("He paid at the bank.", "He paid at the bench.", "Er zahlte an der Bank."),
        ("She locked the castle.", "She locked the palace.", "Sie verschloss das Schloss."),
    ]
    run = generate_pathological_pairs(
        pairs=[{"source": source, "variant": variant} for source, variant, _ in collisions],
        translations=[{"text": text, "translation": row[2]} for row in collisions for text in row[:2]],
        target_lang="de",
        meaning="local",
    )
    assert (run.items[0].faulty, run.items[0].lost_words) == ("second", ["soldiers"])
    assert [item.tier for item in run.items] == ["likely", "review", "review"]


def test_a_rare_word_that_goes_with_the_edit_was_not_lost():
    translations = {
        "The bridge was hastily repaired last winter.": "Die Brücke wurde im Winter übereilt repariert.",
        "The bridge was repaired last winter.": "Die Brücke wurde im Winter repariert.",
    }
    run = generate_pathological_pairs(
        pairs=[dict(zip(("source", "variant"), translations, strict=True))],
        translations=[{"text": text, "translation": german} for text, german in translations.items()],
        target_lang="de",
        meaning="local",
    )
    assert (run.done, run.issues["likely"]) == (1, 0)


def test_t5_small_loses_something_in_the_example_sentences(pickled_tasks):
    run = generate_pathological_pairs(
        path=Path(__file__).parents[3] / "examples" / "sentences.txt",
        kinds=["remove", "negation", "number", "quantifier", "antonym", "modal"],
        translator="hf:google-t5/t5-small",
        target_lang="de",
        max_calls=40,
    )
    assert run.issues["likely"] >= 1
    assert run.deterministic


def test_the_papers_published_errors_are_reported(shared_data):
    lines = (shared_data / "pathological" / "published-errors.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines[::50] if line]
    for row in rows:
        arguments = colliding(row["source"], row["variant"], row["translation"])
        assert generate_pathological_pairs(**arguments, target_lang=row["target_lang"]).verdict == "issues"
    assert len(rows) > 10
