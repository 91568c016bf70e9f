"""D3 items: the messages of an app's screens, written out in each resource format."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from babel.messages.plurals import get_plural

from mtprobe.integrity.builtin.material import Item, load
from mtprobe_validators.language.plurals import required_categories
from mtprobe_validators.language.tags import find_locale

_FILES_PER_FORMAT = 8
_XML = '<?xml version="1.0" encoding="utf-8"?>'
_HELP_URL = "https://help.acme.io/start"


@dataclass(frozen=True, slots=True)
class Screen:
    """A `rich` file adds what its format has beyond plain messages: plurals, lists, protected values."""

    name: str
    messages: dict[str, str]
    plural: list[str]
    choices: list[str]
    rich: bool
    target_lang: str

    def texts(self, name: str, bold: str = "<b>|</b>", quote: Callable[[str], str] = str) -> dict[str, str]:
        """The messages by key, in a format's own placeholder, bold markup and escaping."""
        opening, _, closing = bold.partition("|")
        return {
            key: quote(text).replace("{name}", name).replace("[[", opening).replace("]]", closing)
            for key, text in self.messages.items()
        }

    def forms(self, count: str) -> dict[str, str]:
        one, other = (text.replace("{count}", count) for text in self.plural)
        return {"one": one, "other": other}


def resource_items(target_lang: str) -> Iterator[Item]:
    screens = list(load("screens").items())
    for position, (format, write) in enumerate(_WRITERS.items()):
        for turn in range(_FILES_PER_FORMAT):
            name, parts = screens[(position + 3 * turn) % len(screens)]
            screen = Screen(name, **parts, rich=turn % 2 == 1, target_lang=target_lang)
            yield {"source": "\n".join(write(screen)) + "\n", "category": format, "format": format}


def _xml_text(text: str) -> str:
    return escape(text, quote=False)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _json(tree: object) -> Iterator[str]:
    yield json.dumps(tree, ensure_ascii=False, indent=2)


def _android(screen: Screen) -> Iterator[str]:
    def quote(text: str) -> str:
        return _xml_text(text).replace("'", "\\'").replace('"', '\\"')

    yield from (_XML, "<resources>")
    for key, text in screen.texts("%1$s", quote=quote).items():
        yield f'  <string name="{screen.name}_{key}">{text}</string>'
    if screen.rich:
        yield '  <string name="default_theme" translatable="false">follow system</string>'
        yield f'  <plurals name="{screen.name}_count">'
        yield from (f'    <item quantity="{form}">{text}</item>' for form, text in screen.forms("%d").items())
        yield from ("  </plurals>", f'  <string-array name="{screen.name}_choices">')
        yield from (f"    <item>{choice}</item>" for choice in screen.choices)
        yield "  </string-array>"
    yield "</resources>"


def _i18next(screen: Screen) -> Iterator[str]:
    texts = screen.texts("{{name}}")
    if not screen.rich:
        return _json({f"{screen.name}.{key}": text for key, text in texts.items()})
    plural = {f"count_{form}": text for form, text in screen.forms("{{count}}").items()}
    return _json({screen.name: {**texts, **plural, "choices": screen.choices}, "help": {"url": _HELP_URL}})


def _arb(screen: Screen) -> Iterator[str]:
    tree: Item = {"@@locale": "en"}
    for key, text in screen.texts("{name}", bold="|").items():
        tree[key] = text
        if "{name}" in text:
            tree[f"@{key}"] = {"placeholders": {"name": {"type": "String"}}}
    if screen.rich:
        forms = " ".join(f"{form}{{{text}}}" for form, text in screen.forms("{count}").items())
        tree["summary"] = f"{{count, plural, {forms}}}"
        tree["@summary"] = {
            "description": "Shown under the title",
            "placeholders": {"count": {"type": "int"}},
        }
    return _json(tree)


def _properties(screen: Screen) -> Iterator[str]:
    yield f"# Screen: {screen.name}"
    for key, text in screen.texts("{0}").items():
        value = text.replace("'", "''") if "{0}" in text else text
        if screen.rich:
            value = value.replace(" the ", " \\\n    the ", 1)
        yield f"{screen.name}.{key}{' = ' if screen.rich else '='}{value}"
    if screen.rich:
        yield f"{screen.name}.help.url = {_HELP_URL}"


def _po(screen: Screen) -> Iterator[str]:
    """A catalogue as `msginit` leaves it: the target's header, and every translation empty."""
    rule = get_plural(find_locale(screen.target_lang) or "en")
    yield from ('msgid ""', 'msgstr ""', f'"Language: {screen.target_lang.replace("-", "_")}\\n"')
    yield from ('"Content-Type: text/plain; charset=UTF-8\\n"', f'"Plural-Forms: {rule.plural_forms}\\n"')
    for text in screen.texts("%(name)s").values():
        yield from ("", f"#: views/{screen.name}.py", *["#, python-format"] * ("%" in text))
        yield from (f"msgid {_quoted(text)}", 'msgstr ""')
    if screen.rich:
        one, other = map(_quoted, screen.forms("%(count)d").values())
        yield from ("", "#, python-format", f"msgid {one}", f"msgid_plural {other}")
        yield from (f'msgstr[{index}] ""' for index in range(rule.num_plurals))
        yield from ("", 'msgctxt "menu"', f"msgid {_quoted(screen.choices[0])}", 'msgstr ""')


def _xliff(screen: Screen) -> Iterator[str]:
    """Version 1.2 for plain files and 2.0 for rich ones. Each target starts as a copy of its source."""
    yield _XML
    lang, namespace = screen.target_lang, "urn:oasis:names:tc:xliff:document"
    if screen.rich:
        yield f'<xliff xmlns="{namespace}:2.0" version="2.0" srcLang="en" trgLang="{lang}">'
        yield f'  <file id="{screen.name}">'
        for key, text in screen.texts('<ph id="1"/>', '<pc id="2">|</pc>', _xml_text).items():
            yield from (f'    <unit id="{key}"><segment>', *_both_sides(text), "    </segment></unit>")
        yield "  </file>"
    else:
        yield f'<xliff xmlns="{namespace}:1.2" version="1.2">'
        languages = f'source-language="en" target-language="{lang}"'
        yield f'  <file original="{screen.name}" datatype="plaintext" {languages}><body>'
        for key, text in screen.texts('<x id="1"/>', '<g id="2">|</g>', _xml_text).items():
            yield from (f'    <trans-unit id="{key}">', *_both_sides(text), "    </trans-unit>")
        yield "  </body></file>"
    yield "</xliff>"


def _both_sides(text: str) -> Iterator[str]:
    return (f"      <{side}>{text}</{side}>" for side in ("source", "target"))


def _yaml(screen: Screen) -> Iterator[str]:
    yield from ("en:", f"  {screen.name}:")
    for key, text in screen.texts("%{name}").items():
        needs_quotes = ": " in text or text.startswith("%")
        yield f"    {key}{'_html' * ('<b>' in text)}: {_quoted(text) if needs_quotes else text}"
    if screen.rich:
        yield "    summary:"
        yield from (f"      {form}: {_quoted(text)}" for form, text in screen.forms("%{count}").items())
        yield from ("    choices:", *(f"      - {choice}" for choice in screen.choices), "    page_size: 25")


def _strings(screen: Screen) -> Iterator[str]:
    yield f"/* Screen: {screen.name} */"
    for key, text in screen.texts("%@", bold="|").items():
        yield f'"{screen.name}.{key}" = {_quoted(text)};'
    # Apple's tools use the English text as the key, which must then stay English.
    yield from (f'"{choice}" = "{choice}";' for choice in screen.choices if screen.rich)


def _stringsdict(screen: Screen) -> Iterator[str]:
    lead = f"{next(iter(screen.texts('%@', '|', _xml_text).values()))} " if screen.rich else ""
    yield from (_XML, '<plist version="1.0">', "<dict>", f"  <key>{screen.name}.summary</key>", "  <dict>")
    yield f"    <key>NSStringLocalizedFormatKey</key><string>{lead}%#@count@</string>"
    yield from ("    <key>count</key>", "    <dict>")
    settings = {"NSStringFormatSpecTypeKey": "NSStringPluralRuleType", "NSStringFormatValueTypeKey": "d"}
    for key, text in (settings | screen.forms("%d")).items():
        yield f"      <key>{key}</key><string>{text}</string>"
    yield from ("    </dict>", "  </dict>", "</dict>", "</plist>")


def _xcstrings(screen: Screen) -> Iterator[str]:
    """The target language is there already, with the English text in each place to translate."""

    def unit(text: str) -> Item:
        return {"stringUnit": {"state": "translated", "value": text}}

    lang = screen.target_lang
    strings: Item = {
        text: {"localizations": {lang: unit(text)}} for text in screen.texts("%@", bold="|").values()
    }
    if screen.rich:
        forms = screen.forms("%lld")
        plurals = {
            tag: {"variations": {"plural": {name: unit(forms.get(name, forms["other"])) for name in names}}}
            for tag, names in (("en", tuple(forms)), (lang, required_categories(lang)))
        }
        strings |= {
            f"{screen.name}.summary": {"localizations": plurals},
            "Acme Go": {"shouldTranslate": False},
        }
    return _json({"sourceLanguage": "en", "strings": strings, "version": "1.0"})


def _resx(screen: Screen) -> Iterator[str]:
    yield from (
        _XML,
        "<root>",
        '  <resheader name="resmimetype"><value>text/microsoft-resx</value></resheader>',
    )
    for key, text in screen.texts("{0}", "&lt;b&gt;|&lt;/b&gt;", _xml_text).items():
        yield from (f'  <data name="{key.title()}" xml:space="preserve">', f"    <value>{text}</value>")
        yield from ["    <comment>{0} is a name</comment>"] * ("{0}" in text)
        yield "  </data>"
    if screen.rich:
        yield '  <data name="Accent" type="System.Drawing.Color, System.Drawing"><value>Blue</value></data>'
    yield "</root>"


def _fluent(screen: Screen) -> Iterator[str]:
    prefix = screen.name.replace("_", "-")
    yield from (f"{prefix}-{key} = {text}" for key, text in screen.texts("{ $name }").items())
    if screen.rich:
        one, other = screen.forms("{ $count }").values()
        yield from (
            f"{prefix}-summary =",
            "    { $count ->",
            f"        [one] {one}",
            f"       *[other] {other}",
        )
        yield from ("    }", f"{prefix}-menu =", f"    .label = {screen.choices[0]}")
        yield "    .title = Change this in the settings of { -brand-name }."
        yield "-brand-name = Acme"


_WRITERS: dict[str, Callable[[Screen], Iterator[str]]] = {
    "android": _android,
    "json": _i18next,
    "arb": _arb,
    "properties": _properties,
    "po": _po,
    "xliff": _xliff,
    "yaml": _yaml,
    "strings": _strings,
    "stringsdict": _stringsdict,
    "xcstrings": _xcstrings,
    "resx": _resx,
    "fluent": _fluent,
}
