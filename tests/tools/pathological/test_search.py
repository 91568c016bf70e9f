"""How the budget is spent. The edits and the verdicts here need no model."""

import pytest
from tests.support.llm_server import LLMServer
from tests.support.pathological import Back, Ignoring, Sampling, Scripted, remove_judge

from mtprobe import MtprobeError, cancel_run, generate_pathological_pairs
from mtprobe.pathological.searching import candidates as space

SENTENCES = [
    "The old doctor did not examine the sick children in the small village.",
    "Our company sold 300 new cars to rich customers in the summer.",
    "Many young students quickly finished the difficult test before lunch.",
]
KINDS = ["remove", "negation", "number", "quantifier", "antonym", "modal"]
PAIR = {"source": "It is not safe.", "variant": "It is safe."}
FAULTS = r"\bnot\b|\d+"


@pytest.fixture(autouse=True)
def _no_judge(monkeypatch):
    remove_judge(monkeypatch)


def search(translator, **settings):
    return generate_pathological_pairs(
        sentences=SENTENCES, kinds=KINDS, translator=translator, target_lang="de", **settings
    )


def test_with_no_translator_all_pairs_come_back_spread_over_the_sentences():
    run = generate_pathological_pairs(sentences=SENTENCES, kinds=KINDS)
    assert (run.status, run.verdict) == ("complete", None)
    assert run.total == len({item.id for item in run.items}) == sum(group.pairs for group in run.groups)
    assert {item.source for item in run.items[:3]} == set(SENTENCES)
    assert all(item.tier is None for item in run.items)


def test_the_callers_translations_of_the_first_pairs_are_taken_back():
    first = generate_pathological_pairs(sentences=SENTENCES, kinds=KINDS).items[:6]
    translator = Ignoring(FAULTS)
    texts = {text for item in first for text in (item.source, item.variant)}
    translations = [{"text": text, "translation": translator.translate(text, "de")} for text in sorted(texts)]
    run = generate_pathological_pairs(
        sentences=SENTENCES, kinds=KINDS, translations=translations, target_lang="de"
    )
    assert run.done == 6
    assert run.items and {item.id for item in run.items} <= {item.id for item in first}


def test_planted_faults_are_found_on_a_small_budget():
    run = search(Ignoring(FAULTS), max_calls=24)
    likely = {(item.kind, item.source) for item in run.items if item.tier == "likely"}
    assert likely == {("negation", SENTENCES[0]), ("number", SENTENCES[1])}
    assert (run.status, run.verdict, run.deterministic) == ("complete", "issues", True)
    assert 0 < run.coverage < 1
    assert "Raise max_calls above 24" in run.message


def test_a_sound_translator_has_no_issues():
    run = search(Ignoring())
    assert (run.items, run.verdict, run.coverage, run.position_coverage) == ([], "no_issues", 1, 1)


def test_finding_nothing_in_a_few_pairs_is_inconclusive_even_if_stored_otherwise(home):
    run = search(Ignoring(), max_calls=10)
    assert (run.items, run.verdict) == ([], "inconclusive")
    assert run.done and "too little was compared" in run.message
    stored = home / "runs" / run.run_id / "run.json"
    stored.write_bytes(stored.read_bytes().replace(b'"inconclusive"', b'"no_issues"'))
    assert search(Ignoring(), max_calls=10).verdict == "inconclusive"


def test_a_missing_key_is_refused_before_a_run_exists(home):
    with pytest.raises(MtprobeError, match="OPENAI_API_KEY"):
        search("openai:any-model")
    assert not list(home.glob("runs/*"))


def test_collisions_at_one_position_are_one_item():
    run = search(Ignoring(r"\b(old|young|new)\b"))
    [item] = [item for item in run.items if item.source == SENTENCES[0]]
    assert (item.kind, item.tier) == ("antonym", "likely")
    assert "old → ∅" in item.also


@pytest.mark.parametrize("max_calls", [0, 1, 2, 3, 7, 20, 41])
@pytest.mark.parametrize("make", [lambda: Ignoring(FAULTS), lambda: Sampling(FAULTS, endings=2)])
def test_max_calls_caps_every_text_sent(make, max_calls):
    translator, back = make(), Back()
    run = search(translator, back_translator=back, max_calls=max_calls)
    assert len(translator.sent) + len(back.sent) == run.translator_calls == max_calls


def test_a_repeat_sends_nothing_and_a_larger_budget_goes_on_without_generating(monkeypatch):
    translator = Ignoring(FAULTS)
    first = search(translator, max_calls=12)
    monkeypatch.setattr(space, "generate", lambda recipe, sentences: iter(()))
    again = search(translator, max_calls=12)
    assert (again.translator_calls, again.items, len(translator.sent)) == (0, first.items, 12)
    more = search(translator, max_calls=30)
    assert (more.run_id, more.translator_calls, more.cache_hits) == (first.run_id, 18, 12)
    assert more.done > first.done
    assert {item.id for item in first.items} <= {item.id for item in more.items}
    assert search(translator, max_calls=20).done == more.done


def test_half_written_journals_heal(home):
    translator = Ignoring(FAULTS)
    first = search(translator, max_calls=12)
    for name in ("variants", "translations"):
        journal = home / "runs" / first.run_id / f"{name}.jsonl"
        journal.write_bytes(journal.read_bytes()[:-9])
    whole = search(translator)
    assert (whole.total, whole.coverage) == (first.total, 1)


def test_cache_hits_are_free():
    translator = Ignoring(FAULTS)
    whole = search(translator)
    run = generate_pathological_pairs(
        sentences=SENTENCES[:1], kinds=KINDS, translator=translator, target_lang="de", max_calls=0
    )
    assert (run.translator_calls, run.coverage) == (0, 1)
    assert len(translator.sent) == whole.translator_calls


def test_a_hosted_llm_gets_a_modest_budget_and_its_refusals_do_not_collide(monkeypatch):
    def answer(chat):
        if "doctor" in chat.text:
            return "I'm sorry, but I can't assist with that."
        return Ignoring(FAULTS).translate(chat.text, "de")

    with LLMServer(answer).serving(monkeypatch) as server:
        run = search("openai:any-model")
    assert len(server.chats) == run.translator_calls == run.max_calls == 60
    assert run.errors > 0
    assert run.items
    assert not any("doctor" in item.source for item in run.items)


def test_a_cancelled_search_keeps_what_it_paid_for(home):
    class Cancelling(Ignoring):
        def translate(self, text, target_lang):
            translation = super().translate(text, target_lang)
            if len(self.sent) == 21:
                cancel_run(run_id=next(home.glob("runs/*")).name)
            return translation

    translator = Cancelling(FAULTS)
    assert search(translator, max_calls=40).status == "cancelled"
    resumed = search(translator, max_calls=40)
    assert resumed.status == "complete"
    assert resumed.cache_hits >= 20
    # Only requests that were in flight at the cancel can be missing from the run's account.
    assert 40 <= len(translator.sent) <= 42


def test_a_dry_run_counts_the_calls_and_sends_and_stores_nothing(home):
    translator = Ignoring()
    dry = search(translator, dry_run=True)
    assert (dry.status, translator.sent, list(home.glob("runs/*"))) == ("partial", [], [])
    assert search(translator, dry_run=True, max_calls=9).calls_needed == 9
    real = search(translator)
    assert (dry.calls_needed, dry.total) == (real.translator_calls, real.total)
    assert search(translator, dry_run=True).calls_needed == 0


def test_sampling_makes_an_empty_result_inconclusive():
    run = search(Sampling(FAULTS), max_calls=30)
    assert (run.items, run.deterministic, run.verdict) == ([], False, "inconclusive")
    assert "samples" in run.message


@pytest.mark.parametrize(
    ("later", "tier", "reason"),
    [("Es ist gefahrlos.", "likely", "recurred"), ("Es ist nicht sicher.", "review", "did not recur")],
)
def test_a_sampling_translators_hits_are_retested(later, tier, reason):
    answers = {
        PAIR["source"]: ["Es ist sicher.", later],
        PAIR["variant"]: ["Es ist sicher.", "Es ist gefahrlos."],
    }
    [item] = generate_pathological_pairs(pairs=[PAIR], translator=Scripted(answers), target_lang="de").items
    assert item.tier == tier
    assert reason in item.reason


def test_errors_are_no_collisions_and_are_retried_by_a_repeat():
    translator = Scripted({text: [RuntimeError("busy"), "Es ist sicher."] for text in PAIR.values()})
    arguments = {"pairs": [PAIR], "translator": translator, "target_lang": "de", "max_calls": 2}
    failed = generate_pathological_pairs(**arguments)
    assert (failed.items, failed.errors, failed.verdict) == ([], 2, "inconclusive")
    assert any("busy" in note for note in failed.notes)
    retried = generate_pathological_pairs(**arguments)
    assert (retried.errors, retried.issues["likely"]) == (0, 1)


@pytest.mark.parametrize(
    ("pair", "translator", "faulty"),
    [
        (PAIR, Ignoring("not"), "first"),
        ({"source": "It is safe.", "variant": "It is not safe."}, Ignoring("not"), "second"),
        ({"source": "I see cats.", "variant": "I see dogs."}, Ignoring(merged={"dogs": "cats"}), "second"),
    ],
)
def test_a_back_translation_tells_which_sentence_was_mistranslated(pair, translator, faulty):
    run = generate_pathological_pairs(
        pairs=[pair], translator=translator, back_translator=Back(), target_lang="de"
    )
    [item] = run.items
    assert item.faulty == faulty
    assert item.meaning in ("it is safe", "i see cats")
    assert any("model-judged" in note for note in run.notes)


def test_a_position_where_words_vanish_is_tried_again_before_others():
    source = "They sell red cars."
    others = [f"They sell red {noun}." for noun in ("vans", "hats", "pens", "cups", "toys", "bags")]
    others += [f"They {verb} red cars." for verb in ("buy", "wash", "rent", "make", "want", "like")]
    others += [f"{who} sell red cars." for who in ("We", "You", "Men", "Shops", "Firms", "Kids")]
    colours = [f"They sell {colour} cars." for colour in ("blue", "pink", "grey", "teal")]
    pairs = [{"source": source, "variant": variant} for variant in [*others, *colours]]

    def colours_tried(translator):
        generate_pathological_pairs(pairs=pairs, translator=translator, target_lang="de", max_calls=14)
        return set(translator.sent) & set(colours)

    assert len(colours_tried(Ignoring("blue|pink|grey|teal"))) == 4 > len(colours_tried(Ignoring()))
