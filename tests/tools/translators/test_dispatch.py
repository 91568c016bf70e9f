import itertools
import subprocess
import sys
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tests.support.translating import Shouter, as_requests, dispatcher_for, outcomes_of, translations_of

from mtprobe.caller import Caller, calling_as, current_caller
from mtprobe.runs.active import RunStoppedError
from mtprobe.runs.types import Run
from mtprobe.translators.base import Request


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("abcdefgh", max_size=30), st.none() | st.integers(0, 9), st.integers(1, 4), st.integers(1, 4))
def test_every_request_has_one_outcome_and_no_text_is_paid_for_twice(texts, max_calls, concurrency, batch):
    shouter = Shouter(cache_key=None)
    dispatcher = dispatcher_for(shouter, max_calls=max_calls, concurrency=concurrency)
    dispatcher.translator.batch_size = batch
    outcomes = outcomes_of(dispatcher, texts)

    affordable = list(dict.fromkeys(texts))[:max_calls]
    assert sorted(shouter.sent) == sorted(affordable)
    assert [o.translation for o in outcomes] == [
        text.upper() if text in affordable else None for text in texts
    ]
    assert dispatcher.calls == len(affordable)
    assert dispatcher.cache_hits == sum(outcome.cached for outcome in outcomes)
    unsent = sum(outcome.unsent for outcome in outcomes)
    assert dispatcher.calls + dispatcher.cache_hits + unsent == len(texts)


def test_cache_hits_stay_free_after_the_cap_which_spans_calls():
    translations_of(Shouter(), "z")
    dispatcher, run = dispatcher_for(Shouter(), max_calls=2), Run(tool="test", signature="")
    assert outcomes_of(dispatcher, "a")[0].translation == "A"
    outcomes = list(dispatcher.translate(as_requests("bcz"), run))
    assert [outcome.request.text for outcome in outcomes if outcome.unsent] == ["c"]
    assert (run.translator_calls, run.cache_hits) == (2, 1)


def test_a_dry_run_counts_distinct_uncached_texts_and_sends_none():
    translations_of(Shouter(), "a")
    shouter = Shouter()
    assert dispatcher_for(shouter, max_calls=0).calls_needed(as_requests("abbc")) == 2
    assert not shouter.sent


def test_everything_about_a_request_but_its_tag_is_in_the_key(llm):
    entries = [{"source": "a", "target": "b"}]
    changes = [{}, {"source_lang": "fr"}, {"format": "json"}, {"glossary": entries}, {"tm": entries}]
    requests = [Request("a", "de", **change) for change in [*changes, {"repeat": 1}]]
    requests += [Request("a", "de-CH"), Request("A", "de"), Request("a", "de", tag=object())]
    assert dispatcher_for("openai:m").calls_needed(requests) == len(requests) - 1


def test_requests_are_read_only_as_there_is_room():
    numbers = itertools.count()
    outcomes = dispatcher_for(Shouter(), concurrency=2).translate(
        Request(str(n), "de", tag=n) for n in numbers
    )
    first = next(outcomes)
    outcomes.close()
    assert first.request.tag == first.index
    assert next(numbers) <= 5


def test_concurrency_is_reached_and_not_passed(llm):
    together = threading.Barrier(4, timeout=30)
    llm.answer = lambda chat: f"{together.wait()}"
    assert all(translations_of("openai:m", "abcdefghijkl", concurrency=4))
    assert llm.most_in_flight == 4


def test_threads_know_the_caller(tmp_path):
    class Nosy:
        def translate(self, text, target_lang):
            return str(current_caller().roots[0])

    with calling_as(Caller(roots=(tmp_path,))):
        assert translations_of(Nosy(), "a") == [str(tmp_path)]


def test_stopping_does_not_wait_for_a_reply_which_is_still_stored():
    stop, release, threads = threading.Event(), threading.Event(), []

    class Slow(Shouter):
        def translate(self, text, target_lang):
            threads.append(threading.current_thread())
            stop.set()
            assert release.wait(30)
            return super().translate(text, target_lang)

    slow, run = Slow(), Run(tool="test", signature="")
    with pytest.raises(RunStoppedError):
        list(dispatcher_for(slow, stopping=stop.is_set).translate(as_requests("abc"), run))
    release.set()
    threads[0].join(30)

    assert (slow.sent, run.translator_calls) == (["a"], 1)
    assert dispatcher_for(Slow()).calls_needed(as_requests("abc")) == 2


def test_a_hung_request_does_not_keep_the_process_alive(pytestconfig):
    program = """
import threading
from tests.support.translating import dispatcher_for, as_requests
class Hung:
    def translate(self, text, target_lang):
        return text if text == "quick" else threading.Event().wait()
print(next(dispatcher_for(Hung(), concurrency=2).translate(as_requests(["hung", "quick"]))).translation)
"""
    assert (
        subprocess.check_output(
            [sys.executable, "-c", program], timeout=60, cwd=pytestconfig.rootpath
        ).strip()
        == b"quick"
    )
