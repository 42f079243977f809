"""The mechanism behind every explorable, and what lessons 10 and 11 claim of their films."""

import re

import nbformat
import numpy as np
import pytest
from book_running import run_cells

import bestline as bl
from bestline import show
from bestline.show.edges import signs
from bestline.tables.bundled import NOTEBOOKS

X, Y = bl.load("profit").to_numpy().T


@pytest.fixture
def ax():
    ax = show.axes("x", "y")
    ax.set(xlim=(0, 10), ylim=(0, 10))
    return ax


def tips(mark, frame=0):
    """Where the arrowheads of one frame point."""
    return [tip for sign in signs(mark) for tip in sign.points[slice(*sign.windows[frame])][::4]]


def test_a_mark_that_leaves_its_panel_leaves_an_arrowhead_at_the_edge(ax):
    assert np.allclose(tips(show.dots(ax, [5, 3, -4], [5, 1e30, 7])), [(3, 10), (0, 7)])
    assert np.allclose(tips(show.segments(ax, [2, 4], 5, [2, 4], [9, -3])), [(4, 0)])
    assert np.allclose(tips(show.segments(ax, 2, -5, 2, 15)), [(2, 0), (2, 10)])
    assert np.allclose(tips(show.boxes(ax, 2, 8, 4, 12)), [(4, 10)])
    assert np.allclose(tips(show.line(ax, [1, 5, 9], [14, 12, 15])), [(5, 10)])


def test_a_curve_that_is_partly_in_sight_needs_no_arrowhead(ax):
    assert signs(show.line(ax, [-5, 15], [-20, 30])) == []
    assert signs(show.band(ax, [-5, 15], -20, 30)) == []


def test_in_a_film_an_arrowhead_shows_only_while_its_mark_is_away(ax):
    dot = show.dots(ax, 5, [[5], [12], [6]])
    assert [len(tips(dot, frame)) for frame in range(3)] == [0, 1, 0]


def test_a_caption_never_gives_zero_a_sign(ax):
    words = "-0, [-0.00, -0.004], −0.0. But -0.5, -0.01, 1e-05 and 0-0 stay."
    explorable = show.explore(ax, lambda: ([], words), alt="Nothing.")
    assert explorable.caption == "0, [0.00, -0.004], 0.0. But -0.5, -0.01, 1e-05 and 0-0 stay."


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("...", "returns nothing yet"),
        ("return 1 / 0", "stopped with ZeroDivisionError: division by zero."),
        ("raise SystemExit", "stopped with SystemExit."),
        ("return input()", "stopped with EOFError"),
        ("return '1', '2'", "should return 2 numbers, but it returned ('1', '2')."),
        ("return 1, [2, 3]", "should return 2 numbers"),
        ("return 1, float('nan')", "should return 2 numbers"),
        ("while True:\n  try:\n   while True: print(1)\n  except: pass", "loop that never ends"),
    ],
)
def test_a_function_that_gives_nothing_to_draw_gets_a_sentence(body, sentence):
    names = {}
    exec(f"def mine():\n {body}", names)
    result, trouble = show.yours("mine", names, lambda f: f())
    assert result is None
    assert trouble.startswith("Your mine ")
    assert sentence in trouble


def test_a_function_may_print_spoil_its_input_and_call_a_helper_that_is_mended_later(capfd):
    names, data = {}, [1, 2]
    exec("def mine(v):\n print('é')\n v.append(3)\n return helper(), len(v)", names)
    assert "NameError" in show.yours("mine", names, lambda f: f(data))[1]
    exec("def helper(): return 7", names)
    result, _ = show.yours("mine", names, lambda f: [f(data), f(data)])
    assert result.tolist() == [[7, 3], [7, 3]]
    assert (data, capfd.readouterr().out) == ([1, 2], "")


@pytest.mark.parametrize("bend", [np.positive, np.tanh], ids=["linear", "not linear"])
def test_your_descent_takes_the_steps_that_your_gradient_gives(bend):
    def gradient(a, b, x, y):
        miss = bend(a + b * x - y)
        return 2 * miss.mean(), (miss * x).mean()

    path = [np.array([1.0, 2.0])]
    for _ in range(300):
        path.append(path[-1] - 0.01 * np.array(gradient(*path[-1], X, Y)))
    run, _ = show.own_descent({"gradient": gradient}, X, Y, 0.01, 300, (1, 2))
    assert np.allclose(run.path, path)
    assert np.allclose(run.costs, [np.mean((a + b * X - Y) ** 2) / 2 for a, b in path])


def lesson(name):
    cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells
    names = {}
    return names, run_cells([cell.source for cell in cells if cell.cell_type == "code"], names)


@pytest.fixture(scope="module")
def descent():
    return lesson("10_gradient_descent")


@pytest.mark.parametrize("rate", [0.0001, 0.005, 0.024, 0.025, 0.03])
def test_every_frame_of_the_descent_shows_one_real_step_in_all_its_panels(descent, rate):
    path = [(0.0, 0.0)]
    marks, captions = descent[1][0].marks(rate=rate, a=0, b=0)
    _, line, _, early, _, on_map, _, on_costs, _ = marks
    for frame, caption in enumerate(captions):
        words = re.match(r"Step (\S+): a = (\S+), b = (\S+), cost (\S+)\. ", caption).groups()
        step, *said = (float(word.replace(",", "")) for word in words)
        while len(path) <= step:
            a, b = path[-1]
            miss = a + b * X - Y
            path.append((a - rate * miss.mean(), b - rate * (miss * X).mean()))
        a, b = path[int(step)]
        cost = np.mean((a + b * X - Y) ** 2) / 2
        assert said == pytest.approx([a, b, cost], abs=0.00051)

        shown = [m.points[slice(*m.windows[frame])] for m in (line, on_map, on_costs, early)]
        assert np.allclose(shown[0][:, 1], a + b * shown[0][:, 0])
        assert np.allclose(shown[1], [a, b])
        assert np.allclose(shown[2], [step, cost])
        assert np.allclose(shown[3][:, 1], [b for _, b in path[: min(int(step), 20) + 1]])


def test_a_diverged_run_ends_with_its_growing_zigzag_and_its_line_in_sight(descent):
    (_, line, zigzag, dots, *_), _ = descent[1][0].marks(rate=0.025, a=0, b=0)
    moves = np.diff(zigzag.points[:, 1])
    assert len(moves) > 10
    assert (moves[1:] / moves[:-1] < -1).all()
    assert signs(dots) == tips(line, -1) == []


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        ("miss.mean(), (miss * x).mean()", "takes the same path"),
        ("-miss.mean(), -(miss * x).mean()", "climbs the hill"),
        ("miss.sum(), (miss * x).sum()", "overshoots further and further"),
        ("miss.mean() / 2, (miss * x).mean() / 2", "takes another path"),
        ("1e300, -1e300", "climbs the hill"),
    ],
)
def test_the_descent_names_what_your_gradient_does(descent, monkeypatch, result, verdict):
    names, (film,) = descent
    monkeypatch.setitem(names, "gradient", None)
    exec(f"def gradient(a, b, x, y):\n miss = a + b * x - y\n return {result}", names)
    assert verdict in film.scene()["captions"][-1]
    for rate in film.sliders["rate"].options.values():
        assert "Yours" in film.scene(rate=rate, a=8, b=-1)["captions"][-1]


def test_momentum_zigzags_where_plain_descent_does_not_and_yours_is_drawn_beside_it():
    names, (film, _) = lesson("11_faster_descent")
    exec(bl.check("momentum_descent", None).exercise.worked_answer(), names)
    marks, captions = film.marks()
    heavy, plain, own = (marks[i].points for i in (1, 4, 7))

    def crossings(path):
        height_above_floor = (path[:, 0] + path[:, 1] * X[:, None] - Y[:, None]).T @ X
        return np.count_nonzero(np.diff(height_above_floor > 0))

    assert crossings(plain) <= 1
    assert crossings(heavy) >= 10
    assert np.allclose(own, heavy)
    assert "Yours takes the green path" in captions[-1]
