"""The systems that `mtprobe rank` is given: files of outputs, and translators with their prompts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from mtprobe.integrity.benchmark.submissions import name_of
from mtprobe.paths import user_path
from mtprobe.reading.text import read_text
from mtprobe.translators.registry import open_translator
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import RANKED_RUNS

_NAME_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    hypotheses_path: Path | None = None
    translator: str | None = None
    prompt: str | None = None

    def require_ready(self) -> None:
        if self.translator and (needs := open_translator(self.translator).needs()):
            raise InputError(f"{self.translator} is not ready: {needs}")

    def arguments(self) -> dict[str, object]:
        """For `run_dataset`."""
        return asdict(self) | {"name": self.name[-_NAME_LENGTH:]}


def entrants(files: Sequence[str], translators: Sequence[str], prompt_paths: Sequence[str]) -> list[Entrant]:
    """Files come first, as they cost nothing. Each LLM enters once with each prompt."""
    paths = [user_path(path, "--prompt-path") for path in prompt_paths]
    prompts = {path: read_text(path).replace("\r\n", "\n").strip() for path in paths}
    found = _told_apart([_from_file(word) for word in files])
    for word in translators:
        name, spec = _named(word)
        entrant = Entrant(name or spec, translator=spec)
        if prompts and open_translator(spec).is_llm:
            found += [
                replace(entrant, name=f"{entrant.name} + {path.stem}", prompt=prompts[path])
                for path in prompts
            ]
        else:
            found.append(entrant)
    if prompts and all(each.prompt is None for each in found):
        raise InputError("--prompt-path needs a --translator that is an LLM.")
    if len(found := list(dict.fromkeys(found))) < 2:
        raise InputError("A ranking needs at least two systems: files of outputs, --translator, or both.")
    RANKED_RUNS.enforce(len(found), "The number of systems")
    return found


def _from_file(word: str) -> Entrant:
    name, given = (None, word) if user_path(word, "FILE", must_exist=False).exists() else _named(word)
    path = user_path(given, "FILE")
    # By the name given, as a link's target may have another.
    return Entrant(name or name_of(Path(given)), hypotheses_path=path)


def _named(word: str) -> tuple[str | None, str]:
    name, _, rest = word.partition("=")
    return (name.strip(), rest) if rest else (None, word)


def _told_apart(files: list[Entrant]) -> list[Entrant]:
    """Files of one name, as in gpt/out.txt and claude/out.txt, go by their folders too."""
    counts = Counter(each.name for each in set(files))
    return [
        replace(each, name=f"{each.hypotheses_path.parent.name}/{each.name}")
        if each.hypotheses_path and counts[each.name] > 1
        else each
        for each in files
    ]
