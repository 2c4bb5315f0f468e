import pytest

from encounter.errors import UnreadableFile
from encounter.textfile import decode, read_text

RUSSIAN = ["Марта", "Ёж", "Лютик", "Фёдор", "Ус", "я", "Старый Том"]
WESTERN = ["José", "Zoë", "Müller", "Søren", "François", "Núñez", "O’Hara", "«Tom»"]
FILES = [
    "{0}",
    "add {0}\n",
    "name;ref;dex\n{0};5;6\nBob;4;4\n",
    "# coding: cp1251\nadd {0}\n",
    "add Thug count=3\n" * 500 + "add {0}\n" + "next\n" * 500,
    "{0}: punch Thug\n" * 200,
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_misread(encoding):
    for name in [*RUSSIAN, *WESTERN, "Bob", "斥捣", "😀", "№ 4"]:
        for text in (file.format(name) for file in FILES):
            assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("name", RUSSIAN)
@pytest.mark.parametrize("file", ["Имя;Реа\r\n{};8\r\n", "добавить {} оружие=меч\n", "add {}\n"])
def test_windows_1251(name, file):
    assert decode(file.format(name).encode("cp1251"), "f") == file.format(name)


@pytest.mark.parametrize("name", WESTERN)
@pytest.mark.parametrize("file", ["name,side,ref\r\n{},party,8\r\n", "add {} ref=7 weapons=sword"])
def test_western_names_in_windows_1252(name, file):
    assert decode(file.format(name).encode("cp1252"), "f") == file.format(name)


@pytest.mark.parametrize(
    ("text", "encoding"), [("name,side,ref\r\nОсип,party,8\r\n", "cp1251"), ("add José", "cp1252")]
)
def test_a_lone_name_in_a_code_page(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_no_text(encoding):
    assert decode("".encode(encoding), "f") == ""


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(99), bytes(range(256))])
def test_a_binary_file_is_refused(data):
    with pytest.raises(UnreadableFile, match="f isn't text"):
        decode(data, "f")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(UnreadableFile, match="larger than 1 MiB"):
        read_text(tmp_path / "big", 2**20)
