"""Model-written messages, for the syntax that Django's have no use for."""

from tests.oracles.messages import Message

_USER = {"user": "⟦user⟧"}
_PAGES = {"export": "export", "backups": "backups"}


def _messages(arguments, *rows):
    return tuple(Message(*row, arguments, "count" in row[0] or "choice" in row[0]) for row in rows)


ICU = _messages(
    _USER,
    ("Open the <b>album</b> of {user}", "Ouvrez son <b>album</b> avec {user}", "fr"),
    ("{user} accepts the <terms>terms</terms>", "{user} accetta le <terms>condizioni</terms> nuove", "it"),
    (
        "Read <link>the <b>new</b> guide</link> first",
        "Lies zuerst <link>die <b>neue</b> Hilfe</link> durch",
        "de",
    ),
    (
        "<b>{count, plural, one {# day left} other {# days left}}</b> for {user}",
        "<b>{count, plural, one {Noch # Tag übrig} other {Noch # Tage frei}}</b> für {user}",
        "de",
    ),
    (
        "{count, plural, =0 {No new mail} one {<b>#</b> new mail} other {<b>#</b> new mails}}",
        "{count, plural, =0 {Aucun message reçu} one {<b>#</b> message neuf} other {<b>#</b> messages lus}}",
        "fr",
    ),
)
VUE = _messages(
    _USER,
    ("Write to {user}{'@'}acme.org today", "Schreib heute an {user}{'@'}acme.org zurück", "de"),
    ("Separate values with {'|'} here", "Séparez les valeurs par {'|'} ici", "fr"),
    ("Welcome to @:app.name dear {user}", "Willkommen bei @:app.name liebe {user}", "de"),
    ("See @.lower:app.help for more", "詳しくは @.lower:app.help を ご覧ください", "ja"),
    ("Save your work first", "Guarda primero tu trabajo", "es"),
    ("no cars | one car | {count} cars", "geen enkele auto | één auto hier | {count} auto's daar", "nl"),
)
I18NEXT = _messages(
    _USER,
    ("Welcome to $t(app.name), {{user}}", "Willkommen bei $t(app.name), liebe {{user}}", "de"),
    ("Ask {{- user}} or see $t(app.help)", "Demandez à {{- user}} ou voyez $t(app.help)", "fr"),
)
FLUENT = _messages(_USER, ("{ -brand } greets { $user }", "{ -brand } grüßt nun { $user }", "de"))
JAVA = _messages(
    _USER,
    (
        "{1} has {0,choice,0#no files|1#one file|1<{0} files}",
        "{1} possède {0,choice,0#aucun fichier|1#rien qu''un fichier|1<{0} longs fichiers}",
        "fr",
    ),
    (
        "{0,choice,0#Nobody waits|1#{1} waits|1<{0,number,integer} wait with {1}}",
        "{0,choice,0#Niemand ist da|1#{1} wartet hier|1<{0,number,integer} warten mit {1}}",
        "de",
    ),
)
ANDROID = _messages(
    {},
    ("Save 20% today", "Économisez 20 % dès ce soir", "fr"),
    ("Battery at 5%", "Akku ist bei 5% Ladung", "de"),
    ("Tap <b>Save</b> to go on", "Tocca <b>Salva</b> per andare avanti", "it"),
)
RST = _messages(
    _PAGES,
    ("Call :func:`export` **before** you quit.", "Rufe :func:`export` auf, **bevor** du gehst.", "de"),
    ("See :ref:`backups` or use ``export``.", "请参阅 :ref:`backups` 或使用 ``export`` 命令。", "zh"),
    ("Read `the guide <https://a.org/g>`_ first.", "まず `ガイド <https://a.org/g>`_ を 読みます。", "ja"),
    ("Make :ref:`a copy <backups>` weekly.", "Faites :ref:`une copie <backups>` chaque semaine.", "fr"),
    ("Pass ``export`` to :func:`backups`.", "Передайте ``export`` в :func:`backups` сразу.", "ru"),
)
GO = _messages(
    _USER,
    (
        "{{if .User}}Hello {{.User}}{{else}}Hello{{end}}",
        "{{if .User}}Hallo liebe {{.User}}{{else}}Hallo{{end}}",
        "de",
    ),
    ('Sent by {{printf "%s" .User}}', 'Envoyé par {{printf "%s" .User}} hier', "fr"),
)
