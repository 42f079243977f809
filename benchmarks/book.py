"""How long a verdict takes in a built book: uv run --group book python benchmarks/book.py dist/book

The yardstick is the same Pyodide in a worker, loading the same NumPy and nothing else. Each start
is in a fresh browser context, so nothing is cached, and the two kinds take turns.
"""

import statistics
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "book/_extensions")]

import lab  # noqa: E402
from book_site import serving  # noqa: E402
from in_browser.trial import typed  # noqa: E402

from bestline.course.checking import find  # noqa: E402
from bestline.course.exercises import Function  # noqa: E402

LESSONS = ["01_best_line", "10_gradient_descent"]
STARTS = 3
BARE = """async (folder) => {
    const script = `
        const { loadPyodide } = await import("${folder}pyodide.mjs");
        const numpy = fetch("${folder}numpy.zip").then((response) => response.arrayBuffer());
        const python = await loadPyodide();
        python.unpackArchive(await numpy, "zip");
        postMessage(python.runPython("import numpy; float(numpy.mean([1, 2]))"));`;
    const start = performance.now();
    const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    await new Promise((done) => (new Worker(url, { type: "module" }).onmessage = done));
    return performance.now() - start;
}"""
VERDICT = """async ([name, code]) => {
    const form = document.getElementById(`exercise-${name}`);
    form.querySelector("textarea").value = code;
    const start = performance.now();
    form.querySelector(".book-check").click();
    await new Promise((done) => new MutationObserver(done).observe(form, { attributes: true }));
    if (!["right", "wrong"].includes(form.dataset.status)) throw new Error(form.innerText);
    return performance.now() - start;
}"""


def answers(exercise):
    """A known mistake, an answer that fits none and so is searched longest, and the right one."""
    unknown = "answer = 1234.5"
    if isinstance(exercise, Function):
        unknown = f"{exercise.worked_answer()}\nright = {exercise.name}\n"
        unknown += f"{exercise.name} = lambda *given: np.add(right(*given), 0.37)"
    return {"known": typed(exercise, 0), "unknown": unknown, "right": exercise.worked_answer()}


with serving(Path(sys.argv[1]).resolve()) as address, lab.browser() as browser:

    def fresh(lesson):
        page = browser.new_page()
        page.goto(f"{address}notebooks/{lesson}.html")
        page.wait_for_function("!document.querySelector('.book-explorable > img')")
        return page

    ratios = []
    for _ in range(STARTS):
        with fresh(LESSONS[0]) as page:
            bare = page.evaluate(BARE, f"{address}python/")
        with fresh(LESSONS[0]) as page:
            first = page.evaluate(VERDICT, ["mean", find("mean").worked_answer()])
        ratios.append(first / bare)
        print(f"Bare Pyodide with NumPy {bare:.0f} ms, first verdict {first:.0f} ms")
    print(f"First verdict over bare: median {statistics.median(ratios):.2f}")

    times = {"known": [], "unknown": [], "right": []}
    for lesson in LESSONS:
        with fresh(lesson) as page:
            forms = page.locator(".book-exercise:has(textarea)").all()
            names = [form.get_attribute("data-name") for form in forms]
            page.evaluate(VERDICT, [names[0], "1 / 0"])
            for name in names:
                for kind, code in answers(find(name)).items():
                    times[kind].append(page.evaluate(VERDICT, [name, code]))
    for kind, each in times.items():
        print(f"Later, {kind}: median {statistics.median(each):.0f} ms, longest {max(each):.0f} ms")
