import pytest
from tests.support.workbooks import write_workbook

from mtprobe import validate_record
from mtprobe.integrity.terminology.loading import load_glossary, load_memory
from mtprobe_validators.errors import InputError

ENTRY = {"source": "file", "target": "ficheiro"}
STRICT = ENTRY | {"forbidden": ["arquivo"]}

TBX_2008 = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en"><text><body><termEntry><!-- checked -->
<langSet xml:lang="en-US"><ntig><termGrp><term>file</term></termGrp></ntig></langSet>
<langSet xml:lang="de"><tig><term>Datei</term></tig></langSet>
<langSet xml:lang="pt_PT">
<tig><term>arquivo</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<tig><term>ficheiro</term><termNote type="partOfSpeech">noun</termNote></tig>
</langSet></termEntry></body></text></martif>"""

TBX_2019 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min"><text><body>
<conceptEntry><langSec xml:lang="en"><termSec><term>file</term></termSec></langSec>
<langSec xml:lang="pt-PT"><termSec><term>ficheiro</term></termSec>
<termSec><term>arquivo</term><min:administrativeStatus>supersededTerm</min:administrativeStatus></termSec>
</langSec></conceptEntry></body></text></tbx>"""

TMX = """<?xml version="1.0" encoding="UTF-8"?>{doctype}
<tmx version="1.4"><header srclang="en"/><body>
<tu><tuv xml:lang="EN-US"><seg>Open <bpt i="1">&lt;b></bpt>it<ept i="1">&lt;/b></ept>{entity}</seg></tuv>
<tuv xml:lang="pt-BR"><seg>Abra</seg></tuv>
<tuv lang="pt-pt"><note>n</note>
<seg><bpt i="1">&lt;b></bpt>Abri-lo já<ept i="1">&lt;/b></ept></seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Close</seg></tuv><tuv xml:lang="pt-PT"><seg/></tuv></tu>
</body></tmx>"""


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "text", "entry"),
    [
        ("g.csv", "Terms 2025\n\nSource;Target;Forbidden\n file ;ficheiro;arquivo\nfolder;;\n", STRICT),
        ("g.csv", "ID,en,de,pt_BR,pt_PT,pos\n1,file,Datei,arquivo,ficheiro,noun\n", ENTRY),
        ("g.csv", "English,Portuguese (Brazil),Portuguese (Portugal)\nfile,arquivo,ficheiro\n", ENTRY),
        ("g.csv", "Englisch;Português\nfile;ficheiro\n", ENTRY),
        (
            "g.csv",
            "Term [en],Term [pt-PT],Forbidden (pt-PT),Forbidden (de)\nfile,ficheiro,arquivo,File\n",
            STRICT,
        ),
        ("g.csv", "source,target,target_lang\nfile,Datei,de\nfile,ficheiro,pt_PT\n", ENTRY),
        ("g.csv", "source,de,pt\nfile,Datei,ficheiro\n", ENTRY),
        ("g.tsv", "file\tficheiro\n", ENTRY),
        ("g.json", '[{"source": "file", "target": "ficheiro", "forbidden": ["arquivo"]}]', STRICT),
        ("g.json", '{"terms": [{"EN": "file", "pt_PT": "ficheiro"}, {"EN": "folder"}]}', ENTRY),
        ("g.json", '{"file": "ficheiro"}', ENTRY),
        ("g.json", '{"file": {"de": "Datei", "pt-PT": "ficheiro"}}', ENTRY),
        ("g.json", '[{"term": "file", "translations": {"de": "Datei", "pt": "ficheiro"}}]', ENTRY),
        ("g.jsonl", '["file", "ficheiro"]\n["folder", ""]', ENTRY),
        ("g.tbx", TBX_2008, STRICT),
        ("g.tbx", TBX_2019, STRICT),
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_glossary_files(tmp_path, name, text, entry, encoding):
    assert load_glossary(None, saved(tmp_path, name, text, encoding), "en", "pt_PT").entries == [entry]


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    sheets = [["en", "pt-PT"], ["file", "ficheiro"]], [["Notes"]], [["Target", "Source"], ["pasta", "folder"]]
    glossary = load_glossary(None, write_workbook(tmp_path / "g.xlsx", *sheets), "en", "pt-PT")
    assert glossary.entries == [ENTRY, {"source": "folder", "target": "pasta"}]


def test_a_row_marked_forbidden_forbids_its_target(tmp_path):
    path = saved(tmp_path, "g.csv", "source,target,status\nfile,ficheiro,approved\nfile,arquivo,deprecated\n")
    result = validate_record(source="A file", hypothesis="Um arquivo", target_lang="pt", glossary_path=path)
    assert [finding.code for finding in result.findings] == ["term_forbidden"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tmx(tmp_path, encoding):
    remark = "<!-- Memória de tradução da aplicação: não é necessária revisão. -->"
    path = saved(tmp_path, "m.tmx", TMX.format(doctype=remark, entity=""), encoding)
    assert load_memory(None, path, "en", "pt-PT").entries == [
        {"source": "Open <b>it</b>", "target": "<b>Abri-lo já</b>"}
    ]


def test_xml_never_reads_another_file(tmp_path):
    other = saved(tmp_path, "other.txt", "private")
    doctype = f'<!DOCTYPE tmx [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    path = saved(tmp_path, "m.tmx", TMX.format(doctype=doctype, entity="&other;"))
    assert "private" not in str(load_memory(None, path, "en", "pt-PT").entries)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "g.csv",
            "en,de,pt-BR\nfile,Datei,arquivo\n",
            "no entries from en into pt-PT. Its languages are de, en, pt-BR",
        ),
        ("g.csv", "file,ficheiro,noun\n", "no header row names the columns"),
        ("g.csv", "target,forbidden\nficheiro,arquivo\n", "no header row names the columns"),
        ("g.csv", "", "has no entries"),
        ("g.csv", "source,target\n", "has no entries"),
        ("g.json", '[\n{"source": "file"}]', "line 2: the entry lacks target"),
        ("g.json", '[{"source": "file", "target": 3}]', "line 1: target must be text"),
        ("g.tbx", "<martif>\n<text>\n</martif>", "line 3: not well-formed XML"),
        ("g.tbx", "<resources/>", "holds no TMX"),
        ("g.tbx", "", "not well-formed XML"),
    ],
)
def test_a_file_that_gives_nothing_is_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        load_glossary(None, saved(tmp_path, name, text), "en", "pt-PT")


@pytest.mark.parametrize(
    ("lang", "target"), [("zh-TW", "檔案"), ("zh", "文件"), ("de-AT", "Datei"), ("nb", "fil")]
)
def test_the_nearest_language_serves(tmp_path, lang, target):
    path = saved(tmp_path, "g.csv", "en-GB,zh-CN,zh-Hant,de-DE,no\nfile,文件,檔案,Datei,fil\n")
    assert load_glossary(None, path, "en", lang).entries[0]["target"] == target


def test_a_bad_inline_entry_is_named():
    with pytest.raises(InputError, match=r"glossary\[1\]: source and target must not be empty"):
        load_glossary([ENTRY, {"source": " ", "target": "x"}], None, "en", "pt")


def test_a_file_is_read_again_only_when_it_changes(tmp_path):
    path = saved(tmp_path, "g.csv", "source,target\nfile,ficheiro\n")
    first = load_glossary(None, path, "en", "pt")
    assert load_glossary(None, path, "en", "pt") is first
    saved(tmp_path, "g.csv", "source,target\nfolder,pasta\n")
    assert load_glossary([ENTRY], path, "en", "pt").entries == [
        {"source": "folder", "target": "pasta"},
        ENTRY,
    ]
    assert load_glossary(None, None, "en", "pt") is None
