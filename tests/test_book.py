"""The book, built and then read in Chromium: uv run --group book pytest -n0 -m book"""

import io
import random
import re
from pathlib import Path
from urllib.parse import urlsplit

import gestures
import lab
import nbformat
import pytest
from book_running import run_cells
from playwright.sync_api import expect

from bestline.show.canvas import DPI

pytest_plugins = ["book_site"]
pytestmark = [pytest.mark.book, pytest.mark.usefixtures("book_group")]

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = [f"notebooks/{path.stem}" for path in sorted(ROOT.glob("notebooks/*.ipynb"))]
LESSONS = [f"notebooks/{name}" for name in lab.EXPLORABLE]
DESCENT = "notebooks/10_gradient_descent"
MANUAL = [
    "install",
    "names",
    *(f"docs/{path.stem}" for path in ROOT.glob("docs/*.md") if path.stem != "book"),
]
PAGES = ["index", *NOTEBOOKS, *sorted(MANUAL)]
PHONE = {"width": 360, "height": 740}
UNFOLD = "document.querySelectorAll('article details').forEach((fold) => (fold.open = true))"


def cells(name, kind):
    notebook = nbformat.read(ROOT / f"{name}.ipynb", 4)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def test_the_navigation_leads_to_every_page(visit):
    links = visit("index").locator(".sidebar-tree a").all()
    assert {link.get_attribute("href") for link in links} == {f"{n}.html" for n in PAGES[1:]}


@pytest.mark.parametrize(
    ("word", "name"), [("sawtooth", "notebooks/04_ohms_law"), ("inverse_predict", "names")]
)
def test_search_finds_a_page(visit, word, name):
    page = visit("index")
    page.get_by_placeholder("Search").fill(word)
    page.keyboard.press("Enter")
    expect(page.locator(f"#search-results a[href^='{name}.html']").first).to_be_visible()


def test_a_lessons_excerpt_in_a_search_is_prose(visit):
    page = visit("index")
    page.get_by_placeholder("Search").fill("residuals")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Search finished")).to_be_visible()
    page.wait_for_load_state("networkidle")
    excerpts = page.locator("#search-results li:has(a[href^='notebooks/']) .context")
    assert excerpts.count() > 5
    assert [text for text in excerpts.all_inner_texts() if re.search(r"\(ax,|import ", text)] == []


def test_the_index_puts_every_notebook_on_a_route(visit):
    links = visit("index").locator("article a").all()
    assert {f"{name}.html" for name in NOTEBOOKS} <= {link.get_attribute("href") for link in links}


@pytest.mark.parametrize("name", LESSONS)
def test_each_control_answers_to_the_keyboard_the_mouse_and_a_finger(visit, name):
    page = visit(name, has_touch=True)
    gestures.drag_every_grip(page)
    for slider in page.get_by_role("slider").all():
        before = page.evaluate(lab.PICTURE)
        slider.press("Home" if int(slider.input_value()) else "End")
        assert page.evaluate(lab.PICTURE) != before


@pytest.mark.parametrize("name", LESSONS)
def test_every_stop_is_there_and_shows_what_python_computes(visit, name):
    page, chance = visit(name), random.Random(name)
    hosts = page.locator(".book-explorable").all()
    for host, explorable in zip(hosts, run_cells(cells(name, "code")), strict=True):
        for _ in range(3):
            values = {}
            for key, slider in explorable.sliders.items():
                stop, (text, values[key]) = chance.choice(list(enumerate(slider.options.items())))
                control = host.get_by_role("slider", name=slider.label, exact=True)
                control.fill(str(stop))
                assert control.get_attribute("max") == str(len(slider.options) - 1)
                assert control.get_attribute("aria-valuetext") == text

            scene = explorable.scene(**values)
            frame = chance.randrange(len(scene["captions"]))
            if len(scene["captions"]) > 1:
                host.get_by_role("slider", name="Scrub").fill(str(frame))
            assert host.locator(".bestline-caption").text_content() == scene["captions"][frame]
            marks = sorted(scene["marks"], key=lambda mark: mark["style"]["panel"])
            for path, mark in zip(host.locator(".bestline-mark").all(), marks, strict=True):
                start, stop = mark["windows"][: 2 * frame + 2][-2:]
                drawn = re.findall(r"[ML](\S+) ([-.\d]+)", path.get_attribute("d"))
                wanted = zip(mark["x"][start:stop], mark["y"][start:stop], strict=True)
                assert drawn == [(str(x), str(y)) for x, y in wanted if x is not None]


def test_a_film_pauses_on_a_real_step_even_from_a_folder_with_no_server(visit, site):
    gestures.pause_on_a_real_step(visit(DESCENT, root=f"{site.as_uri()}/"))


@pytest.mark.parametrize("name", LESSONS)
def test_on_a_phone_the_lettering_is_legible(visit, name):
    page = visit(name, viewport={"width": 390, "height": 800})
    page.wait_for_timeout(200)  # for the narrow backdrop
    for panel in page.locator(".bestline-panels > div > svg").all():
        shrinkage = panel.evaluate("panel => panel.getScreenCTM().a")
        assert 10 * DPI / 72 * shrinkage >= 10.5  # ten-point lettering, in the screen's pixels
    for image in page.locator(".text_html > img").all():
        shrinkage = image.evaluate("img => img.getBoundingClientRect().width / img.naturalWidth")
        assert 10 * DPI / 72 * shrinkage >= 10.5


def test_on_a_phone_the_controls_stay_in_view_of_the_middle_panel(visit):
    page = visit(DESCENT, viewport=PHONE)
    middle = page.locator(".bestline-panels > div > svg").nth(1)
    middle.evaluate("panel => panel.scrollIntoView({block: 'center', behavior: 'instant'})")
    for control in [*page.get_by_role("slider").all(), page.get_by_role("button", name="Play")]:
        expect(control).to_be_in_viewport(timeout=5000)


def test_in_firefox_the_start_is_dragged_and_the_film_plays(firefox, book_address):
    firefox.goto(f"{book_address}{DESCENT}.html")
    firefox.evaluate(lab.UNSPOIL)
    firefox.wait_for_function("!!document.querySelector('.bestline-grip')")
    gestures.drag_and_play_in_firefox(firefox)


def test_the_start_follows_the_hand_and_the_run_arrives_from_there(visit):
    gestures.drag_the_start(visit(DESCENT))


def test_without_scripts_an_explorable_is_a_still_picture(visit):
    page = visit(LESSONS[0], java_script_enabled=False)
    for fold in page.locator(".spoiler > summary").all():
        fold.click()
    expect(page.locator(".book-explorable > img").first).to_be_visible()
    expect(page.get_by_text("The controls need JavaScript").first).to_be_visible()


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_has_its_download_its_formulas_and_its_answers_folded(visit, name):
    page = visit(name)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this notebook").click()
    assert download.value.suggested_filename == f"{Path(name).name}.ipynb"
    saved = nbformat.read(download.value.path(), 4)
    nbformat.validate(saved)
    assert [cell.id for cell in saved.cells].count("install") == bool(cells(name, "code"))
    saved.cells = [cell for cell in saved.cells if cell.id != "install"]
    assert saved == nbformat.read(ROOT / f"{name}.ipynb", 4)

    prose = "\n".join(cells(name, "markdown"))
    assert page.locator(".book-formula:has(math)").count() == prose.count("$$") // 2
    words = page.locator("article section > :is(p, ul, ol, .table-wrapper)").all_inner_texts()
    assert not re.findall(r"\\[a-z]+", " ".join(words)), "some LaTeX was left as it was typed"

    exercises = "\n".join(cells(name, "code")).count("bl.check(")
    assert page.locator("details:not([open]) > summary", has_text="worked").count() == exercises
    for_jupyter = "Not tried yet|to get the controls|Run the (next )?cell[,.]|its README"
    assert not re.search(for_jupyter, page.inner_text("article"))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_adds_at_most_three_megabytes_to_the_shared_files(visit, site, name):
    urls = visit(name).evaluate("performance.getEntries().map((entry) => entry.name)")
    files = {site.parent / urlsplit(url).path[1:] for url in urls if url.startswith("http")}
    own = sum(file.stat().st_size for file in files if "_static" not in file.parts)
    shared = sum(file.stat().st_size for file in files) - own
    print(f"{name}: {own / 1e6:.2f} MB, and {shared / 1e6:.2f} MB shared")
    assert 0 < own <= 3_000_000
    assert shared <= 1_000_000


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "viewport": PHONE}],
    ids=["light desktop", "dark phone"],
)
def test_a_page_fits_the_screen_and_has_no_serious_accessibility_fault(visit, name, look):
    from axe_playwright_python.sync_playwright import Axe

    page = visit(name, **look)
    page.evaluate(UNFOLD)
    page.wait_for_function("document.fonts.status == 'loaded' && !document.getAnimations().length")
    assert (
        page.locator(".content").evaluate("box => box.scrollWidth") <= page.viewport_size["width"]
    )
    violations = Axe().run(page, context="article").response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], node["html"][:200]) for each in serious for node in each["nodes"]] == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_one_side(visit, paper):
    from pypdf import PdfReader

    page = visit("notebooks/formulas")
    sides = PdfReader(io.BytesIO(page.pdf(format=paper, prefer_css_page_size=True))).pages
    assert len(sides) == 1
    printed = "".join(sides[0].extract_text().split())
    for heading in re.findall(r"(?m)^#+ (.*)", "\n".join(cells("notebooks/formulas", "markdown"))):
        assert heading.replace(" ", "") in printed


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        (
            "[lesson 3](03_uncertainty.ipynb#The-answer)",
            "[lesson 3](03_uncertainty.ipynb#the-answer)",
        ),
        ("[the data](../data/README.md)", "the data (`data/README.md`)"),
        ("[gone](gone.ipynb)", "[gone](gone.ipynb)"),
        ('`solvers["qr"](..)`', '`solvers["qr"](..)`'),
    ],
)
def test_links_are_rewritten_for_the_book(written, wanted):
    from book_links import relink

    pages = [ROOT / f"{name}.ipynb" for name in NOTEBOOKS]
    assert relink(written, pages[0], pages) == wanted


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        ("a = b = c", ["a", " = b", " = c"]),
        (r"\sum_{i = 1} x = 0", [r"\sum_{i = 1} x", " = 0"]),
        (r"\left(a = b\right) = c", [r"\left(a = b\right)", " = c"]),
        (r"\begin{cases} a = b \end{cases}", [r"\begin{cases} a = b \end{cases}"]),
    ],
)
def test_a_formula_may_wrap_only_outside_its_groups(latex, pieces):
    from book_formulas import split

    assert split(latex, at="(?= = )") == pieces


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("Run the cell, and drag the point.", "Drag the point."),
        ("Run the next cell. Raise **Readings**.", "Raise **Readings**."),
        ("Type a number, and run the cell.", "Type a number, and press **Check**."),
        (
            "Start it as its README says.",
            "Start it as [the installation page](../install.md) says.",
        ),
        ("Choose. Then run the next cell, and move it.", "Choose. Then move it."),
        ("Edit it, and run that cell again.", "Edit it, and run that cell again (in Jupyter)."),
        ("Look at the run of the cells.", "Look at the run of the cells."),
    ],
)
def test_what_is_said_to_someone_in_jupyter_is_reworded(written, wanted):
    from book_wording import for_the_page

    assert for_the_page(written) == wanted
