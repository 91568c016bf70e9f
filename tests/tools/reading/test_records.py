import csv
import io
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.support.workbooks import write_workbook

from mtprobe.reading import read_records
from mtprobe_validators.errors import InputError

EXPECTED = [{"item_id": "1", "text": "Größe, bitte"}, {"item_id": "2", "text": "b"}]
OBJECTS = '{"Item ID": "1", "MT": "Größe, bitte"}', '{"itemId": "2", "text": "b"}'


def read(path):
    return list(read_records(path, required=["item_id", "text"], optional=["note"], aliases={"mt": "text"}))


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\n"), ("utf-16-le", "\r\n"), ("cp1252", "\r")]
)
@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.csv", 'item_id,text\n1,"Größe, bitte"\n2,b', [2, 3]),
        ("a.csv", 'item_id, text\n1, "Größe, bitte"\n2, b', [2, 3]),
        ("a.csv", 'Export,March\nitem_id, text\n1,"Größe, bitte"\n2, b', [3, 4]),
        ("a.csv", "sep=;\nExport, March;;\n;;\nITEM-ID; Text ;Note\n1;Größe, bitte;\n\n2;b;;;\n;;\n", [5, 7]),
        ("a.txt", "Item ID\tmt\n1\tGröße, bitte\nItem ID\tmt\n2\tb\n", [2, 4]),
        ("a.jsonl", "\n{}\n\n{}\n".format(*OBJECTS), [2, 4]),
        ("a.json", "{}\n{}".format(*OBJECTS), [1, 2]),
        ("a.txt", "[\n{},\n{}\n]".format(*OBJECTS), [2, 3]),
        ("a.json", '{{\n"items": [{}, {}]}}'.format(*OBJECTS), [1, 1]),
    ],
)
def test_the_same_records_however_saved(tmp_path, name, text, lines, encoding, line_end):
    path = saved(tmp_path, name, text.replace("\n", line_end), encoding)
    assert read(path) == list(zip(lines, EXPECTED, strict=True))


def test_workbooks(tmp_path):
    table = [["Export"], [], ["Item ID", "Text"], [1, "Größe, bitte"], [], [2.0, "b"]]
    path = write_workbook(tmp_path / "a.xlsx", [["Read me"]], table)
    assert read(path) == list(zip([4, 6], EXPECTED, strict=True))


def test_a_stray_cell_in_a_far_corner_is_refused_before_the_grid_is_built(tmp_path):
    cells = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    path = write_workbook(tmp_path / "a.xlsx", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    with pytest.raises(InputError, match="reaches as far as XFD1048576"):
        read(path)


@pytest.mark.parametrize(
    "texts", [['"Hi," he said', '"b'], ['"I came.', "I saw.", 'I left."'], ['"Stop"', 'a 5" disk']]
)
def test_quotation_marks_in_bare_tab_separated_text_are_text(tmp_path, texts):
    path = saved(tmp_path, "a.tsv", "item_id\ttext\n" + "".join(f"1\t{text}\n" for text in texts))
    assert [record["text"] for _, record in read(path)] == texts


def test_commas_in_a_lone_column_are_text(tmp_path):
    path = saved(tmp_path, "a.csv", 'Score\n-1,5\n"2,5"\n')
    assert [record["score"] for _, record in read_records(path, required=["score"])] == ["-1,5", "2,5"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "item_id,text\n1,a\n2,b, c\n", "line 3: 3 cells"),
        ("a.csv", 'item_id,text\n1,"a\n2,b\n', "line 2: a quoted cell"),
        ("a.csv", "id,words\n1,a\n", "no header row names the columns item_id, text.*'id,words'"),
        ("a.csv", "item_id,text,Text\n1,a,b\n", "line 1: more than one field could be 'text'"),
        ("a.jsonl", '{"item_id": 1, "text": "a"}\n{"item_id": 2, "te\n', "line 2: not valid JSON"),
        ("a.jsonl", '{"item_id": 1, "text": "a"}\n{"item_id": 2}\n', "line 2: the record lacks text"),
        ("a.json", '[\n{"item_id": 1, "text": "a"}\n{}]', "line 3: not valid JSON"),
        ("a.json", "[\n1]", "line 2: expected an object"),
        ("a.jsonl", '{"item_id": 1, "text": "\\ud83d"}', "line 1: .*surrogate"),
        ("a.json", "[" * 300 + "]" * 300, "200 levels"),
        ("a.json", "[" * 100_000, "200 levels"),
        ("a.xlsx", "PK\x03\x04 broken", "not a readable workbook"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause_and_the_line(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(saved(tmp_path, name, text))


@given(st.lists(st.text(' a,;"\t\n|é\u2028', max_size=6), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_what_a_csv_writer_saves_comes_back(tmp_path_factory, texts, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("item_id", "text"), *enumerate(texts)])
    path = saved(tmp_path_factory.mktemp("csv"), "a.csv", file.getvalue())
    assert [record["text"] for _, record in read(path)] == texts


def test_json_lines_are_streamed(tmp_path):
    path = saved(tmp_path, "a.jsonl", f'{{"item_id": 1, "text": "{"x" * 10_000}"}}\n' * 3000)
    records = read_records(path, required=["text"])
    # Finding the encoding takes all the bytes, for a moment.
    next(records)
    tracemalloc.start()
    count = 1 + sum(1 for _ in records)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000
    assert peak < path.stat().st_size / 4
