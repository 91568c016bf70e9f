from tests.support.resource_files import errors_of, table


def select(default, selector="$n", **variants):
    lines = "".join(f"   {'*' * (name == default)}[{name}] {text}\n" for name, text in variants.items())
    return f"a = {{ {selector} ->\n{lines}}}\n"


TABS = select("other", one="One tab", other="{ $n } tabs")
BRAND = "-brand = Notes\na = About { -brand }\n"
FIELD = "a = Name\n    .title = Your name\n"


@table(
    ("spacing is free", "a = Hi { $user }\n", "\ufeffa=Hallo {$user}\r\n", "de", ""),
    ("variable translated", "a = Hi { $user }\n", "a = Hallo { $nutzer }\n", "de", "D1"),
    ("platform added", "a = Options\n", select("other", "PLATFORM()", linux="A", other="B"), "de", ""),
    (
        "platform translated",
        select("other", "PLATFORM()", macos="Preferences", other="Options"),
        select("other", "PLATFORM()", Apfel="Einstellungen", other="Optionen"),
        "de",
        "entry_invalid",
    ),
    ("variable lost", "a = Hi { $user }\n", "a = Hallo\n", "de", "D1"),
    ("dollar sign lost", "a = Hi { $user }\n", "a = Hallo { user }\n", "de", "D1"),
    ("brace unclosed", "a = Hi { $user }\nb = Go\n", "a = Hallo { $user\nb = Los\n", "de", "file_unparsable"),
    ("continuation not indented", "a = Save\n  now\n", "a = Jetzt\nsichern\n", "de", "file_unparsable"),
    ("attribute lost", FIELD, "a = Nom\n", "fr", "key_missing"),
    ("attribute translated", FIELD, "a = Nom\n    .titre = Votre nom\n", "fr", "key_changed"),
    ("duplicate", "a = Save\n", "a = Sichern\na = Speichern\n", "de", "key_duplicate"),
    (
        "formatting options are free",
        "a = Sum { $n }\n",
        "a = Summe { NUMBER($n, minimumFractionDigits: 2) }\n",
        "de",
        "",
    ),
    ("term gains a gender", BRAND, "-brand = Notatki\n    .gender = feminine\na = O { -brand }\n", "pl", ""),
    (
        "term gains cases",
        BRAND,
        '-brand = { $case ->\n  *[nom] Notatki\n   [loc] Notatkach\n}\na = O { -brand(case: "loc") }\n',
        "pl",
        "",
    ),
    ("a term of the language's own", "a = Open the tab\n", "-tab = kartę\na = Otwórz { -tab }\n", "pl", ""),
    ("term's name translated", BRAND, "-brand = Notizen\na = Über { -marke }\n", "de", "D1"),
    ("selector dropped", TABS, "a = { $n } 個のタブ\n", "ja", ""),
    ("no default", TABS, select(None, one="Ein Tab", other="{ $n } Tabs"), "de", "file_unparsable"),
    (
        "selector translated",
        TABS,
        select("other", "$zahl", one="Ein Tab", other="{ $n } Tabs"),
        "de",
        "entry_invalid",
    ),
    (
        "category translated",
        TABS,
        select("other", eins="Ein Tab", other="{ $n } Tabs"),
        "de",
        "entry_invalid",
    ),
    (
        "exact count added",
        TABS,
        select("other", **{"0": "Keine Tabs"}, one="Ein Tab", other="{ $n } Tabs"),
        "de",
        "",
    ),
    (
        "Polish as English",
        TABS,
        select("other", one="Jedna karta", other="{ $n } kart"),
        "pl",
        "plural_form_missing",
    ),
    (
        "default covers many",
        TABS,
        select("other", one="Jedna karta", few="{ $n } karty", other="{ $n } kart"),
        "pl",
        "",
    ),
    (
        "Russian one is also 21",
        TABS,
        select("many", one="Одна вкладка", few="{ $n } вкладки", many="{ $n } вкладок"),
        "ru",
        "D1",
    ),
    (
        "a number that the source only selects by",
        select("other", one="Close the tab", other="Close the tabs"),
        select("other", one="Tab schließen", other="{ $n } Tabs schließen"),
        "de",
        "",
    ),
    (
        "selector by platform",
        "a = Settings\n",
        select("other", "PLATFORM()", macos="Einstellungen", other="Optionen"),
        "de",
        "",
    ),
    (
        "selector by gender",
        select("other", "$g", female="{ $user } shared her list", other="{ $user } shared a list"),
        select(
            "other",
            "$g",
            female="{ $user } udostępniła",
            male="{ $user } udostępnił",
            other="{ $user } udostępnia",
        ),
        "pl",
        "",
    ),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("fluent", source, hypothesis, lang) == errors
