"""Lesson 14's panel: from a file, an upload or pasted cells to a fit, its code and a report."""

import base64
import contextlib
import json
import mimetypes
import re
import tempfile
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import display

from bestline.course import columns, my_data
from bestline.course.analysis import Choices, analyse
from bestline.course.columns import ColumnQuestion
from bestline.course.controls import Controls, offer, reset
from bestline.course.preview import preview
from bestline.course.script import script
from bestline.errors import DataError, Question
from bestline.show.explorable import STILL_NOTE
from bestline.show.report import Report
from bestline.show.text import as_html
from bestline.tables import choosing
from bestline.tables.bundled import DATA
from bestline.tables.reader import Survey, left_out, survey

EXAMPLE = DATA / "untidy_example.txt"
MEMORY = my_data.FOLDER / ".panel.json"
CHOOSE, ONLY = {"choose one": ""}, {"the only one": ""}


class Panel(Controls):
    """It shows itself when it is the last line of a cell. With no `path`, it opens the example.

    With `remember`, it opens the file and the choices that it had last time, or else no file.
    """

    def __init__(self, path: str | Path = "", *, remember: bool = False) -> None:
        super().__init__()
        self.path.value, self.remember = str(path), remember
        self.frame: pd.DataFrame | None = None
        self.report: Report | None = None
        self.code = self.problem = ""
        self._busy = False
        self._kept: dict[str, Any] = {}  # choices that wait for their menus to be filled
        self._stored: list[Any] = []  # the outputs that a saved notebook keeps
        self._read_from: tuple[str, Any] = ("", None)
        if remember and not path:
            self._recall()

        self._on(self.path, self._new_file)
        self._on(self.upload, self._uploaded)
        self._on(self.sheet, self._new_sheet)
        for control in self.reading[1:]:
            self._on(control, self._read)
        for control in self.fitting:
            self._on(control, lambda: None)
        for control in self.heading:
            control.observe(lambda _: self._memorise(), "value")
        self.again.on_click(lambda _: self._update(self._read_again))
        self.paste.on_click(lambda _: self._update(self._pasted))
        self.save.on_click(lambda _: self._save("report.html", Report.save))
        self.save_figure.on_click(lambda _: self._save("figure.pdf", _save_figure))
        self._update(self._read)

    def _on(self, control: Any, step: Callable[[], None]) -> None:
        control.observe(lambda _: self._update(step), "value")

    def _update(self, step: Callable[[], None]) -> None:
        """Jupyter hides an error in a callback, and the last result must not stay on show."""
        if self._busy:  # it was the panel that moved the control, not the student
            return
        self._busy, self.report, self.code = True, None, ""
        self.said.value = self.saved.value = view = ""
        try:
            step()
            view = self._fit()
        except Exception as error:
            self.problem = _in_terms_of_menus(error)
            view = f'<p role="alert"><b>No fit yet.</b> {escape(self.problem)}</p>'
            if not isinstance(error, DataError):
                raise
        finally:
            self.save.disabled = self.save_figure.disabled = self.report is None
            self._busy = False
            self._memorise()
            for output in filter(None, self._stored):
                output.update(self._still(), raw=True)
            self.view.value = view  # last, so that saving the notebook keeps what is on show

    # Where the file comes from

    def _uploaded(self) -> None:
        (file,) = self.upload.value
        self.upload.value = ()  # so that the same file can be uploaded again
        name = Path(file["name"])
        again = re.fullmatch(
            rf"{re.escape(name.stem)}(-\d+)?{re.escape(name.suffix)}", self.file.name
        )
        self.path.value = my_data.keep(name.name, bytes(file["content"])).as_posix()
        if again:
            self.said.value = "This has the same name as the last file, so your choices are kept."
            self._read()
        else:
            self._new_file()

    def _pasted(self) -> None:
        if not self.cells.value.strip():
            raise DataError("Paste some cells into the box first.")
        self.path.value = my_data.keep("pasted.txt", f"{self.cells.value}\n".encode()).as_posix()
        self._new_file()

    def _new_file(self) -> None:
        self._forget(self.reading + self.fitting)
        self._read()

    def _new_sheet(self) -> None:
        self._forget([self.table, self.rectangle])
        self._read()

    def _read_again(self) -> None:
        before = self._read_from
        self._read()
        if self._read_from == before:
            self.said.value = f"{escape(self.file.name)} has not changed."
            if self.file.parent == my_data.FOLDER:
                self.said.value += (
                    " It is a copy. If you changed your own file, <b>Upload</b> it again."
                )

    def _forget(self, controls: list[Any]) -> None:
        for control in controls:
            reset(control)
            self._kept.pop(control.description, None)
            if control in (self.sheet, self.table, self.x, self.y):
                control.options = ()  # until the file has been read

    # From the file to a fit

    def _wanted(self, menu: Any) -> Any:
        return self._kept.pop(menu.description, menu.value)

    def _options(self) -> dict[str, Any]:
        names = ("sheet", "table", "cells", "decimal", "encoding")
        values = {name: control.value for name, control in zip(names, self.reading, strict=True)}
        return {name: value for name, value in values.items() if value}

    def _read(self) -> None:
        typed = self.path.value.strip().strip('"')  # Windows puts quotes round a copied path
        self.file, self.frame, self.preview.value = Path(typed or EXAMPLE), None, ""
        if self.remember and not typed:
            raise DataError("Upload a file, type its name, or paste some cells.")
        with contextlib.suppress(OSError):  # reading it gives the reason
            self._read_from = (typed, self.file.stat().st_mtime_ns)
        found = self._survey()
        self.preview.value = preview(found.sheet, None)
        table = found.choose(self.table.value or None)
        self.preview.value, self._shown = preview(found.sheet, table), (found.sheet, table)
        frame = found.frame(table)
        self._offer_columns(frame)
        self.frame = frame

    def _survey(self) -> Survey:
        """Open the file, and fill the menus of sheets and tables."""
        options = {name: value for name, value in self._options().items() if name != "table"}
        options["sheet"] = self._wanted(self.sheet) or 0
        try:
            found = survey(self.file, **options)
        except Question as question:
            if question.option == "sheet":
                offer(self.sheet, CHOOSE | {name: name for name in question.choices}, "")
            raise
        names = [*found.sheet.names, found.sheet.name] if found.sheet.name else []
        offer(self.sheet, {name: name for name in names} or ONLY, found.sheet.name)

        choices = choosing.choices(found.tables, most=200)
        tables = (
            CHOOSE | {f"{n}: {what}": n for n, what in choices.items()}
            if len(choices) > 1
            else ONLY
        )
        as_before = len(self.table.options) in (0, len(tables))  # or a number may mean another
        offer(self.table, tables, self._wanted(self.table) if as_before else "")
        return found

    def _offer_columns(self, frame: pd.DataFrame) -> None:
        """The same columns again, as after mending a typo, keep their choices."""
        names, first = columns.usable(frame), columns.candidates(frame)
        if len(first) < 2:
            raise DataError(f"A line needs two columns of numbers, and there are {len(first)}.")
        if self.repeats.options not in ((), tuple(names)):
            self._forget(self.fitting)
        options = {name: name for name in names}
        unknown = (
            "the ± in y's cells" if len(first) < len(names) and "±" in names[-1] else "not known"
        )
        offer(self.x, options, self._wanted(self.x) or first[0])
        offer(self.y, options, self._wanted(self.y) or first[1])
        offer(self.sigma, {unknown: ""} | options, self._wanted(self.sigma))
        repeats = self._wanted(self.repeats) or ()
        self.repeats.options = tuple(names)
        self.repeats.value = tuple(name for name in repeats if name in names)

    def _choices(self) -> Choices:
        chosen = []
        for menu, box in [
            (self.x, self.x_formula),
            (self.y, self.y_formula),
            (self.sigma, self.sigma_formula),
        ]:
            menu.disabled = bool(box.value.strip())
            chosen.append(box.value.strip() or menu.value)
        x, y, sigma = chosen
        if self.sigma_formula.value.strip().isdigit():  # not a column's position, as in the command
            sigma += ".0"
        try:
            accepted = float(self.accepted.value) if self.accepted.value.strip() else None
        except ValueError:
            raise DataError(
                "The Accepted box takes one number, such as 9.81 or 6.63e-34."
            ) from None
        return Choices(
            x=x,
            y=[y, *(name for name in self.repeats.value if name != y)],
            sigma=sigma,
            through_origin=not self.model.value,
            times=self.times.value or None,
            leave_out=self.leave_out.value.strip(),
            result=self.result.value.strip(),
            accepted=accepted,
            title=self.title.value,
            author=self.author.value,
            date=self.date.value,
            notes=self.notes.value,
        )

    def _fit(self) -> str:
        if self.frame is None:
            raise DataError(self.problem)
        choices = self._choices()
        report = analyse(self.frame, self.file, choices)
        self.preview.value = preview(*self._shown, unwanted=report.unwanted.index)
        source = "EXAMPLE" if self.file == EXAMPLE else repr(self.file.as_posix())
        self.report, self.code = report, script(self.frame, source, self._options(), choices)
        return (
            f"{report.overview()}<p>{left_out(self.frame)} To repeat this fit:</p>"
            f"<pre><code>{escape(self.code)}</code></pre>"
        )

    # What is kept

    def _save(self, ending: str, write: Callable[[Report, Path], None]) -> None:
        assert self.frame is not None  # or the button would be disabled
        try:
            with tempfile.TemporaryDirectory() as folder:
                write(analyse(self.frame, self.file, self._choices()), Path(folder, ending))
                content = Path(folder, ending).read_bytes()
            file = my_data.keep(f"{self.file.stem}-{ending}", content)
        except DataError as error:
            self.saved.value = escape(str(error))
            return
        link = f"data:{mimetypes.guess_type(ending)[0]};base64,{base64.b64encode(content).decode()}"
        download = f'<a download="{escape(file.name)}" href="{link}">Download it</a>'
        self.saved.value = f"Saved as {escape(file.as_posix())}. {download}"

    def _remembered(self) -> list[Any]:
        return [self.path, *self.reading, *self.fitting, *self.heading]

    def _memorise(self) -> None:
        if self.remember and self.path.value:
            values = {control.description: control.value for control in self._remembered()}
            with contextlib.suppress(OSError):  # the fit on show is worth having without it
                MEMORY.parent.mkdir(exist_ok=True)
                MEMORY.write_text(json.dumps(values | self._kept))

    def _recall(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._kept = json.loads(MEMORY.read_text())
        for control in self._remembered():
            if control.description in self._kept and getattr(control, "options", True):
                control.value = self._kept.pop(control.description)

    def __repr__(self) -> str:
        return repr(self.report) if self.report else f"No fit yet. {self.problem}"

    def _still(self) -> dict[str, str]:
        picture = self.report.picture()._repr_html_() if self.report else ""
        words = as_html(repr(self)).replace("\n", "<br>")
        html = f'<div class="bestline-stored">{picture}<p>{words}</p></div>'
        return {"text/plain": repr(self), "text/html": html}

    def _ipython_display_(self) -> None:
        """The controls, and then the result again, which is what a saved notebook keeps."""
        without_kernel = {"text/plain": "The panel's controls", "text/html": f"<i>{STILL_NOTE}</i>"}
        show: Any = display.display
        show(self.widget()._repr_mimebundle_() | without_kernel, raw=True)
        self._stored.append(show(self._still(), raw=True, display_id=True))


def _save_figure(report: Report, path: Path) -> None:
    report.picture().save(path)


def _in_terms_of_menus(error: Exception) -> str:
    if isinstance(error, Question):
        meanings = [what for what in error.choices.values() if error.option == "decimal"]
        either = " A point {}; a comma {}.".format(*meanings) if meanings else ""
        return f"{error.problem} Choose in the {error.option.capitalize()} menu.{either}"
    return error.problem if isinstance(error, ColumnQuestion) else str(error)
