import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtprobe.reading import decode, parse_number, read_lines
from mtprobe_validators.errors import InputError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "text",
    ["source,target\n", "Größe „€“\r\n", "en,ru\nHello,Привет\n", "一二三\n四五\n", "مرحبا بكم", "😀 ok"],
)
def test_unicode_encodings(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    "text",
    [
        "Größe „5 €“",
        "¿Qué información necesita? ¡Sí, la contraseña de la aplicación!",
        "informação, ações",
        "l’été où nous étions à la fête de Noël",
        "10 m² und m³",
    ],
)
def test_windows_1252(text):
    assert decode(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ok\nПривет, откройте папку с файлами", "cp1251"),
        ("ok\rok\rhasło użytkownika zostało zmienione", "cp1250"),
        ("設定をひらく。ファイルを保存してください。", "shift_jis"),
        ("打开文件夹，然后保存所有的文件。", "gbk"),
    ],
)
def test_other_code_pages(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a\nb".encode("utf-16")[:-1], "f is not valid"),
        (b"%PDF-1.7 stream of some length \0 and more bytes", "f is not a text file"),
    ],
)
def test_what_is_no_text_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "f")


@given(st.binary(max_size=40))
def test_any_bytes_are_decoded_or_refused(data):
    try:
        decode(data, "f").encode()
    except InputError as error:
        assert str(error).startswith("f")


def test_only_feeds_and_returns_end_lines_and_inner_blanks_stay(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_bytes("a\u2028b\x0c\x85\r\n\rc\n\n \n".encode())
    assert read_lines(path) == ["a\u2028b\x0c\x85", "", "c"]


def test_an_encoding_is_judged_by_the_whole_file(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_bytes(b"plain\n" * 300_000 + "Größe".encode("cp1252"))
    assert read_lines(path)[-1] == "Größe"


def test_a_folder_or_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_lines(tmp_path)
    with pytest.raises(InputError, match="gone cannot be read"):
        read_lines(tmp_path / "gone")


@pytest.mark.parametrize(
    ("value", "number"),
    [(2, 2), ("-1,5", -1.5), (" −1.5 ", -1.5), ("1,5E-03", 0.0015), (".5", 0.5), ("-12,345", -12.345)]
    + [(text, 1234.5) for text in ("1.234,5", "1,234.5", "1\u202f234,5", "1'234.5")],
)
def test_numbers(value, number):
    assert parse_number(value) == number


@pytest.mark.parametrize("value", ["", "n/a", "nan", "1e999", float("inf"), True, None, "1,2,3", "1_0"])
def test_what_is_no_finite_number_is_refused(value):
    with pytest.raises(InputError, match="f, line 3"):
        parse_number(value, "f, line 3")
