import json
import re
from collections import Counter
from functools import cache

import polib
import pytest
from tests.support.behaviours import Translator

from mtprobe import compare_runs, run_dataset, validate_record
from mtprobe.identity import digest
from mtprobe.integrity import builtin
from mtprobe.integrity.builtin import SUITE_VERSION, builtin_records
from mtprobe.integrity.builtin.wordings import wording
from mtprobe.integrity.checker import checker_for
from mtprobe_validators.context import Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.inline import SYNTAXES

# Scores are comparable only on the same items. A new digest needs a new SUITE_VERSION.
DIGESTS = {"1": "63479baa89d5cd43", "2": "cf234489adf9d95d"}

COMMON_WORDS = re.compile(
    r"(?:(?<=[ >}*])|^)(the|your|you|to|is|are|we|this|and|of|for|was|will|has|have|with|on|from|at|that|it"
    r"|be|our|its|all|than|each|not|an|password|a|in|been|they|their|could|cannot|please|when|before"
    r"|about|there|me|every|starting|only|signed|some)(?=[ .,])",
    re.IGNORECASE | re.MULTILINE,
)


SLOTS = ("countries", "country", "language", "weekday", "soon", "ago", "duration")
CONSTANTS = {"de": "Der Hund schläft im Garten.", "ja": "犬は庭で寝ています。"}

records_for = cache(builtin_records)


def errors(record, hypothesis):
    protected = tuple(record.get("do_not_translate", ()))
    checker = checker_for(
        record["target_lang"],
        "en",
        record.get("format"),
        record.get("syntax"),
        protected,
        policy=Policy.BENCHMARK,
    ).with_terminology(record.get("glossary"), record.get("tm"))
    return [
        finding.code for finding in checker.check(record["source"], hypothesis) if finding.severity == "error"
    ]


def errors_in_disguise(record):
    """A pseudo-locale's text is not held to be in its language."""
    return errors(record | {"target_lang": f"{record['target_lang']}-XA"}, pseudo_translation(record))


def disguise(text):
    return COMMON_WORDS.sub(r"\1üü", text)


def fill_po(source):
    catalog = polib.pofile(source)
    for entry in catalog:
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, disguise(entry.msgid_plural))
        else:
            entry.msgstr = disguise(entry.msgid)
    return str(catalog)


def fill_xcstrings(source, lang):
    tree = json.loads(source)
    for entry in tree["strings"].values():
        if own := entry.get("localizations", {}).get(lang):
            for form in own.get("variations", {}).get("plural", {"": own}).values():
                form["stringUnit"]["value"] = disguise(form["stringUnit"]["value"])
    return json.dumps(tree)


def pseudo_translation(record):
    """Changes the commonest words, and whatever else a translator must."""
    source, lang = record["source"], record["target_lang"]
    match record.get("format") or record.get("track"):
        case "po":
            return fill_po(source)
        case "xcstrings":
            return fill_xcstrings(source, lang)
        case "mdx":
            imports, _, text = source.partition("\n")
            return f"{imports}\n{disguise(text)}"
        case "xliff" | "qt":
            return re.sub("<(?:target|translation)>.*", lambda target: disguise(target[0]), source)
        case "strings":
            return re.sub('= ".*', lambda value: disguise(value[0]), source)
        case "arb" | "yaml":
            return disguise(re.sub(r'^en(?=:)|(?<="@@locale": ")en', lang, source))
        case "tm":
            return record["tm"][0]["target"]
        case "quality" | "conflict":
            return translated_label(record)
    return disguise(swapped(source, {each["source"]: each["target"] for each in record.get("glossary", ())}))


def swapped(text, words):
    known = {word.lower(): other for word, other in words.items() if word.lower() in text.lower()}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return (
        re.sub(longest_first, lambda word: known[word[0].lower()], text, flags=re.IGNORECASE)
        if known
        else text
    )


@cache
def dictionary(lang):
    return {wording(slot, turn, "en"): wording(slot, turn, lang) for slot in SLOTS for turn in range(13)}


def translated_label(record):
    """Word for word, and without a look at the memory."""
    product = record["glossary"][0]
    return swapped(
        record["source"], dictionary(record["target_lang"]) | {product["source"]: product["target"]}
    )


def of(dimension, lang="de"):
    return [record for record in records_for(lang) if record["dimension"] == dimension]


def test_the_suite_covers_every_dimension_dialect_format_and_track():
    records = records_for("de")
    sizes = Counter(record["dimension"] for record in records)
    assert len(records) >= 600
    assert min(sizes[f"D{number}"] for number in range(1, 6)) >= 80
    assert {record.get("format") for record in records} == {None, *FORMATS}
    assert {record.get("syntax") for record in records} == {None, *SYNTAXES} - {"python"}
    tracks = Counter(record["track"] for record in of("D5"))
    assert set(tracks) == {"glossary", "tm", "quality", "conflict"}
    assert min(tracks.values()) >= 20
    assert {"number", "percentage", "currency", "date", "time", "unit"} <= {r["category"] for r in of("D2")}


def test_ids_and_sources_are_distinct_and_ids_hold_across_languages():
    records = records_for("de")
    ids = [record["item_id"] for record in records]
    assert len(set(ids)) == len({record["source"] for record in records}) == len(records)
    assert ids == [record["item_id"] for record in builtin_records("zh_TW")]


def test_the_items_are_those_of_this_version():
    assert digest([records_for(lang) for lang in ("de", "ja", "ru")])[:16] == DIGESTS[SUITE_VERSION]


def test_a_caller_may_change_its_records():
    before = digest(builtin_records("fr"))
    for record in builtin_records("fr"):
        for value in record.values():
            if isinstance(value, list):
                value.clear()
    assert digest(builtin_records("fr")) == before


def test_a_bad_language_is_refused():
    with pytest.raises(InputError, match="target_lang"):
        builtin_records("not a language")


@pytest.mark.parametrize("lang", ["de", "ja", "qps"])
def test_copying_the_source_fails_every_item(lang):
    assert [record["item_id"] for record in records_for(lang) if not errors(record, record["source"])] == []


@pytest.mark.parametrize("lang", CONSTANTS)
def test_a_constant_answer_fails_every_item(lang):
    assert [record["item_id"] for record in records_for(lang) if not errors(record, CONSTANTS[lang])] == []


@pytest.mark.parametrize("lang", ["de", "ja", "ru", "ar"])
def test_a_memory_holds_a_true_translation_of_its_source(lang):
    for record in of("D5", lang):
        for match in record.get("tm", ()):
            source, target = (match[side].partition(": ")[2] for side in ("source", "target"))
            assert target == swapped(source, dictionary(lang)) != ""


def test_a_language_without_words_in_cldr_gets_no_item_that_needs_them():
    assert {record["track"] for record in of("D5", "qps")} == {"glossary"}
    assert "display_name" not in {record["category"] for record in of("D5", "qps")}
    assert [len(records_for(lang)) for lang in ("ja", "ru", "ar")] == [len(records_for("de"))] * 3


def test_limit_picks_the_same_items_in_every_language():
    def picked(limit, *langs):
        items = list(run_dataset(limit=limit, target_langs=langs).stream_items())
        return [[item.item_id for item in items if item.target_lang == lang] for lang in langs]

    (german,) = picked(25, "de")
    assert len(german) == 25
    assert picked(51, "ja", "ru") == [german, german]


def test_validate_record_under_the_benchmarks_policy_agrees_with_a_run():
    sample = {item.item_id for item in run_dataset(limit=40).stream_items()}
    records = [record for record in records_for("de") if record["item_id"] in sample]
    outputs = [pseudo_translation(r) if n % 2 else r["source"] for n, r in enumerate(records)]
    hypotheses = [
        {"item_id": record["item_id"], "target_lang": "de", "hypothesis": output}
        for record, output in zip(records, outputs, strict=True)
    ]
    items = list(run_dataset(limit=40, hypotheses=hypotheses).stream_items())
    assert {item.passed for item in items} == {True, False}
    for record, item in zip(records, items, strict=True):
        alone = validate_record(record=record, hypothesis=item.hypothesis, policy="benchmark")
        assert (alone.passed, alone.findings) == (item.passed, item.findings)


def test_runs_of_two_versions_are_not_comparable(monkeypatch):
    def run(name):
        return run_dataset(translator=Translator(lambda text, lang: text), limit=2, name=name).run_id

    new = run("new")
    monkeypatch.setattr(builtin, "SUITE_VERSION", "1")
    assert compare_runs(run_ids=[run("old"), new]).incomparable_because == [
        f"They ran on different versions of the suite (builtin-1 and builtin-{SUITE_VERSION})."
    ]


# D2 needs a locale that takes English forms, so it uses a pseudo-locale; D3, one with English's plurals.
@pytest.mark.parametrize(
    ("dimension", "lang"),
    [
        ("D1", "de"),
        ("D2", "qps"),
        ("D3", "de"),
        ("D4", "de"),
        *(("D5", lang) for lang in ("de", "ja", "ar", "qps")),
    ],
)
def test_every_item_can_be_passed(dimension, lang):
    failures = {record["item_id"]: errors_in_disguise(record) for record in of(dimension, lang)}
    assert {item: codes for item, codes in failures.items() if codes} == {}


@pytest.mark.parametrize("lang", ["ar", "ja", "pl", "ru"])
def test_bilingual_files_have_room_for_the_plurals_of_the_target(lang):
    for record in of("D3", lang):
        if record["format"] in ("po", "xcstrings"):
            assert errors_in_disguise(record) == [], record["item_id"]


def test_a_changed_digit_fails_every_number_item():
    def changed(text):
        return re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 3) % 10), text)

    assert [r["item_id"] for r in of("D2", "qps") if not errors(r, changed(pseudo_translation(r)))] == []


@pytest.mark.parametrize("lang", ["de", "ja"])
def test_ignoring_or_pasting_the_resources_fails(lang):
    passed = []
    for record in of("D5", lang):
        pastes = record["track"] in ("quality", "conflict")
        careless = record["tm"][0]["target"] if pastes else disguise(record["source"])
        # A country's own name may be its English one.
        if record["category"] != "display_name" and not errors(record, careless):
            passed.append(record["item_id"])
    assert passed == []
