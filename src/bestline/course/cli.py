"""The `bestline` command."""

import argparse
import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bestline.course.workspace import copy_course, open_lab, survey, update_lesson
from bestline.errors import DataError


def main(argv: Sequence[str] | None = None) -> int:
    words = _with_signs(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if "--" in words and words[0] != "fit" else len(words)
    arguments = _parser().parse_args(words[:split])
    if isinstance(sys.stdout, io.TextIOWrapper):  # an old console may have no ± or Cyrillic
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if arguments.command == "fit":
            from bestline.course.fit_command import run

            run(arguments)
            return 0
        if arguments.command == "progress":
            from bestline.course import progress

            progress.run(arguments)
            return 0
        _prepare(arguments.folder, update=arguments.command == "update")
        if arguments.command in ("lab", None):
            print("Starting JupyterLab. If no browser opens, go to the address below.", flush=True)
            open_lab(arguments.folder, words[split + 1 :])
    except DataError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _with_signs(given: Sequence[str]) -> list[str]:
    """argparse takes -ln(p) and -1.6e-19 for options, unless they are joined on with =."""
    words: list[str] = []
    for word in given:
        signed = re.match(r"-(?!-|[xyh]$)", word)
        if signed and words[-1:] in (["-x"], ["-y"], ["--result"], ["--accepted"]):
            word = f"{words.pop()}={word}"
        words.append(word)
    return words


def _prepare(folder: Path, update: bool) -> None:
    if update and not any(folder.glob("*.ipynb")):
        raise DataError(f"There is no copy of the course in {folder}. Give your copy's folder.")
    added = copy_course(folder)
    old, damaged = survey(folder)
    changed = f"{len(old)} to update" if update else "none changed"
    print(f"The course is in {folder}: {len(added)} files added, {changed}.")
    for path in damaged:
        print(f"{path.name} cannot be read. For a fresh one, rename it and run this again.")
    if update:
        for path in old:
            print(f"Updated {path.name}. Your old file is kept as {update_lesson(path)}")
    elif old:
        print(f"These have a newer edition: {', '.join(path.stem for path in old)}.")
        print(f'To get them, with your answers carried over, run: bestline update "{folder}"')


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bestline", description="A course in linear regression. With no command, it opens."
    )
    parser.set_defaults(folder=Path("my-course"))
    commands = parser.add_subparsers(dest="command")
    lab = commands.add_parser(
        "lab",
        help="copy the course, then open it in JupyterLab",
        epilog="Whatever follows -- goes to JupyterLab: bestline lab -- --port 9000",
    )
    copy = commands.add_parser("copy", help="add missing lessons and data; never overwrites")
    update = commands.add_parser("update", help="get newer editions, and keep your answers")
    for command in (lab, copy, update):
        command.add_argument(
            "folder", nargs="?", type=Path, default="my-course", help="default: my-course"
        )
    add = commands.add_parser("progress", help="what a student or a class has passed").add_argument
    add("folders", metavar="FOLDER", nargs="*", type=Path, help="or a zip; default: my-course")
    add("--page", metavar="OUT.html", type=Path, help="also write a page with no names, to project")
    add("--sheet", metavar="OUT.xlsx", type=Path, help="also write a spreadsheet")
    add("--json", action="store_true", help="print each student's exercises as JSON")
    fit = commands.add_parser(
        "fit",
        help="fit a line to a file of your own",
        epilog='A COLUMN is a heading, a position counted from 1, or a formula such as "ln(p)".',
    )
    _fit_options(fit)
    return parser


def _fit_options(fit: argparse.ArgumentParser) -> None:
    fit.add_argument("file", type=Path, help="a text file or a workbook")
    add = fit.add_argument_group("what to read; needed only if it asks").add_argument
    add("--sheet", metavar="NAME", default=0, help="of a workbook; default: the first visible one")
    add("--table", metavar="N", help='one of the tables that it lists, or "all" to join them')
    add("--cells", metavar="A1:B9", help="exactly this rectangle, headings included")
    add("--decimal", metavar="MARK", help='"." or ",", if the numbers do not show which')
    add("--times", metavar="FORM", help="day-first, month-first, year-first, h:mm or m:ss")
    add("--encoding", metavar="NAME", help="such as cp1250, if a heading has wrong letters")

    add = fit.add_argument_group("what to fit").add_argument
    add("-x", metavar="COLUMN", action=_Once, help="what you set; not needed with two columns")
    add(
        "-y",
        metavar="COLUMN",
        action="append",
        default=[],
        help="what you measured; repeat it for replicates",
    )
    add(
        "--sigma", metavar="COLUMN", action=_Once, help="the known SD of y as measured; or a number"
    )
    add("--leave-out", metavar="LINES", action=_Once, help="lines of the file, such as 9,12-14")
    add("--through-origin", action="store_true", help="fit no intercept")
    add("--result", metavar="FORMULA", action=_Once, help='such as "g (m/s^2) = 4*pi^2/slope"')
    add("--accepted", metavar="VALUE", type=float, help="compare the result, or else the slope")

    add = fit.add_argument_group("what to write").add_argument
    add("--json", action="store_true", help="print the statistics as JSON")
    add("--figure", metavar="OUT.pdf", type=Path, help="the figure alone, as PDF, SVG or PNG")
    add("--report", metavar="OUT.html", type=Path, help="a report to hand in")
    for part in ("title", "author", "date", "notes"):
        add(f"--{part}", metavar="TEXT", default="", help="for the report")


class _Once(argparse.Action):
    """argparse would keep the last of several, and say nothing."""

    def __call__(self, parser: Any, asked: Any, value: Any, option: str | None = None) -> None:
        if getattr(asked, self.dest) is not None:
            parser.error(f"give {option} only once")
        setattr(asked, self.dest, value)
