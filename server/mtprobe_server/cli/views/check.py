"""`mtprobe check`: the findings by kind, the worst first, each with its fault marked in its line."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from mtprobe.integrity.project.discovery.layouts import format_of
from mtprobe.integrity.project.discovery.loading import load
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe.integrity.project.places import counted, relative_name
from mtprobe.integrity.project.result import FileFinding, ProjectReport
from mtprobe_server.cli.text import marked, plain, repair
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import gravity
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.text import clipped

_STYLES = {"error": "bold red", "warning": "yellow"}
_INDENT = "      "
_LONGEST_KEY = 60
# With four or five lines for a finding and one for a kind, these fill a screen.
_FINDINGS_SHOWN = 7
_KINDS_SHOWN = 12


def show(result: ProjectReport, console: Console, *, everything: bool = False) -> None:
    kinds = _by_kind(result.findings)
    counts = [len(kind) for kind in kinds] if everything else _screenful(kinds)
    text_of = cache(_text_of)
    for kind, count in zip(kinds, counts, strict=False):
        console.print(_heading(kind), soft_wrap=True)
        for finding in kind[:count]:
            path = Path(result.root, finding.file or "")
            lines = _describe(finding, path, text_of(path), console.width)
            console.print(Text("\n").join(lines), soft_wrap=True)
    if left := len(result.findings) - sum(counts):
        others = f", and {counted(len(kinds) - len(counts), 'more kind')}" if kinds[len(counts) :] else ""
        advice = "--all shows them, and --codes CODE picks a kind."
        console.print(
            plain(f"Not shown: {counted(left, 'finding')}{others}. {advice}", "dim"), soft_wrap=True
        )
    if kinds:
        console.print()
    for each in result.unread if everything else ():
        console.print(plain(f"{each.file}: {each.reason}", "yellow"), soft_wrap=True)
    for note in result.notes:
        console.print(plain(note, "yellow"), soft_wrap=True)
    if fixable := sum(finding.fix is not None for finding in result.findings):
        console.print(plain(f"--fix can mend {counted(fixable, 'finding')}; --diff shows how.", "dim"))
    console.print(_verdict(result), soft_wrap=True)


def failed(result: ProjectReport) -> bool:
    return not result.passed


def show_fixed(findings: Sequence[FileFinding], result: ProjectReport, console: Console) -> None:
    for finding in findings:
        old = plain((finding.found or "(nothing)").partition("\n")[0], "red")
        place = _place(finding, Path(result.root, finding.file or ""))
        line = Text.assemble(place, plain(f" {finding.code}: ", "dim"), old, " → ", repair(finding.fix or ""))
        console.print(line, soft_wrap=True)


def fixes_summed_up(findings: Sequence[FileFinding], verb: str) -> Text:
    if not findings:
        return plain("No finding has a certain fix.")
    files = {finding.file for finding in findings}
    return plain(f"{verb} {counted(len(findings), 'finding')} in {counted(len(files), 'file')}.", "bold")


def _by_kind(findings: Sequence[FileFinding]) -> list[list[FileFinding]]:
    kinds = defaultdict(list)
    for finding in sorted(findings, key=gravity):
        kinds[finding.severity, finding.code].append(finding)
    return sorted(kinds.values(), key=lambda kind: (gravity(kind[0]), -len(kind)))


def _screenful(kinds: list[list[FileFinding]]) -> list[int]:
    """How many of each kind to show: one of each in turn, and errors before any warning."""
    kinds = kinds[:_KINDS_SHOWN]
    turns = sorted(
        (kind[0].severity != "error", turn, index)
        for index, kind in enumerate(kinds)
        for turn in range(min(len(kind), _FINDINGS_SHOWN))
    )
    shown = Counter(index for _, _, index in turns[:_FINDINGS_SHOWN])
    return [shown[index] for index in range(len(kinds))]


def _heading(kind: list[FileFinding]) -> Text:
    first, files = kind[0], len({finding.file for finding in kind})
    return Text.assemble(
        plain(first.code, "bold"),
        plain(f" {counted(len(kind), first.severity)}", _STYLES[first.severity]),
        plain(f" in {counted(files, 'file')} ({first.impact})", "dim"),
    )


def _text_of(path: Path) -> str:
    try:
        return load(path, format_of(path, Tree()) or FORMATS["json"]).text
    except InputError:
        return ""


def _place(finding: FileFinding, path: Path) -> Text:
    """With a name that opens from the working directory."""
    name = min(relative_name(path, Path.cwd()), str(path), key=len)
    key = re.sub(r"\s+", " ", finding.key or "")
    place = Text.assemble(
        plain(":".join(str(part) for part in (name, finding.line, finding.column) if part) + " "),
        plain(clipped(key, _LONGEST_KEY), "cyan"),
        plain(f" ({finding.language})" if path.suffix == ".xcstrings" else "", "dim"),
    )
    place.rstrip()
    return place


def _describe(finding: FileFinding, path: Path, text: str, width: int) -> list[Text]:
    excerpt = _excerpt(finding, text, max(20, width - len(_INDENT) - 4))
    if not excerpt and finding.hypothesis:
        excerpt = [plain(f"{_INDENT}| ", "dim") + plain(" ".join(finding.hypothesis.split()))]
        excerpt[0].truncate(width, overflow="ellipsis")
    lines = [plain("  ") + _place(finding, path), plain(_INDENT + finding.message), *excerpt]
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
        f"{counted(result.errors, 'error')} and {counted(result.warnings, 'warning')} in "
        f"{counted(result.files_checked, 'file')}, {counted(len(result.languages), 'language')}"
    )
    asides = (
        (result.unread, f"{counted(len(result.unread), 'file')} not read"),
        (result.unjudged, f"{counted(result.unjudged, 'passage')} not judged"),
        (result.preexisting, f"{result.preexisting:,} not new"),
        (result.baselined, f"{result.baselined:,} in the baseline"),
        (result.suppressed, f"{result.suppressed:,} suppressed"),
    )
    word = plain("PASSED", "bold green") if result.passed else plain("FAILED", "bold red")
    return word + plain("; ".join([f" {summary}", *(text for amount, text in asides if amount)]))
