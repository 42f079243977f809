"""The drawing of a fit, the files made from it, and the pictures that notebooks store."""

import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import stats

import bestline as bl
from bestline import show

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([2.1, 3.9, 6.2, 7.8, 10.1])
SIGMA = np.array([0.1, 0.1, 0.2, 0.2, 0.4])
LINE = bl.fit(X, Y)


def words(picture, folder):
    picture.save(folder / "a.svg")
    return [text.text for text in ElementTree.parse(folder / "a.svg").iterfind(".//{*}text")]


def bars(ax):
    """Half the length of each bar: those in x, if any, then those in y."""
    sets = [lines.get_segments() for found in ax.containers for lines in found.lines[2]]
    return np.array([[np.ptp(ends, axis=0).max() / 2 for ends in each] for each in sets])


def test_known_errors_get_bars_on_the_points_and_on_the_residuals():
    data, rest = show.fit(bl.fit(X, Y, sigma=SIGMA)).for_paper().axes
    assert bars(data)[0] == pytest.approx(SIGMA)
    assert bars(rest)[0] == pytest.approx(SIGMA)
    misses = Y - np.polyval(np.polyfit(X, Y, 1, w=1 / SIGMA), X)
    assert rest.lines[1].get_ydata() == pytest.approx(misses)
    assert not any(ax.containers for ax in show.fit(LINE).for_paper().axes)


def test_yorks_line_has_bars_both_ways():
    line = bl.york(X, Y, 0.3, SIGMA)
    data, rest = show.fit(line).for_paper().axes
    assert bars(data) == pytest.approx(np.array([[0.3] * 5, SIGMA]))
    assert bars(rest)[0] == pytest.approx(np.sqrt(SIGMA**2 + (0.3 * line.slope) ** 2))


def test_yorks_band_is_the_weighted_lines_when_x_has_no_error():
    lines = bl.york(X, Y, 0, SIGMA), bl.fit(X, Y, sigma=SIGMA)
    bands = [show.fit(line, band="mean").for_paper().axes[0].collections[0] for line in lines]
    york, weighted = (band.get_paths()[0].vertices for band in bands)
    assert york == pytest.approx(weighted, abs=1e-4)


def test_a_saved_figure_has_the_equation_and_no_teaching_titles(tmp_path):
    r = stats.linregress(X, Y)
    equation = f"({r.intercept:.2f} ± {r.intercept_stderr:.2f}) + ({r.slope:.3f} ± {r.stderr:.3f})"
    written = words(show.fit(LINE), tmp_path)
    assert f"y = {equation} x" in written
    assert not {"The fit", "What is left"} & set(written)
    assert "±" not in "".join(words(show.fit(LINE, equation=False), tmp_path))


def test_a_saved_figure_is_vector_and_legible_one_column_wide(tmp_path):
    picture = show.fit(bl.fit(X, Y, sigma=SIGMA), band="mean")
    for name in ("a.pdf", "a.svg", "a.PNG"):
        picture.save(tmp_path / name)
    pdf, svg = (tmp_path / "a.pdf").read_bytes(), (tmp_path / "a.svg").read_text("utf-8")
    assert float(re.search(rb"MediaBox \[ 0 0 (\S+)", pdf)[1]) == pytest.approx(85 / 25.4 * 72)
    assert b"/Subtype /Image" not in pdf
    assert "<image" not in svg
    assert min(map(float, re.findall(r"font(?:-size)?: ([\d.]+)px", svg))) >= 7
    with Image.open(tmp_path / "a.PNG") as image:
        assert (image.format, image.width > 1000) == ("PNG", True)


@pytest.mark.parametrize("label", [r"$a_$ \frac <b>&", "Сила (Н)", "長さ (m)", "लंबाई", "_x"])
def test_a_label_stays_text(tmp_path, label):
    assert words(show.fit(LINE, label, label), tmp_path).count(label) == 2


def test_a_letter_is_taken_from_any_installed_font_and_is_never_a_box(tmp_path):
    picture = show.fit(LINE, "の")  # matplotlib's usual font lacks it, but its STIX has it
    picture.save(tmp_path / "a.pdf")
    assert b"LastResort" not in (tmp_path / "a.pdf").read_bytes()
    assert picture.url.startswith("data:image/png")

    picture = show.fit(LINE, "\U0003fff0")  # a code that no script uses
    assert picture.url.startswith("data:image/svg")
    with pytest.raises(bl.DataError, match=r"\.svg"):
        picture.save(tmp_path / "b.pdf")
    assert not (tmp_path / "b.pdf").exists()


def test_a_million_points_make_a_small_file_that_keeps_a_stray_point(tmp_path):
    x = np.linspace(0, 1, 10**6)
    y = np.random.default_rng(0).normal(x, 0.1)
    y[12345] = 3
    picture = show.fit(bl.fit(x, y, sigma=0.1))
    assert max(picture.for_paper().axes[0].lines[1].get_ydata()) == 3
    picture.save(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").stat().st_size < 200_000


@pytest.mark.parametrize("suffix", ["pdf", "svg", "png"])
def test_a_figure_replaces_only_a_figure_of_ours(tmp_path, suffix):
    file, picture = tmp_path / f"a.{suffix}", show.fit(LINE)
    show.picture(show.axes("x", "y"), "Empty axes.").save(file)
    first = file.read_bytes()
    picture.save(file)
    assert file.read_bytes() != first

    show.axes("x", "y").figure.savefig(file)
    for theirs in (file.read_bytes(), b"%PDF-1.5\n% An essay that holds our figure\n" + first):
        file.write_bytes(theirs)
        with pytest.raises(bl.DataError, match="Choose another name"):
            picture.save(file)
        assert file.read_bytes() == theirs


def test_what_cannot_be_drawn_or_saved_is_explained(tmp_path):
    with pytest.raises(bl.DataError, match='"mean"'):
        show.fit(LINE, band="confidence")
    for line in (bl.fit(X, Y, sigma=SIGMA), bl.york(X, Y, 0.1, 0.1)):
        with pytest.raises(bl.DataError, match="new point"):
            show.fit(line, band="prediction")
    with pytest.raises(bl.DataError, match=r"\.pdf, \.svg or \.png"):
        show.fit(LINE).save(tmp_path / "a.jpg")


def test_a_stored_picture_is_light_and_is_rewritten_only_for_a_change_that_shows():
    tool = runpy.run_path(Path(__file__).parents[1] / "tools/refresh.py")
    lightened, decoded, look_alike = tool["lightened"], tool["decoded"], tool["look_alike"]

    def drawn(y, label="Mass (g)"):
        return decoded(show.fit(bl.fit(X, y), label).url.split(",")[1])

    original = drawn(Y)
    assert len(stored := lightened(original)) < 35_000
    assert look_alike(decoded(stored), original)
    assert look_alike(decoded(stored), decoded(lightened(drawn(Y + 1e-5 * (X == 2)))))
    assert not look_alike(decoded(stored), decoded(lightened(drawn(Y, "Mass (q)"))))


def test_a_perfect_lines_equation_shows_no_rounding_error(tmp_path):
    picture = show.fit(bl.fit(X / 10, 1234565.5 + 0.03 * X))
    assert "y = (1234565.5) + (0.3) x" in words(picture, tmp_path)
