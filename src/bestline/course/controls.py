"""The panel's menus and boxes, and how they are laid out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ipywidgets as ui

STYLE = Path(__file__).with_name("panel.css")
ENCODINGS = {
    "as the file shows": "",
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Baltic": "cp1257",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Chinese": "gb18030",
    "Japanese": "cp932",
    "Korean": "cp949",
    "Unicode": "utf-8",
}
TIMES = {
    "as the file shows": "",
    "day first": "day-first",
    "month first": "month-first",
    "year first": "year-first",
    "hours:minutes": "h:mm",
    "minutes:seconds": "m:ss",
}


def _box(label: str, example: str) -> ui.Text:
    return ui.Text(description=label, placeholder=example, continuous_update=False)


class Controls:
    def __init__(self) -> None:
        self.path = _box("File", "its name")
        self.upload = ui.FileUpload(description="Upload")
        self.again = ui.Button(description="Read it again")
        self.cells = ui.Textarea(description="Or paste", placeholder="cells, with their headings")
        self.paste = ui.Button(description="Use pasted cells")

        self.sheet, self.table = ui.Dropdown(description="Sheet"), ui.Dropdown(description="Table")
        self.rectangle = _box("Cells", "found for you, or such as A3:B9")
        marks = {"as the file shows": "", "point": ".", "comma": ","}
        self.decimal = ui.Dropdown(description="Decimal", options=marks)
        self.encoding = ui.Dropdown(description="Letters", options=ENCODINGS)
        self.times = ui.Dropdown(description="Times", options=TIMES)
        self.reading = [self.sheet, self.table, self.rectangle, self.decimal, self.encoding]

        self.x, self.y, self.sigma = (ui.Dropdown(description=d) for d in ("x", "y", "SD of y"))
        self.x_formula = _box("x formula", "none, or such as 1/T")
        self.y_formula = _box("y formula", "none, or such as T² (s²) = T^2")
        self.sigma_formula = _box("SD number", "none, or such as 0.01")
        self.repeats = ui.SelectMultiple(description="Replicates", rows=3)
        models = {"Straight line": True, "Through the origin": False}
        self.model = ui.Dropdown(description="Model", options=models)
        self.result = _box("Result", "such as g (m/s²) = 4*pi^2/slope")
        self.accepted = _box("Accepted", "such as 9.81")
        self.leave_out = _box("Leave out", "no lines, or such as 9, 12-14")
        self.fitting = [self.x, self.y, self.sigma, self.x_formula, self.y_formula]
        self.fitting += [self.sigma_formula, self.repeats, self.model, self.times]
        self.fitting += [self.result, self.accepted, self.leave_out]

        self.title, self.author, self.date = (
            ui.Text(description=d) for d in ("Title", "Name", "Date")
        )
        self.notes = ui.Textarea(description="Notes", placeholder="what a reader should know")
        self.heading = [self.title, self.author, self.date, self.notes]
        self.save, self.save_figure = (
            ui.Button(description=f"Save {d}") for d in ("report", "figure")
        )
        self.said, self.preview, self.view, self.saved = (ui.HTML() for _ in range(4))

    def widget(self) -> ui.VBox:
        rows = [
            [self.path, self.upload, self.again],
            [self.cells, self.paste],
            [self.said],
            [ui.HTML("<h4>What was read</h4>")],
            [self.sheet, self.table],
            [self.rectangle, self.decimal],
            [self.encoding, self.times],
            [self.preview],
            [ui.HTML("<h4>What to fit</h4>")],
            [self.x, self.x_formula],
            [self.y, self.y_formula],
            [self.sigma, self.sigma_formula],
            [self.model, self.repeats],
            [self.result, self.accepted],
            [self.leave_out],
            [self.view],
            [ui.HTML(f"<h4>Hand it in</h4><style>{STYLE.read_text('utf-8')}</style>")],
            [self.title, self.author],
            [self.date, self.notes],
            [self.save, self.save_figure, self.saved],
        ]
        for wide in (self.said, self.preview, self.view):
            wide.layout.width = "98%"
        boxes = [ui.Box(row, layout={"flex_flow": "row wrap"}) for row in rows]
        return ui.VBox(boxes).add_class("bestline-own")


def offer(menu: Any, options: Mapping[str, Any], wanted: Any) -> None:
    """Fill a menu, and choose `wanted` or else the first option."""
    if tuple(options.items()) != menu.options:
        menu.options = tuple(options.items())
        menu.index = None  # or the browser, told of no change, would leave the menu blank
    values = list(options.values())
    menu.index = values.index(wanted) if wanted in values else 0
    menu.disabled = len(values) < 2


def reset(control: Any) -> None:
    if isinstance(control, ui.Dropdown):
        control.index = 0 if control.options else None
    else:
        control.value = type(control.value)()
