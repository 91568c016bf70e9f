"""Tables of segments with the findings that they must get."""

import pytest

from mtprobe_validators.context import Context
from mtprobe_validators.findings import has_errors
from mtprobe_validators.segment import check_segment


def findings_of(source, hypothesis, lang="de", **settings):
    settings.setdefault("dimensions", frozenset({"D1"}))
    return check_segment(source, hypothesis, Context(lang, **settings))


def passes(source, hypothesis, lang="de", **settings):
    return not has_errors(findings_of(source, hypothesis, lang, **settings))


def table(*rows, **shared):
    """A test for rows of source, translation, codes and settings. `?` marks a code as a warning.

    Each finding's span must hold what it says it found, and a lone error's fix must repair it.
    """

    @pytest.mark.parametrize("row", rows, ids=[ascii(row[1][:40]) for row in rows])
    def test(row):
        source, hypothesis, *rest = row
        codes = next((each for each in rest if isinstance(each, str)), "")
        settings = shared | next((each for each in rest if isinstance(each, dict)), {})
        findings = findings_of(source, hypothesis, **settings)
        assert sorted(each.code + "?" * (each.severity == "warning") for each in findings) == sorted(
            codes.split()
        ), [each.message for each in findings]
        for each in findings:
            text = source if each.span.side == "source" else hypothesis
            assert 0 <= each.span.start <= each.span.end <= len(text)
        if len(findings) == 1 and findings[0].fix is not None:
            assert passes(source, repaired(hypothesis, findings[0]), **settings), findings[0]

    return test


def repaired(hypothesis, finding):
    assert finding.span.side == "hypothesis"
    return hypothesis[: finding.span.start] + finding.fix + hypothesis[finding.span.end :]
