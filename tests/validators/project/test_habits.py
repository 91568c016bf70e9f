import pytest

from mtprobe_validators.language.address import marks_of_address
from mtprobe_validators.project.habits.habits import Habits
from mtprobe_validators.project.habits.usage import usage_of

ASKING = "Please enter your name if you want to."
# Each language's familiar form and its polite one, with their names.
ADDRESS = [
    ("de", "du", "Gib deinen Namen ein.", "Sie", "Geben Sie den Namen ein."),
    ("de-CH", "du", "Bitte versuche es erneut.", "Sie", "Ihr Name fehlt."),
    ("de", "du", "Wähle einen Namen.", "Sie", "Sie können einen Namen eingeben."),
    ("fr", "tu", "Saisis ton nom.", "vous", "Saisissez un nom."),
    ("es", "tú", "Puedes escribir un nombre.", "usted", "Introduzca un nombre."),
    ("es-MX", "tú", "Falta tu nombre.", "usted", "Falta su nombre."),
    ("it", "tu", "Inserisci il tuo nome.", "Lei", "Inserisca il nome."),
    ("pt-PT", "tu", "Escreve o teu nome.", "você", "Falta o seu nome."),
    ("ca", "tu", "Escriu el teu nom.", "vós", "Escriviu el vostre nom."),
    ("nl", "je", "Voer je naam in.", "u", "Wilt u een naam invoeren?"),
    ("ru", "ты", "Пожалуйста, введи имя.", "вы", "Введите имя."),
    ("uk", "ти", "Твоє ім’я", "ви", "Введіть ім’я."),
    ("pl", "ty", "Podaj swoje imię.", "Pan/Pani", "Czy chce Pan podać imię?"),
    ("cs", "ty", "Zadej jméno.", "vy", "Zadejte své jméno."),
    ("ro", "tu", "Introdu numele tău.", "dumneavoastră", "Introduceți numele."),
    ("el", "εσύ", "Γράψε το όνομά σου.", "εσείς", "Γράψτε το όνομά σας."),
    ("tr", "sen", "Adını girebilirsin.", "siz", "Lütfen adınızı girin."),
    ("hu", "te", "Add meg a neved.", "Ön", "Kérjük, adja meg a nevét."),
    ("fi", "sinä", "Voit antaa nimen.", "te", "Voitte antaa nimen."),
    ("hi", "तुम", "तुम्हारा नाम क्या है?", "आप", "आपका नाम क्या है?"),
    ("zh-Hans", "你", "请输入你的名字。", "您", "请输入您的名字。"),
    ("ja", "だ・である", "名前が必要だ。", "です・ます", "名前が入力されました。"),
    ("ko", "반말", "이름이 필요하다.", "존댓말", "이름을 입력하세요."),
]


def forms(source, text, lang):
    return [mark.form for mark in marks_of_address(source, text, lang)]


def departures(known, source, text, lang="de", source_lang="en"):
    habits = Habits([usage_of(*pair) for pair in known], source_lang, lang)
    return [(each.code, each.expected) for each in habits.departures(usage_of(source, text), is_new=True)]


@pytest.mark.parametrize(("lang", "familiar", "one", "polite", "other"), ADDRESS)
def test_forms_of_address_are_told_apart(lang, familiar, one, polite, other):
    assert (forms(ASKING, one, lang), forms(ASKING, other, lang)) == ([familiar], [polite])


@pytest.mark.parametrize(
    ("lang", "source", "text"),
    [
        ("de", "The file is gone. It was deleted.", "Die Datei ist weg. Sie wurde gelöscht."),
        ("de", "Guests keep their files.", "Gäste behalten ihre Dateien."),
        ("de", "Run du in the shell", "du in der Shell ausführen"),
        ("de", "Loading files", "Lade Dateien"),
        ("fr", "Not enough appointments", "Pas assez de rendez-vous"),
        ("fr", "Skin tone", "Ton de peau"),
        ("es", "The note and its title", "La nota y su título"),
        ("nl", "3 h ago", "3 u. geleden"),
        ("ru", "Only on the site", "Лишь на сайте"),
        ("zh", "Mini player", "迷你播放器"),
        ("ja", "Save changes", "変更を保存する"),
        ("sw", "Your name", "Jina lako"),
    ],
)
def test_look_alikes_address_nobody(lang, source, text):
    assert forms(source, text, lang) == []


def test_a_form_of_address_binds_only_where_nearly_all_agree():
    familiar = [(f"You have {count}", f"Du hast {count}") for count in range(9)]
    polite = [(f"You had {count}", f"Gestern hatten Sie {count}") for count in range(2)]
    new = "Are you sure?", "Sind Sie sicher?"
    assert departures(familiar + polite[:1], *new) == [("address_differs", "du")]
    assert departures(familiar + polite, *new) == departures(familiar[:3], *new) == []
    assert departures(familiar, "Are you sure?", "Bist du sicher?") == []


SOURCES = [
    "New folder",
    "Delete the folder",
    "Open a folder",
    "Hide all folders",
    "Delete the note",
    "Open a note",
]
FOLDERS = {
    "de": (
        "Ordner",
        "Neuer Ordner|Den Ordner löschen|Einen Ordner öffnen|Alle Ordner ausblenden|Die Notiz löschen",
    ),
    "ru": ("папк", "Новая папка|Удалить папку|Открыть папку|Скрыть все папки|Удалить заметку"),
    "ja": ("フォルダ", "新しいフォルダ|フォルダを削除|フォルダーを開く|全フォルダを隠す|メモを削除"),
    "zh": ("文件夹", "新建文件夹|删除文件夹|打开文件夹|隐藏所有文件夹|删除笔记"),
    "ko": ("폴더", "새 폴더|폴더 삭제|폴더 열기|모든 폴더를 숨기기|메모 삭제"),
}


@pytest.mark.parametrize(
    ("lang", "other", "sound"),
    [
        ("de", "Das leere Verzeichnis löschen", "Leeren Unterordner löschen"),
        ("ru", "Удалить пустой каталог", "Удаление пустых папок"),
        ("ja", "空白のディレクトリを削除", "空のフォルダーを削除"),
        ("zh", "删除空白目录", "删除空文件夹"),
        ("ko", "비어 있는 디렉터리 삭제", "빈 폴더를 삭제"),
    ],
)
def test_another_word_for_a_term_is_found_and_another_form_is_not(lang, other, sound):
    term, texts = FOLDERS[lang]
    known = list(zip(SOURCES, texts.split("|"), strict=False))
    [(code, expected)] = departures(known, "Delete the empty folder", other, lang)
    assert code == "term_differs" and expected.startswith(term)
    assert departures(known, "Delete the empty folder", sound, lang) == []


def test_a_term_may_be_left_out_and_binds_only_while_it_has_one_rendering():
    known = list(zip(SOURCES, FOLDERS["de"][1].split("|"), strict=False))
    assert departures(known, "Delete folder", "Löschen") == []
    assert departures(known, "Delete {folder}", "{folder} wegwerfen") == []
    assert (
        departures([*known, ("Copy the folder", "Verzeichnis kopieren")], "Delete folder", "Mappe löschen")
        == []
    )


def test_a_term_of_several_words_is_given_whole():
    known = {
        "Your password": "Votre mot de passe",
        "Password": "Mot de passe",
        "Show password": "Voir le mot de passe",
    }
    habits = Habits([usage_of(*pair) for pair in known.items()], "en", "fr")
    assert habits.usual_terms("Change the passwords").get("password", "").lower() == "mot de passe"


def test_advice_gives_whole_nouns_in_their_barest_form():
    known = {
        "Add an email": "Fügen Sie eine E-Mail hinzu",
        "Add the account": "Fügen Sie das Konto hinzu",
        "Check your email": "Prüfen Sie Ihre E-Mail",
        "Name of the account": "Name des Kontos",
        "End of the account": "Ende des Kontos",
    }
    habits = Habits([usage_of(*pair) for pair in known.items()], "en", "de")
    assert habits.usual_terms("Add an email to the account") == {"email": "E-Mail", "account": "Konto"}


def test_an_identical_source_needs_more_precedents_the_shorter_it_is():
    sentence = "The file could not be read.", "Die Datei war nicht lesbar."
    assert departures([sentence], sentence[0], "Lesen schlug fehl.") == [("wording_differs", sentence[1])]
    assert departures([("Open", "Öffnen")], "Open", "Offen") == []
    assert departures([("Cancel", "Abbrechen")] * 3, "Cancel", "Stornieren") == [
        ("wording_differs", "Abbrechen")
    ]
    assert departures([("Cancel", "Abbrechen")] * 3, "Cancel", "&abbrechen…") == []
    assert departures([("None", "Keine")] * 3, "None", "Keiner") == []
