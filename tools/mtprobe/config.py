"""The user's own settings: the environment and one TOML file. Never a file in the project under test."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_config_path
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, model_validator

from mtprobe.caller import current_caller
from mtprobe.reading.text import decode
from mtprobe_validators.errors import InputError

Precision = Literal["float32", "bfloat16", "float16"]

# Some MCP hosts pass the reference itself when the variable that it names is unset.
_UNEXPANDED = re.compile(r"\$\{[^}]*\}")


class Price(BaseModel):
    """For a million input tokens, output tokens or characters, in any one currency."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    input: Annotated[float, Field(ge=0)] | None = None
    output: Annotated[float, Field(ge=0)] | None = None
    characters: Annotated[float, Field(ge=0)] | None = None


class Profile(BaseModel):
    """A `[translators.NAME]` table: another translator with settings of its own, or a command."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    translator: str | None = None
    command: Annotated[list[str], Field(min_length=1)] | None = None
    base_url: str | None = None
    api_key_env: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    region: str | None = None
    prompt: str | None = None
    temperature: Annotated[float, Field(ge=0)] | None = None
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    precision: Precision | None = None
    # Further fields for the body of each request, such as `reasoning_effort` or `formality`.
    options: dict[str, JsonValue] = {}
    concurrency: Annotated[int, Field(ge=1)] | None = None
    timeout: Annotated[float, Field(gt=0)] = 300.0
    # Any text. Changing it retires cached answers, as when a server gets new weights under an old name.
    version: str | None = None
    price: Price | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.translator is None) == (self.command is None):
            raise ValueError("give either translator or command")
        return self


class _Configuration(BaseModel):
    model_config = ConfigDict(extra="forbid")

    translators: dict[Annotated[str, Field(pattern=r"^[\w.-]+$")], Profile] = {}


def environment(*names: str) -> str | None:
    """The value of the first of these variables that is set."""
    values = (os.environ.get(name, "").strip() for name in names)
    return next((value for value in values if value and not _UNEXPANDED.fullmatch(value)), None)


def config_path() -> Path:
    return _chosen_path() or user_config_path("mtprobe", appauthor=False) / "config.toml"


def load_prices() -> dict[str, Price]:
    return {name: profile.price for name, profile in load_profiles().items() if profile.price}


def load_profiles() -> dict[str, Profile]:
    path = config_path()
    if not path.is_file():
        if _chosen_path():
            raise InputError(
                f"The configuration file {path} does not exist. Check --config and MTPROBE_CONFIG."
            )
        return {}
    try:
        return _Configuration.model_validate(tomllib.loads(decode(path.read_bytes(), str(path)))).translators
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise InputError(f"{path}: {_first_problem(error)}.") from None


def _chosen_path() -> Path | None:
    chosen = current_caller().config_path or environment("MTPROBE_CONFIG")
    return Path(chosen).expanduser().absolute() if chosen else None


def _first_problem(error: ValidationError) -> str:
    """Names the setting, but never shows its value, which may be a misplaced key."""
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    if problem["type"] != "extra_forbidden":
        return f"{place}: {problem['msg'].removeprefix('Value error, ')}"
    if len(problem["loc"]) == 1:
        return f"{place} is unknown. A profile is a table named [translators.NAME]"
    known = Price if problem["loc"][-2:-1] == ("price",) and len(problem["loc"]) > 3 else Profile
    return f"{place} is unknown. The settings are: {', '.join(known.model_fields)}"
