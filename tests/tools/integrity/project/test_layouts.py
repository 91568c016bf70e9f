"""Layouts as real projects have them, with what looks like one and is not."""

import pytest
from tests.support import resource_files as build
from tests.support.resource_files import as_json, write_files

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.discovery.project import open_project

CONTENTS = {
    "js": 'export default {a: "Open"}',
    "ts": 'export default {a: "Open"}',
    "php": "<?php return ['a' => 'Open'];",
    "ini": "a = Open",
    "toml": 'a = "Open"',
    "json": '{"a": "Open"}',
    "xml": build.android_string("Open"),
}
PAIR = {"locales/en.json": as_json(a="Open"), "locales/de.json": as_json(a="Öffnen")}


def laid_out(folder, *names):
    return write_files(folder, {name: CONTENTS.get(name.rpartition(".")[2], "a") for name in names})


def pairs(folder, *path):
    project = open_project(folder.joinpath(*path))
    return [
        (
            each.path.relative_to(folder).as_posix(),
            each.lang,
            each.source and each.source.relative_to(folder).as_posix(),
        )
        for each in project.translations
    ]


@pytest.mark.parametrize(
    ("target", "lang", "source"),
    [
        ("translations/ja/01-intro/README.md", "ja", "01-intro/README.md"),
        ("lesson/translations/README.es.md", "es", "lesson/README.md"),
        ("docs/readme/README_de.md", "de", "README.md"),
        ("docs/zh-TW/README.md", "zh-TW", "README.md"),
        ("i18n/ko/docs/a.mdx", "ko", "docs/a.mdx"),
        ("docs-de/a.md", "de", "docs/a.md"),
        ("content.fr/a.md", "fr", "content.en/a.md"),
        ("i18n/fr/docusaurus-plugin-content-docs/version-1.0/a.md", "fr", "versioned_docs/version-1.0/a.md"),
        ("i18n/fr/docusaurus-plugin-content-pages/a.md", "fr", "src/pages/a.md"),
        ("conf/locale/locale_de-DE.ini", "de-DE", "conf/locale/locale_en-US.ini"),
        ("language/de-DE/de-DE.shop.ini", "de-DE", "language/en-GB/en-GB.shop.ini"),
        ("language/german/form_lang.php", "de", "language/english/form_lang.php"),
        ("lang/de_informal/auth.php", "de-informal", "lang/en/auth.php"),
        ("include/de.inc.php", "de", "include/en.inc.php"),
        ("Languages/Chinese_Simplified.ini", "zh-Hans", "Languages/English.ini"),
        ("es/locale/pt_BR.js", "pt-BR", "es/locale/en_US.js"),
        ("locales/deDE.ts", "de-DE", "locales/enUS.ts"),
        ("src/i18n/de/index.ts", "de", "src/i18n/en/index.ts"),
        ("nls/de/strings.js", "de", "nls/root/strings.js"),
        ("active.de.toml", "de", "active.en.toml"),
        ("i18n/strings_de.i18n.json", "de", "i18n/strings.i18n.json"),
        ("lang/DE.json", "de", "lang/EN.json"),
        ("lang/de.json", "de", "lang/en-CA.json"),
        ("locales/de/app.de.json", "de", "locales/en/app.en.json"),
        ("src/translations/de.json", "de", "src/strings.json"),
        ("resources/pt-rBR/strings.xml", "pt-BR", "resources/base/strings.xml"),
        ("film.ger.srt", "de", "film.eng.srt"),
        ("film.de.vtt", "de", "film.vtt"),
    ],
)
def test_layouts(tmp_path, target, lang, source):
    laid_out(tmp_path, target, source)
    assert pairs(tmp_path) == pairs(tmp_path, target) == [(target, lang, source)]
    assert open_project(tmp_path).unread == {}


def test_a_projects_ordinary_files_are_no_catalogues(tmp_path):
    ordinary = (
        *(
            "src/id.ts",
            "src/is.js",
            "src/to.php",
            "src/index.ts",
            "src/user.ts",
            "src/user.id.ts",
            "es/index.js",
        ),
        *(
            "lib/index.js",
            "index.js",
            "php.ini",
            "pyproject.toml",
            "config/menus.de.toml",
            "config/menus.en.toml",
        ),
        *("docs/de/mkdocs.yml", "docs/en/mkdocs.yml", "locales/de.d.ts", "locales/en.d.ts", "flags/de.svg"),
        *("flags/en.svg", "res/layout-ar/main.xml", "res/layout/main.xml", "locale/de/formats.py", "bin/sh"),
        *("polish.md", "src/lang/util.js", "requirements.txt", "requirements.in.txt"),
    )
    index = {f"i18n/{lang}/index.ts": "export * from './a'" for lang in ("en", "de")}
    write_files(laid_out(tmp_path, *ordinary), PAIR | index)
    assert pairs(tmp_path) == [("locales/de.json", "de", "locales/en.json")]
    assert open_project(tmp_path).unread == {}


def test_a_translations_folder_mirrors_the_root_and_br_goes_by_its_text(tmp_path):
    english = "# Welcome\n\nThis course teaches you how to keep your passwords safe.\n"
    files = {
        "README.md": english,
        "translations/en/README.md": english,
        "translations/br/README.md": "# Olá\n\nEste curso ensina você a manter suas senhas em segurança.\n",
    }
    assert pairs(write_files(tmp_path, files)) == [("translations/br/README.md", "pt-BR", "README.md")]
    assert "not the source: translations/en/README.md" in open_project(tmp_path).notes[0]
    breton = "# Degemer mat\n\nAr gentel-mañ a zesk deoc'h penaos derc'hel ho kerioù-tremen e surentez.\n"
    assert pairs(write_files(tmp_path, {"translations/br/README.md": breton}))[0][1] == "br"


def test_a_language_that_cldr_lacks_is_known_by_its_place_and_its_keys(tmp_path):
    others = {
        f"locales/{name}.json": as_json(a="poSmoH") for name in ("tlh", "qqq", "en-XA", "ar_IN", "en_IN")
    }
    write_files(tmp_path, PAIR | others | {"locales/app.json": as_json(name="Notes")})
    assert {each[1:] for each in pairs(tmp_path)} == {
        (lang, "locales/en.json") for lang in ("de", "tlh", "ar-IN", "en-IN")
    }


def test_a_folder_named_like_a_language_is_none_if_its_pages_are_original(tmp_path):
    files = {
        "docs/README.md": "# Handbook\n\nEverything that a new colleague should know about the office.\n",
        "docs/hr/README.md": "# People\n\nAsk your manager before you book any holiday during the summer.\n",
    }
    assert len(pairs(write_files(tmp_path, PAIR | files))) == 1
    assert len(pairs(write_files(tmp_path, {"docs/hr/README.md": files["docs/README.md"]}))) == 2


def test_a_page_stands_for_its_translations_wherever_they_are(tmp_path):
    laid_out(tmp_path, ".git/HEAD", "lessons/one/a.md", "translations/ja/lessons/one/a.md")
    assert [each[1] for each in pairs(tmp_path, "lessons/one/a.md")] == ["ja"]


def test_sentences_as_keys_need_no_source_file(tmp_path):
    files = {"lang/de.json": as_json({"Hello, :name!": "Hallo, :nam!", "Log out": "Abmelden"})}
    [finding] = validate_files(path=write_files(tmp_path, files)).findings
    assert (finding.key, finding.severity, finding.source) == ("Hello, :name!", "error", "Hello, :name!")


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (("strings/de.lang", "strings/en.lang"), ".lang is an unknown format"),
        (("docs/fr/index.rst", "docs/en/index.rst"), ".rst is an unknown format"),
        (("README.de.adoc", "README.adoc"), ".adoc is an unknown format"),
        (("lang/fr.lua", "lang/en.lua"), ".lua is an unknown format"),
        (("locale/fr/LC_MESSAGES/app.mo",), "compiled"),
        (("lang/fr.xml", "lang/en.xml"), "XML other than Android's"),
        (("lang/fr.js", "lang/en.js"), "without running it"),
        (("translations.csv",), "a table of several languages"),
        (("translations/fr/gone.md",), "no source file in en"),
        (("docs/fr/gone.md", "docs/en/other.md"), "no source file in en"),
    ],
)
def test_what_looks_like_a_translation_and_is_not_read_is_named(tmp_path, names, reason):
    write_files(tmp_path, dict.fromkeys(names, "key,en,fr\n"))
    with pytest.raises(InputError, match=f"^Nothing in .* could be checked.*{reason}"):
        validate_files(path=tmp_path)
    [unread] = validate_files(path=write_files(tmp_path, PAIR)).unread
    assert (unread.file, reason in unread.reason) == (names[0], True)


def test_the_translations_of_a_broken_source_are_unread(tmp_path):
    result = validate_files(path=write_files(tmp_path, PAIR | {"locales/en.json": "{"}))
    assert (result.errors, result.files_checked, result.unread[0].file) == (1, 0, "locales/de.json")


@pytest.mark.parametrize("folder", ["vendor", "src/third_party", "public/plugins/pdfjs-4.2.67", "web/lib"])
def test_vendored_catalogues_are_left_out_and_named(tmp_path, folder):
    theirs = {f"{folder}/x/{name}": "{" for name in PAIR} | {
        ".gitattributes": "web/lib/** linguist-vendored\n"
    }
    result = validate_files(path=write_files(tmp_path, PAIR | theirs))
    assert (result.passed, result.files_checked, result.unread) == (True, 1, [])
    assert result.notes == [f"Left out as vendored, unless given as path: {folder}."]
    assert not validate_files(path=tmp_path / folder).passed


@pytest.mark.parametrize(
    ("manifest", "text", "target", "syntax"),
    [
        ("package.json", '{"dependencies": {"vue-i18n": "^11"}}', "src/locales/de.json", "vue"),
        ("web/package.json", '{"devDependencies": {"react-intl": "7"}}', "web/lang/de.json", "icu"),
        ("web/package.json", '{"devDependencies": {"react-intl": "7"}}', "api/lang/de.json", None),
        ("package.json", '{"dependencies": {"react-intl": "7"}}', "config/locales/de.yml", None),
        ("package.json", '{"dependencies": {"react-i18next": "1"}}', "lang/de.js", "i18next"),
        ("package.json", '{"dependencies": {"i18next": "1", "i18next-icu": "2"}}', "lang/de.json", "icu"),
        ("package.json", '{"dependencies": {"i18next": "1", "vue-i18n": "2"}}', "lang/de.json", None),
        ("composer.json", '{"require": {"laravel/framework": "^11"}}', "lang/de.json", "laravel"),
        ("composer.json", '{"require": {"symfony/translation": "7"}}', "translations/app.de.yaml", "symfony"),
        ("composer.json", "{}", "translations/app+intl-icu.de.yaml", "icu"),
    ],
)
def test_the_manifest_names_the_dialect(tmp_path, manifest, text, target, syntax):
    write_files(laid_out(tmp_path, target, target.replace("de.", "en.")), {manifest: text})
    assert [each.syntax for each in open_project(tmp_path).translations] == [syntax]


@pytest.mark.parametrize(
    ("name", "files", "source"),
    [
        ("antennapod", 8, "ui/i18n/src/main/res/values/strings.xml"),
        ("fastapi", 76, "docs/en/docs/tutorial/background-tasks.md"),
        ("gogs", 5, "conf/locale/locale_en-US.ini"),
        ("jabref", 8, "jablib/src/main/resources/l10n/JabRef_en.properties"),
        ("keepassxc", 2, "share/translations/keepassxc_en.ts"),
        ("localsend", 9, "app/assets/i18n/en.json"),
        ("security101", 48, "1.1 The CIA triad and other key concepts.md"),
        ("uptime-kuma", 10, "src/lang/en.json"),
    ],
)
def test_harder_shipped_projects_need_no_settings(shared_data, name, files, source):
    folder = shared_data / "shipped/harder" / name
    project = open_project(folder)
    assert (len(project.translations), project.translations[0].source) == (files, folder / source)
    assert (project.unread, "br" in {each.lang for each in project.translations}) == ({}, False)


def test_a_script_made_from_a_gettext_catalogue_is_no_second_translation(tmp_path):
    laid_out(tmp_path, *(f"{lang}/LC_MESSAGES/app.{end}" for lang in ("en", "de") for end in ("po", "js")))
    assert [path for path, *_ in pairs(tmp_path)] == ["de/LC_MESSAGES/app.po"]


def test_code_named_for_locales_is_listed_if_it_cannot_be_read(tmp_path):
    files = {f"src/{name}.js": "export default build()" for name in ("en_US", "de_DE", "fr_FR")}
    result = validate_files(path=write_files(tmp_path, PAIR | files))
    assert [each.file for each in result.unread] == ["src/de_DE.js", "src/fr_FR.js"]


def test_an_english_file_that_only_overrides_is_not_the_source(tmp_path):
    files = {"en.json": "{}", "main.json": as_json(a="Open {name}"), "de.json": as_json(a="{name} öffnen")}
    assert pairs(write_files(tmp_path / "lang", files)) == [("de.json", "de", "main.json")]


def test_android_files_need_not_share_a_name(tmp_path):
    laid_out(tmp_path, "res/values/texts_en.xml", "res/values-de/texts_de.xml")
    assert pairs(tmp_path) == [("res/values-de/texts_de.xml", "de", "res/values/texts_en.xml")]


def test_resjson_is_json_with_notes(tmp_path):
    source = as_json({"a": "Open {0}", "_a.comment": "{0} is a file"})
    write_files(
        tmp_path, {"strings/en-US/app.resjson": source, "strings/de-DE/app.resjson": as_json(a="Auf")}
    )
    assert validate_files(path=tmp_path).by_code == {"missing_placeholder": 1}


def test_pages_may_end_in_an_underscore_and_a_code(tmp_path):
    laid_out(tmp_path, "task.md", "task_de.md", "task_fr.md", "task_no.md", "how.md", "how_to.md")
    assert pairs(tmp_path) == [(f"task_{lang}.md", lang, "task.md") for lang in ("de", "fr", "no")]


def test_a_manual_may_mirror_folders_at_the_root(tmp_path):
    laid_out(tmp_path, "rules/style.md", "docs/de/rules/style.md")
    assert pairs(tmp_path) == [("docs/de/rules/style.md", "de", "rules/style.md")]
