"""Lesson 14's panel: first on its own, then in JupyterLab."""

import io
import json
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from unittest.mock import Mock

import lab
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import stats

import bestline as bl
from bestline.course.panel import Panel
from bestline.course.workspace import copy_course

X, Y, SD = [1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1], [0.1, 0.1, 0.2, 0.2, 0.4]
LINE = stats.linregress(X, Y)
HEADINGS = ["Tom's \\ load (N)", 'Ход 5" <b>$a$ (mm)', "sd"]
CELLS = "\n".join("\t".join(map(str, row)) for row in [HEADINGS, *zip(X, Y, SD, strict=True)])


@pytest.fixture
def panel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Panel()


def paste(panel, text):
    panel.cells.value = text
    panel.paste.click()


def upload(panel, name, content):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now()}
    panel.upload.value = (file | {"content": memoryview(content)},)


def repeated(panel):
    namespace = {}
    exec(panel.code, namespace)
    return namespace["fit"]


def test_the_example_opens_from_any_folder_and_leaves_nothing_there(panel, tmp_path):
    assert repr(repeated(panel)) == repr(panel.report.fit)
    assert "The points curve." in panel.view.value
    assert str(Path(bl.__file__).parents[2]) not in panel.view.value
    assert not list(tmp_path.iterdir())


def test_the_code_repeats_a_paste_with_the_chosen_model(panel):
    paste(panel, CELLS)
    assert repeated(panel).slope == pytest.approx(LINE.slope)
    panel.sigma.value, panel.model.value = "sd", False
    w = np.array(SD) ** -2
    assert repeated(panel).slope == pytest.approx((w * X) @ Y / ((w * X) @ X))
    assert repr(repeated(panel)) == repr(panel.report.fit)


def test_the_code_repeats_an_upload_that_needed_its_decimal_mark(panel):
    upload(panel, "Tom's.txt", b"t\td\n1\t1,250\n2\t2,500\n3\t3,750\n")
    assert "1,250" in panel.view.value
    assert panel.save.disabled
    panel.decimal.value = ","
    assert repeated(panel).slope == pytest.approx(1.25)
    paste(panel, "t\td\n1\t1.200\n2\t2.400\n3\t3.600")
    assert panel.report.fit.slope == pytest.approx(1.2), "the mark was for the last file only"


def test_a_mended_file_is_read_again_with_the_same_columns(panel):
    Path("a.csv").write_text("t,u,d\n1,5,2\n2,4,4.O\n3,7,6\n4,1,8\n")
    panel.path.value = "a.csv"
    panel.y.value = "d"
    assert "line 3" in panel.view.value
    Path("a.csv").write_text("t,u,d\n1,5,2\n2,4,4.0\n3,7,6\n4,1,8\n")
    panel.again.click()
    assert panel.report.fit.slope == pytest.approx(2)


def test_a_second_file_of_the_same_name_does_not_replace_the_first(panel):
    upload(panel, "a.csv", b"x,y\n1,2\n2,4\n3,6\n")
    upload(panel, "a.csv", b"x,y\n1,3\n2,6\n3,9\n")
    assert panel.report.fit.slope == pytest.approx(3)
    assert Path("my-data/a.csv").read_bytes() == b"x,y\n1,2\n2,4\n3,6\n"
    upload(panel, "a.csv", b"x,y\n1,3\n2,6\n3,9\n")
    assert panel.report.fit.slope == pytest.approx(3)
    assert sorted(file.name for file in Path("my-data").iterdir()) == ["a-2.csv", "a.csv"]


@pytest.mark.parametrize("name", ["опыт 1.csv", "опыт.csv", "опыт"])
def test_an_upload_is_kept_in_sight_even_if_the_locale_cannot_spell_its_name(
    panel, monkeypatch, name
):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    upload(panel, name, b"x,y\n1,2\n2,4\n3,6\n")
    assert panel.report.fit.slope == pytest.approx(2)
    assert re.fullmatch(r"my-data/(1|data)(\.csv)?", panel.path.value)


def workbook(slope):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        for name, b in [("First", 9), ("Second", slope)]:
            pd.DataFrame({"x": X, "y": b * np.array(X)}).to_excel(
                book, sheet_name=name, index=False
            )
    return file.getvalue()


def test_a_mended_upload_keeps_its_choices_and_another_file_does_not(panel):
    upload(panel, "a.xlsx", workbook(2))
    panel.sheet.value, panel.model.value = "Second", False
    panel.again.click()
    assert "<b>Upload</b> it again" in panel.said.value
    upload(panel, "a.xlsx", workbook(3))
    assert (panel.report.fit.slope, panel.report.fit.has_intercept) == (pytest.approx(3), False)
    assert "A1:B6 of the sheet “Second”" in panel.view.value
    panel.rectangle.value = "nonsense"
    panel.rectangle.value = ""
    assert panel.report.fit.slope == pytest.approx(3), "a fault must not lose the sheet"
    upload(panel, "b.xlsx", workbook(3))
    assert (panel.report.fit.slope, panel.report.fit.has_intercept) == (pytest.approx(9), True)


def test_the_preview_marks_the_cells_in_use(panel):
    paste(panel, "<i>Title\nx,y\n1,2\n2,4\n3,7\nMean,4.3")
    assert re.findall(r'"used">([^<]*)', panel.preview.value) == [*"xy122437"]
    assert re.findall(r'"unused">([^<]+)', panel.preview.value) == ["&lt;i&gt;Title", "Mean", "4.3"]


@pytest.mark.parametrize("repeats", [(), ("T2 (s)",)])
@pytest.mark.parametrize("formula", ["T^2", "T*T"])
def test_the_code_repeats_formulas_replicates_and_the_result(panel, formula, repeats):
    paste(panel, "L (m),T (s),T2 (s)\n0.2,0.90,0.91\n0.4,1.27,1.26\n0.6,1.55,1.56\n0.8,1.80,1.79")
    panel.repeats.value, panel.sigma_formula.value = repeats, "0.01"
    length, period = np.array([0.2, 0.4, 0.6, 0.8]), np.array([0.90, 1.27, 1.55, 1.80])
    if repeats:
        points = np.r_[length, length], np.r_[period, 0.91, 1.26, 1.56, 1.79], np.full(8, 0.01)
    else:
        panel.y_formula.value, points = formula, (length, period**2, 0.02 * period)
    panel.result.value, panel.accepted.value = "g (m/s²) = 4*pi^2/slope", "9.81"
    (b, _), covariance = np.polyfit(*points[:2], 1, w=1 / points[2], cov="unscaled")
    g, namespace = 4 * np.pi**2 / b, {}
    exec(panel.code, namespace)
    for result in (panel.report.result, namespace["result"]):
        assert (result.value, result.se) == pytest.approx((g, g * covariance[0, 0] ** 0.5 / b))
    assert repr(namespace["result"]) == repr(panel.report.result)


def test_the_code_repeats_a_stopwatch_several_errors_and_a_line_left_out(panel):
    cells = [f"{x},0:{10 + y:04.1f},{y} ± 0.1,2.0 ± 0.1" for x, y in zip(X, Y, strict=True)]
    paste(panel, "\n".join(["x,t,U,I", *cells, "6,0:59.0,50 ± 0.1,2.0 ± 0.1"]))
    panel.leave_out.value = "7"
    assert repeated(panel).intercept == pytest.approx(LINE.intercept + 10)
    assert '"unused">0:59.0' in panel.preview.value
    assert re.search(r"By choice.*0:59.0", panel.report.page().decode(), re.DOTALL)
    panel.y_formula.value = "R (Ω) = U/I"
    slope = np.polyfit(X, np.divide(Y, 2), 1, w=1 / np.hypot(2, Y))[0]
    assert [panel.report.fit.slope, repeated(panel).slope] == pytest.approx([slope, slope])
    assert repeated(panel).y_name == "R (Ω)"


def test_a_result_is_stored_in_the_notebook_before_it_is_shown(panel):
    order = []
    panel._stored.append(Mock(update=lambda *_, **__: order.append("stored")))
    panel.view.observe(lambda _: order.append("shown"), "value")
    paste(panel, CELLS)
    assert order == ["stored", "shown"]


def test_a_panel_that_remembers_opens_as_it_was_left(panel):
    mine = Panel(remember=True)
    assert "Upload a file" in mine.view.value
    upload(mine, "a.xlsx", workbook(2))
    mine.sheet.value, mine.x.value, mine.y.value, mine.notes.value = "Second", "y", "x", "My notes"
    later = Panel(remember=True)
    assert (later.report.fit.slope, later.report.notes) == (pytest.approx(0.5), "My notes")


@pytest.mark.parametrize(
    ("control", "value", "cause"),
    [("y", "Room (°C)", "line 9"), ("y", "Length (cm)", "twice"), ("path", "lost.csv", "lost.csv")],
)
def test_an_error_is_a_sentence_in_place_of_the_last_result(panel, control, value, cause):
    getattr(panel, control).value = value
    assert cause in panel.view.value
    assert "<svg" not in panel.view.value
    assert panel.save.disabled


@pytest.mark.parametrize("text", ["", "just words", "1\n2\n3"])
def test_the_panel_recovers_from_a_useless_paste(panel, text):
    paste(panel, text)
    assert "No fit yet." in panel.view.value
    paste(panel, CELLS)
    assert panel.report.fit.slope == pytest.approx(LINE.slope)


def test_a_folder_that_cannot_be_made_is_a_sentence(panel):
    Path("my-data").write_text("a file of that name")
    panel.save.click()
    assert panel.saved.value.startswith("Cannot save")


@pytest.mark.browser
def test_upload_paste_and_report_work_in_jupyterlab(chromium, tmp_path):
    copy_course(tmp_path)
    away = tmp_path / "elsewhere"
    away.mkdir()
    (tmp_path / "14_your_own_data.ipynb").rename(away / "mine.ipynb")
    with (
        lab.server(tmp_path) as address,
        lab.notebook(chromium, address, "elsewhere/mine.ipynb") as page,
    ):
        lab.run_all(page)
        expect(page.locator(".bestline-own")).to_have_count(2)
        panel = page.locator(".bestline-own").last

        with page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload").click()
        content = "Опыт 1\r\nМасса (г);Длина (см)\r\n1;2,5\r\n2;5,1\r\n3;7,5\r\n".encode("utf-16")
        chooser.value.set_files({"name": "опыт.csv", "mimeType": "text/csv", "buffer": content})
        expect(panel).to_contain_text("2.500 ± 0.058 см/г")

        with page.expect_file_chooser() as chooser:  # more than Jupyter takes by default
            panel.get_by_role("button", name="Upload").click()
        content = "".join(f"{i},{2 * i},{'a remark ' * 110}\n" for i in range(12_000)).encode()
        chooser.value.set_files({"name": "long.csv", "mimeType": "text/csv", "buffer": content})
        expect(panel).to_contain_text("fitted to 12,000 points")

        panel.get_by_label("Or paste").click()
        page.keyboard.insert_text(CELLS)
        panel.get_by_role("button", name="Use pasted cells").click()
        result = f"{LINE.slope:.3f} ± {LINE.stderr:.3f} mm/N"
        expect(panel).to_contain_text(result)
        expect(panel.locator("svg").first).to_contain_text(HEADINGS[1])
        (away / "repeat.py").write_text(panel.locator("code").inner_text(), "utf-8")
        printed = subprocess.check_output([sys.executable, "-X", "utf8", "repeat.py"], cwd=away)
        assert f"{LINE.stderr:.5g}".encode() in printed

        panel.get_by_role("button", name="Save report").click()
        with page.expect_download() as download:
            panel.get_by_role("link", name="Download it").click()
        report = (away / "my-data/pasted-report.html").read_text("utf-8")
        assert result in report
        assert download.value.path().read_text("utf-8") == report

        for menu in panel.locator("select:not([multiple])").all():
            assert menu.evaluate("menu => menu.selectedIndex") >= 0, "a menu is blank"
        expect(page.locator(".bestline-stored").last).to_contain_text(result)
        expect(page.locator(".bestline-stored").last).to_be_hidden()
        lab.command(page, "docmanager:save")
        saved = json.loads((away / "mine.ipynb").read_text("utf-8"))["cells"]
        (*_, stored) = [cell for cell in saved if "Panel(" in "".join(cell["source"])][-1][
            "outputs"
        ]
        assert result in "".join(stored["data"]["text/html"])

        panel.get_by_label("y", exact=True).select_option(index=0)
        expect(panel.get_by_role("alert")).to_contain_text("chosen twice")
