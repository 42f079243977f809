"""Run docs/recipes.md as it is written, and compare each result with NumPy and SciPy alone."""

import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy import constants, stats

from bestline.course.cli import main

DOCS = Path(__file__).parents[1] / "docs"
RECIPES = {
    title: (language, code, printed)
    for title, language, code, printed in re.findall(
        r"(?ms)^## (.*?)$.*?^```(sh|python)\n(.*?)\n```\s+```text\n(.*?)\n```",
        (DOCS / "recipes.md").read_text("utf-8"),
    )
}


def numbers(name, first, last):
    """The numbers on each of these lines of a file, counted from 1."""
    text = (DOCS / "recipes" / name).read_text("utf-8")
    text = text.replace(",", ".") if ";" in text else text
    lines = text.splitlines()[first - 1 : last]
    return [[float(n) for n in re.findall(r"\d+\.?\d*", line)] for line in lines]


def weighted_slope(x, y, sigma):
    (slope, _), covariance = np.polyfit(x, y, 1, w=1 / sigma, cov="unscaled")
    return slope, np.sqrt(covariance[0, 0])


def pendulum():
    length, time = np.transpose([row for row in numbers("pendulum.csv", 6, 14) if len(row) == 2])
    b, se = weighted_slope(length, time**2 / 100, 2 * time * 0.05 / 100)
    return 4 * np.pi**2 / b, 4 * np.pi**2 * se / b**2


def rc_decay():
    time, volts = np.transpose(numbers("rc_decay.txt", 6, 18))
    b, se = weighted_slope(time, np.log(volts), 0.01 / volts)
    return -1 / b, se / b**2


def beer_lambert():
    x, y = np.transpose([(c, a) for c, *row in numbers("beer_lambert.csv", 5, 10) for a in row])
    line, sxx = stats.linregress(x, y), len(x) * np.var(x)
    c = (np.mean(numbers("beer_lambert.csv", 14, 16), axis=0)[1] - line.intercept) / line.slope
    terms = 1 / 3 + 1 / len(x) + (c - x.mean()) ** 2 / sxx
    return c, line.stderr / line.slope * np.sqrt(sxx * terms)


def standard_addition():
    x, y = np.transpose(numbers("standard_addition.csv", 5, 10))
    line, sxx = stats.linregress(x, y), len(x) * np.var(x)
    terms = 1 / len(x) + y.mean() ** 2 / (line.slope**2 * sxx)
    return 2.5 * line.intercept / line.slope, 2.5 * line.stderr / line.slope * np.sqrt(sxx * terms)


def photoelectric():
    wavelength, volts, sigma = np.transpose(numbers("photoelectric.txt", 5, 9))
    return weighted_slope(constants.c / (wavelength * constants.nano), volts, sigma)


EXPECTED = {
    "A pendulum": pendulum,
    "An RC decay": rc_decay,
    "Beer–Lambert, with replicates": beer_lambert,
    "Standard addition": standard_addition,
    "h/e, against the accepted value": photoelectric,
}


def test_every_recipe_is_checked_and_is_one_command_or_at_most_ten_lines():
    assert list(RECIPES) == list(EXPECTED)
    for language, code, _ in RECIPES.values():
        assert len(code.splitlines()) <= {"sh": 1, "python": 10}[language]


@pytest.mark.parametrize("title", EXPECTED)
def test_a_recipe_gives_the_right_result_and_a_pdf(title, tmp_path, monkeypatch, capsys):
    language, code, printed = RECIPES[title]
    monkeypatch.chdir(shutil.copytree(DOCS / "recipes", tmp_path / "copy"))
    names = {}
    if language == "sh":
        program, *words = shlex.split(code)
        assert (program, main(words)) == ("bestline", 0)
    else:
        exec(code, names)
    assert printed in " ".join(capsys.readouterr().out.split())
    (figure,) = re.findall(r"\w+\.pdf", code)
    assert Path(figure).read_bytes().startswith(b"%PDF")

    if language == "sh":
        main([*words, "--json"])
        result = json.loads(capsys.readouterr().out)["result"]
    else:
        result = vars(names["result"])
    assert (result["value"], result["se"]) == pytest.approx(EXPECTED[title](), rel=1e-8, abs=0)
