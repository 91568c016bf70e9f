from tests.support.resource_files import errors_of, table, xliff1, xliff2


def both(source, target, **settings):
    return xliff1(source, unit=settings.get("unit", "")), xliff1(source, target, **settings)


NAME = 'Hi <x id="N" equiv-text="{{ name }}"/>'
BOLD = 'Tap <bpt id="1">&lt;b></bpt>Save<ept id="1">&lt;/b></ept>'
CODES = 'Tap <pc id="1">Save</pc><ph id="2"/>'


@table(
    ("translated", *both("Save", "Sichern", lang="de-DE"), "de", ""),
    ("no target", *both("Save", None), "de", "key_missing"),
    ("empty target", *both("Save", ""), "de", "key_missing"),
    ("a copy awaiting translation", *both("Save", "Save", state=' state="new"'), "de", "key_missing"),
    ("translated but not yet marked so", *both("Save", "Sichern", state=' state="new"'), "de", ""),
    ("source translated too", xliff1("Save"), xliff1("Sichern", "Sichern"), "de", "protected_value"),
    (
        "id changed",
        xliff1("Save"),
        xliff1("Save", "Sichern").replace('id="a"', 'id="b"'),
        "de",
        "key_changed",
    ),
    ("wrong target language", *both("Save", "Sichern", lang="fr"), "de", "locale_mismatch"),
    ("protected and absent", *both("Acme", None, unit=' translate="no"'), "de", ""),
    ("protected and changed", *both("Home", "Heim", unit=' translate="no"'), "de", "protected_value"),
    ("code keeps only its id", *both(NAME, 'Hallo <x id="N"/>'), "de", ""),
    ("code lost", *both(NAME, "Hallo"), "de", "D1"),
    ("code renamed", *both(NAME, 'Hallo <x id="M"/>'), "de", "D1"),
    ("code escaped", *both(NAME, 'Hallo &lt;x id="N"/&gt;'), "de", "markup_escaping"),
    (
        "native codes moved",
        *both(BOLD, '<bpt id="1">&lt;b></bpt>Sichern<ept id="1">&lt;/b></ept> tippen'),
        "de",
        "",
    ),
    ("segmentation marks", *both("Save", '<mrk mtype="seg" mid="1">Sichern</mrk>'), "de", ""),
    ("protected mark translated", *both('Open <mrk mtype="protected">Home</mrk>', "Heim öffnen"), "de", "D1"),
    ("bare ampersand", *both("A &amp; B", "A & B"), "de", "file_unparsable"),
    (
        "a suggestion is no target",
        xliff1("Save"),
        xliff1("Save").replace("</source>", "</source><alt-trans><target>Los</target></alt-trans>"),
        "de",
        "key_missing",
    ),
    ("keys for sources", xliff1("home.hi", "Hi %name%"), xliff1("home.hi", "Hallo %name%"), "de", ""),
    (
        "version 2",
        xliff2((CODES, None)),
        xliff2((CODES, '<pc id="1">Sichern</pc> tippen<ph id="2"/>')),
        "de",
        "",
    ),
    (
        "version 2 loses a pair",
        xliff2((CODES, None)),
        xliff2((CODES, 'Sichern tippen<ph id="2"/>')),
        "de",
        "D1",
    ),
    (
        "segments split anew",
        xliff2(("Stop. Go.", None)),
        xliff2(("Stop. ", "Halt. "), ("Go.", "Los.")),
        "de",
        "",
    ),
    (
        "a segment left out",
        xliff2(("Stop. Go.", None)),
        xliff2(("Stop. ", "Halt. "), ("Go.", None)),
        "de",
        "key_missing",
    ),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("xliff", source, hypothesis, lang) == errors


COUNT = '<x id="INTERPOLATION" equiv-text="{{ n }}"/>'
SEATS = "{VAR_PLURAL, plural, =1 {one seat} other {@ seats}}"
START, CLOSE = '<x id="START_BOLD_TEXT"/>', '<x id="CLOSE_BOLD_TEXT"/>'


def angular(source, target):
    return xliff1(source.replace("@", COUNT), target.replace("@", COUNT))


@table(
    (
        "number in the singular",
        "",
        angular(SEATS, "{VAR_PLURAL, plural, =1 {@ Platz} other {@ Plätze}}"),
        "de",
        "",
    ),
    (
        "apostrophe",
        "",
        angular(SEATS, "{VAR_PLURAL, plural, =1 {une place} other {jusqu'@ places}}"),
        "fr",
        "",
    ),
    ("lost number", "", angular(SEATS, "{VAR_PLURAL, plural, =1 {ein Platz} other {Plätze}}"), "de", "D1"),
    ("closed first", "", angular(f"{START}Go{CLOSE} now", f"Jetzt {CLOSE}los{START}"), "de", "entry_invalid"),
    (
        "renamed",
        "",
        xliff2(('Hi <ph id="0" equiv="PH_1"/>', 'Tag <ph id="0" equiv="PH_2"/>')),
        "de",
        "entry_invalid",
    ),
    ("other tools' hint", "", xliff2(('Hi <ph id="0" equiv="name"/>', 'Tag <ph id="0"/>')), "de", ""),
)
def test_angular(source, hypothesis, lang, errors):
    assert errors_of("xliff", source, hypothesis, lang) == errors
