"""The lesson plans and the teacher's guide keep in step with the lessons."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
GUIDE = ROOT / "teaching" / "README.md"
PLANS = {path.stem: path for path in sorted((ROOT / "teaching" / "plans").glob("*.md"))}
TAUGHT = [*ROOT.glob("notebooks/[0-9]*.ipynb"), *ROOT.glob("notebooks/primer_*.ipynb")]
LESSONS = {path.stem: nbformat.read(path, 4) for path in sorted(TAUGHT)}


def source(name, kind):
    return "\n\n".join(cell.source for cell in LESSONS[name].cells if cell.cell_type == kind)


def duration(name):
    stated = re.search(r"(?:\*\*Time\.\*\* About|takes) (\w+) minutes", source(name, "markdown"))
    return int(stated[1].replace("five", "5"))


def table(path, heading):
    """The rows of the table under a heading, its own headings first."""
    section = path.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\|(?!-)(.*)\|$", section)
    return [[cell.strip() for cell in row.split("|")] for row in rows]


def test_every_lesson_has_a_plan():
    assert LESSONS
    assert list(PLANS) == list(LESSONS)


@pytest.mark.parametrize("name", PLANS)
def test_the_minutes_add_up_to_the_lessons_duration(name):
    assert sum(int(row[0]) for row in table(PLANS[name], "The plan")[1:]) == duration(name)
    assert f"\n{duration(name)} minutes." in PLANS[name].read_text("utf-8")


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_follows_the_lessons_sections_and_exercises(name):
    rows = table(PLANS[name], "The plan")[1:]
    assert [row[1] for row in rows] == re.findall(r"(?m)^## (.*)", source(name, "markdown"))
    exercises = re.findall(r'bl\.check\(\s*"(\w+)"', source(name, "code"))
    named = ", ".join(row[2] for row in rows if row[2])
    assert named == ", ".join(f"{n} `{each}`" for n, each in enumerate(exercises, 1))


@pytest.mark.parametrize(
    "name", [name for name in PLANS if "show.explore(" in source(name, "code")]
)
def test_a_demonstration_names_the_lessons_sliders(name):
    labels = re.findall(r'show\.slider\(\s*"([^"]+)"', source(name, "code"))
    assert table(PLANS[name], "Demonstrate")[0][:-1] == labels


@pytest.mark.parametrize("path", [GUIDE, *PLANS.values()], ids=lambda path: path.stem)
def test_links_lead_to_files_that_exist(path):
    targets = re.findall(r"\]\((?!#|https?:)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).is_file()] == []


@pytest.mark.parametrize(
    "schedule",
    ["One lab afternoon", "The laboratory route", "The machine-learning route", "The whole course"],
)
def test_a_schedule_adds_up_and_teaches_prerequisites_first(schedule):
    taught = {"glossary", "formulas"}  # these are for looking things up
    for _, what, minutes, *homework in table(GUIDE, schedule)[1:]:
        names = re.findall(r"plans/(\w+)\.md", what)
        assert not names or sum(map(duration, names)) == int(minutes)
        for name in names + re.findall(r"`(primer_\w+)`", "".join(homework)):
            needs = re.search(r"(?s)\*\*You need\*\*.*?\n\n|$", source(name, "markdown"))[0]
            assert set(re.findall(r"\((\w+)\.ipynb\)", needs)) <= taught
            taught.add(name)
