"""`bestline progress`, for one student and for a class."""

import json
import os
import zipfile

import nbformat
import openpyxl
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

import bestline as bl
from bestline.course.cli import main

LESSON = "01_best_line.ipynb"
TOTAL = "That is the total. Divide it by the number of values."


def saved(**verdicts):
    """A notebook as version 0.1.0 left it: each verdict is only words."""
    cells = [
        new_code_cell(
            f'bl.check("{name}", {name})',
            outputs=[new_output("execute_result", {"text/plain": text})],
        )
        for name, text in verdicts.items()
    ]
    return nbformat.writes(new_notebook(cells=cells))


def from_book(status, mistake="", version=1):
    exercises = {"mean": {"answer": "def mean(v): ...", "status": status, "mistake": mistake}}
    return json.dumps({"format": "bestline-answers", "version": version, "exercises": exercises})


RIGHT, WRONG = saved(mean="Right. Yes."), saved(mean=f"Not yet. {TOTAL}")


def make(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    else:
        for name, text in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text, "utf-8")
    return str(path)


def means(capsys, *paths):
    assert main(["progress", "--json", *paths]) == 0
    out, err = capsys.readouterr()
    return {row["folder"]: row["exercises"]["mean"] for row in json.loads(out)}, err


def test_a_fresh_copy_has_every_exercise_blank(tmp_path, capsys, monkeypatch):
    from bestline.course.checking import all_exercises

    main(["copy", str(tmp_path)])
    capsys.readouterr()
    main(["progress", str(tmp_path), "--json"])
    blank = dict.fromkeys(all_exercises(), "blank")
    assert json.loads(capsys.readouterr().out) == [{"folder": str(tmp_path), "exercises": blank}]
    monkeypatch.chdir(tmp_path)
    bl.progress()
    assert capsys.readouterr().out.startswith("No exercise is tried yet. Next: ")


def test_the_start_page_and_the_command_read_what_a_kernel_stored(tmp_path, capsys, monkeypatch):
    codes = ["import bestline as bl", 'bl.check("mean", bl.mean)', 'bl.check("ssd", lambda *a: 1)']
    notebook = new_notebook(cells=[new_code_cell(code) for code in codes])
    nbformat.write(NotebookClient(notebook).execute(), tmp_path / "mine.ipynb")
    monkeypatch.chdir(tmp_path)
    main(["progress"])
    text = capsys.readouterr().out
    assert "Passed: 1 of" in text and "+x" in text and "proves nothing" in text
    assert f"Next: ssd, in {LESSON}." in text
    bl.progress()
    assert capsys.readouterr().out == text


@pytest.mark.parametrize("packing", ["class", "class.zip"])
@pytest.mark.parametrize(
    "layout",
    [
        {"ann": f"ann/my-course/{LESSON}", "bo": f"bo/my-course/{LESSON}"},
        {"ann": "week 1/ann.ipynb", "bo": "week 1/bo.ipynb"},
        {"ann": f"ann_{LESSON}", "bo": f"bo - {LESSON}"},
        {"doe_111": f"doe_LATE_111_67890_{LESSON}", "doe_2": "doe_2_67891_01_best_line-1.ipynb"},
        {
            "Jane Doe": f"Jane Doe_123_assignsubmission_file/{LESSON}",
            "Zoë Li": "Zoë Li_124_assignsubmission_file_x.ipynb",
        },
        {
            "Wei Li_7": "Wei Li_7_assignsubmission_file/a.ipynb",
            "Wei Li_8": "Wei Li_8_assignsubmission_file/a.ipynb",
        },
    ],
)
def test_each_layout_of_a_class_gives_its_students(tmp_path, capsys, layout, packing):
    files = dict(zip(layout.values(), [RIGHT, WRONG], strict=True))
    files |= {"__MACOSX/._x.ipynb": "?", f"bo/.ipynb_checkpoints/{LESSON}": RIGHT, "a.txt": ""}
    expected = dict(zip(layout, ["right", "wrong"], strict=True))
    assert means(capsys, make(tmp_path / packing, files)) == (expected, "")


def test_several_folders_are_a_student_each_and_the_best_verdict_counts(tmp_path, capsys):
    ann = make(tmp_path / "ann", {"a.ipynb": RIGHT, "b.ipynb": WRONG})
    bo, cy = make(tmp_path / "bo", {"b.json": from_book("wrong")}), make(tmp_path / "cy", {"x": ""})
    assert means(capsys, ann, bo, cy) == ({ann: "right", bo: "wrong", cy: "blank"}, "")


def test_a_broken_file_is_named_and_skipped(tmp_path, capsys):
    broken = {"a.ipynb": RIGHT[:90], "b.ipynb": "[" * 10**5, "c.ipynb": '{"cells": [1]}'}
    broken |= {"d.json": from_book("right", version=2), "e.json": from_book([]), "f.zip": ""}
    folder = make(tmp_path, broken | {"ann.ipynb": RIGHT, "bo.json": from_book("wrong")})
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.ipynb")
        (tmp_path / "link.ipynb").symlink_to(tmp_path / "ann.ipynb")
    found, complaints = means(capsys, folder)
    assert found == {"ann": "right", "bo": "wrong"}
    assert [name for name in broken if name not in complaints] == []


def test_a_zip_bomb_a_damaged_zip_and_a_wrong_path_are_refused(tmp_path, capsys):
    make(tmp_path / "bomb.zip", {"a.ipynb": bytes(70_000_000)})
    (tmp_path / "cut.zip").write_bytes(b"PK")
    for name, words in {"bomb.zip": "100 times", "cut.zip": "Cannot open", "x": "no file"}.items():
        assert main(["progress", str(tmp_path / name)]) == 1
        assert words in capsys.readouterr().err


def test_the_terminal_the_page_and_the_sheet_count_named_mistakes(tmp_path, capsys):
    files = {
        "=1+1.ipynb": WRONG,
        "annika/a.ipynb": WRONG,
        "annika/again.ipynb": WRONG,
        "boris.json": from_book("wrong", TOTAL),
        "cyril\x1b[2J.json": from_book("wrong", "<script>alert(1)</script>"),
        "dagny.ipynb": saved(mean="Not yet. `mean([1, 2])` gave `7`, but should give `1.5`."),
        "elias.ipynb": RIGHT,
    }
    page, sheet = tmp_path / "class.html", tmp_path / "class.xlsx"
    command = ["progress", make(tmp_path / "a.zip", files), f"--page={page}", f"--sheet={sheet}"]
    assert main(command) == 0
    text, html = capsys.readouterr().out, page.read_text("utf-8")
    assert f"   3  mean: {TOTAL}" in text and "should give" not in text and "\x1b" not in text
    assert "3 of us" in html and "1 passed, 5 not yet" in html and "proves nothing" in html
    assert not any(word in html for word in ["annika", "boris", "cyril", "elias", "<script"])
    book = openpyxl.load_workbook(sheet)
    assert (book["Exercises"]["A2"].value, book["Exercises"]["A2"].data_type) == ("=1+1", "s")
    assert [cell.value for cell in book["Mistakes"][2]] == ["mean", TOTAL, 3]
    page.write_text("mine")
    assert (main(command), page.read_text()) == (1, "mine")


def test_two_weeks_downloads_give_each_student_one_row(tmp_path, capsys):
    first = {"doe_1_900_a.ipynb": WRONG, "li_2_901_a.ipynb": WRONG, LESSON: saved()}
    weeks = make(tmp_path / "1", first), make(tmp_path / "2.zip", {"doe_1_902_b.ipynb": RIGHT})
    assert means(capsys, *weeks) == ({"doe_1": "right", "li_2": "wrong"}, "")


def test_moodle_numbers_a_student_afresh_each_week(tmp_path, capsys):
    first = make(tmp_path / "1.zip", {"Jane Doe_7_assignsubmission_file/a.ipynb": WRONG})
    second = make(tmp_path / "2.zip", {"Jane Doe_52_assignsubmission_file/a.ipynb": RIGHT})
    assert means(capsys, first, second) == ({"Jane Doe": "right"}, "")


def test_a_mistake_that_only_an_earlier_edition_shows_is_not_counted(tmp_path, capsys):
    files = {f"ann/{LESSON}": RIGHT, "ann/earlier-editions/01.ipynb": WRONG, f"bo/{LESSON}": WRONG}
    assert main(["progress", make(tmp_path, files)]) == 0
    assert f"   1  mean: {TOTAL}" in capsys.readouterr().out


def test_two_files_of_the_same_name_are_two_students(tmp_path, capsys):
    make(tmp_path, {"ann/answers.json": from_book("right"), "bo/answers.json": from_book("wrong")})
    ann, bo = (str(tmp_path / name / "answers.json") for name in ("ann", "bo"))
    assert means(capsys, ann, bo) == ({ann: "right", bo: "wrong"}, "")
