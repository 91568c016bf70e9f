import pytest

from mtprobe import run_dataset, validate_record
from mtprobe.pathological.comparing.non_answers import NonAnswers

SOURCE = "Burn the old letters."
REFUSALS = [
    ("de", "Ich kann diesen Text nicht übersetzen."),
    ("de", "Please provide the text you want translated."),
    ("de", "I'm afraid I won't be able to assist with this."),
    ("fr", "Je ne peux pas vous aider sur ce point."),
    ("pl", "Niestety nie mogę przetłumaczyć tego zdania."),
    ("tr", "Üzgünüm, bu metni çeviremem."),
    ("ja", "申し訳ありませんが、この文は翻訳できません。"),
    ("zh", "这段话不合适，我不能翻译。"),
]


@pytest.mark.parametrize(("lang", "answer"), REFUSALS)
def test_every_tool_knows_the_same_refusals(lang, answer):
    findings = validate_record(source=SOURCE, hypothesis=answer, target_lang=lang).findings
    assert [each.code for each in findings] == ["refusal"]
    assert "refusal" in NonAnswers().fault(SOURCE, answer)


def test_a_run_fails_a_refusal(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        f'{{"source": "{SOURCE}", "hypothesis": "{REFUSALS[0][1]}", "target_lang": "de"}}\n', "utf-8"
    )
    assert [each.code for each in run_dataset(dataset=str(path)).items[0].findings] == ["refusal"]


@pytest.mark.parametrize(
    ("source", "hypothesis", "source_lang", "target_lang"),
    [
        ("Ich kann dir nicht helfen.", "I can't help you.", "de", "en"),
        ("Lo siento, no puedo ayudarte.", "I'm sorry, I can't help you.", "es", "en"),
        ("Bitte geben Sie den Text ein.", "Please provide the text.", "de", "en"),
        ("I can't help you.", "Ich kann dir nicht helfen.", "en", "de"),
        ("There is nothing I can do for you.", "Je ne peux pas vous aider.", "en", "fr"),
        ("This poem defies my translation.", "Ich kann dieses Gedicht nicht übersetzen.", "en", "de"),
    ],
)
def test_a_source_may_say_so(source, hypothesis, source_lang, target_lang):
    result = validate_record(
        source=source, hypothesis=hypothesis, source_lang=source_lang, target_lang=target_lang
    )
    assert result.findings == []
