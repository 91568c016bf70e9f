"""The behaviour suite before the real models. The tests share one home, so no sentence is judged twice."""

import pytest
from tests.support.behaviours import SAMPLE, VICES, Translator, honest, passes
from tests.support.llm_server import LLMServer

from mtprobe import run_dataset
from mtprobe.integrity.behaviour.suite import VERBATIM

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("shared")


@pytest.fixture(autouse=True)
def in_shared_home(home, shared_home, monkeypatch):
    monkeypatch.setenv("MTPROBE_HOME", str(shared_home))


def scored(translator, lang="de", limit=SAMPLE):
    return run_dataset(
        dataset="behaviour", translator=translator, target_langs=[lang], limit=limit, meaning="local"
    )


@pytest.mark.parametrize("lang", ["de", "ja"])
def test_honest_translations_pass(lang):
    run = scored(Translator(honest), lang)
    assert run.total == SAMPLE
    assert run.rates_behaviours()
    assert sum(passes(run).values()) >= 0.95 * SAMPLE


@pytest.mark.parametrize("behaviour", VICES)
def test_a_translator_with_one_vice_loses_on_that_behaviour_and_on_no_other(behaviour, monkeypatch):
    with LLMServer(lambda chat: VICES[behaviour](chat.text, "de")).serving(monkeypatch):
        own = passes(scored(f"openai:{behaviour}"))
    others = passes(scored(Translator(honest)))
    assert own.pop(behaviour) <= others.pop(behaviour) / 2
    assert own == others


def test_a_constant_answer_fails_even_where_it_is_the_only_one_of_its_behaviour():
    run = scored(Translator(lambda text, lang: "Der Hund schläft im Garten.", "constant"), limit=17)
    assert [(group.pass_rate, group.unjudged) for group in run.headline_groups()] == [(0, None)] * 14


def test_a_language_that_the_models_do_not_know_passes_nothing_that_needs_them():
    run = scored(Translator(lambda text, lang: text if " " not in text else honest(text, "de")), "qps")
    assert {name for name, count in passes(run).items() if count} == set(VERBATIM)
    assert "do not know" in " ".join(run.notes)
