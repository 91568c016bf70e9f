import json

import pytest
from tests.oracles.__main__ import ANSWERS, RECORDED_SEED, TARGET, compare
from tests.oracles.cases import cases_for, digest
from tests.oracles.loaders import LOADERS


@pytest.mark.parametrize("loader", LOADERS, ids=lambda loader: loader.name)
def test_errors_are_what_the_real_loader_was_recorded_to_break_on(loader):
    recorded = json.loads(ANSWERS.read_bytes())[loader.name]
    cases = cases_for(loader, RECORDED_SEED)
    assert digest(cases) == recorded["cases"], "The messages or the damage have changed: run make oracles."
    assert 0.2 < recorded["verdicts"].count(".") / len(cases) < 0.8
    assert compare(loader, cases, recorded["verdicts"], show=20) >= TARGET
