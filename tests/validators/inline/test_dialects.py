"""Model-written and model-labelled cases for the dialects that no loader in tests/oracles reads alone."""

import pytest
from tests.support.segments import findings_of, table

from mtprobe_validators.inline import proven_syntax

test_vue = table(
    ("Mail help{'@'}acme.org", "Schreib an help{'@'}acme.org"),
    ("Mail us", "Schreib an das Team {'@'} Acme"),
    ("Mail us", r"Schreib an das Team \@ Acme"),
    ("See @:menu.help now", "Siehe @.capitalize:menu.help jetzt"),
    ("See @:menu.help now", "Jetzt in @:{'menu.help'}."),
    ("Open %s", "Öffnen", "missing_placeholder"),
    ("See @:menu.help now", "Siehe jetzt die Hilfe", "missing_placeholder?"),
    ("Mail help{'@'}acme.org", "Schreib an help@acme.org", "unescaped_character"),
    ("Mention people", "Erwähne @alle", "unescaped_character"),
    ("Split at {'|'}", "Trenne bei {„|“}", "broken_placeholder"),
    ("See @:menu.help now", "Jetzt in @:menu.help.", "broken_placeholder"),
    ("See @:menu.help now", "@:menu.helpを参照", "broken_placeholder", {"lang": "ja"}),
    ("See @:menu.help now", "Siehe @:menü.hilfe jetzt", "changed_placeholder"),
    ("See @.lower:menu.help now", "Siehe @.klein:menu.help jetzt", "placeholder_type"),
    ("See @:menu.help now", "Siehe :menu.help jetzt", "broken_placeholder"),
    ("Hi {name}", "Hallo {{name}}", "broken_placeholder"),
    ("Hi {name}", "Привет, {имя}", "broken_placeholder", {"lang": "ru"}),
    ("Import or export", "Import | Ausfuhr der Daten", "unescaped_character"),
    ("Monitors", "Монитор | Монитора | Мониторов", "unescaped_character?", {"lang": "ru"}),
    syntax="vue",
)

CARS = "no cars | one car | {count} cars"
SEATS = "{0} No seats|{1} One seat|[2,*] :count seats"
ORDERS = "{0} No orders|{1} One order|]1,Inf[ %count% orders"

test_forms_between_bars = table(
    ("no pears | one pear | {n} pears", "keine Birnen, eine Birne, {n} Birnen", "broken_plural"),
    (CARS, "keine Autos | ein Auto | {count} Autos"),
    (CARS, "нет машин | {count} машина | {count} машины | {count} машин", {"lang": "ru"}),
    (CARS, "{count}台の車", {"lang": "ja"}),
    ("{n} day | {n} days", "Ein Tag | {n} Tage"),
    ("{n} day | {n} days", "{n} gün", {"lang": "tr"}),
    ("{count} results | Acme", "{count}件の結果｜Acme", {"lang": "ja"}),
    ("Sign in | Sign up", "登录｜注册", {"lang": "zh"}),
    (CARS, "keine Autos | ein Auto | {n} Autos", "changed_placeholder?"),
    ("{n} day | {n} days", "{n} Tage", "missing_form?"),
    (CARS, "kein Auto | ein Auto {count} Autos", "missing_form?"),
    (CARS, "keine Autos | ein Auto | Autos", "missing_count"),
    (CARS, "keine Autos | | {count} Autos", "broken_plural"),
    ("{n} day | {n} days", "{n} Tag {n} Tage", "broken_plural"),
    ("{n} day | {n} days", "{n}天｜{n}天", "disguised_character", {"lang": "zh"}),
    ("{n} day in {city} | {n} days in {city}", "{n} Tag | {n} Tage in {city}", "missing_placeholder"),
    (SEATS, "{0} Keine Plätze|{1} Ein Platz|[2,*] :count Plätze"),
    (SEATS, "{0} Nic|{1} Jedno místo|[2,4] :count místa|[5,*] :count míst", {"lang": "cs"}),
    (SEATS, ":count место|:count места|:count мест", {"lang": "ru"}),
    (SEATS, "残り:count席", {"lang": "ja"}),
    (":count seats", "{1} Ein Platz|[2,*] :count Plätze", {"syntax": "laravel"}),
    ("Plans | Acme", "Тарифы | Acme", {"lang": "ru", "syntax": "laravel"}),
    (
        "One seat|:count seats",
        ":count место|:count мест",
        "missing_form?",
        {"lang": "ru", "syntax": "laravel"},
    ),
    (SEATS, "Одно место|:count места|:count мест", "missing_count", {"lang": "ru"}),
    (SEATS, "{0} Keine Plätze|{1} Ein Platz|[2;*] :count Plätze", "broken_plural"),
    ("{1} A seat|[2,*] :count seats", "{1} Ein Platz|[2;*] :count Plätze", "broken_plural?"),
    (SEATS, "{0} Keine Plätze|{1} Ein Platz| [2,*] :count Plätze", "broken_plural"),
    (SEATS, "{0} Keine Plätze|{1} Ein Platz [2,*] :count Plätze", "broken_plural"),
    (SEATS, "{0} Keine Plätze|{1} Ein Platz|[2,*] :anzahl Plätze", "changed_placeholder"),
    (ORDERS, "{0} Keine|{1} Eine Bestellung| [2, Inf] %count% Bestellungen"),
    (ORDERS, "{0} Нет покупок|%count% покупка|%count% покупки|%count% покупок", {"lang": "ru"}),
    (ORDERS, "{0} Keine|{1} Eine Bestellung|]1,Unendlich[ %count% Bestellungen", "broken_plural"),
    (ORDERS, "{0} Keine|]1,Inf[ %count% Bestellungen", "missing_form"),
    ("%count% order|%count% orders", "%count% zamówienie|%count% zamówienia", "missing_form", {"lang": "pl"}),
)

test_restructured_text = table(
    ("See :ref:`the guide <install>`.", "Siehe :ref:`die Anleitung <install>`."),
    ("See :ref:`install`.", "Siehe :ref:`die Anleitung <install>`."),
    ("Open :menuselection:`File --> Save`.", "Öffne :menuselection:`Datei --> Sichern`."),
    ("A :term:`queue` holds jobs.", "Eine :term:`Warteschlange` hält Aufträge."),
    ("Call :func:`~db.open` now.", r"今すぐ\ :func:`db.open`\ を呼びます。", {"lang": "ja"}),
    ("Call :func:`open`.", "「:func:`open`」を呼びます。", {"lang": "ja"}),
    ("Read `the FAQ <https://a.org/en/faq>`_.", "Lies `die Fragen <https://a.org/de/faq>`_."),
    ("Pass *args to :func:`f`, or a*b*c.", "Gib *args an :func:`f`, oder a×b×c."),
    ("See `Getting started`_.", "Siehe `Erste Schritte`_."),
    ("See :ref:`install`.", "Siehe **unbedingt** :ref:`install`.", "extra_placeholder?"),
    ("See :ref:`the guide <install>`.", "Siehe :ref:`die Anleitung <einrichten>`.", "changed_placeholder"),
    ("See :ref:`the guide <install>`.", "Siehe :ref:`die Anleitung`.", "changed_placeholder"),
    ("See :ref:`the guide <install>`.", "Siehe die Anleitung.", "missing_placeholder"),
    ("Call :func:`open` now.", "立即调用:func:`open`函数。", "broken_placeholder", {"lang": "zh"}),
    ("Call :func:`open` now.", "调用 :func:`open`（立即）。", "broken_placeholder", {"lang": "zh"}),
    ("Call :func:`open` now.", "Appelez :func : `open` ici.", "broken_placeholder", {"lang": "fr"}),
    (
        "Read `the FAQ <https://a.org/faq>`_.",
        "Lies `die Fragen <https://a.org/faq>` _.",
        "broken_placeholder",
    ),
    ("Read `the FAQ <https://a.org/faq>`_.", "Lies `die Fragen<https://a.org/faq>`_.", "broken_placeholder"),
    ("Set ``debug`` on.", "``debug``をオンにします。", "broken_placeholder", {"lang": "ja", "syntax": "rst"}),
    ("Use |version| [1]_.", "Nutze |Version| [1]_.", "changed_placeholder", {"syntax": "rst"}),
)

test_arguments_from_zero = table(
    ("Cannot write to %0.", "%0'a yazılamadı.", {"lang": "tr"}),
    ("Move %0 to %1", "Nach %1: %0"),
    ("%0 is at 50%", "%0 %50 dolu", {"lang": "tr"}),
    ("The %0s match", "Die %0 stimmen überein", {"syntax": "percent-index"}),
    ("Track %02d", "Titel %02d"),
    ("Found %0 entries", "Einträge gefunden", "missing_placeholder"),
    ("Found %0 entries", "0% Einträge gefunden", "broken_placeholder"),
    ("Found %0 entries", "%1 Einträge gefunden", "changed_placeholder"),
    ("Move %0 to %1", "%0 nach % 1", "broken_placeholder"),
)

test_doubled_percent_signs = table(
    ("Found %%count%% items", "%%count% Treffer", "broken_placeholder"),
    ("%%title%% on %%site_name%%", "%%site_name%%: %%title%%"),
    ("%d%% of %d%%", "%d%% von %d%%"),
    ("Posts by %%name%%", "Beiträge von %%Name%%", "changed_placeholder"),
    ("Posts by %%name%%", "Beiträge von %% name %%", "broken_placeholder"),
    ("Posts by %%name%%", "Beiträge von %name%", "broken_placeholder"),
    ("Posts by %%name%% in %s", "Beiträge in %s", "missing_placeholder", {"syntax": "php"}),
)

test_date_patterns = table(
    ("MMMM yyyy", "MMMM 년", "broken_placeholder", {"lang": "ko"}),
    ("MMM d, yyyy", "年 月 日", "broken_placeholder", {"lang": "ja"}),
    ("MMM d, yyyy", "yyyy 年 M 月 d 日", {"lang": "zh"}),
    ("MMM d, yyyy", "M 月 d 日", "placeholder_format?", {"lang": "zh"}),
    ("EEEE, MMMM d, yyyy", "EEEE, d 'de' MMMM 'de' y", {"lang": "es"}),
    ("MMM d, yyyy h:mm a", "yyyy年M月d日(E) H:mm", {"lang": "ja"}),
    ("MMMM yyyy", "LLLL yyyy 'г'.", {"lang": "ru"}),
    ("HH:mm", "a h:mm", {"lang": "ko"}),
    ("MMMM Do, YYYY [at] h:mm A", "D. MMMM YYYY [um] HH:mm"),
    ("dddd, MMMM d, yyyy h:mm tt", "dddd, d. MMMM yyyy HH:mm"),
    ("Add my mass", "Meine Masse angeben"),
    ("MM/DD/YYYY", "TT.MM.JJJJ", "broken_placeholder?"),
    ("dd/mm/yyyy", "jj/mm/aaaa", "broken_placeholder?", {"lang": "fr"}),
    ("MMM d, yyyy", "d. MMM", "placeholder_format?"),
    ("MMM d, yyyy", "d. MMM YYYY", "placeholder_format?"),
    ("MMM d, yyyy", "T. MMM JJJJ", "broken_placeholder"),
    ("MMMM yyyy", "MMMM aaaa", "broken_placeholder", {"lang": "pt"}),
    ("MMMM d", "d de MMMM", "broken_placeholder", {"lang": "es"}),
    ("MM/dd/yyyy", "dd.mm.yyyy", "broken_placeholder"),
    ("MM/dd/yyyy", "DD.MM.yyyy", "broken_placeholder"),
    ("dd MMM yyyy", "дд МММ гггг", "broken_placeholder", {"lang": "ru"}),
    ("h:mm a", "HH h mm", "broken_placeholder", {"lang": "fr"}),
    ("'Today at' HH:mm", "'Aujourd'hui à' HH:mm", "broken_placeholder", {"lang": "fr"}),
    ("YYYY-MM-DD HH:mm", "TT.MM.JJJJ HH:mm", "broken_placeholder", {"syntax": "vue"}),
)

LOGS = "Logs (*.log;*.txt)|*.log;*.txt|All files|*.*"
IMAGES = "Images (*.png *.jpg);;All files (*)"

test_file_filters = table(
    (LOGS, "ログ（*.log、*.txt）|*.txt; *.log|すべて|*.*", {"lang": "ja"}),
    (IMAGES, "Bilder (*.png *.jpg);;Alle Dateien (*)"),
    ("Maps|*.map||", "Karten|*.map||"),
    (LOGS, "Protokolle|*.log;*.txt|Alle Dateien", "missing_placeholder"),
    (LOGS, "Protokolle|*.log;*.txt|Alle|*.*|Mehr", "broken_placeholder"),
    (LOGS, "Protokolle|*.log,*.txt|Alle Dateien|*.*", "changed_placeholder"),
    ("Saves|*.save", "Spielstände|*.spielstand", "changed_placeholder"),
    ("Saves|*.save", "存档｜*.save", "disguised_character", {"lang": "zh"}),
    ("Saves (*.save)", "Spielstände (*.spielstand)", "changed_placeholder"),
    (IMAGES, "Bilder (*.png *.jpg);Alle Dateien (*)", "missing_placeholder"),
    (IMAGES, "图像（*.png *.jpg）;;所有文件 (*)", "broken_placeholder", {"lang": "zh"}),
)

test_renpy = table(
    ("Hello, [mc].", "Привет, [мк].", "changed_placeholder", {"lang": "ru"}),
    ("{b}Run{/b},{w=0.5} [hero]!", "[hero!c],{w=0.3} {b}lauf{/b}!", "", {"syntax": "renpy"}),
    ("Hi, [player.name].", "Hallo, [player.name]."),
    ("Hello [mc_name].", "Hallo [mc name].", "changed_placeholder"),
    ("^[yY]", "^[jJ]"),
    ("[sighs] Fine.", "[seufzt] Gut."),
    ("usage: save [file_name]", "Aufruf: save [Dateiname]"),
    ("{size=+8}Big{/size}", "{size=+4}Groß{/size}", "placeholder_format?"),
    ("{i}Wait{/i}{w} now", "{i}Warte{/i} jetzt", "missing_placeholder?"),
    ("Hi, [playerName].", "Hallo, [Spielername].", "changed_placeholder"),
    ("{color=#f00}Stop{/color}", "{color=#rot}Halt{/color}", "changed_placeholder"),
    ("{b}{i}Go{/i}{/b}", "{b}{i}Los{/b}{/i}", "broken_placeholder"),
    ("{b}Go{/b}", "{b}Los{/b} :-[", "unescaped_character"),
    ("{b}Go{/b}", "{b}Los{/ b}", "broken_placeholder"),
)

test_subtitle_tags = table(
    (r"{\an8}{\i1}Far away{\i0}\Nfrom here", r"{\an8}{\i1}Weit weg{\i0} von hier"),
    ("Far away", r"Weit\Nweg", {"syntax": "ass"}),
    (r"{\fnArial\b1}Exit", r"{\fnMeiryo\b1}出口", "placeholder_format?", {"lang": "ja"}),
    (r"{\pos(10,20)}Exit", r"{\pos(10.20)}Ausgang", "changed_placeholder"),
    (r"{\i1}No{\i0}, {\i1}never{\i0}", r"{\i1}Nein{\i0}, {\i1}niemals", "missing_placeholder"),
    (r"{\an8}Exit", r"{\an8)Ausgang", "broken_placeholder"),
    (r"Wait,\Nthey come", r"Warte,\ Nsie kommen", "unescaped_character"),
    (r"Wait,\Nthey come", r"Warte,\Sie kommen", "unescaped_character"),
    (r"Wait,\Nthey come", "Warte,Nsie kommen", "broken_placeholder"),
)

test_game_codes = table(
    ("[00FF00]Healed[-]", "[ 00FF00]Geheilt[-]", "broken_placeholder"),
    ("[00FF00]Healed[-]", "[00FF00]Geheilt[-]"),
    ("Press ~INPUT_JUMP~", "Drücke ~EINGABE_SPRUNG~", "changed_placeholder"),
    ("Gain §Y$VAL$§!", "Erhalte §Y$WERT$§!", "changed_placeholder"),
    ("§aReady§r to go", "§aBereit§r zum Start"),
    ("&aReady &7to go", "&aBereit zum Start", "missing_placeholder"),
    ("Area in m^2, by R&D", "Fläche in m², von F&E"),
    ("Under §4a of the act", "Nach § 4a des Gesetzes"),
    ("§aReady§r to go", "§ aBereit§r zum Start", "missing_placeholder"),
    ("§cHot§r now", "§сГорячо§r сейчас", "disguised_character", {"lang": "ru"}),
    (r"\N[1] got \V[7] coins", r"Münzen: \V[7]", "missing_placeholder"),
    ("Use a $(l:items/saw)saw$(/l)", "Nutze eine $(l:dinge/säge)Säge$(/l)", "changed_placeholder"),
    ("<color=#ff0000>Hot</color>", "<color=#ff000>Heiß</color>", "changed_attribute"),
    ("<size=20>Big</size> one", "Ein <size=20>großer</size>"),
)

test_go = table(
    ("Hi{{if .Name}} {{.Name}}{{end}}", "Hallo {{.Name}}", "missing_placeholder"),
    ("File{{if .IsPlural}}s{{end}}", "ファイル", "missing_placeholder?", {"lang": "ja"}),
    ("{{.N}} files", "{{if eq .N 1}}Eine Datei{{else}}{{ .N }} Dateien{{end}}"),
    ("{{/* who */}}Hi {{- .Name -}}", "Hallo {{.Name}}"),
    ('{{plural .N "file" "files"}}', '{{plural .N "Datei" "Dateien"}}', "placeholder_format?"),
    ("{{if .Admin}}Boss{{end}} {{.Name}}", "{{if .Admin}}Chef {{.Name}}", "broken_placeholder"),
    ("{{if .Admin}}Boss{{end}}", "{{if .Chef}}Chef{{end}}", "changed_placeholder"),
    ('{{printf "%d" .N}} files', "{{printf “%d” .N}} Dateien", "disguised_character"),
    ("%[1]s has %[2]d", "%[2]d hat %[1]v", "placeholder_format?", {"syntax": "go"}),
    ("%s has %d", "%d hat %s", "placeholder_order", {"syntax": "go"}),
)

test_a_project_names_its_tokens = table(
    ("^1Red^7 and ~r~more~s~", "~r~Mehr~s~ und ^1Rot^7"),
    ("^1Red^7 or ^1rose^7", "^1Rot^7 oder ^1rosa", "missing_placeholder"),
    ("~r~Stop~s~", "~g~Halt~s~", "changed_placeholder"),
    ("^1Red", "^ 1Rot", "broken_placeholder"),
    ("Plain", "^2Schlicht", "extra_placeholder"),
    tokens=(r"\^\d", "~[a-z]~", "x*?"),
)

test_prose_is_no_syntax = table(
    ("Sold my $nvda today", "Heute NVDA verkauft"),
    ("Hi $name", "Hallo", "missing_placeholder"),
    ("That was *so* good", "Das war wirklich gut", "missing_markdown?"),
    ("That was *so* good, see `a`", "Das war wirklich gut, siehe `a`", "missing_markdown"),
    ("@:menu.settings", "Einstellungen", "missing_placeholder?"),
)


@pytest.mark.parametrize(
    ("syntax", "sources"),
    [
        ("icu", ["Hi {name}", "{n, plural, one {# day} other {# days}}"]),
        ("flutter", ["Open '{name}'", "{n, plural, one {# day} other {# days}}"]),
        ("percent-index", ["Open %1", "Found %0 entries"]),
        ("mediawiki", ["Hi $1", "$1 {{PLURAL:$1|day|days}}"]),
        ("underscores", ["Hi __name__", "Delete '__file__'?"]),
        (None, ["This is __not__ safe"]),
        ("vue", ["Hi {name}", "help{'@'}acme.org"]),
        ("vue", ["{n} day | {n} days"]),
        ("laravel", [SEATS]),
        ("symfony", [ORDERS]),
        ("rst", ["See :ref:`install`."]),
        (None, ["Hi {name}", "Home | Acme", "%02d of %s", "50% off"]),
    ],
)
def test_a_file_proves_its_syntax(syntax, sources):
    assert proven_syntax(sources) == syntax


def test_a_proven_syntax_decides_what_one_string_cannot():
    syntax = proven_syntax(["Photo of {name}", "{n, plural, one {# day} other {# days}}"])
    assert not findings_of("Photo of {name}", "Photo d'{name}", "fr")
    assert [each.code for each in findings_of("Photo of {name}", "Photo d'{name}", "fr", syntax=syntax)] == [
        "unescaped_character"
    ]


PAGES = "$1 {{PLURAL:$1|page|pages}} moved"
test_mediawiki = table(
    (PAGES, "$1 {{PLURAL:$1|Seite|Seiten}} verschoben"),
    (PAGES, "Verschobene Seiten: $1"),
    (PAGES, "{{PLURAL:$1|Eine Seite|$1 Seiten}} verschoben"),
    (PAGES, "{{PLURAL:$1|Seite|Seiten}} verschoben", "missing_placeholder"),
    (PAGES, "$1 {{PLURAL:$1|Seite|Seiten} verschoben", "broken_placeholder"),
    (PAGES, "$1 {{MEHRZAHL:$1|Seite|Seiten}} verschoben", "extra_placeholder?"),
    ("$1 agreed", "$1 {{GENDER:$1|zgodził|zgodziła}} się", {"syntax": "mediawiki", "lang": "pl"}),
    ("On {{SITENAME}}", "Auf {{GRAMMAR:dativ|{{SITENAME}}}}", {"syntax": "mediawiki"}),
    ("See {{int:help-page}}", "Siehe {{int:hilfe}}", "changed_placeholder", {"syntax": "mediawiki"}),
)

test_underscores = table(
    ("Sent to __host__:__port__", "An __host__:__port__ gesendet", {"syntax": "underscores"}),
    ("Sent to __host__", "An __ host__ gesendet", "broken_placeholder", {"syntax": "underscores"}),
    ("Sent to __host__", "An __Rechner__ gesendet", "changed_placeholder", {"syntax": "underscores"}),
    ("Sent to __host__", "Gesendet", "missing_placeholder", {"syntax": "underscores"}),
    ("This is __not__ safe", "Das ist __nicht__ sicher"),
)

test_braces_beside_another_formatter = table(
    ("Found an extra { or }", "Überzählige { oder } gefunden"),
    ("Adds {} around words", "Klammert Wörter ein", "missing_placeholder?", {"syntax": "percent-index"}),
    ("Type {TOTP}", "{EINMALCODE} eingeben", "changed_placeholder?", {"syntax": "qt"}),
    ("Hello {name}", "Hallo", "missing_placeholder", {"syntax": "qt"}),
    ("Cannot read %q: %v", "%s ist unlesbar: %s", "placeholder_format? placeholder_format?"),
)
