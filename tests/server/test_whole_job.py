"""An agent's whole job over MCP: list, translate, check, mend. The texts are model-written."""

import pytest
from tests.support.projects import commit
from tests.support.resource_files import as_json, write_files
from tests.support.serving import ask, follow, in_memory

LANGUAGES = ("en", "de", "fr", "ru")
# Old faults: a lost placeholder in de, tu among vous in fr, and a gap in ru.
OLD = """
hello|Hello, {{name}}!|Hallo!|Bonjour {{name}} !|Здравствуйте, {{name}}!
open|Open your folder|Öffne deinen Ordner|Ouvrez votre dossier|Откройте вашу папку
empty|Your folder is empty|Dein Ordner ist leer|Votre dossier est vide|Ваша папка пуста
none|You have no folder|Du hast keinen Ordner|Vous n’avez aucun dossier|У вас нет папки
pick|Choose a folder|Wähle einen Ordner|Choisissez un dossier|Выберите папку
name|Enter your name|Gib deinen Namen ein|Saisissez votre nom|Введите ваше имя
sure|Are you sure?|Bist du sicher?|Es-tu sûr ?|
trash|Notes stay in the trash.\
|Notizen bleiben im Papierkorb.\
|Les notes restent dans la corbeille.\
|Заметки остаются в корзине.
"""
EDITED = """
trash|Notes are deleted at once.\
|Notizen werden sofort gelöscht.\
|Les notes sont supprimées immédiatement.\
|Заметки удаляются сразу.
"""
NEW = """
save|Save|Speichern|Enregistrer|Сохранить
print|Print|Drucken|Imprimer|Печать
search|Search|Suchen|Rechercher|Поиск
settings|Settings|Einstellungen|Paramètres|Настройки
help|Help|Hilfe|Aide|Справка
language|Language|Sprache|Langue|Язык
password|Password|Passwort|Mot de passe|Пароль
today|Today|Heute|Aujourd’hui|Сегодня
yesterday|Yesterday|Gestern|Hier|Вчера
dark|Dark theme|Dunkles Design|Thème sombre|Тёмная тема
font|Font size|Schriftgröße|Taille de la police|Размер шрифта
copy|Copy link|Link kopieren|Copier le lien|Копировать ссылку
image|Add an image|Bild hinzufügen|Ajouter une image|Добавить изображение
close|Close the window|Fenster schließen|Fermer la fenêtre|Закрыть окно
send|Send a message|Nachricht senden|Envoyer un message|Отправить сообщение
date|Sort by date|Nach Datum sortieren|Trier par date|Сортировать по дате
new|New note|Neue Notiz|Nouvelle note|Новая заметка
rename|Rename the folder|Ordner umbenennen|Renommer le dossier|Переименовать папку
big|The file is too large.|Die Datei ist zu groß.|Le fichier est trop volumineux.|Файл слишком большой.
days|Last 7 days|Letzte 7 Tage|7 derniers jours|Последние 7 дней
page|Page {{number}}|Seite {{number}}|Page {{number}}|Страница {{number}}
offline|The server is not responding at the moment.\
|Der Server antwortet im Moment nicht.\
|Le serveur ne répond pas pour le moment.\
|Сервер сейчас не отвечает.
sent|The invitation has been sent. It expires after a week.\
|Die Einladung wurde gesendet. Sie läuft nach einer Woche ab.\
|L’invitation a été envoyée. Elle expire au bout d’une semaine.\
|Приглашение отправлено. Оно истекает через неделю.
undo|Deleted notes cannot be restored.\
|Gelöschte Notizen können nicht wiederhergestellt werden.\
|Les notes supprimées ne peuvent pas être restaurées.\
|Удалённые заметки нельзя восстановить.
camera|Allow access to the camera\
|Zugriff auf die Kamera erlauben\
|Autoriser l’accès à l’appareil photo\
|Разрешить доступ к камере
payment|The payment was declined|Die Zahlung wurde abgelehnt|Le paiement a été refusé|Платёж был отклонён
leave|Do you want to sign out?|Möchtest du dich abmelden?|Voulez-vous vous déconnecter ?|Вы хотите выйти?
share|Share the folder|Ordner teilen|Partager le dossier|Поделиться папкой
owner|Created by {{owner}}|Erstellt von {{owner}}|Créé par {{owner}}|Создано пользователем {{owner}}
files_one|{{count}} file|{{count}} Datei|{{count}} fichier|{{count}} файл
files_few||||{{count}} файла
files_many|||{{count}} de fichiers|{{count}} файлов
files_other|{{count}} files|{{count}} Dateien|{{count}} fichiers|{{count}} файла
"""
# None leaves a key out.
FAULTS = {
    "de": {
        "sent": "Die Einladung wurde gesendet.",
        "leave": "Möchten Sie sich abmelden?",
        "share": "Verzeichnis teilen",
        "trash": "Notizen bleiben im Papierkorb.",
    },
    "fr": {
        "offline": "El servidor no responde en este momento.",
        "undo": "Les notes supprimées peuvent être restaurées.",
        "owner": "Créé par {{propriétaire}}",
    },
    "ru": {"camera": "Платёж был отклонён", "payment": "Разрешить доступ к камере", "files_few": None},
}
REPORTED = {
    ("fr", "offline", "wrong_language"),
    ("de", "sent", "omission"),
    ("fr", "undo", "contradiction"),
    ("ru", "camera", "unrelated"),
    ("ru", "payment", "unrelated"),
    ("de", "leave", "address_differs"),
    ("de", "share", "term_differs"),
    ("de", "trash", "stale"),
    ("fr", "owner", "changed_placeholder"),
    ("ru", "files", "plural_form_missing"),
}


def catalogues(table, languages=LANGUAGES, faults=None):
    rows = [line.split("|") for line in table.splitlines() if line]
    files = {}
    for lang in languages:
        texts = {row[0]: row[1 + LANGUAGES.index(lang)] for row in rows} | (faults or {}).get(lang, {})
        files[f"locales/{lang}.json"] = as_json({key: text for key, text in texts.items() if text})
    return files


async def every_page(client, tool, entries, **arguments):
    pages = [await ask(client, tool, **arguments)]
    # A slow machine needs several calls for the meaning.
    while pages[0].get("unjudged"):
        pages = [await ask(client, tool, **arguments)]
    while "more" in pages[-1]:
        pages.append(await follow(client, pages[-1]["more"]))
    return pages[0], [entry for page in pages for entry in page[entries]]


@pytest.mark.model
@pytest.mark.anyio
@pytest.mark.timeout(600)
async def test_an_agent_translates_the_new_strings_and_mends_all_that_it_broke(tmp_path):
    commit(tmp_path, catalogues(OLD))
    write_files(tmp_path, catalogues(OLD + EDITED + NEW, ["en"]))
    checking = {"since": "HEAD", "meaning": "local", "fail_on": "warning"}
    async with in_memory(tmp_path) as client:
        first, strings = await every_page(client, "list_strings", "strings", since="HEAD")
        assert first["counts"] == {lang: {"missing": 30, "stale": 1} for lang in LANGUAGES[1:]}
        assert (len(strings), first["preexisting"]) == (93, 1)
        assert (first["habits"]["de"]["address"], first["habits"]["de"]["terms"]["folder"]) == (
            "du",
            "Ordner",
        )
        assert strings[-1]["plural_forms"] == ["one", "few", "many", "other"]

        write_files(tmp_path, catalogues(OLD + EDITED + NEW, faults=FAULTS))
        report, findings = await every_page(client, "validate_files", "findings", **checking)
        assert sorted((each["language"], each["key"], each["code"]) for each in findings) == sorted(REPORTED)
        assert not report["passed"] and report["preexisting"] >= 2

        write_files(tmp_path, catalogues(OLD + EDITED + NEW))
        report, findings = await every_page(client, "validate_files", "findings", **checking)
        assert (report["passed"], findings) == (True, [])
        left = await ask(client, "list_strings", since="HEAD")
        assert left["counts"] == {lang: {"changed": 31} for lang in LANGUAGES[1:]}
        assert not (await ask(client, "validate_files"))["passed"]
