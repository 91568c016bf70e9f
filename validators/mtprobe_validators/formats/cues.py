"""Subtitles: timed cues, which a translation must keep one for one. SRT and WebVTT share this."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mtprobe_validators.findings import Impact
from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.rules import CUE_COUNT, CUE_TIMING, ENTRY_INVALID

_LINE = re.compile(r"[ \t]*+([^\r\n]*+)(?:\r\n?|\n|\Z)")
# What was meant as a timing line, however a translator has bent it.
_TIME = r"\d++(?: ?[:：] ?\d++){1,2}(?: ?[,.，、،:] ?\d++)?"
_MEANT_AS_TIMING = re.compile(rf"{_TIME}[ \t]*+(?:[-–—][-–— ]*+(?:>|&gt;|＞)|→)[ \t]*+{_TIME}")
# More changed timings than this are one finding.
_MOST_NAMED = 3
# Subtitles that were made from the film, and not from the source's, have many cues with times of their own.
_FEWEST_OF_A_FILM = 20


@dataclass(slots=True)
class Cue:
    # The two times with their arrow, and the rest of that line.
    timing: Form
    settings: Form
    text: Form
    is_well_timed: bool
    # The line above the timing: a number, or in WebVTT any name.
    label: Form | None

    @property
    def times(self) -> tuple[int, ...]:
        """From and to, in milliseconds."""
        clocks = (
            [int(part[:9]) for part in re.findall(r"\d+", time)]
            for time in re.findall(_TIME, self.timing.text)
        )
        return tuple(sum(map(int.__mul__, clock[::-1], (1, 1000, 60_000, 3_600_000))) for clock in clocks)


def parse_cues(catalog: Catalog, start: int, timing: re.Pattern[str], aside: str = "(?!)") -> list[Cue]:
    """`timing` is the format's own grammar, and `aside` starts a block that is no cue."""
    cues: list[Cue] = []
    is_after_stray = False
    for block in _blocks(catalog.text, start):
        timed = {
            index: found for index, line in enumerate(block) if (found := _MEANT_AS_TIMING.match(line.text))
        }
        if not timed and re.match(aside, block[0].text):
            continue
        first = min(timed, default=len(block) + 1)
        if first > 1 and not is_after_stray:
            _take_stray(catalog, cues, block[: first - 1])
        is_after_stray = not timed
        for index, found in timed.items():
            line, end = block[index], index + 1
            while end < len(block) and end not in timed:
                end += 1
            # Where the blank line between two cues is lost, the number is the next one's.
            end -= end < len(block) and end > index + 1 and block[end - 1].text.isdecimal()
            cut = line.start + found.end()
            times, settings = Form(found[0], line.start, cut), Form(line.text[found.end() :], cut, line.end)
            text = _joined(block[index + 1 : end]) if end > index + 1 else Form("", line.end, line.end)
            label = block[index - 1] if index and index == first else None
            cues.append(Cue(times, settings, text, bool(timing.fullmatch(found[0])), label))
    return cues


def _blocks(text: str, start: int) -> Iterator[list[Form]]:
    block: list[Form] = []
    for line in _LINE.finditer(text, start):
        if content := line[1].rstrip():
            block.append(Form(content, line.start(1), line.start(1) + len(content)))
        elif block:
            yield block
            block = []


def _joined(lines: list[Form]) -> Form:
    """Each language breaks its lines where they fit."""
    return Form(" ".join(line.text for line in lines), lines[0].start, lines[-1].end)


def _take_stray(catalog: Catalog, cues: list[Cue], lines: list[Form]) -> None:
    if not catalog.mark("stray text"):
        message = "This text has no timing line, so it is never shown. A blank line ends a cue."
        catalog.report(ENTRY_INVALID, message, lines[0].start, lines[0].end, found=lines[0].text[:60])
    if cues and not lines[0].text.isdecimal():
        cues[-1].text = _joined([cues[-1].text, *lines] if cues[-1].text.text else lines)


def add_cues(catalog: Catalog, cues: list[Cue]) -> None:
    """Each cue is an entry, named by its place. What cannot be compared is set aside."""
    catalog.facts["cues"] = cues
    ours: list[Cue] = catalog.source.facts["cues"] if catalog.source else cues
    paired = (
        _pair_by_place(catalog, ours, cues) if len(ours) == len(cues) else _pair_by_time(catalog, ours, cues)
    )
    for index, model in enumerate(ours):
        entry = catalog.entries[(str(index + 1),)] = Entry((str(index + 1),), 0, 0, kind="reported")
        if (cue := paired.get(index)) is None:
            continue
        entry.start, entry.end, entry.forms = cue.timing.start, cue.timing.end, [cue.text]
        if len(ours) != len(cues):
            continue
        if cue.text.text or not model.text.text:
            entry.kind, entry.syntax = "text", "ass" if "{\\" in cue.text.text else None
        else:
            message = "This cue has lost its text, so nothing is shown while it is spoken."
            catalog.report(CUE_COUNT, message, entry.start, entry.end, entry.key)
            entry.forms = []


def _pair_by_place(catalog: Catalog, ours: list[Cue], cues: list[Cue]) -> dict[int, Cue]:
    pairs = list(enumerate(zip(ours, cues, strict=True)))
    bent = [index for index, (model, cue) in pairs if model.is_well_timed and not cue.is_well_timed]
    moved = [index for index, (model, cue) in pairs if cue.is_well_timed and cue.times != model.times]
    for index in bent + moved * (len(moved) <= _MOST_NAMED):
        timing, expected = cues[index].timing, ours[index].timing.text
        is_legible = cues[index].is_well_timed
        fault = "is not the source's" if is_legible else "is misspelled, so strict players skip the cue"
        impact: Impact = "misleads" if is_legible else "breaks"
        span, key = (timing.start, timing.end), str(index + 1)
        catalog.report(
            CUE_TIMING, f"This timing {fault}.", *span, key, impact=impact, expected=expected, fix=expected
        )
    if len(moved) > _MOST_NAMED:
        _report_retimed(catalog, cues[moved[0]], len(moved), len(cues))
    return dict(enumerate(cues))


def _pair_by_time(catalog: Catalog, ours: list[Cue], cues: list[Cue]) -> dict[int, Cue]:
    """Where cues were merged or split, a text may stand at another's time. So none is compared."""
    places = {cue.times: index for index, cue in enumerate(ours)}
    strays = [cue for cue in cues if cue.times not in places]
    if _is_timed_anew(len(strays), len(cues)):
        _report_retimed(catalog, strays[0], len(strays), len(cues))
        return dict.fromkeys(range(len(ours)), strays[0])
    first = next((cue for cue, model in zip(cues, ours, strict=False) if cue.times != model.times), None)
    place = first.timing if first else cues[-1].timing if cues else Form("", 0, 0)
    message = (
        f"The source has {len(ours):,} cues, and this file {len(cues):,}. Keep each cue with its timing."
    )
    # A cue that has lost its timing line was reported as stray text.
    if len(cues) > len(ours) or not catalog.problems:
        catalog.report(CUE_COUNT, message, place.start, place.end)
    return {places[cue.times]: cue for cue in cues if cue.times in places}


def _is_timed_anew(retimed: int, total: int) -> bool:
    return retimed > max(_FEWEST_OF_A_FILM, total // 2)


def _report_retimed(catalog: Catalog, first: Cue, count: int, total: int) -> None:
    message = f"{count:,} of {total:,} cues are not timed as in the source. This is the first."
    severity = catalog.lapse if _is_timed_anew(count, total) else "error"
    catalog.report(
        CUE_TIMING, message, first.timing.start, first.timing.end, severity=severity, impact="misleads"
    )
