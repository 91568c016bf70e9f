"""Model-written and model-labelled cases of text in the wrong language or script, with sound twins."""

import json

import pytest
from tests.support.segments import findings_of, table

from mtprobe import validate_files, validate_record
from mtprobe_validators.context import Policy

LOCKED = "Your account was locked after too many attempts. Try again tomorrow."
SAID = {
    "de": "Ihr Konto wurde nach zu vielen Versuchen gesperrt. Versuchen Sie es morgen erneut.",
    "nl": "Je account is na te veel pogingen vergrendeld. Probeer het morgen opnieuw.",
    "fr": "Votre compte a été verrouillé après trop de tentatives. Réessayez demain.",
    "it": "Il tuo account è stato bloccato dopo troppi tentativi. Riprova domani.",
    "pl": "Twoje konto zostało zablokowane po zbyt wielu próbach. Spróbuj ponownie jutro.",
    "tr": "Çok fazla denemeden sonra hesabınız kilitlendi. Yarın tekrar deneyin.",
    "ru": "Ваша учётная запись заблокирована после слишком многих попыток. Повторите завтра.",
    "uk": "Ваш обліковий запис заблоковано після забагатьох спроб. Спробуйте ще раз завтра.",
    "ar": "تم قفل حسابك بعد محاولات كثيرة جدًا. حاول مرة أخرى غدًا.",
    "fa": "حساب شما پس از تلاش‌های زیاد قفل شد. فردا دوباره امتحان کنید.",
    "hi": "बहुत अधिक प्रयासों के बाद आपका खाता लॉक कर दिया गया है। कल फिर से कोशिश करें।",
    "th": "บัญชีของคุณถูกล็อกเนื่องจากพยายามหลายครั้งเกินไป โปรดลองอีกครั้งพรุ่งนี้",
    "ja": "試行回数が多すぎるため、アカウントがロックされました。明日もう一度お試しください。",
    "ko": "시도 횟수가 너무 많아 계정이 잠겼습니다. 내일 다시 시도하세요.",
    "zh": "由于尝试次数过多，您的账户已被锁定。请明天再试。",
}


@pytest.mark.parametrize("written", SAID)
def test_each_language_passes_as_itself_alone(written):
    for declared in SAID:
        codes = [each.code for each in findings_of(LOCKED, SAID[written], declared)]
        assert codes == ([] if declared == written else ["wrong_language"]), declared


def in_(lang, **settings):
    return {"lang": lang, **settings}


CROATIAN = "Vaš je račun zaključan nakon previše pokušaja. Pokušajte ponovno sutra."
SERBIAN = "Ваш налог је закључан после превише покушаја. Покушајте поново сутра."
TRADITIONAL = "由於嘗試次數過多，您的帳戶已被鎖定。請明天再試。"

test_no_verdict_without_evidence = table(
    ("Save", "Enregistrer"),
    (LOCKED, CROATIAN, in_("bs")),
    (LOCKED, "Akun Anda dikunci setelah terlalu banyak percobaan. Coba lagi besok.", in_("ms")),
    (LOCKED, "Kontoen din ble låst etter for mange forsøk. Prøv igjen i morgen.", in_("nn")),
    (LOCKED, SAID["de"], in_("gsw")),
    (LOCKED, SAID["ru"], in_("qaa")),
    ("Save", "Šåṽé Ѕаѵе", in_("en-XA")),
    ("Press Ctrl+Shift+Del", "Strg+Umschalt+Entf", in_("ru")),
    ("Russian", "Русский"),
    ("Chinese (Traditional)", "繁體中文（臺灣）", in_("zh-CN")),
    ("We saw Le fabuleux destin d'Amélie Poulain.", "Wir sahen Le fabuleux destin d'Amélie Poulain."),
)

test_another_script_needs_little = table(
    ("Save", "保存", "wrong_language"),
    ("Save", "Сохранить", "wrong_language", in_("el")),
    ("Delete file", "Datei löschen", "wrong_language", in_("ru")),
    ("Network settings", "网络设置", "wrong_language", in_("ja")),
    ("Privacy policy", "個人情報保護方針", in_("ja")),
    ("Save %s", "Сохранить", "wrong_language missing_placeholder"),
)

test_script = table(
    (LOCKED, SERBIAN, "wrong_script", in_("sr-Latn")),
    (LOCKED, CROATIAN, "wrong_script", in_("sr-Cyrl")),
    (LOCKED, SERBIAN, in_("sr")),
    (LOCKED, CROATIAN, in_("sr")),
    (LOCKED, SAID["zh"], "wrong_script", in_("zh-HK")),
    (LOCKED, TRADITIONAL, "wrong_script", in_("zh-Hans")),
    (LOCKED, TRADITIONAL, in_("zh-TW")),
    (LOCKED, TRADITIONAL, in_("zh")),
    (LOCKED, TRADITIONAL.replace("請", "请"), "wrong_script?", in_("zh-TW")),
    (SAID["zh"], SAID["zh"], "wrong_script", in_("zh-TW", source_lang="zh-CN")),
)

test_strays = table(
    ("You can close it now.", "Sie können es jetzt 关闭.", "stray_script"),
    ("You can close it now.", "Теперь его можно 닫기 окно.", "stray_script", in_("ru")),
    ("You can close it now.", "이제 창을 закрыть 할 수 있습니다.", "stray_script", in_("ko")),
    ("Open the settings", "Einstellungеn öffnen", "stray_script?"),
    ("He moved to Kyiv.", "Er zog nach Kiew (Київ)."),
    ("The word 猫 means cat.", "Das Wort 猫 bedeutet Katze."),
    ("Width in microns", "Breite in μm"),
    ("请关闭窗口。", "Please 关闭 the window.", "untranslated?", in_("en", source_lang="zh")),
)

test_a_close_relative = table(
    ("Your password has been changed.", "Tu contraseña ha sido cambiada.", "wrong_language", in_("pt")),
    ("Your password has been changed.", "A sua palavra-passe foi alterada.", in_("pt")),
    ("It cannot be undone later.", "Tuto akci nelze později vrátit zpět.", "wrong_language", in_("sk")),
    ("It cannot be undone later.", "Túto akciu nemožno neskôr vrátiť späť.", in_("sk")),
)

QUOTA = "You have used all of your free requests for today, please upgrade."

test_the_source_language = table(
    ("Delete the album?", QUOTA, "untranslated"),
    ("Delete the album?", QUOTA.upper(), "service_error"),
    ("The meeting was moved to next week.", "The meeting has been moved to next week.", "untranslated"),
    ("She is very fond of long walks.", "She really enjoys long walks.", "untranslated", in_("fr")),
    ("Delete the album?", QUOTA, "untranslated", in_("ja")),
    ("Delete the album?", QUOTA, "untranslated?", {"policy": Policy.PROJECT}),
    (SAID["de"], SAID["de"].replace("erneut", "wieder"), "untranslated?", in_("fr", source_lang="de")),
)

test_what_may_stay = table(
    ("#ThrowbackThursday #love @anna", "#ThrowbackThursday #love @anna"),
    ("Je ne regrette rien du tout.", "Je ne regrette rien du tout."),
    (
        "She smiled. La vie est belle et le monde est grand.",
        "Sie lachte. La vie est belle et le monde est grand.",
    ),
    ('He sang "Stop. We will rock you now. Yes".', "Er sang „Stop. We will rock you now. Yes“."),
    policy=Policy.BENCHMARK,
)

LABELS = {
    "a": "Open file",
    "b": "Close window",
    "c": "Save changes",
    "d": "Search",
    "e": "Sign out",
    "f": "Help",
}
FRENCH = [
    "Ouvrir le fichier",
    "Fermer la fenêtre",
    "Tout enregistrer",
    "Rechercher",
    "Se déconnecter",
    "Aide",
]
JAPANESE = ["ファイルを開く", "ウィンドウを閉じる", "変更を保存", "検索", "ログアウト", "ヘルプ"]


@pytest.mark.parametrize(("values", "lang", "name"), [(FRENCH, "it", "French"), (JAPANESE, "fr", "Japanese")])
def test_a_file_gets_one_finding_from_all_its_text(tmp_path, values, lang, name):
    (tmp_path / "en.json").write_text(json.dumps(LABELS), "utf-8")
    (tmp_path / f"{lang}.json").write_text(json.dumps(dict(zip(LABELS, values, strict=True))), "utf-8")
    [finding] = validate_files(path=str(tmp_path)).findings
    assert (finding.code, finding.severity, finding.key) == ("wrong_language", "error", None)
    assert f"The file is in {name}" in finding.message


def test_one_foreign_string_is_reported_by_its_key():
    source, hypothesis = LABELS | {"g": LOCKED}, dict(zip(LABELS, FRENCH, strict=True)) | {"g": SAID["ru"]}
    result = validate_record(
        source=json.dumps(source), hypothesis=json.dumps(hypothesis), target_lang="fr", format="json"
    )
    assert [(each.code, each.key) for each in result.findings] == [("wrong_language", "g")]


@pytest.mark.parametrize(("lang", "codes"), [("de", []), ("nl", ["wrong_language"])])
def test_a_document(lang, codes):
    result = validate_record(
        source=f"# Locked out\n\n{LOCKED}\n\nAsk us for help if it happens again.\n",
        hypothesis=f"# Ausgesperrt\n\n{SAID['de']}\n\nBitten Sie uns um Hilfe, wenn es wieder passiert.\n",
        target_lang=lang,
        format="markdown",
    )
    assert [each.code for each in result.findings] == codes


def test_a_country_s_code_for_a_language_is_only_a_warning():
    values = [
        "Abrir o arquivo",
        "Fechar a janela",
        "Salvar alterações",
        "Pesquisar",
        "Sair da conta",
        "Ajuda",
    ]
    hypothesis = json.dumps(dict(zip(LABELS, values, strict=True)))
    result = validate_record(
        source=json.dumps(LABELS), hypothesis=hypothesis, target_lang="br", format="json"
    )
    assert [(each.code, each.severity) for each in result.findings] == [("wrong_language", "warning")]


def test_a_projects_names_and_titles_are_in_no_other_language(tmp_path):
    for lang, text in (("en", "Sao Tome and Principe"), ("de", "São Tomé und Príncipe")):
        (tmp_path / f"{lang}.json").write_text(json.dumps({"country": text}), "utf-8")
    result = validate_files(path=tmp_path)
    assert (result.files_checked, result.findings) == (1, [])
