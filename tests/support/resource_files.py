"""Small resource files, and tables of cases written from each format's specification."""

import json

import pytest

from mtprobe_validators.context import Context, Policy
from mtprobe_validators.files import check_file
from mtprobe_validators.formats import FORMATS

XLIFF_NAMESPACE = 'xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"'
GERMAN_RULE = "nplurals=2; plural=(n != 1);"
POLISH_RULE = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
RUSSIAN_RULE = (
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
)


def findings_of(format, source, hypothesis, lang="de", finished=True, **settings):
    policy = Policy.FINISHED if finished else Policy.PROJECT
    return check_file(source, hypothesis, FORMATS[format], Context(lang, policy=policy, **settings))


def errors_of(*arguments, **settings):
    """The codes of the D3 errors, and the dimensions of the others, whose codes are not this area's."""
    errors = (finding for finding in findings_of(*arguments, **settings) if finding.severity == "error")
    return " ".join(finding.code if finding.dimension == "D3" else finding.dimension for finding in errors)


def texts_of(format, text):
    """Each text of a file as its loader delivers it, by key."""
    entries = FORMATS[format].read(text, "de").entries.values()
    return {entry.key: [form.text for form in entry.forms] for entry in entries if entry.kind == "text"}


def table(*rows):
    """Rows of (why, source, hypothesis, language, errors)."""
    cases = [pytest.param(*row[1:], id=row[0]) for row in rows]
    return pytest.mark.parametrize(("source", "hypothesis", "lang", "errors"), cases)


def repaired(hypothesis, finding):
    return hypothesis[: finding.span.start] + finding.fix + hypothesis[finding.span.end :]


def android(body):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<resources {XLIFF_NAMESPACE}>\n{body}\n</resources>\n'


def android_string(text, attributes=""):
    return android(f'<string name="a"{attributes}>{text}</string>')


def android_plural(**forms):
    items = "".join(f'<item quantity="{name}">{text}</item>\n' for name, text in forms.items())
    return android(f'<plurals name="a">\n{items}</plurals>')


def as_json(value=None, **members):
    return json.dumps(members if value is None else value, ensure_ascii=False, indent=2)


def po(body, rule=GERMAN_RULE):
    plural_forms = f'"Plural-Forms: {rule}\\n"\n' if rule else ""
    return f'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n{plural_forms}\n{body}\n'


def po_plural(*forms, rule=GERMAN_RULE, singular="%d file"):
    strings = "".join(f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms))
    return po(f'#, c-format\nmsgid "{singular}"\nmsgid_plural "%d files"\n{strings}', rule)


def xliff1(source, target=None, unit="", lang=None, state=""):
    translation = "" if target is None else f"<target{state}>{target}</target>"
    language = f' target-language="{lang}"' if lang else ""
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n'
        f'<file original="app" source-language="en"{language} datatype="plaintext"><body><group id="g">\n'
        f'<trans-unit id="a"{unit}><source>{source}</source>{translation}</trans-unit>\n'
        "</group></body></file></xliff>"
    )


def xliff2(*segments):
    body = "".join(
        f"<segment><source>{source}</source>{f'<target>{target}</target>' if target else ''}</segment>"
        for source, target in segments
    )
    return (
        '<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de">\n'
        f'<file id="f"><unit id="a">{body}</unit></file></xliff>'
    )


def resx(*data):
    return '<?xml version="1.0" encoding="utf-8"?>\n<root>\n' + "\n".join(data) + "\n</root>"


def resx_string(text, comment=""):
    return resx(
        f'<data name="A" xml:space="preserve"><value>{text}</value><comment>{comment}</comment></data>'
    )


def stringsdict(outer="%#@n@", name="n", rule="NSStringPluralRuleType", value_type="d", **forms):
    members = {"NSStringFormatSpecTypeKey": rule, "NSStringFormatValueTypeKey": value_type, **forms}
    variable = "".join(f"<key>{key}</key><string>{text}</string>\n" for key, text in members.items())
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" '
        '"PropertyList-1.0.dtd">\n<plist version="1.0"><dict><key>a</key><dict>\n'
        f"<key>NSStringLocalizedFormatKey</key><string>{outer}</string>\n"
        f"<key>{name}</key><dict>\n{variable}</dict></dict></dict></plist>"
    )


def unit(text, state="translated"):
    return {"stringUnit": {"state": state, "value": text}}


def varied(axis="plural", **forms):
    return {"variations": {axis: {name: unit(text) for name, text in forms.items()}}}


def xcstrings(key="a", extra=None, **localizations):
    string = {**(extra or {}), "localizations": localizations}
    return as_json(sourceLanguage="en", strings={key: string}, version="1.0")


def qt(source, translation, state="", lang="de", attributes=""):
    state = state and f' type="{state}"'
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n<TS version="2.1" language="{lang}">\n'
        f"<context><name>Main</name>\n<message{attributes}><source>{source}</source>\n"
        f"<translation{state}>{translation}</translation></message>\n</context>\n</TS>\n"
    )


def qt_plural(lang, *forms):
    translation = "".join(f"<numerusform>{form}</numerusform>" for form in forms)
    return qt("%n file(s)", translation, lang=lang, attributes=' numerus="yes"')


def srt(*texts):
    return "\n".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n" for n, text in enumerate(texts, 1)
    )


def vtt(*texts):
    return "WEBVTT\n\n" + "\n".join(
        f"00:{n:02}.000 --> 00:{n:02}.900\n{text}\n" for n, text in enumerate(texts, 1)
    )


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
