"""Model-written and model-labelled cases, from each formatter's specification."""

from tests.support.segments import findings_of, table

from mtprobe_validators.language.plurals import counts_for

test_c = table(
    ("%d files in %s", "%d Dateien in %s"),
    ("%d files in %s", "In %2$s: %1$d Dateien"),
    ("%1$s of %2$s", "%s von %s"),
    ("%d files", "%i Dateien"),
    ("%d files", "%'d Dateien"),
    ("%*d left", "noch %2$*1$d"),
    ("%.*s is wrong", "%.*s ist falsch"),
    ("%d%% done", "%d Prozent erledigt"),
    ("%s done", "%s zu 100%% erledigt"),
    ("Cannot open %s: %m", "%s lässt sich nicht öffnen: %m"),
    ("100% sure", "100%ig sicher"),
    ("%d files in %s", "In %s: %d Dateien", "placeholder_order"),
    ("%s has %d files in %s", "%s hat Dateien in %s", "missing_placeholder"),
    ("%s has %d files", "%d Dateien", "missing_placeholder"),
    ("%s and %s", "%s und so weiter", "missing_placeholder"),
    ("Open %s", "%s in %s öffnen", "extra_placeholder"),
    ("Open it", "%s öffnen", "extra_placeholder"),
    ("%s of %s", "%2$s von %s", "broken_placeholder"),
    ("%1$s of %2$d", "%1$d von %2$d", "placeholder_type"),
    ("%1$s of %2$s", "%1$s von %3$s", "changed_placeholder"),
    ("%lld bytes", "%d Byte", "placeholder_type"),
    ("%d bytes", "%s Byte", "placeholder_type"),
    ("%.*s is wrong", "%s ist falsch", "changed_placeholder"),
    ("%.2f metres", "%.1f Meter", "placeholder_format?"),
    ("%.2f metres", "%,2f Meter", "broken_placeholder"),
    ("%d%% done", "%d % fertig", "unescaped_character"),
    ("%s done", "%s zu 100%ig fertig", "unescaped_character"),
    ("Open %s", "%%s öffnen", "broken_placeholder"),
    ("Open %1$s", "%1$ s öffnen", "placeholder_format?"),
    ("Open %1$s", "%1$ öffnen", "broken_placeholder"),
    ("Open %1$s", "% 1 $ s öffnen", "broken_placeholder"),
    ("Open %s", "s% öffnen", "broken_placeholder"),
    ("Use {braces} for %s", "{Klammern} für %s", "changed_placeholder?"),
    syntax="printf",
)

test_apple = table(
    ("%@ sent %lld photos", "%2$lld Fotos von %1$@"),
    ("Found %#@files@", "%#@files@ gefunden"),
    ("%ld items", "%lld Objekte"),
    ("Found %#@files@", "%#@Dateien@ gefunden", "changed_placeholder"),
    ("Hello %@", "Hallo %s", "placeholder_type"),
    ("Hello %@", "Hallo % @", "broken_placeholder"),
    ("%lld items", "%@ Objekte", "placeholder_type"),
    syntax="apple",
)

test_android = table(
    ("%1$s and %2$s", "%s und %2$s"),
    ("%d steps", "%,d Schritte"),
    ("Due %1$tB %1$te", "Fällig am %1$te. %1$tB"),
    ("%s, again %<s", "%1$s, nochmals %1$s"),
    ("One%nTwo %s", "Eins%nZwei %s"),
    ("%d steps", "%s Schritte", "placeholder_format?"),
    ("Hello %s", "Hallo %S", "placeholder_format?"),
    ("%d steps", "%i Schritte", "broken_placeholder"),
    ("%d steps", "%.2d Schritte", "broken_placeholder"),
    ("Hello %s", "Hallo %05s", "broken_placeholder"),
    ("%d steps", "%f Schritte", "placeholder_type"),
    ("Hello %1$s", "Hallo %1$d", "placeholder_type"),
    ("%1$s and %2$s", "%1$s und %s", "missing_placeholder"),
    syntax="android",
)

test_python = table(
    ("%(a)s and %(b)s", "%(b)s, %(a)s und nochmals %(b)s"),
    ("{name} or another {name}", "{name} oder sonst etwas"),
    ("{} of {}", "{1} enthält {0}"),
    ("{0} of {1}", "{} von {}"),
    ("{user.name} has {items[0]}", "{items[0]} gehört {user.name}"),
    ("{n:d} rows", "{n:,d} Zeilen"),
    ("On {day:%B %d}", "Am {day:%d. %B}"),
    ("Type {{name}} for {what}", "Tippe {{Name}} für {what}"),
    ("%(n)s rows, {unformatted}", "%(n)s Zeilen, {unformatted}"),
    ("%(n)d rows", "%(n)s Zeilen", "placeholder_format?"),
    ("{n:.2f} metres", "{n} Meter", "placeholder_format?"),
    ("%(n)s rows", "%(n)d Zeilen", "placeholder_type"),
    ("%(n)s rows", "%s Zeilen", "changed_placeholder"),
    ("%(n)s rows", "%(n) s Zeilen", "placeholder_format?"),
    ("%(n)s rows", "% (n)s Zeilen", "broken_placeholder"),
    ("%(n)s rows", "(n)s Zeilen", "broken_placeholder"),
    ("%(n)s rows", "%(N)s Zeilen", "changed_placeholder"),
    ("%(n)s rows", "%{n}s Zeilen", "broken_placeholder"),
    ("%d in %s", "%2$s hat %1$d", "broken_placeholder broken_placeholder"),
    ("%d in %s", "%s hat %d", "placeholder_order"),
    ("%(n)s%% done", "%(n)s% fertig", "unescaped_character"),
    ("Hello {name}", "Hallo { name }", "broken_placeholder"),
    ("Hello {name}", "Hallo {{name}}", "broken_placeholder"),
    ("Hello {name}", "Hallo {name", "broken_placeholder"),
    ("Hello {name}", "Hallo name}", "broken_placeholder"),
    ("Hello {name}", "Hallo {name} }", "unescaped_character"),
    ("Hello {name}", "Hallo {name!x}", "broken_placeholder"),
    ("Hello {name}", "Hallo {name:d}", "placeholder_type"),
    ("Hello {user.name}", "Hallo {user.Name}", "changed_placeholder"),
    ("{} of {}", "{} von {1}", "broken_placeholder"),
    ("{:d} in {:s}", "{:s} hat {:d}", "placeholder_order"),
    ("{n:.2f} metres", "{n:,2f} Meter", "placeholder_type"),
    syntax="python",
)

test_java = table(
    ("{0} in {1}", "{1} contient {0}"),
    ("User {0}", "L’utilisateur {0}"),
    ("No arguments", "Pas d'arguments"),
    ("Can't open {0}", "Impossible d'ouvrir {0}"),
    ("Use '{' in {0}", "Utilisez '{' dans {0}"),
    ("Open ''{0}''", "Ouvrir « {0} »"),
    ("On {0,date,MM/dd/yyyy}", "Le {0,date,dd/MM/yyyy}"),
    ("{0,choice,0#no files|1#one file|1<{0} files}", "{0,choice,0#aucun fichier|1<{0} fichiers}"),
    ("User {0}", "L'utilisateur {0}", "unescaped_character"),
    ("{0} is away", "{0} n'est pas là", "unescaped_character"),
    ("Open {0}", "Ouvrir '{0}'", "unescaped_character"),
    ("Open {0}", "Ouvrir { 0 }", "broken_placeholder"),
    ("Open {0}", "Ouvrir {0", "broken_placeholder"),
    ("{0,number} rows", "{0,nombre} lignes", "broken_placeholder"),
    ("{0} rows", "{0,number} lignes", "placeholder_format?"),
    ("{0} has {1,number}", "{0,number} a {1}", "placeholder_type placeholder_format?"),
    ("{0,number} rows", "{0,date} lignes", "placeholder_type"),
    ("On {0,date,MM/dd/yyyy}", "Le {0,date,jj/MM/aaaa}", "placeholder_type"),
    ("{0,choice,0#none|1#in {1}}", "{0,choice,0#aucun|1#dedans}", "missing_placeholder"),
    ("{0,choice,0#none|1#some}", "{0,choice,aucun|1#quelques}", "broken_placeholder"),
    syntax="java",
    lang="fr",
)

test_dotnet = table(
    ("{0} of {1,-10:N2}", "{1,-12:N2} hat {0}"),
    ("On {0:MM/dd/yyyy}", "Am {0:dd.MM.yyyy}"),
    ("{{{0}}} is set", "{{{0}}} ist gesetzt"),
    ("User {UserId} left", "{UserId} ist fort"),
    ("Open {0}", "Gib's {0}"),
    ("Total {0:C}", "Summe {0:N}", "placeholder_format?"),
    ("On {0:MM/dd/yyyy}", "Am {0:TT.MM.JJJJ}", "placeholder_type"),
    ("Open {0}", "{1} öffnen", "changed_placeholder"),
    ("Open {0}", "{ 0} öffnen", "broken_placeholder"),
    ("Open {0}", "{O} öffnen", "changed_placeholder"),
    ("Open {0}", "{0} öffnen :-}", "unescaped_character"),
    syntax="dotnet",
)

test_i18next = table(
    ("{{a}} and {{b.c}}", "{{ b.c }} und {{a}}"),
    ("{{n, number}} rows", "{{n,number(maximumFractionDigits: 0)}} Zeilen"),
    ('$t(girls, {"count": {{n}} }) came', 'Es kamen $t(girls, {"count": {{n}}})'),
    ("See $t(menu.help)", 'Siehe $t(menu.help, {"context": "dative"})'),
    ("Go to {{- url}}", "Gehe zu {{url}}", "placeholder_format?"),
    ("See $t(menu.help)", "Siehe $t(menü.hilfe)", "changed_placeholder"),
    ("See $t(menu.help)", "Siehe $ t(menu.help)", "broken_placeholder"),
    ('$t(girls, {"count": {{n}} }) came', 'Es kamen $t(girls, {"Anzahl": {{n}} })', "placeholder_type"),
    ('$t(girls, {"count": {{n}} }) came', 'Es kamen $t(girls, {"count": {{m}} })', "changed_placeholder"),
    ("{{n, number}} rows", "{{n, Zahl}} Zeilen", "placeholder_type"),
    ("Hi {{name}}", "Hallo {{name}", "broken_placeholder"),
    ("Hi {{name}}", "Hallo { {name} }", "broken_placeholder"),
    ("Hi {{name}}", "Hallo {{Name}}", "changed_placeholder"),
    syntax="i18next",
)

test_mustache = table(
    ("{{#admin}}Boss{{/admin}} {{name}}", "{{name}} {{#admin}}Chef{{/admin}}"),
    ("{{#if a}}yes{{else}}no{{/if}}", "{{#if a}}ja{{else}}nein{{/if}}"),
    ("Hi {{! who }}{{name}}", "Hallo {{! wer }}{{name}}"),
    ('Hi {{ name | default: "friend" }}', 'Hallo {{name|default:"Freund"}}'),
    ("{% if a %}yes{% endif %}", "{%if a%}ja{% endif %}"),
    ("See {{{link}}}", "Siehe {{&link}}"),
    ("See {{{link}}}", "Siehe {{link}}", "placeholder_type"),
    ("{{#a}}Boss{{/a}} here", "{{/a}}Chef{{#a}} hier", "broken_placeholder"),
    ("{{#a}}Boss{{/a}} here", "{{#a}}Chef hier", "missing_placeholder"),
    ("{% if a %}yes{% endif %}", "{% wenn a %}ja{% endif %}", "changed_placeholder"),
    ("Hi {{ name | upper }}", "Hallo {{ name | groß }}", "changed_placeholder"),
    syntax="mustache",
)

test_ruby = table(
    ("%{a} is 50% of %{b}", "Von %{b} sind %{a} 50 %"),
    ("%<price>.2f each", "je %<price>.2f"),
    ("Hi %{name}", "Hallo % {name}", "broken_placeholder"),
    ("Hi %{name}", "Hallo {name}", "broken_placeholder"),
    ("Hi %{name}", "Hallo %{ name }", "broken_placeholder"),
    ("Hi %{name}", "Hallo %%{name}", "broken_placeholder"),
    ("%<price>.2f each", "je %<Preis>.2f", "changed_placeholder"),
    syntax="ruby",
)

test_qt = table(
    ("%1 of %2", "%L2 hat %1"),
    ("%n file(s) in %1", "In %1: %n Datei(en)"),
    ("%1% done", "%1 % fertig"),
    ("%1 is at 50%", "%1 %50 dolu", {"lang": "tr"}),
    ("%1 of %2", "%1 von %1", "missing_placeholder"),
    ("%1 of %2", "%1 von % 2", "broken_placeholder"),
    ("%1 of %2", "%1 von 2%", "broken_placeholder"),
    ("%n file(s)", "Dateien", "missing_placeholder"),
    syntax="qt",
)

test_shell = table(
    ("Edit $HOME/.profile", "${HOME}/.profile bearbeiten"),
    ("Hi ${name:-friend}", "Hallo ${name:-Freund}"),
    ("Usage: $0 $1", "Aufruf: $0 $1"),
    ("Copy $1", "Kopiere es", "missing_placeholder"),
    ("Two ${dir}s", "Zwei $dirs", "changed_placeholder"),
    ("Hi ${name}", "Hallo ${ name }", "broken_placeholder"),
    ("Hi $USER", "Hallo $ USER", "broken_placeholder"),
    syntax="shell",
)

test_fluent = table(
    ("Hi { $name }, this is { -brand }", '{ -brand(case: "dat") } grüßt {$name}'),
    ("{ $n } tabs", "{ $n ->\n [one] Ein Tab\n *[other] { NUMBER($n) } Tabs\n}"),
    ("{ $os ->\n [mac] Preferences\n *[other] Options\n}", "Einstellungen"),
    ("Hi { $name }", "Hallo { $ name }", "broken_placeholder"),
    ("Hi { $name }", "Hallo { $Name }", "changed_placeholder"),
    syntax="fluent",
)

test_inferred = table(
    ("Save 20% on shoes", "Spare 20 % auf Schuhe"),
    ("Save 20% on shoes", "Ayakkabılarda %20 indirim", {"lang": "tr"}),
    ("Save 20% on shoes", "20%-os kedvezmény cipőkre", {"lang": "hu"}),
    ("A 5%discount", "5 % Rabatt"),
    ("%s is 100% safe", "%s ist 100%ig sicher"),
    ("%d%% of %s", "%2$s: %%%1$d", {"lang": "tr"}),
    ("The % sign and the %-key", "Das Zeichen % und die %-Taste"),
    ("%20 indirim", "20 % Rabatt", {"source_lang": "tr"}),
    ("It costs $5 or US$6", "Es kostet 5 $ oder 6 $US"),
    ("Open https://a.org/my%20docs%2Fa for %s", "Für %s https://a.org/my%20docs%2Fa öffnen"),
    ("%B %d, %Y", "%-d. %B %Y"),
    ("%m/%d/%Y %I:%M %p", "%d.%m.%Y %H:%M"),
    ("%a, %b %e", "%m月%d日(%a)", {"lang": "ja"}),
    ("%Y-%m-%d", "%x"),
    ("%m/%d", "%d.%m.", {"syntax": "python-format"}),
    ("MM/DD/YYYY format", "Format TT.MM.JJJJ"),
    ('Send {"a": 1} now', 'Sende jetzt {"a": 1}'),
    ("Choose {on|off} or {a, b}", "Wähle {ein|aus} oder {x, y}"),
    ("A brace { opens a block", "Eine Klammer { öffnet, } schließt"),
    ("Open {app}", "Ouvrir l'{app}", {"lang": "fr"}),
    ("Open '{0}'", "Ouvrir l'objet « {0} »", {"lang": "fr"}),
    ("Hi { name }", "Hallo {name}"),
    ("R&D; more", "F&E; mehr"),
    ("%dx%d pixels", "%d × %d Pixel"),
    ("%1x%2 pixels", "%1 × %2 Pixel"),
    ("%B %d, %Y", "%d. %B", "placeholder_format?"),
    ("%B %d, %Y", "%d. %B %J", "broken_placeholder"),
    ("Open ''{0}''", "Ouvrir l'objet {0}", "unescaped_character", {"lang": "fr"}),
    ("Start %PRODUCTNAME", "%PRODUKTNAME starten", "changed_placeholder"),
    ("%count% apples", "%Anzahl% Äpfel", "changed_placeholder"),
    ("Open $(ARG1)", "$ (ARG1) öffnen", "broken_placeholder"),
    ("Hi $USER$", "Hallo $BENUTZER$", "changed_placeholder"),
    ("Order #{number} & more", "Bestellung Nr. {number} & mehr"),
    ("Price: ${0}", "Preis: {0} $"),
    ("Price: ${price}", "Preis: {price} $"),
    ("{pct}% done", "%{pct} tamamlandı", {"lang": "tr"}),
    ("The :attribute is required.", ":Attribute ist nötig."),
    ("The :attribute is required.", "Das :Attribut ist nötig.", "changed_placeholder"),
    ("Use :smile: or the :ref: role", "Nutze :smile: oder die Rolle :ref:"),
    (r"Hi \(name)!", r"Hallo \(Name)!", "changed_placeholder"),
    (r"One\nTwo", r"Eins\n\nZwei"),
    (r"One\nTwo", "Eins zwei", "missing_placeholder?"),
    (r"One\nTwo", r"Eins\ nZwei", "broken_placeholder"),
    (r"Save to C:\new", r"In C:\Ordner speichern"),
    ("Hi {{.Name}}", "Hallo {{.name}}", "changed_placeholder"),
    ("Failed: %v", "Fehlgeschlagen", "missing_placeholder"),
    ("About &brandName;", "Über &Markenname;", "changed_placeholder"),
    ("Hi {name}", "Hallo {name} {name}", "extra_placeholder"),
    ("Hi {name}", "Hallo [name]", "broken_placeholder"),
    ("Hi {name}", "Hallo {{name}}", "broken_placeholder"),
    ("Hi {first name}, {id}", "Hallo {first name}", "missing_placeholder"),
    ("Hi {name}", "Hallo {mein Name}", "broken_placeholder"),
    ("Hi {name}", "Hallo %s", "changed_placeholder"),
    ("Hi there", "Hallo {{name}}", "extra_placeholder"),
    ("Hi there", "Hallo %1$s", "extra_placeholder"),
    ("{0} of {1} for %s", "{0} für %s", "missing_placeholder"),
)

test_disguises = table(
    ("Delete %s", "删除％s", "disguised_character"),
    ("Delete %1$s", "删除%1＄s", "disguised_character"),
    ("Delete %(a)s", "删除%（a）s", "disguised_character"),
    ("Delete {name}", "删除｛name｝（全部）", "disguised_character"),
    ("Delete {{name}}", "删除｛｛name｝｝", "disguised_character"),
    ("Delete {0}", "删除{０}", "disguised_character"),
    ("Delete {0}", "حذف {٠}", "disguised_character", {"lang": "ar"}),
    ("Delete %s", "حذف ٪s", "disguised_character", {"lang": "ar"}),
    ("Delete {name}", "删除{na\u200bme}", "disguised_character"),
    ("Delete %{name}", "删除%\u200e{name}", "disguised_character"),
    ("Key %c", "Клавиша %с", "disguised_character", {"lang": "ru"}),
    ("Read <b>this</b>", "读＜b＞这个</b>", "disguised_character"),
    ('<a href="/x">Go</a>', "<a href=“/x”>去</a>", "disguised_character"),
    ('<a href="/x">Go</a>', '<а href="/x">Вперёд</a>', "disguised_character", {"lang": "ru"}),
    ("See [docs](https://a.org/d)", "见[文档]（https://a.org/d）", "disguised_character"),
    ("See https://a.org/docs", "见https：//a.org/docs", "disguised_character"),
    ("Mail help@a.org", "致信help＠a.org", "disguised_character"),
    ("{n, plural, other {# files}}", "{n，plural，other {#个文件}}", "disguised_character"),
    ("{n, plural, other {# files}}", "{n, plural, other {＃个文件}}", "disguised_character"),
    ("%s and {a}", "％s和", "disguised_character missing_placeholder"),
    ("%s is at 50%", "%s（50％）"),
    ("Hi {name}", "\u200fمرحبا \u2068{name}\u2069", {"lang": "ar"}),
    lang="zh",
)


def _form(lang, category):
    return {"lang": lang, "plural_counts": counts_for(lang, category)}


test_plural_forms = table(
    ("%d files", "Eine Datei", _form("de", "one")),
    ("%(count)s files of %(name)s", "ملفان لـ %(name)s", _form("ar", "two")),
    ("{{count}} files", "Eine Datei", _form("de", "one")),
    ("%1$d files in %2$s", "Eine Datei in %2$s", _form("de", "one")),
    ("%s has %d files", "%s hat eine Datei", _form("de", "one")),
    ("One file", "%d файл", _form("ru", "one")),
    ("One file in %(dir)s", "%(count)s файл в %(dir)s", _form("ru", "one")),
    ("%d files", "Один файл", "missing_count", _form("ru", "one")),
    ("%d files", "Un fichier", "missing_count", _form("fr", "one")),
    ("%d files in %s", "Eine Datei in %s", "missing_placeholder", _form("de", "one")),
    ("%(count)s files of %(name)s", "Eine Datei", "missing_placeholder", _form("de", "one")),
    ("Files of %(name)s", "Eine Datei", "missing_placeholder", _form("de", "one")),
    ("{{count}} files", "{{Anzahl}} Datei", "changed_placeholder", _form("de", "one")),
    ("%d files", "Eine Datei", "missing_placeholder", _form("de", "one") | {"syntax": "python-format"}),
)


def test_a_disguised_character_is_named():
    (finding,) = findings_of("Hello %s", "مرحبا %\u200fs", "ar")
    assert "U+200F RIGHT-TO-LEFT MARK" in finding.message
    assert (finding.span.start, finding.span.end, finding.fix) == (6, 9, "%s")


def test_reordering_is_repaired_by_numbering():
    (finding,) = findings_of("%d files in %s", "%s 中有 %d 个文件", "zh")
    assert finding.fix == "%2$s 中有 %1$d"


test_a_number_out_of_place = table(
    ("%1$s of %2$s", "%2s von %1s", "broken_placeholder broken_placeholder"),
    ("%1$s of %2$s", "%1s von %2$s", "placeholder_format?"),
    ("Hello %1$s", "Hallo $1%s", "broken_placeholder"),
    ("Hello %1$s", "Hallo %s1$", "broken_placeholder"),
    ("%s: $5.50", "%s$5.50"),
    ("%.2f MB left", "Noch %,2f MB", "broken_placeholder"),
)

test_go_and_erb = table(
    ("%[1]s has %[2]d", "%[2]d hat %[1]s"),
    ("%[1]s has %[2]d", "%[1]s hat viele", "missing_placeholder"),
    ("Hi <%= name %>", "Hallo <%=name%>"),
    ("Hi <%= name %>", "Hallo <%= Name %>", "changed_placeholder"),
    ("Hi <%= name %>", "Hallo", "missing_placeholder"),
)


test_brackets_and_links = table(
    ("[b]Bold[/b] and [url=/help]help[/url]", "[url=/help]Hilfe[/url] und [b]fett[/b]"),
    ("[b]Bold[/b] text", "[b]Fett[b] gedruckt", "missing_placeholder"),
    ("[color=red]Stop[/color]", "[color=rot]Halt[/color]", "changed_placeholder"),
    ("Press [s] to save", "Zum Speichern S drücken"),
    ("Hello [[name]]", "Hallo [[name]]"),
    ("Hello [[name]]", "Hallo [[vorname]]", "changed_placeholder"),
    ("See [[Main Page]]", "Siehe [[Hauptseite]]"),
    ("Open @:menu.settings.", "@.capitalize:menu.settings öffnen."),
    ("Open @:menu.settings", "@:menü.einstellungen öffnen", "changed_placeholder"),
)
