import re
from functools import partial

import pytest
from docs.generate import ROOT, generated_files
from tests.support.projects import check_example

import mtprobe
from mtprobe_validators.rulebook import all_rules


def test_generated_pages_and_schema_snapshots_are_current():
    stale = [
        name
        for name, text in generated_files().items()
        if not (ROOT / name).is_file() or (ROOT / name).read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run `make docs` and review the change: released arguments must keep working."


def test_codes_are_unique():
    codes = [rule.code for rule in all_rules()]
    assert sorted(codes) == sorted(set(codes))


# The examples of meaning need models, and are tested with them.
@pytest.mark.parametrize(
    "rule", [rule for rule in all_rules() if rule.dimension != "meaning"], ids=lambda rule: rule.code
)
def test_each_rules_example_shows_it(rule, tmp_path):
    check = partial(check_example, tmp_path) if "files" in rule.example else mtprobe.validate_record
    assert rule.code in [finding.code for finding in check(**rule.example).findings]


def test_links_between_pages_lead_somewhere():
    broken = []
    for page in [ROOT / "README.md", ROOT / "AGENTS.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"(`+).*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
        broken += [f"{page.name}: {target}" for target in targets if not (page.parent / target).exists()]
    assert not broken
