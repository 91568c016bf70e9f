"""SRT and WebVTT."""

import pytest
from tests.support.resource_files import errors_of, findings_of, repaired, srt, vtt

from mtprobe_validators.context import Context
from mtprobe_validators.files import passages
from mtprobe_validators.formats import FORMATS

ENGLISH = ("We found <i>12 boats</i>", "on the northern shore.", "Wait.", "There are 30 more. Run!")
GERMAN = ("Wir fanden <i>12 Boote</i>", "am nördlichen Ufer.", "Warte.", "Da sind noch 30. Lauf!")


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize(("format", "build"), [("srt", srt), ("vtt", vtt)])
@pytest.mark.parametrize(
    ("texts", "errors"),
    [
        (GERMAN, ""),
        (("Am nördlichen Ufer", "fanden wir\n<i>12 Boote</i>.", *GERMAN[2:]), ""),
        ((*GERMAN[:2], "Warte. Da sind noch 30.", "Lauf!"), ""),
        (("Wir fanden <i>13 Boote</i>", *GERMAN[1:]), "D2"),
        (("Wir fanden <i>12 Boote", *GERMAN[1:]), "D1"),
        ((" ".join(GERMAN[:2]), *GERMAN[2:]), "cue_count"),
        ((*GERMAN, "Ende."), "cue_count"),
        ((*GERMAN[:2], "", GERMAN[3]), "cue_count"),
        ((*GERMAN[:3], "Da sind noch 30.\n\nLauf!"), "entry_invalid"),
    ],
)
def test_texts(format, build, finished, texts, errors):
    assert errors_of(format, build(*ENGLISH), build(*texts), finished=finished) == errors


@pytest.mark.parametrize(
    "timing",
    [
        "00:00:02,100 --> 00:00:02,900",
        "00:00:02,000 -> 00:00:02,900",
        "00: 00: 02,000 --&gt; 00: 00: 02,900",
        "00：00：02，000 --> 00：00：02，900",
        "00:00:02.000 --> 00:00:02.900",
        "٠٠:٠٠:٠٢،٠٠٠ --> ٠٠:٠٠:٠٢،٩٠٠",
    ],
)
def test_a_changed_timing_is_put_back(timing):
    hypothesis = srt(*GERMAN).replace("00:00:02,000 --> 00:00:02,900", timing)
    (finding,) = findings_of("srt", srt(*ENGLISH), hypothesis, finished=False)
    assert (finding.code, finding.key, finding.line) == ("cue_timing", "2", 6)
    assert repaired(hypothesis, finding) == srt(*GERMAN)


@pytest.mark.parametrize("extra", [(), ("Ende.",)])
def test_subtitles_timed_anew_are_one_warning_in_a_project(extra):
    hypothesis = srt(*GERMAN * 6, *extra).replace(",000", ",040")
    (finding,) = findings_of("srt", srt(*ENGLISH * 6), hypothesis, finished=False)
    assert (finding.code, finding.severity) == ("cue_timing", "warning")


@pytest.mark.parametrize(
    ("old", "new", "errors"),
    [
        (",000", ",040", "cue_timing"),
        ("\n2\n", "\n٢\n", "entry_invalid"),
        ("\n2\n", "\nZwei\n", "entry_invalid"),
        ("00:00:02,000 --> 00:00:02,900\n", "", "entry_invalid"),
        ("\n\n", "\n", ""),
    ],
)
def test_the_lines_around_the_text(old, new, errors):
    assert errors_of("srt", srt(*ENGLISH), srt(*GERMAN).replace(old, new), finished=False) == errors


def test_a_finding_names_the_cue_that_it_is_in():
    hypothesis = srt("Am Ufer", "fanden wir\n13 Boote.").replace("\n", "\r\n")
    (finding,) = findings_of("srt", srt("We found 12 boats", "on the shore."), hypothesis)
    assert (finding.key, finding.line, hypothesis[finding.span.start : finding.span.end]) == ("2", 8, "13")


def test_passages_are_sentences():
    found = passages(srt(*ENGLISH), srt(*GERMAN), FORMATS["srt"], Context("de"))
    assert [each.hypothesis for each in found] == [" ".join(GERMAN[:2]), *GERMAN[2:]]


def test_webvtt_has_a_header_notes_voices_and_settings():
    source = (
        "WEBVTT - Film\nKind: captions\n\nNOTE a\nb\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:02.000 align:start line:90%\n<v Ann><c.loud>Salt</c> <00:01.500>and pepper\n"
    )
    german = (
        source.replace("<v Ann>", "<v Анна>").replace("Salt", "Salz").replace("and pepper", "&amp; Pfeffer")
    )
    assert findings_of("vtt", source, german.replace("00:01.000", "00:00:01.000")) == []
    assert errors_of("vtt", source, german.replace("WEBVTT", "WebVTT")) == "file_unparsable"
    assert errors_of("vtt", source, german.replace("align:start", "ausrichten:Anfang")) == "entry_invalid"
    assert errors_of("vtt", source, german.replace("&amp;", "-->")) == "bad_escape"
    assert errors_of("vtt", source, german.replace("c.loud", "c.laut")) == "D1"
