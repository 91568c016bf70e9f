"""What works on this machine, found by trying it. Nothing is sent anywhere."""

import importlib.util
import platform
import shutil
import tempfile
from collections.abc import Callable, Iterator
from typing import Literal

from pydantic import BaseModel

import mtprobe
from mtprobe.config import config_path, load_profiles
from mtprobe.definition import explain_os_error
from mtprobe.models.device import describe_device
from mtprobe.models.pinned import MEANING_MODELS, download_notice
from mtprobe.models.worker import INSTALL_LOCAL, has_local_extra
from mtprobe.paths import home, home_folder
from mtprobe.translators.registry import usable_translators

State = Literal["ok", "missing", "broken"]


class Check(BaseModel):
    """`missing` is an optional part that is not set up; `broken` stops mtprobe from working."""

    name: str
    state: State
    detail: str


class Health(BaseModel):
    checks: list[Check]


def examine() -> Health:
    return Health(checks=list(_checks()))


def _checks() -> Iterator[Check]:
    yield Check(
        name="mtprobe", state="ok", detail=f"{mtprobe.__version__} on Python {platform.python_version()}"
    )
    yield _tried("validators", _validators)
    yield _tried("MCP server", _server)
    yield _tried("storage", _storage)
    yield (configuration := _tried("configuration", _configuration))
    if has_local_extra():
        yield _tried("local models", describe_device)
        notice = download_notice()
        detail = notice or f"{' and '.join(model.name for model in MEANING_MODELS)} are downloaded"
        yield Check(name="meaning", state="missing" if notice else "ok", detail=detail)
    else:
        yield Check(name="local models", state="missing", detail=INSTALL_LOCAL)
    if importlib.util.find_spec("ray"):
        yield Check(name="Ray", state="ok", detail="installed")
    else:
        yield Check(name="Ray", state="missing", detail='for scoring on a cluster, install the "ray" extra')
    if configuration.state == "ok":
        for translator in usable_translators():
            state: State = "ok" if translator.usable else "missing"
            yield Check(name=translator.name, state=state, detail=translator.needs or "set up, not called")


def _tried(name: str, attempt: Callable[[], str]) -> Check:
    try:
        return Check(name=name, state="ok", detail=attempt())
    except OSError as error:
        return Check(name=name, state="broken", detail=str(explain_os_error(error)))
    except (mtprobe.MtprobeError, ImportError) as error:
        return Check(name=name, state="broken", detail=str(error))


def _validators() -> str:
    result = mtprobe.validate_record(source="%s has 25 files", hypothesis="Hat 52 Dateien", target_lang="de")
    if {finding.dimension for finding in result.findings} != {"D1", "D2"}:
        raise mtprobe.MtprobeError("They missed a planted defect. Install mtprobe again.")
    return "caught two planted defects"


def _server() -> str:
    from mtprobe_server.serving.definitions import TOOL_NAMES, definition
    from mtprobe_server.skill_files import skill_folders

    return f"{len([definition(name) for name in TOOL_NAMES])} tools, {len(skill_folders())} skills"


def _storage() -> str:
    with tempfile.TemporaryFile(dir=home_folder("runs"), buffering=0) as probe:
        probe.write(b"probe")
    return f"{home()} is writable, {shutil.disk_usage(home()).free / 2**30:.1f} GB free"


def _configuration() -> str:
    return f"{len(load_profiles())} profiles in {config_path()}"
