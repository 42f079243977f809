"""`bestline fit`. It is apart from the other commands so that they need not wait for pandas."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import pandas as pd

from bestline.course.analysis import Choices, analyse
from bestline.show.derived import Derived
from bestline.show.report import Report
from bestline.tables.reader import read
from bestline.units import slope_unit, unit

STATISTICS = """slope intercept slope_se intercept_se n dof coefficients std_errors t_values
p_values covariance sse sst mse residual_sd mape r_squared adj_r_squared f_statistic f_p_value
aic bic chi_squared dropped"""


def run(asked: Namespace) -> None:
    reading = ("decimal", "sheet", "table", "cells", "encoding")
    table = read(asked.file, **{name: getattr(asked, name) for name in reading})
    choices = Choices(**{each.name: getattr(asked, each.name) for each in fields(Choices)})
    report = analyse(table, asked.file, choices)
    if asked.report:
        report.save(asked.report)
        print(f"The report is in {asked.report}.", file=sys.stderr)
    if asked.figure:
        report.picture().save(asked.figure)
        print(f"The figure is in {asked.figure}.", file=sys.stderr)
    print(json.dumps(_record(report, table), allow_nan=False) if asked.json else report)


def _record(report: Report, table: pd.DataFrame) -> dict[str, object]:
    fit = report.fit
    x, y = fit.x_names[0], fit.y_name
    values = {name: getattr(fit, name) for name in STATISTICS.split()} | {"confint": fit.confint()}
    unfitted = [*report.incomplete.index, *report.unwanted.index]
    incomplete = map(int, unfitted) if report.noun == "line" else ()
    return {
        **{name: _plain(value) for name, value in values.items()},
        "x_name": x,
        "y_name": y,
        "slope_unit": slope_unit(x, y),
        "intercept_unit": unit(y),
        "sheet": table.attrs["sheet"],
        "cells": table.attrs["cells"],
        "lines_left_out": sorted({*report.not_table, *incomplete}),
        "findings": [asdict(finding) for finding in report.findings],
        "remarks": list(report.remarks),
        "result": report.result and _result(report.result),
    }


def _result(result: Derived) -> dict[str, object]:
    numbers = ["value", "se"] if result.accepted is None else ["value", "se", "gap", "p_value"]
    words = {name: getattr(result, name) for name in ("name", "unit", "latex", "comment")}
    return words | {name: _plain(getattr(result, name)) for name in numbers}


def _plain(value: Any) -> object:
    """As JSON can hold it, with null for what is undefined or infinite."""
    return np.ma.masked_invalid(value).tolist()
