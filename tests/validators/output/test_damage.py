"""Model-written and model-labelled cases of loops, garbled text and what machinery leaves behind."""

import pytest
from tests.support.segments import findings_of, table

from mtprobe_validators.findings import gravity

DOOR, TUER = "Somebody left the door open.", "Jemand hat die Tür offen gelassen."

test_loops = table(
    ("Hello", "Hallo " * 50_000, "repetition"),
    ("Never", "Nie, nie, nie, nie, nie, nie", "repetition"),
    (DOOR, f"{TUER} {TUER}", "repetition"),
    (DOOR, "Jemand hat die Tür" + " und die Tür" * 6 + " offen gelassen.", "repetition"),
    (DOOR, "有人没关门" + "了吗" * 20, "repetition", {"lang": "zh"}),
    ("Hi %s", "Hallo %s " * 9, "repetition"),
    ("Go, go, go!", "Los, " * 30, "repetition"),
    ("Go, go, go, go!", "Los, los, los, los, los!"),
    ("lol", "Hahahahahaha"),
    ("No!", "Neeeeeeeeeeein!"),
    ("It is very cold.", "Es ist sehr, sehr, sehr kalt."),
    ("file|files", "berkas|berkas|berkas|berkas|berkas|berkas", {"lang": "id"}),
    ("Name", "Der Name" + " " * 200),
)

STORY = (
    "Es war einmal ein König, der hatte drei Töchter. Die jüngste ging jeden Tag in den Wald, setzte sich an "
    "den Brunnen und spielte mit ihrer goldenen Kugel."
)
MORE = " Eines Tages fiel sie ins Wasser, und ein Frosch versprach, sie wieder aus der Tiefe heraufzuholen."

test_length = table(
    ("Tell me", STORY + MORE, "runaway_length"),
    ("Tell me", STORY, "runaway_length?"),
    ("intro.story", STORY + MORE),
    ("FAQ", "Häufig gestellte Fragen und die Antworten darauf"),
)


@pytest.mark.parametrize(
    ("lang", "text", "code_page"),
    [
        ("de", "Größe ändern", "cp1252"),
        ("de", "Über", "latin-1"),
        ("fr", "Aller à Paris", "cp1252"),
        ("fr", "L’heure", "cp1252"),
        ("fr", "Préférences", "mac_roman"),
        ("es", "¿Guardar?", "cp1252"),
        ("pl", "Zmień hasło", "cp1250"),
        ("ru", "Новый размер", "cp1251"),
        ("ru", "Изменить размер", "latin-1"),
        ("el", "Μέγεθος", "latin-1"),
        ("ja", "サイズ", "latin-1"),
        ("de", "Fertig 🎉", "cp1252"),
    ],
)
def test_utf_8_read_in_a_code_page(lang, text, code_page):
    assert findings_of("Resize", text, lang) == []
    garbled = text.encode().decode(code_page)
    assert [each.code for each in findings_of("Resize", garbled, lang)] == ["garbled_text"]


test_garbling = table(
    *(
        ("Open the file", text.encode().decode(code_page, "ignore"), "garbled_text", {"lang": lang})
        for lang, text, code_page in (
            ("ja", "ファイルを開く", "cp932"),
            ("zh", "设置已保存", "gbk"),
            ("es", "Ábrelo, el código", "cp437"),
            ("ru", "Открыть файл", "cp866"),
            ("ru", "Сохранить файл", "koi8_r"),
            ("el", "Αποθήκευση", "cp1253"),
            ("ar", "فتح الملف", "cp1256"),
        )
    ),
    ("A tree of files", "├── Dateien ──╢"),
    ("Bright stars", "璀璨的星星", {"lang": "zh"}),
    ("Size", "Gr\ufffd\ufffde", "garbled_text"),
    ("Size", "M\x00a\x00ß\x00", "garbled_text"),
    ("Size", "Gr??e", "garbled_text"),
    ("Size", "??????", "garbled_text", {"lang": "ru"}),
    ("Delete it?", "??????? ????", "garbled_text", {"lang": "ru"}),
    ("Really?", "Vraiment ???", {"lang": "fr"}),
    ("Tomorrow", "ATÉ AMANHÃ…", {"lang": "pt"}),
    ("Set to ON", "Sett til «PÅ»", {"lang": "nb"}),
    ("Five", "PÄŤ DĹŽOK", {"lang": "sk"}),
    ("Actions", "ДІЇ Ні Рік", {"lang": "uk"}),
    ("Ã© means a wrong encoding", "Ã© zeigt eine falsche Kodierung"),
)

TOKENS = ["__PH0__", "⟦1⟧", "[[VAR_2]]", "@@0@@", "PLACEHOLDER_1", "<<3>>", "%%TOKEN_0%%", "<unk>", "[PH1]"]


@pytest.mark.parametrize("token", TOKENS)
def test_a_token_is_one_finding_whose_fix_is_what_it_hid(token):
    [finding] = findings_of("Hello {name}!", f"Hallo {token}!", dimensions=frozenset({"D1", "D2"}))
    assert (finding.code, finding.found, finding.fix) == ("mask_token", token, "{name}")


test_tokens = table(
    *(
        ("Open in Notion", f"In {token} öffnen", "mask_token")
        for token in ("QXZ1QXZ", "ZXKEEP0Q", "XTERM0X", "GLOSSARY_3", "__keep_a__", "_ _ PH _ 0 _ _")
    ),
    ("Business to business", "B2B"),
    ("Open FILE_1", "DATEI_1 öffnen"),
    ("Open Acme", "__BRAND__ öffnen", "mask_token"),
    ("Hello __PH0__", "Hallo __PH0__"),
    ("Set MAX_URL_2", "Setze MAX_URL_2"),
    ("See note [1]", "Siehe Anmerkung [1]"),
)

test_entities = table(
    ("How is it going?", "Wie geht&#39;s?", "html_entity?"),
    ('Say "hi" & go', "Sag &quot;Hallo&quot; &amp; geh", "html_entity?"),
    ("Tea &amp; cake", "Tee&nbsp;&amp; Kuchen"),
    ("<b>Tea</b> time", "<b>Tee</b>&nbsp;jetzt"),
)

test_service_errors = table(
    ("Show more", "Rate limit exceeded", "service_error"),
    ("Show more", "Invalid API key", "service_error", {"lang": "ja"}),
    ("Show more", "Forbidden", "service_error"),
    ("Show more", "Error: connect ECONNRESET", "service_error"),
    ("Show more", "NO TEXT WAS GIVEN, SEE THE MANUAL FOR HELP", "service_error"),
    ("Invalid gateway", "Bad Gateway"),
    ("Do not open this door now", "DIESE TÜR JETZT BITTE NICHT AUFMACHEN"),
    (DOOR, "503 Service Unavailable", "service_error"),
    (DOOR, "HTTP Error 403", "service_error"),
    (DOOR, '{"error": {"message": "quota"}}', "service_error"),
    (DOOR, "openai.RateLimitError: slow down", "service_error"),
    (DOOR, "[object Object]", "service_error"),
    (DOOR, "undefined", "service_error"),
    ("Error 404: page not found", "Fehler 404: Not Found"),
    ("TypeError: bad value", "TypeError: falscher Wert"),
)

test_a_model_thinking_aloud = table(
    (DOOR, f"<think>\nA plain statement.\n{TUER}", "preamble"),
    (DOOR, f"{TUER}```  or ```Die Tür steht offen.```", "trailing_note"),
    (DOOR, f"A plain statement.\n</think>\n\n{TUER}", "preamble"),
    (DOOR, f"This is a plain statement, so I will keep its tense:\n\n{TUER}", "preamble"),
    (DOOR, f"{TUER}\n\nBoth word orders would work here, but this one sounds more natural.", "trailing_note"),
)


def test_findings_lead_with_the_worst():
    findings = findings_of("Pay 5 to {name}", '"Zahle 6 an {Name}"', dimensions=frozenset({"D1", "D2"}))
    assert len({gravity(each) for each in findings}) == 3
    assert findings == sorted(findings, key=gravity)


def test_a_segment_gives_at_most_100_findings():
    findings = findings_of(" ".join(f"{{name{n}}}" for n in range(250)), "Nichts")
    assert len(findings) == 100
    assert (findings[-1].code, findings[-1].severity) == ("more_findings", "error")
    assert "151 more" in findings[-1].message
