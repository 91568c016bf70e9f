"""Glossaries as people lay them out: each is read rightly, or refused by name."""

import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from tests.support.workbooks import write_workbook

from mtprobe import InputError, validate_record
from mtprobe.integrity.terminology import loading
from mtprobe.integrity.terminology.loading import load_glossary, load_memory
from mtprobe.reading import excess
from mtprobe_validators.limits import Limit


def terms_of(path, lang="de"):
    return [(entry["source"], entry["target"]) for entry in load_glossary(None, path, "en", lang).entries]


def saved(folder, text, name="terms.csv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def test_a_windows_1250_glossary_is_read_and_its_encoding_is_named(tmp_path):
    rows = "en;cs\nrow;řádek\nfolder;složka\nuser;uživatel\nsign in;přihlásit se\nchange;změna\n"
    path = saved(tmp_path, rows, encoding="cp1250")
    for _ in range(2):
        result = validate_record(
            source="Add a row", hypothesis="Přidat řádek", target_lang="cs", glossary_path=path
        )
        assert result.passed
        assert "1250" in result.notes[0]


def test_a_file_that_mixes_encodings_gets_the_note(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_bytes("en,de\nsize,Größe\n".encode() + "open,öffnen\n".encode("cp1252"))
    result = validate_record(source="Hello", hypothesis="Hallo", target_lang="de", glossary_path=path)
    assert "is not Unicode" in result.notes[0]


@pytest.mark.parametrize(
    ("row", "terms"),
    [
        ("folder,Ordner; Mappe", [("folder", "Ordner"), ("folder", "Mappe")]),
        ("folder,Ordner / Mappe", [("folder", "Ordner"), ("folder", "Mappe")]),
        ('folder,"Ordner, Mappe"', [("folder", "Ordner"), ("folder", "Mappe")]),
        ("folder; directory,Ordner", [("folder", "Ordner"), ("directory", "Ordner")]),
        ("on / off,Ein / Aus", [("on / off", "Ein / Aus")]),
        ("kph,km/h", [("kph", "km/h")]),
        ("folder,Ordner (m; pl. Ordner)", [("folder", "Ordner (m; pl. Ordner)")]),
        ("folder,n/a", []),
        ("folder,–", []),
        ("folder,TBD", []),
        ("not applicable,k. A.", [("not applicable", "k. A.")]),
        ("Dropbox,Do not translate", [("Dropbox", "Dropbox")]),
    ],
)
def test_what_a_cell_means(tmp_path, row, terms):
    assert terms_of(saved(tmp_path, f"en,de\n{row}\n")) == terms


def test_a_memory_keeps_its_punctuation_and_skips_gaps(tmp_path):
    path = saved(tmp_path, "en,de\nWait,Warte; bitte\nStop,N/A\n")
    assert load_memory(None, path, "en", "de").entries == [{"source": "Wait", "target": "Warte; bitte"}]


@pytest.mark.parametrize("header", ["Ziel;Quelle", "Übersetzung;Original", "Cible;Source", "訳文;原文"])
def test_headers_in_other_languages_give_the_direction(tmp_path, header):
    assert terms_of(saved(tmp_path, f"{header}\nOrdner;folder\n")) == [("folder", "Ordner")]


def test_a_term_that_reads_like_a_header_is_a_term(tmp_path):
    assert terms_of(saved(tmp_path, "source,Quelle\nfolder,Ordner\n"))[0] == ("source", "Quelle")


@pytest.mark.parametrize(
    "text",
    [
        "Term,Meaning\nfolder,Holds files\n",
        "English,Notes\nfolder,Keep short\n",
        "folder,A place that holds other files\n",
    ],
)
def test_explanations_are_not_taken_for_translations(tmp_path, text):
    with pytest.raises(InputError, match="no header row names the columns"):
        terms_of(saved(tmp_path, text))


@pytest.mark.parametrize(
    "names", [("de", "fr"), ("German", "Français"), ("EN-DE", "EN-FR"), ("en_de-DE", "English to French")]
)
@pytest.mark.parametrize("header", [[["source", "target"]], []])
def test_a_sheet_for_each_language(tmp_path, names, header):
    path = tmp_path / "terms.xlsx"
    write_workbook(path, [*header, ["folder", "Ordner"]], [*header, ["folder", "dossier"]], names=names)
    assert (terms_of(path), terms_of(path, "fr")) == ([("folder", "Ordner")], [("folder", "dossier")])
    with pytest.raises(InputError, match="no entries from en into pl"):
        terms_of(path, "pl")


def test_a_stray_far_cell_is_named(shared_data):
    with pytest.raises(InputError, match=r"reaches as far as [A-Z]+\d+\. Clear the stray cell"):
        terms_of(shared_data / "glossaries" / "stray-cell.xlsx")


def test_concurrent_calls_read_a_memory_once(tmp_path, monkeypatch):
    path = saved(tmp_path, "en,de\n" + "".join(f"Text {n},Wort {n}\n" for n in range(3000)))
    reads, read = [], loading.read_entries
    monkeypatch.setattr(loading, "read_entries", lambda *arguments: reads.append(1) or read(*arguments))
    with ThreadPoolExecutor(12) as threads:
        memories = set(threads.map(lambda _: load_memory(None, path, "en", "de"), range(12)))
    assert len(memories) == len(reads) == 1


def test_an_edited_glossary_frees_its_old_index(tmp_path):
    path = saved(tmp_path, "en,de\nfolder,Ordner\n")
    arguments = {"source": "A folder", "hypothesis": "Eine Mappe", "target_lang": "de", "glossary_path": path}
    assert not validate_record(**arguments).passed
    old = weakref.ref(load_glossary(None, path, "en", "de"))
    saved(tmp_path, "en,de\nfolder,Mappe\n")
    assert validate_record(**arguments).passed
    gc.collect()
    assert old() is None


@pytest.mark.parametrize(
    "layout",
    [
        lambda rows: "".join(json.dumps(row) + "\n" for row in rows),
        json.dumps,
        lambda rows: json.dumps(rows, indent=2),
        lambda rows: "source,target\n" + '"a\nb",c\n' * len(rows),
        lambda rows: "<tmx>" + "<tu><tuv/></tu>" * len(rows),
    ],
)
def test_too_many_records_are_refused_before_any_is_read(tmp_path, monkeypatch, layout):
    monkeypatch.setattr(excess, "ITEM_COUNT", Limit(10, "items", "one run"))
    row = {"source": "a", "target": "b"}
    excess.refuse_excess(saved(tmp_path, layout([row] * 10)))
    with pytest.raises(InputError, match="over the limit of 10 items"):
        excess.refuse_excess(saved(tmp_path, layout([row] * 12)))
