"""Line-aligned test sets, and sacreBLEU's scores on them."""

import pytest
from sacrebleu.metrics import BLEU, CHRF

from mtprobe import InputError, run_dataset

SOURCES = ["The cat\tsleeps on the old sofa.", "", '{"a": 1} is "not, a record', "We sold 25 boats in May."]
REFERENCES = [
    "Die Katze\tschläft auf dem alten Sofa.",
    "",
    '{"a": 1} ist "kein Satz',
    "Wir haben im Mai 25 Boote verkauft.",
]
OUTPUTS = [
    "Die Katze\tschläft auf dem\u2028alten Diwan.",
    "",
    '{"a": 1} ist "kein Satz',
    "Wir haben im Mai 52 Boote verkauft.",
]


@pytest.fixture
def scored(tmp_path):
    def score(sources=SOURCES, references=REFERENCES, outputs=OUTPUTS, end="\n", encoding="utf-8", **options):
        paths = {}
        for argument, name, lines in (
            ("source_path", "source.en", sources),
            ("reference_path", "reference.de", references),
            ("hypotheses_path", "Model-3.5.txt", outputs),
        ):
            if lines is not None:
                paths[argument] = tmp_path / name
                paths[argument].write_bytes("".join(line + end for line in lines).encode(encoding))
        return run_dataset(**paths, **{"target_langs": ["de"]} | options)

    return score


def test_each_line_is_a_record_with_its_tabs_and_an_empty_one_is_not_judged(scored):
    run = scored()
    assert (run.status, run.system) == ("complete", "Model-3.5")
    assert [(item.source, item.hypothesis) for item in run.items] == list(zip(SOURCES, OUTPUTS, strict=True))
    assert [(item.passed, item.not_applicable) for item in run.items[1::2]] == [(None, True), (False, False)]
    assert run.headline_groups()[0].total == 3


def test_scores_and_signatures_are_sacrebleus(scored):
    scores, chrf, bleu = scored().scores, CHRF(), BLEU()
    assert scores.chrf == chrf.corpus_score(OUTPUTS, [REFERENCES]).score
    assert scores.bleu == bleu.corpus_score(OUTPUTS, [REFERENCES]).score
    assert (scores.chrf_signature, scores.bleu_signature) == (
        str(chrf.get_signature()),
        str(bleu.get_signature()),
    )
    assert scored(references=None).scores is None


def test_chinese_gets_its_own_tokeniser(scored):
    references, outputs = ["猫在旧沙发上睡觉。"], ["猫在旧沙发上休息。"]
    scores = scored(SOURCES[:1], references, outputs, target_langs=["zh-Hans"]).scores
    assert scores.bleu == BLEU(tokenize="zh").corpus_score(outputs, [references]).score > 0


@pytest.mark.parametrize(("end", "encoding"), [("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\r", "utf-8")])
def test_how_the_files_were_saved_does_not_matter(scored, end, encoding):
    assert scored(end=end, encoding=encoding).run_id == scored().run_id


def test_blank_lines_at_the_end_do_not_matter_but_an_empty_last_output_fails(scored):
    assert (
        scored(sources=[*SOURCES, ""]).run_id == scored(outputs=[*OUTPUTS, "", ""]).run_id == scored().run_id
    )
    assert scored(sources=[*SOURCES, ""], outputs=[*OUTPUTS, "Hallo?"]).total == 4
    assert scored(outputs=[*OUTPUTS[:3], ""]).items[3].failure_class == "empty_output"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"outputs": OUTPUTS[:3]}, "hypotheses_path: Model-3.5.txt has 3 lines, but source.en has 4"),
        (
            {"references": [*REFERENCES, "Mehr"]},
            "reference_path: reference.de has 5 lines, but source.en has 4",
        ),
        ({"target_langs": None}, "source_path needs target_langs"),
        ({"target_langs": ["de", "fr"]}, "reference_path holds one language"),
        ({"target_langs": ["de", "fr"], "references": None}, "plain text, which holds one language"),
        ({"sources": None}, "reference_path goes with source_path"),
        ({"dataset": "other.jsonl"}, "one or the other"),
    ],
)
def test_what_does_not_fit_is_named(scored, options, message):
    with pytest.raises(InputError, match=message):
        scored(**options)


def test_a_sample_keeps_each_output_with_its_source(scored):
    run = scored(limit=2)
    assert run.total == 2
    assert all(OUTPUTS[SOURCES.index(item.source)] == item.hypothesis for item in run.items)


def test_a_name_labels_the_run(scored):
    run = scored(name=" Team A ")
    assert run.headline().startswith("Team A on source.en")
    assert scored().system == "Model-3.5"


def test_neither_a_translator_nor_the_agent_is_asked_about_an_empty_line(scored):
    class Table:
        def translate(self, text, target_lang):
            return REFERENCES[SOURCES.index(text)]

    run = scored(outputs=None, translator=Table())
    assert (run.translator_calls, run.scores.chrf) == (3, 100)
    assert [item.item_id for item in scored(outputs=None).items] == ["1", "3", "4"]
