"""Message modules in JavaScript and TypeScript."""

import pytest
from tests.support.resource_files import errors_of, findings_of, repaired, table, texts_of

from mtprobe_validators.formats import FORMATS, format_for


def module(body):
    return f"export default {{\n  {body}\n}}\n"


GREETING = module("hello: 'Hello, {name}',")
COUNT = module("files: (count) => `You have ${count} files`,")


@table(
    ("sound", GREETING, module('"hello": `Hallo, {name}`, // note'), "de", ""),
    ("renamed placeholder", GREETING, module("hello: 'Hallo, {Name}',"), "de", "D1"),
    ("bare apostrophe", GREETING, module("hello: 'C'est {name}',"), "fr", "file_unparsable"),
    ("raw line break", GREETING, module("hello: 'Hallo,\n {name}',"), "de", "file_unparsable"),
    ("typographic quotes", GREETING, module("hello: „Hallo, {name}“,"), "de", "file_unparsable"),
    ("one word in them", module("a: 'Save'"), module("a: „Sichern“"), "de", "file_unparsable"),
    ("imported text", module("a: 'Save'"), "import { a } from './common'\n" + module("a"), "de", ""),
    ("full-width colon", GREETING, module("hello：: '{name}，你好'"), "zh", "file_unparsable"),
    ("line break at the end", GREETING, module("hello: 'Hallo, {name}\n',"), "de", "file_unparsable"),
    ("two commas", GREETING, module("hello: 'Hallo, {name}',,"), "de", "file_unparsable"),
    ("bad escape", GREETING, module(r"hello: 'C:\users {name}',"), "de", "file_unparsable"),
    ("cut off", GREETING, "export default {\n  hello: 'Hallo, {name}',", "de", "file_unparsable"),
    ("translated key", GREETING, module("hallo: 'Hallo, {name}',"), "de", "key_changed"),
    ("key twice", GREETING, module("hello: 'Hi, {name}', hello: 'Hallo, {name}'"), "de", "key_duplicate"),
    ("in a fence", GREETING, "```js\n" + module("hello: 'Hallo, {name}',") + "```", "de", "code_fence"),
    ("keys of another file", GREETING, "import en from './en'\n" + module("...en,"), "de", ""),
    ("own parameter name", COUNT, module("files: n => `Du hast ${n} Dateien`,"), "de", ""),
    ("sum", COUNT, module("files(n) { return 'Du hast ' + n + ' Dateien' },"), "de", ""),
    ("own plural", COUNT, module("files: n => n > 1 ? `Du hast ${n} Dateien` : 'Eine Datei',"), "de", ""),
    ("own ending", COUNT, module("files: n => `Du hast ${n} Datei${n === 1 ? '' : 'en'}`,"), "de", ""),
    ("own helper", COUNT, module("files: n => `Masz ${n} ${form(n, 'plik', 'pliki')}`,"), "pl", ""),
    ("formatted", COUNT, module("files: n => `Du hast ${n.toLocaleString('de')} Dateien`,"), "de", ""),
    ("number or word", module("a: n => (n ? n : 'No') + ' rows'"), module("a: n => 'Zeilen'"), "de", "D1"),
    ("unused parameter", module("a: n => 'Some rows'"), module("a: n => `${n} Zeilen`"), "de", ""),
    ("parameter never passed", COUNT, module("files: (n, m) => `${n} von ${m} Dateien`,"), "de", "D1"),
    ("undefined name", COUNT, module("files: (count) => `Du hast ${anzahl} Dateien`,"), "de", "D1"),
    ("lost parameter", COUNT, module("files: (count) => `Du hast Dateien`,"), "de", "D1"),
    ("lost backticks", COUNT, module("files: (count) => 'Du hast ${count} Dateien',"), "de", "bad_escape"),
    ("new backticks", module("a: '${label} is empty'"), module("a: `${label} ist leer`"), "de", "bad_escape"),
    ("locale's name", module("locale: 'en', a: 'Save'"), module("locale: 'zh-cn', a: '保存'"), "zh", ""),
    (
        "plural suffixes",
        module("a_one: '{{count}} file', a_other: '{{count}} files'"),
        module("a_one: '{{count}} plik', a_other: '{{count}} plików'"),
        "pl",
        "plural_form_missing",
    ),
)
def test_verdicts(source, hypothesis, lang, errors):
    assert errors_of("javascript", source, hypothesis, lang) == errors
    assert errors_of("typescript", source, hypothesis, lang) == errors


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("javascript", "module.exports = @;"),
        ("javascript", "\ufeff// Ünï 😀\r\nconst de = @;\r\nexport { de as default };"),
        ("javascript", "exports.default = void 0;\nconst v = @;\nvar _default = exports.default = v;"),
        ("javascript", "export const de = Object.freeze(@)"),
        ("javascript", "export default defineI18nLocale(async (locale) => { return @ })"),
        ("javascript", "const base = {a: {b: 'Alt'}};\nexport default {...base, ...@}"),
        ("javascript", "(function () { i18n.addLocale('de', @); })();"),
        ("javascript", "const b = 'Grü\\u00dfe';\nexport const a = { b };\nexport const n = f();"),
        ("typescript", "import type { T } from './t'\nconst de: T = @\nexport default de"),
        ("typescript", "export default @ as const satisfies T;"),
        ("typescript", "export = <T>@;"),
    ],
)
def test_the_messages_are_found_however_they_are_exported(format, text):
    assert texts_of(format, text.replace("@", "{a: {b: 'Grü' + \"\\xdfe\"}}")) == {"a.b": ["Grüße"]}


def test_constants_cannot_multiply():
    chain = "".join(f"const c{n} = {{a: c{n - 1}, b: c{n - 1}}};\n" for n in range(1, 60))
    assert len(texts_of("javascript", f"const c0 = 'x';\n{chain}export default c59")) == 1


def test_one_fix_escapes_every_bare_apostrophe():
    source = module("a: 'The app is not ready',\n  b: 'The file',")
    hypothesis = module("a: 'L'app n'est pas prête',\n  b: 'L'écran',")
    (finding,) = findings_of("javascript", source, hypothesis, "fr")
    assert finding.line == 2
    assert repaired(hypothesis, finding) == module("a: 'L\\'app n\\'est pas prête',\n  b: 'L\\'écran',")


def test_code_without_messages_is_told_apart():
    holds = FORMATS["typescript"].holds_messages
    assert holds(GREETING)
    assert holds(module("a: 'l'app'"))
    assert not holds("export { default } from './de_DE'")
    assert not holds("declare const de: { a: string };\nexport default de;")
    assert not holds("export default function Page() { return h('p', {id: 'main'}, 'Hallo') }")


def test_qt_and_typescript_share_an_extension():
    assert format_for(".ts", lambda: '\ufeff<?xml version="1.0"?>\n<TS>').name == "qt"
    assert format_for(".TS", lambda: GREETING).name == "typescript"
    assert format_for(".json", pytest.fail).name == "json"


@pytest.mark.parametrize(
    "code",
    [
        "const de = {texts: {}}\nde.texts = {a: 'Auf', b: 'Zu', c: 'Um'}\nexport default de",
        "const de = {texts: {a: 'Auf'}}\nde.texts.b = 'Zu'\nde['texts'].c = 'Um'\nmodule.exports = de",
        "bar.texts = {};\nbar.texts['a'] = 'Auf';\nbar.texts['b'] = 'Zu';\nbar.texts.c = 'Um';",
    ],
)
def test_messages_that_later_statements_assign(code):
    assert texts_of("javascript", code) == {"texts.a": ["Auf"], "texts.b": ["Zu"], "texts.c": ["Um"]}
