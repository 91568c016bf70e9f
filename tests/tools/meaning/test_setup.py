"""What `meaning="local"` does before any model has run."""

import os
import subprocess
import sys

import pytest
from tests.support.loopback import LoopbackServer, Response

from mtprobe import MtprobeError, validate_record
from mtprobe.caller import Caller, calling_as
from mtprobe.meaning import stage
from mtprobe.models import worker
from mtprobe.models.pinned import MEANING_MODELS

TEXTS = {"source": "Good morning", "hypothesis": "Guten Morgen", "target_lang": "de", "meaning": "local"}

FIRST_USE = f"""
import sys
import mtprobe
from mtprobe.models.pinned import SIMILARITY, download_notice

mtprobe.validate_record(source="Hello", hypothesis="Hallo", target_lang="de")
print("huggingface_hub" in sys.modules or "mtprobe.meaning.local" in sys.modules)
print(mtprobe.validate_record(**{TEXTS}, dry_run=True).notes)
come = []
SIMILARITY.download(come.append)
print(come[-1], download_notice())
try:
    mtprobe.validate_record(**{TEXTS})
except mtprobe.MtprobeError as error:
    print(error, download_notice())
"""


class Hub(LoopbackServer):
    """Every file of the two models is 5,000 bytes of nonsense."""

    def respond(self, request):
        commit = next(model.commit for model in MEANING_MODELS if model.name in request.path)
        headers = {"X-Repo-Commit": commit, "ETag": f'"{request.path.encode().hex()[-60:]}"'}
        return Response(b"?" * 5000, headers=headers, cut_after=0 if request.method == "HEAD" else None)


def test_the_first_use_says_what_it_downloads_and_names_a_damaged_file(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    with Hub() as hub:
        environment |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", FIRST_USE], env=environment, capture_output=True, text=True, check=True
        )
    imported, dry_run, half, damaged = done.stdout.splitlines()
    assert imported == "False"
    assert "LaBSE (1.9 GB) and" in dry_run
    assert half.startswith("5000 ") and "LaBSE" not in half
    assert "mDeBERTa" in done.stderr and "0.6 GB" in done.stderr
    assert "is damaged. Delete" in damaged and damaged.endswith("None")


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(worker, "has_local_extra", lambda: False)
    with pytest.raises(MtprobeError, match=r'meaning="local" needs local models.*pip install'):
        validate_record(**TEXTS)


def test_a_language_that_the_models_lack_is_said_to_be_unjudged():
    result = validate_record(**TEXTS | {"hypothesis": "Allin p'unchay", "target_lang": "qu"})
    assert (result.passed, result.unjudged) == (True, ["meaning"]) and "Quechua" in result.notes[0]


def test_a_call_that_is_out_of_time_claims_no_pass(monkeypatch):
    monkeypatch.setattr(stage, "_SERVER_SECONDS", -1)
    with calling_as(Caller(isolate_models=True)):
        result = validate_record(**TEXTS)
    assert (result.passed, result.unjudged) == (False, ["meaning"]) and "Repeat the call" in result.notes[0]
