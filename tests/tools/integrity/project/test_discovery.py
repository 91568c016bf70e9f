import pytest
from tests.support import resource_files as build
from tests.support.resource_files import write_files

from mtprobe import InputError, validate_files
from mtprobe.caller import Caller, calling_as
from mtprobe.integrity.project.discovery.passages import project_passages
from mtprobe.integrity.project.discovery.project import open_project

ENGLISH, GERMAN = '{"a": "Hi {name}"}', '{"a": "Hallo {name}"}'


def found(folder, *path, **arguments):
    translations = open_project(folder.joinpath(*path), **arguments).translations
    return [
        (
            each.path.relative_to(folder).as_posix(),
            each.lang,
            each.source and each.source.relative_to(folder).as_posix(),
        )
        for each in translations
    ]


@pytest.mark.parametrize(
    ("target", "lang", "source"),
    [
        ("res/values-de/strings.xml", "de", "res/values/strings.xml"),
        ("res/values-pt-rBR/strings.xml", "pt-BR", "res/values/strings.xml"),
        ("res/values-b+sr+Latn/strings.xml", "sr-Latn", "res/values/strings.xml"),
        ("res/values-iw-night/strings.xml", "he", "res/values/strings.xml"),
        ("App/de.lproj/Main.strings", "de", "App/Base.lproj/Main.strings"),
        ("App/zh-Hans.lproj/A.stringsdict", "zh-Hans", "App/en.lproj/A.stringsdict"),
        ("App/German.lproj/A.strings", "de", "App/English.lproj/A.strings"),
        ("locales/de.json", "de", "locales/en.json"),
        ("locales/de-DE.json", "de-DE", "locales/en-US.json"),
        ("locales/en-GB.json", "en-GB", "locales/en.json"),
        ("locales/zh-cn.json", "zh-CN", "locales/en-us.json"),
        ("locales/de/sign-in.json", "de", "locales/en/sign-in.json"),
        ("locales/de/user/id.json", "de", "locales/en/user/id.json"),
        ("_locales/pt_BR/messages.json", "pt-BR", "_locales/en/messages.json"),
        ("package.nls.de.json", "de", "package.nls.json"),
        ("config/locales/devise.no.yml", "no", "config/locales/devise.en.yml"),
        ("config/locales/de.models.yml", "de", "config/locales/en.models.yml"),
        ("lib/l10n/intl_de.arb", "de", "lib/l10n/intl_en.arb"),
        ("lib/l10n/app_zh_Hant_TW.arb", "zh-Hant-TW", "lib/l10n/app_en.arb"),
        ("lib/l10n/app_es_419.arb", "es-419", "lib/l10n/app_en.arb"),
        ("messages_de.properties", "de", "messages.properties"),
        ("messages_pt_BR.properties", "pt-BR", "messages.properties"),
        ("messages_fr_CA.properties", "fr-CA", "messages.properties"),
        ("Strings.de-CH.resx", "de-CH", "Strings.resx"),
        ("Strings/de-DE/Resources.resw", "de-DE", "Strings/en-US/Resources.resw"),
        ("l10n/de/main.ftl", "de", "l10n/en-US/main.ftl"),
        ("locale/de/LC_MESSAGES/app.po", "de", "locale/app.pot"),
        ("locale/sr@latin/LC_MESSAGES/app.po", "sr-Latn", None),
        ("locale/udm/LC_MESSAGES/app.po", "udm", None),
        ("po/de.po", "de", "po/app.pot"),
        ("po/de.po", "de", None),
        ("locales/de/theme.json", "de", "locales/base/theme.json"),
        ("languages/de.yml", "de", "languages/default.yml"),
        ("locales/jp.json", "ja", "locales/en.json"),
        ("README_CN.md", "zh-CN", "README.md"),
        ("Readme-ko.md", "ko", "Readme.md"),
        ("docs/cn/guide.md", "zh-CN", "docs/en/guide.md"),
        ("src/messages.de.xlf", "de", "src/messages.xlf"),
        ("docs/de/guide/start.md", "de", "docs/guide/start.md"),
        ("site/ja/index.html", "ja", "site/en/index.html"),
        ("README.de.md", "de", "README.md"),
        ("README_ZH.md", "zh", "README.md"),
        ("README.zh-CN.md", "zh-CN", "README.md"),
        ("i18n/fr/docusaurus-plugin-content-docs/current/a.md", "fr", "docs/a.md"),
    ],
)
def test_usual_layouts(tmp_path, target, lang, source):
    write_files(tmp_path, dict.fromkeys(filter(None, [target, source]), ""))
    assert found(tmp_path) == found(tmp_path, target) == [(target, lang, source)]


@pytest.mark.parametrize(
    "files",
    [
        (
            "res/values-night/strings.xml",
            "res/values-v21/strings.xml",
            "res/values-car/strings.xml",
            "res/values/strings.xml",
        ),
        ("application-it.properties", "application.properties"),
        ("tsconfig.es.json", "tsconfig.json"),
        ("es/package.json", "package.json"),
        ("user_id.json", "user.json"),
        ("docs/how-to.md", "docs/how.md"),
        ("docs/os/index.md", "docs/api/index.md", "docs/index.md"),
        ("locales/en.json",),
        ("node_modules/x/de.json", "node_modules/x/en.json"),
        ("env/pyvenv.cfg", "env/de.json", "env/en.json"),
    ],
)
def test_look_alikes_are_not_translations(tmp_path, files):
    write_files(tmp_path, dict.fromkeys(files, ""))
    with pytest.raises(InputError, match=r"No translations found.*Looked for files such as values-de/"):
        validate_files(path=tmp_path)


def test_a_region_is_not_taken_for_a_language(tmp_path):
    names = ["messages.properties", "messages_de.properties", "messages_de_DE.properties"]
    write_files(tmp_path, dict.fromkeys(names, ""))
    assert found(tmp_path) == [(names[1], "de", names[0]), (names[2], "de-DE", names[0])]


def test_gitignore_is_respected_unless_the_folder_is_named(tmp_path):
    folders = ("app", "build", "app/old", "app/kept.tmp", "app/other.tmp")
    files = {f"{folder}/{lang}.json": "" for folder in folders for lang in ("en", "de")}
    ignores = {".git/HEAD": "", ".gitignore": "/build/\r\n*.tmp\r\n!\r\n", "app/.gitignore": "old\n!kept.tmp"}
    write_files(tmp_path, files | ignores)
    kept = ["app/de.json", "app/kept.tmp/de.json"]
    assert [each[0] for each in found(tmp_path)] == [each[0] for each in found(tmp_path, "app")] == kept
    assert [each[0] for each in found(tmp_path, "build")] == ["build/de.json"]


def test_a_source_file_stands_for_its_translations(tmp_path):
    write_files(tmp_path, {f"{lang}/{name}.json": "" for lang in ("en", "de", "fr") for name in "ab"})
    assert [each[0] for each in found(tmp_path, "en/a.json")] == ["de/a.json", "fr/a.json"]
    assert [each[0] for each in found(tmp_path, "de")] == ["de/a.json", "de/b.json"]


def test_bilingual_files_name_their_own_languages(tmp_path):
    write_files(
        tmp_path,
        {
            "App.xcstrings": build.xcstrings(
                en=build.unit("Hi %@"), de=build.unit("Hallo"), fr=build.unit("Salut %@")
            ),
            "job.xlf": build.xliff1("Save", "Zapisz", lang="pl"),
            "strings.po": 'msgid ""\nmsgstr "Language: pt_BR\\n"\n'.replace("msgstr ", 'msgstr ""\n'),
        },
    )
    result = validate_files(path=tmp_path)
    assert (result.files_checked, result.languages) == (3, ["de", "fr", "pl", "pt-BR"])
    assert [(finding.file, finding.language) for finding in result.findings] == [("App.xcstrings", "de")]


def test_languages_can_be_chosen(tmp_path):
    write_files(tmp_path, {f"{lang}.json": "" for lang in ("en", "de-DE", "pt-BR", "pt-PT")})
    assert [each[1] for each in found(tmp_path, target_langs=["de", "pt_PT"])] == ["de-DE", "pt-PT"]
    assert [each[1] for each in found(tmp_path, source_lang="de")] == ["en", "pt-BR", "pt-PT"]
    with pytest.raises(InputError, match=r"no translation into fr\. Found: de-DE, pt-BR, pt-PT"):
        found(tmp_path, target_langs=["fr"])


def test_a_translation_without_a_source_is_named(tmp_path):
    write_files(
        tmp_path, {"locales/en/a.json": ENGLISH, "locales/de/a.json": GERMAN, "locales/de/b.json": GERMAN}
    )
    assert validate_files(path=tmp_path).notes == [
        "Not checked, as no source file in en was found: locales/de/b.json."
    ]


def test_two_paths_are_paired(tmp_path):
    write_files(
        tmp_path, {"in/a.json": ENGLISH, "out/a.json": '{"a": "Hallo"}', "fr.json": '{"a": "Salut {name}"}'}
    )
    assert validate_files(source_path=tmp_path / "in/a.json", target_path=tmp_path / "fr.json").languages == [
        "fr"
    ]
    assert (
        validate_files(source_path=tmp_path / "in", target_path=tmp_path / "out", target_langs=["de"]).errors
        == 1
    )
    with pytest.raises(InputError, match=r"target_langs: .* names no language"):
        validate_files(source_path=tmp_path / "in/a.json", target_path=tmp_path / "out/a.json")
    with pytest.raises(InputError, match="but not both"):
        validate_files(path=tmp_path, source_path=tmp_path / "in")


def test_nothing_outside_the_roots_is_read(tmp_path):
    write_files(
        tmp_path, {"out/fr.json": "{", "out/en.json": ENGLISH, "in/en.json": ENGLISH, "in/de.json": GERMAN}
    )
    write_files(tmp_path, {"mtprobe.toml": "not toml"})
    try:
        (tmp_path / "in/fr.json").symlink_to(tmp_path / "out/fr.json")
        (tmp_path / "in/linked").symlink_to(tmp_path / "out")
    except OSError:
        pytest.skip("this user cannot make links")
    with calling_as(Caller(roots=(tmp_path / "in",))):
        assert validate_files().languages == ["de"]
        with pytest.raises(InputError, match="outside the folders"):
            validate_files(path="../out")


def test_passages_of_resource_files_and_documents(tmp_path):
    write_files(
        tmp_path,
        {
            "values/s.xml": build.android_plural(one="One file", other="%d files"),
            "values-fr/s.xml": build.android_plural(one="%d fichier", other="%d d\\'eux"),
            "en.json": ENGLISH,
            "de.json": "{",
            "README.md": "# Files\n\nSave *all* of them.\n",
            "README.de.md": "# Dateien\n\nSpeichere *alle*.\n",
        },
    )
    found = list(project_passages(open_project(tmp_path)))
    assert [
        (each.line, file.path.read_text()[each.span.start : each.span.end].strip())
        for file, each in found[:2]
    ] == [(1, "Dateien"), (3, "Speichere *alle*.")]
    assert [
        (
            file.path.relative_to(tmp_path).as_posix(),
            each.key,
            file.format.name,
            each.syntax,
            file.lang,
            each.source,
            each.hypothesis,
        )
        for file, each in found
    ] == [
        ("README.de.md", None, "markdown", None, "de", "Files", "Dateien"),
        ("README.de.md", None, "markdown", None, "de", "Save all of them.", "Speichere alle."),
        ("values-fr/s.xml", "a[one]", "android", "android", "fr", "One file", "%d fichier"),
        ("values-fr/s.xml", "a[other]", "android", "android", "fr", "%d files", "%d d'eux"),
    ]
