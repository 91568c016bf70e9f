import os

import pytest

from mtprobe import InputError, MtprobeError
from mtprobe.caller import Caller, calling_as
from mtprobe.models.worker import run_task, stop_worker
from mtprobe_validators.language.tags import normalize_tag


@pytest.fixture
def isolated():
    with calling_as(Caller(isolate_models=True)):
        yield
    stop_worker()


def test_tasks_run_here_unless_the_caller_isolates_them():
    assert run_task(os.getpid) == os.getpid()


def test_the_worker_stays_up_between_tasks_and_printing_does_not_confuse_it(isolated):
    worker = run_task(os.getpid)
    assert run_task(print, "noise", flush=True) is None
    assert run_task(os.getpid) == worker != os.getpid()


def test_errors_come_back_with_their_kind(isolated):
    with pytest.raises(InputError, match="not a language tag"):
        run_task(normalize_tag, "?")
    with pytest.raises(MtprobeError, match="failed with ValueError"):
        run_task(int, "seven")


def test_a_dead_worker_is_an_error_and_the_next_task_gets_a_new_one(isolated):
    with pytest.raises(MtprobeError, match="process ended"):
        run_task(os._exit, 9)
    assert run_task(abs, -3) == 3
