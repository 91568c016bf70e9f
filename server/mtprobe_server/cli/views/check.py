"""`mtprobe check`: each finding under its file, with the fault marked in its line."""

import re
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from mtprobe.integrity.project.discovery.layouts import format_of
from mtprobe.integrity.project.discovery.loading import load
from mtprobe.integrity.project.discovery.project import relative_name
from mtprobe.integrity.project.result import FileFinding, ProjectReport
from mtprobe_server.cli.text import marked, plain, repair
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import FORMATS

_STYLES = {"error": "bold red", "warning": "yellow"}
_INDENT = "      "
_LONGEST_KEY = 60


def show(result: ProjectReport, console: Console) -> None:
    # Files with errors come last, next to the verdict, where the eye lands.
    failing = {finding.file for finding in result.findings if finding.severity == "error"}
    ordered = sorted(result.findings, key=lambda finding: (finding.file in failing, finding.file or ""))
    for file, findings in groupby(ordered, key=lambda finding: finding.file or ""):
        path = Path(result.root, file)
        text = _text_of(path)
        console.print(plain(_nearest_name(path), "bold"), soft_wrap=True)
        for finding in findings:
            for line in _describe(finding, text, console.width):
                console.print(line, soft_wrap=True)
        console.print()
    for note in result.notes:
        console.print(plain(note, "yellow"), soft_wrap=True)
    console.print(_verdict(result))


def failed(result: ProjectReport) -> bool:
    return not result.passed


def _text_of(path: Path) -> str:
    try:
        return load(path, format_of(path) or FORMATS["json"]).text
    except InputError:
        return ""


def _nearest_name(path: Path) -> str:
    """A name that opens from the working directory."""
    return min(relative_name(path, Path.cwd()), str(path), key=len)


def _describe(finding: FileFinding, text: str, width: int) -> list[Text]:
    place = ":".join(str(number) for number in (finding.line, finding.column) if number)
    key = re.sub(r"\s+", " ", finding.key or "")
    heading = Text.assemble(
        plain(f"  {place} " if place else "  ", "dim"),
        plain(finding.severity, _STYLES[finding.severity]),
        plain(f" {finding.code} ", "dim"),
        plain(key if len(key) <= _LONGEST_KEY else f"{key[: _LONGEST_KEY - 1]}…", "cyan"),
    )
    heading.rstrip()
    lines = [
        heading,
        plain(_INDENT + finding.message),
        *_excerpt(finding, text, max(20, width - len(_INDENT) - 4)),
    ]
    if finding.fix is not None:
        lines.append(Text.assemble(plain(f"{_INDENT}fix: ", "dim"), repair(finding.fix)))
    return lines


def _excerpt(finding: FileFinding, text: str, width: int) -> list[Text]:
    """The span in its line, with carets below for terminals and logs that show no colour."""
    if not (finding.span and finding.column and text):
        return []
    start, end = finding.span.start, finding.span.end
    before = text[start - finding.column + 1 : start].lstrip().replace("\t", " ")
    rest = re.split(r"[\r\n]", text[start : start + width], maxsplit=1)[0].replace("\t", " ")
    if cell_len(before + rest) > width and len(before) > width // 3:
        before = f"…{before[-(width // 3) :]}"
    line = marked(before + rest, len(before), len(before) + end - start)
    line.truncate(width, overflow="ellipsis")
    indent = cell_len(line.plain[: len(before)])
    carets = "^" * max(1, cell_len(line.plain[len(before) : len(before) + end - start]))
    gutter = plain(f"{_INDENT}| ", "dim")
    return [gutter + line, gutter + plain(" " * indent + carets, _STYLES[finding.severity])]


def _verdict(result: ProjectReport) -> Text:
    summary = (
        f"{_counted(result.errors, 'error')} and {_counted(result.warnings, 'warning')} in "
        f"{_counted(result.files_checked, 'file')}, {_counted(len(result.languages), 'language')}"
    )
    hidden = ((result.baselined, "in the baseline"), (result.suppressed, "suppressed"))
    asides = "".join(f"; {count:,} {where}" for count, where in hidden if count)
    word = plain("PASSED", "bold green") if result.passed else plain("FAILED", "bold red")
    return word + plain(f" {summary}{asides}")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
