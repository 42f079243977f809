import html
import re
from pathlib import Path

import pytest

import bestline as bl
from bestline import show
from bestline.maths import solvers


def test_what_is_shown_is_the_installed_code_as_text():
    shown = show.source(solvers.by_sums)._repr_html_()
    code = html.unescape(re.sub("<[^>]*>", "", shown.partition("</summary>")[2]))
    assert "b = sxy / sxx" in code
    assert code.strip() in Path(solvers.__file__).read_text("utf-8")


def test_a_statistic_shows_its_formula_and_not_its_wrapper():
    shown = show.source(bl.Fit.sse, bl.Fit.dof, bl.Fit.confint)
    assert re.findall(r"^def (\w+)", shown.code, re.M) == ["sse", "dof", "confint"]


@pytest.mark.parametrize("pieces", [(), (1.5,), (len,), ("fit",)])
def test_what_has_no_code_is_refused(pieces):
    with pytest.raises(bl.DataError, match=r"show\.source"):
        show.source(*pieces)
