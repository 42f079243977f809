"""A line fitted to a user's table: in a few lines of text, and as one page to hand in."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import numpy as np
import pandas as pd

from bestline.errors import DataError
from bestline.maths.result import Fit
from bestline.show import saving
from bestline.show.derived import Derived
from bestline.show.findings import Finding, findings, nouns
from bestline.show.rounding import plus_minus
from bestline.units import slope_unit, unit

if TYPE_CHECKING:  # matplotlib is slow to load, and printing does not need it
    from bestline.show.canvas import Picture

MOST_ROWS = 200
TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader("bestline.show", "."), autoescape=True)


class Report:
    """What a straight line fitted to columns of `table` shows. Print it, or `save` it.

    Parameters
    ----------
    fit : a line in one x
    table : one row for each row that was given to the fit
    source, title, author, date : for the heading
    notes : anything that the reader should know, such as why you dropped a point
    result : the quantity that you wanted, from `derive`
    readings : columns of `table` to list as well, such as those that x and y were made from
    unwanted : rows that you took out of `table` by choice, to be listed
    remarks : sentences on how the points were made, to go under the line

    Examples
    --------
    >>> import bestline as bl
    >>> spring = bl.load("spring")
    >>> print(Report(bl.fit(spring["mass_g"], spring["extension_cm"]), spring).line())
    A straight line, fitted to 9 points
    slope      0.10415 ± 0.00045 cm/g, 95 % interval [0.10309, 0.10521]
    intercept  -0.176 ± 0.073 cm, 95 % interval [-0.348, -0.004]
    ± is one standard error, from the scatter alone.
    """

    def __init__(
        self,
        fit: Fit,
        table: pd.DataFrame,
        source: str = "",
        notes: str = "",
        *,
        title: str = "",
        author: str = "",
        date: str = "",
        result: Derived | None = None,
        readings: Sequence[str] = (),
        unwanted: pd.DataFrame | None = None,
        remarks: Sequence[str] = (),
    ) -> None:
        if not isinstance(fit, Fit):
            raise DataError(
                "A report needs a line from `fit`. For York's, use show.fit and derive."
            )
        if len(table) != fit.n + len(fit.dropped):
            raise DataError("The table and the fit have different rows. Give the table you fitted.")
        if unknown := [name for name in readings if name not in table]:
            raise DataError(f"The table has no column {unknown[0]!r} to list among the readings.")
        self.fit, self.source, self.notes, self.remarks = fit, source, notes, remarks
        self.subject = f"{fit.y_name} against {fit.x_names[0]}"
        self.title, self.author, self.date = title or self.subject, author, date
        self.result = result
        self.lines = table.index.delete(list(fit.dropped))
        self.noun, _ = nouns(table.index)
        self.findings: list[Finding] = findings(fit, self.lines)
        self.not_table: dict[int, str] = table.attrs.get("left_out", {})
        self.incomplete = table.iloc[list(fit.dropped)]
        self.unwanted = table[:0] if unwanted is None else unwanted
        weighted = fit.weights is not None and fit.sigma is None
        self.why = "a value is missing or its weight is zero" if weighted else "a value is missing"
        self.decimals: dict[str, int] = table.attrs.get("decimals", {})
        listed = np.delete(np.arange(len(table)), list(fit.dropped))[:MOST_ROWS]
        self.readings = {name: table[name].iloc[listed] for name in readings}
        sheet, cells = table.attrs.get("sheet"), table.attrs.get("cells")
        of_sheet = f" of the sheet “{sheet}”" if sheet else ""
        self.place = f"Read from cells {cells}{of_sheet}." if cells else ""

    def line(self) -> str:
        """The slope and the intercept, with their errors and units."""
        fit, x = self.fit, self.fit.x_names[0]
        model = "A straight line" if fit.has_intercept else "A line through the origin"
        weighted = "" if fit.weights is None else " weighted"
        rows = [f"{model}, fitted to {fit.n:,}{weighted} points"]
        terms = [("slope", -1, slope_unit(x, fit.y_name)), ("intercept", 0, unit(fit.y_name))]
        for name, i, units in terms[: len(fit.coefficients)]:
            error = fit.uncertain[i].std_dev
            rows.append(
                f"{name:<10} {plus_minus(fit.tidy_coefficients[i], error)} {units}".rstrip()
            )
            if error > 0:
                ends = [
                    re.sub(r"[()]| ± [\d.]+", "", plus_minus(v, error)) for v in fit.confint()[i]
                ]
                rows[-1] += f", 95 % interval [{', '.join(ends)}]"
        basis = "the scatter alone" if fit.sigma is None else "the stated uncertainties"
        return "\n".join([*rows, f"± is one standard error, from {basis}."])

    def verdicts(self) -> list[tuple[str, str]]:
        """The findings, or what it means that there are none."""
        if self.fit.dof < 2:
            nothing = "Too few points to check.", "Measure more, and spread them out."
        else:
            nothing = "The checks found nothing.", "They can miss a fault: look at the residuals."
        return [(finding.title, finding.text) for finding in self.findings] or [nothing]

    def gaps(self) -> str:
        """Which rows of the table could not be fitted."""
        lines = self.incomplete.index.unique()
        listed = ", ".join(map(str, lines[:10]))
        if len(lines) > 10:
            listed += f" … ({len(lines):,} in all)"
        noun = self.noun if len(lines) == 1 else f"{self.noun}s"
        if lines.isin(self.lines).any():  # the other replicates on such a line were fitted
            noun = f"readings on {noun}"
        return f"Left out {noun} {listed}: {self.why}." if listed else ""

    def __repr__(self) -> str:
        names = dict.fromkeys([self.title, self.subject])
        heading = "\n".join(filter(None, [*names, self.place, self.line()]))
        said = [repr(self.result) if self.result else "", *self.remarks, self.gaps()]
        said += [" ".join(verdict) for verdict in self.verdicts()]
        return "\n\n".join([heading, *(textwrap.fill(words, 80) for words in said if words)])

    def picture(self) -> "Picture":
        """The fit and its residuals. Its `save` writes the figure alone."""
        from bestline.show import figures

        return figures.fit(self.fit, band="mean" if self.fit.dof else None)

    def overview(self) -> str:
        """The figure, the result and the findings, as a piece of HTML."""
        from bestline.show import figures, rendering

        fit = self.fit
        figure = figures.drawing(fit, fit.x_names[0], fit.y_name, "mean" if fit.dof else None, True)
        svg = rendering.inline_svg(figure)
        return TEMPLATES.get_template("overview.html").render(report=self, svg=svg)

    def page(self) -> bytes:
        """The whole report, as one HTML file."""
        left_out: list[tuple[object, str, str]]
        left_out = [(line, "Not part of the table", text) for line, text in self.not_table.items()]
        for why, lost in [(self.why.capitalize(), self.incomplete), ("By choice", self.unwanted)]:
            for line, row in lost[:MOST_ROWS].iterrows():
                cells = row.astype(object).where(row.notna(), "")
                left_out.append((line, why, " | ".join(map(str, cells))))
        left_out.sort(key=lambda row: f"{row[0]!s:>12}")
        headings, columns = zip(*self._columns(), strict=True)
        rows = list(zip(self.lines[:MOST_ROWS], *columns, strict=True))
        page = TEMPLATES.get_template("report.html").render(
            report=self, headings=headings, rows=rows, left_out=left_out[:MOST_ROWS]
        )
        return page.encode(errors="replace")

    def _columns(self) -> list[tuple[str, list[str]]]:
        """Each heading of the table of data, with its cells."""
        fit, first = self.fit, slice(MOST_ROWS)
        data = {**self.readings, fit.x_names[0]: fit.x[first], fit.y_name: fit.y[first]}
        columns = [(name, _written(data[name], self.decimals.get(name, 0))) for name in data]
        in_unit = f" ({unit(fit.y_name)})".removesuffix(" ()")
        if fit.sigma is not None:
            places = self.decimals.get(fit.y_name, 0)
            columns.append((f"Uncertainty in y{in_unit}", _written(fit.sigma[first], places)))
        elif fit.weights is not None:
            columns.append(("Weight", _written(fit.weights[first])))
        misses = np.zeros(fit.n) if fit.is_perfect else fit.residuals
        places = 2 - int(np.floor(np.log10(np.abs(misses).max() or 1)))  # three figures
        return [*columns, (f"Residual{in_unit}", _written(misses[first].round(places)))]

    def save(self, path: str | Path) -> None:
        """Write the page. It replaces an earlier report, but never any other file."""
        if Path(path).suffix.lower() not in ("", ".html", ".htm"):
            raise DataError(
                f"A report is a web page, so it cannot be {path}. Choose another name, ending in "
                ".html. For a PDF, open that page in a browser, and choose Print, then Save as PDF."
            )
        saving.save(path, self.page(), "report", mark="Bestline")


def _written(column: Any, recorded: int = 0) -> list[str]:
    """Every value to the same place: the one that was recorded, or the first that loses nothing."""
    cells = pd.Series(column).infer_objects()
    values = cells[np.isfinite(cells)].to_numpy() if cells.dtype.kind == "f" else np.empty(0)
    if not len(values):
        return ["" if pd.isna(cell) else str(cell) for cell in cells]
    largest = np.abs(values).max() or 1
    kind = "f" if 1e-6 <= largest < 1e13 else "e"
    whole_digits = int(np.floor(np.log10(largest))) + 1 if kind == "f" else 1
    for places in range(14 - whole_digits):
        if np.allclose([float(f"{v:.{places}{kind}}") for v in values], values, 1e-14, 0):
            break
    else:  # worked out, not read, so give about five figures of its range
        places = max(0, 5 - whole_digits + int(np.log10(largest / (np.ptp(values) or largest))))
    places = max(places, recorded) if kind == "f" else places
    return ["" if pd.isna(cell) else f"{cell:z.{places}{kind}}" for cell in cells]
