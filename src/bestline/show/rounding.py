"""A result written as a lab report would write it."""

import decimal
import math
import re
from typing import Any

import numpy as np
from sciform import Formatter

from bestline.errors import DataError
from bestline.maths.inputs import number_between, numbers, whole_number


def plus_minus(
    value: Any, uncertainty: float | None = None, digits: int = 2, *, latex: bool = False
) -> str:
    r"""Round the uncertainty to `digits` significant figures, and the value to match.

    A half rounds to the even digit: 0.125 becomes 0.12, and 0.135 becomes 0.14.

    Parameters
    ----------
    value : a number, or one that carries its own uncertainty, as those of `fit.uncertain` do
    latex : write it for LaTeX, to go between your own dollar signs

    Examples
    --------
    >>> plus_minus(0.99871, 0.0997)
    '1.00 ± 0.10'
    >>> plus_minus(1.2034e-9, 3.1e-11)
    '(1.203 ± 0.031)e-09'
    >>> from uncertainties import ufloat
    >>> print(plus_minus(ufloat(1.2034e-9, 3.1e-11), latex=True))
    (1.203 \pm 0.031) \times 10^{-9}
    """
    if hasattr(value, "std_dev"):
        if uncertainty is not None:
            raise DataError("This value has its own uncertainty. For the figures, write digits=.")
        value, uncertainty = value.nominal_value, value.std_dev
    elif uncertainty is None:
        raise DataError("Give a value and its uncertainty, or one number from fit.uncertain.")
    value = number_between(value, "value")
    digits = whole_number(digits, "digits", 1, 15)
    error = numbers(uncertainty, "uncertainty")
    if error.ndim or error < 0 or np.isinf(error):
        raise DataError(f"The uncertainty must be one number, zero or more, not {uncertainty!r}.")
    text = _rounded(value + 0.0, float(error), digits)  # adding zero turns −0 into 0
    return _as_latex(text) if latex else text


def _rounded(value: float, error: float, digits: int) -> str:
    if math.isnan(error):
        return f"{value:.12g} ± undefined"
    if error == 0:
        return f"{value:.12g} ± 0"
    if error < 1e-16 * abs(value):  # a float has no digit so far down
        return f"{value} ± {error:.{digits - 1}e}"
    plain = max(abs(value), error) >= 1e-4 and error < 1e5
    formatter = Formatter(
        round_mode="sig_fig", ndigits=digits, exp_mode="fixed_point" if plain else "scientific"
    )
    with decimal.localcontext(prec=40):  # room for the value's digits and the uncertainty's
        return str(formatter(value, error))


def _as_latex(text: str) -> str:
    text = re.sub(r"e([+-]\d+)", lambda power: rf" \times 10^{{{int(power[1])}}}", text)
    return text.replace("±", r"\pm").replace("undefined", r"\mathrm{undefined}")


def chance(p: float) -> str:
    """A p value, as a sentence gives it."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
