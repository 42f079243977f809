"""The Python that repeats an analysis, for the panel's "To repeat this fit"."""

from typing import Any

import pandas as pd

from bestline.course import analysis
from bestline.course.analysis import Choices, Errors, Plan, Quantity


def script(table: pd.DataFrame, source: str, options: dict[str, Any], choices: Choices) -> str:
    """`source` is the code for the file's name, and `options` are those given to `read`."""
    steps = analysis.plan(table, choices)
    reading = ", ".join([source, *(f"{name}={value!r}" for name, value in options.items())])
    unwanted = analysis.lines_to_leave_out(table, choices.leave_out)
    drop = f".drop({unwanted})" if unwanted else ""
    lines = [f"table = bl.read({reading}){drop}", *_points(table, steps, choices.times)]
    sigma = ", sigma=sigma" if steps.sigmas else ""
    origin = ", intercept=False" if choices.through_origin else ""
    lines += [f"fit = bl.fit(x, y{sigma}{origin})", "print(fit)"]
    if choices.result or choices.accepted is not None:
        name, unit, formula = analysis.wanted(choices.result or "slope = slope")
        function = f"lambda slope, intercept: {formula.python(str, uncertain=True)}"
        accepted = "" if choices.accepted is None else f", accepted={choices.accepted}"
        lines += [
            f"result = bl.derive(fit, {function}, {name!r}, {unit!r}{accepted})",
            "print(result)",
        ]

    body = "\n".join(lines)
    imports = {
        "np.": "import numpy as np",
        "pd.": "import pandas as pd",
        "umath.": "from uncertainties import umath",
        "uarray(": "from uncertainties.unumpy import uarray",
        "bl.": "import bestline as bl",
        "read(EXAMPLE": "from bestline.course.panel import EXAMPLE",
    }
    return "\n".join([*(line for use, line in imports.items() if use in body), "", body])


def _points(table: pd.DataFrame, steps: Plan, times: str | None) -> list[str]:
    """The lines that set x, y and any sigma."""

    def column(name: str) -> str:
        code = f"table[{name!r}]"
        if name not in steps.clocks:
            return code
        if dates := analysis.date_column(table, name):
            code = f"(table[{dates!r}].ffill() + ' ' + {code}).rename({name!r})"
        form = f", {times!r}" if times else ""
        return f"bl.elapsed({code}{form}{'' if steps.clocks[name] else ', from_first=False'})"

    def values(quantity: Quantity) -> str:
        if isinstance(quantity, str):
            return column(quantity)
        return f"({quantity.python(column)}).rename({analysis.label(quantity)!r})"

    def spread(sigma: Quantity | float) -> str:
        return repr(sigma) if isinstance(sigma, float) else values(sigma)

    def errors(y: Quantity, sigmas: Errors) -> str:
        if isinstance(y, str):
            return spread(sigmas[y])
        names = analysis.sources(y)
        arrays = ", ".join(f"uarray({column(n)}, {spread(sigmas.get(n, 0.0))})" for n in names)
        if len(names) == 1:
            each = f"({y.python(lambda _: 'v', uncertain=True)}).std_dev for v in {arrays}"
        else:
            carried = y.python(lambda name: f"v[{names.index(name)}]", uncertain=True)
            each = f"({carried}).std_dev for v in zip({arrays})"
        return f"pd.Series([{each}], table.index)"

    x, ys = values(steps.x), [values(y) for y in steps.ys]
    sigmas = [errors(*pair) for pair in zip(steps.ys, steps.sigmas, strict=False)]
    if len(ys) > 1:
        x = f"pd.concat([{x}] * {len(ys)})"
        ys = [f"pd.concat([{', '.join(ys)}]).rename({analysis.y_label(steps.ys)!r})"]
        if any("table[" in sigma for sigma in sigmas):
            each = [s if "table[" in s else f"pd.Series({s}, table.index)" for s in sigmas]
            sigmas = [f"pd.concat([{', '.join(each)}])"]
    return [f"x = {x}", f"y = {ys[0]}", *(f"sigma = {sigma}" for sigma in sigmas[:1])]
