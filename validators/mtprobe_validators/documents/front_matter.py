"""Front matter in YAML or TOML: its keys and settings stay, and its texts are translated."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.parsing.tree import Document, Node
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.findings import Severity, Span

_BLOCK = re.compile(
    r"\ufeff?(?P<fence>---|\+\+\+)[ \t]*(?:\r\n?|\n)(?P<body>.*?)"
    r"(?<=[\r\n])(?:(?P=fence)|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)",
    re.DOTALL,
)
_STARTS_WITH_KEY = re.compile(r"(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n])*+[ \t]*[\w\"'\[][^\r\n:=：]*[:=\]：]")
_TEXT_KEY = re.compile(
    r"(?i).*(?:title|description|summary|excerpt|label|caption|abstract|heading|headline|tagline|text|alt|intro)"
)
_FREE_KEY = re.compile(r"(?i)lang(?:uage)?|locale|dir|tags|keywords|categor(?:y|ies)|translat.*|last_?mod.*")
_SETTING_KEY = re.compile(r"(?i)layout|template|slug|id|uid|permalink|url|type|date|image|icon|author|status")
_MOST_VALUES = 10_000

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FrontMatter:
    """`values` holds each leaf by its path, or is None if the block does not parse: `problem` says why."""

    end: int
    values: dict[Path, object] | None
    problem: str = ""
    problem_at: int = 0


def read_front_matter(text: str) -> FrontMatter | None:
    block = _BLOCK.match(text)
    return _read(block[0]) if block and _STARTS_WITH_KEY.match(block["body"]) else None


def front_matter_texts(page: Document) -> Iterator[tuple[str, Node]]:
    """The values that are to be translated, each with the place of its key."""
    matter = read_front_matter(page.text)
    for path, value in (matter.values or {}).items() if matter else ():
        if isinstance(value, str) and not _FREE_KEY.fullmatch(_key(path)) and _is_text(_key(path), value):
            yield value, Node("", _place(path, matter.end if matter else 0, page).start)


@lru_cache(maxsize=32)
def _read(text: str) -> FrontMatter:
    import yaml

    block = _BLOCK.match(text)
    assert block
    try:
        data = tomllib.loads(block["body"]) if block["fence"] == "+++" else yaml.safe_load(block["body"])
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        return FrontMatter(block.end(), None, error.problem or "", block.start("body") + offset)
    except (yaml.YAMLError, ValueError, RecursionError, LookupError, AttributeError) as error:
        return FrontMatter(block.end(), None, str(error)[:100], block.start("body"))
    if not isinstance(data, dict):
        return FrontMatter(block.end(), None, "it is not keys with values", block.start("body"))
    return FrontMatter(block.end(), dict(_leaves(data)))


def _leaves(data: dict[Any, Any]) -> Iterator[tuple[Path, object]]:
    """Bounded, since YAML's aliases can make a small text endless."""
    pending: list[tuple[Path, Any]] = [((), data)]
    for _ in range(_MOST_VALUES):
        if not pending:
            return
        path, value = pending.pop()
        is_free = path and _FREE_KEY.fullmatch(path[-1])
        if isinstance(value, dict | list) and value and not is_free and len(path) < 20:
            items = value.items() if isinstance(value, dict) else enumerate(value)
            pending += reversed([((*path, str(key)), item) for key, item in items][:_MOST_VALUES])
        else:
            yield path, None if isinstance(value, dict | list | tuple | set) else value


def compare_front_matter(source: FrontMatter | None, target: FrontMatter | None, report: Report) -> None:
    document = report.hypothesis
    if source is None or source.values is None:
        return
    if target is None:
        _add(
            "The front matter is missing. It must open the file, between lines of ---.",
            document.span(0, 0),
            report,
        )
    elif target.values is None:
        message = f"The front matter does not parse: {target.problem}. Quote any value that holds a colon."
        _add(message, document.opening(Node("", target.problem_at)), report)
    else:
        _compare_values(source.values, target.values, target.end, report)


def _compare_values(
    expected: dict[Path, object], found: dict[Path, object], end: int, report: Report
) -> None:
    added = [path for path in found if path not in expected and not _FREE_KEY.fullmatch(_key(path))]
    reported: set[Path] = set()
    for path, value in expected.items():
        name = ".".join(path)
        if path not in found:
            if path[:1] not in reported:
                instead = f" It has {'.'.join(added[0])!r} instead; keys are not translated." if added else ""
                span = _place(added.pop(0) if added else (), end, report.hypothesis)
                _add(f"The front matter lacks the key {name!r}.{instead}", span, report, name)
            reported.add(path[:1])
        elif not _FREE_KEY.fullmatch(_key(path)) and (repr(value) != repr(found[path]) or " " in str(value)):
            _compare_value(path, value, found[path], _place(path, end, report.hypothesis), report)
    if added and not reported:
        name = ".".join(added[0])
        message = f"The front matter has a key that the source lacks: {name!r}."
        _add(message, _place(added[0], end, report.hypothesis), report, name, "warning")


def _compare_value(path: Path, expected: object, found: object, span: Span, report: Report) -> None:
    name = ".".join(path)
    if isinstance(expected, str) and _is_text(_key(path), expected):
        if isinstance(found, str) and found.strip():
            report.segments.append(Segment(expected, found, Node("", 0), Node("", span.start)))
        else:
            _add(
                f"The front matter's {name!r} is no longer text. Translate it, in quotes.", span, report, name
            )
    elif str(expected) != str(found) or (isinstance(expected, bool) != isinstance(found, bool)):
        message = f"The front matter's {name!r} is a setting, and must stay {str(expected)[:100]!r}."
        _add(message, span, report, name)


def _is_text(key: str, value: str) -> bool:
    if not value.strip() or _SETTING_KEY.fullmatch(key):
        return False
    return (
        bool(_TEXT_KEY.fullmatch(key))
        or " " in value
        or (value.isalpha() and not (value.isascii() and value.islower()))
    )


def _key(path: Path) -> str:
    return next((part for part in reversed(path) if not part.isdigit()), "")


def _place(path: Path, end: int, page: Document) -> Span:
    """The line of a key."""
    at = 0
    for part in path:
        key = re.compile(rf"(?<![\w-]){re.escape(part)}(?=[\"']?\s*[:=\]])").search(page.text, at, end)
        at = key.start() if key else at
    return page.opening(Node("", at))


def _add(
    message: str, span: Span, report: Report, key: str | None = None, severity: Severity = "error"
) -> None:
    report.add(rules.FRONT_MATTER.finding(message, span, key=key, severity=severity), span.start)
