"""The one reader of class lists, which marking and the class server share."""

import sys
from pathlib import Path

import pytest

from bestline import DataError

sys.path.insert(0, str(Path(__file__).parents[1] / "teaching"))

from class_list import read_class_list

SAVED = {
    "Excel UTF-8": "\ufeffID;Name\r\n007;Å, Ø\r\n;\r\n\r\n s002\xa0;\r\n".encode(),
    "old Mac": 'name,email,Student ID\r"Å, Ø",a,007\r,b,s002\r'.encode(),
    "UTF-16": "id\tFirst name\tLast name\n007\tÅ,\tØ\ns002\n".encode("utf-16"),
    "sep line": "sep=;\nid;name\n007;Å, Ø\ns002;\n".encode(),
    "title and quotes": 'Physics 1,\n\n"note, if any","student_id",name\n"two\nlines, ""quoted""",'
    '"007","Å, Ø"\n,s002\n'.encode(),
    "Canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n,,,,,Muted\n    Points "
    'Possible,,,,,10\n"Å, Ø",007,x,y,A,\n,s002,z,w,A,\n"Student, Test",9,,f3,A,\n'.encode(),
    "Moodle": '\ufeff"First name",Surname,"ID number","Email address",Groups\n"Å,",Ø,007,'
    "a@example.org,\n,,s002,b@example.org,\n".encode(),
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_class_list_is_read_as_it_was_saved(kind, tmp_path):
    (tmp_path / "list.csv").write_bytes(SAVED[kind])
    assert read_class_list(tmp_path / "list.csv") == {"007": "Å, Ø", "s002": ""}


def test_a_windows_encoding_leaves_the_ids_whole(tmp_path):
    (tmp_path / "list.csv").write_bytes("Gruppe;Student ID\r\nÆ, 1;s1\r\nØ;s2\r\n".encode("cp1252"))
    assert list(read_class_list(tmp_path / "list.csv")) == ["s1", "s2"]


def test_moodle_without_id_numbers_goes_by_email_address(tmp_path):
    (tmp_path / "list.csv").write_text(
        'Identifier,"Full name","ID number","Email address"\n"Participant 5",A B,,ab@example.org'
    )
    assert read_class_list(tmp_path / "list.csv") == {"ab@example.org": "A B"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id\ns001\n\nS001\n", "line 4: the ID S001 repeats the one on line 2"),
        ("id\n42\n", "the ID 42 was 0042 before"),
        ("id,name\ns001,A\n,B\n", "line 3: '' in the column 'id' is not an ID"),
        ("group,id\nA,s001\nB", "line 3: '' in the column 'id'"),
        ("name,id\nA,B,s001\n", "more cells than there are headings"),
        ('id,note\ns001,"open\ns002,', "quotation mark"),
        ("s001\ns002\n", "no column headed id"),
        ("id\n", "lists no students"),
        ("PK\x03\x04", "Save the class list as CSV"),
        *[(f"id\n{bad}\n", "is not an ID") for bad in ("../a", "a b", "1.2E+08", "s*", "--help")],
    ],
)
def test_a_faulty_class_list_is_refused_with_its_cause(text, words, tmp_path):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(DataError, match=words):
        read_class_list(tmp_path / "list.csv", enrolled=["0042"])
