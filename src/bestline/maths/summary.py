"""A fit's printed summary, laid out like that of R's `lm`."""

import math

import numpy as np

from bestline.maths.model import Scale, design_matrix, weigh
from bestline.maths.statistics import Statistics


def summary(fit: Statistics) -> str:
    return "\n\n".join("\n".join(part(fit)) for part in (_model, _coefficients, _quality))


def _model(fit: Statistics) -> list[str]:
    weighted = fit.weights is not None
    kind = "Weighted least-squares" if weighted else "Least-squares"
    terms = ", ".join(fit.terms[1:] if fit.has_intercept else fit.terms)
    origin = "" if fit.has_intercept else ", through the origin"
    lines = [f"{kind} fit of {fit.y_name} on {terms}{origin}: {fit.n} points"]
    if fit.dropped:
        lines.append(f"Rows left out (a missing value or weight zero): {len(fit.dropped)}")
    if not fit.dof:
        lines.append("There are no more points than coefficients, so the scatter is unknown.")
    elif fit.is_perfect:
        lines.append("The points fit perfectly: any scatter shown below is only rounding error.")
    else:
        values = np.quantile(fit.weighted_residuals, [0, 0.25, 0.5, 0.75, 1])
        values[np.abs(values) < 1e-9 * np.abs(values).max()] = 0  # rounding error, not a residual
        pairs = zip(("min", "1Q", "median", "3Q", "max"), values, strict=True)
        quartiles = ", ".join(f"{name} {value:.4g}" for name, value in pairs)
        lines.append(f"{'Weighted residuals' if weighted else 'Residuals'}: {quartiles}")
    return lines


def _coefficients(fit: Statistics) -> list[str]:
    test = "t" if fit.sigma is None else "z"
    rows = [("", "Estimate", "Std. error", f"{test} value", "p value")]
    columns = fit.terms, fit.coefficients, fit.std_errors, fit.t_values, fit.p_values
    for name, value, error, t, p in zip(*columns, strict=True):
        # Show the estimate at least as far as the second digit of its standard error.
        digits = min(max(6, int(math.log10(abs(t))) + 3), 10) if 1 < abs(t) < math.inf else 6
        t_text = f"{t:.3f}" if abs(t) < 1e4 else f"{t:.3g}"
        rows.append((name, f"{value:.{digits}g}", f"{error:.5g}", t_text, _p(p)))
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]


def _quality(fit: Statistics) -> list[str]:
    # Near 1, the digits that matter in R² come after the nines.
    gap = 1 - fit.r_squared
    digits = min(max(4, 2 - int(math.log10(gap))), 10) if gap > 0 else 4
    about = "" if fit.has_intercept else " (both measured about zero)"
    slopes = len(fit.terms) - fit.has_intercept
    lines = [
        f"Residual standard deviation: {fit.residual_sd:.4g} on {fit.dof} degrees of freedom",
        f"R²: {fit.r_squared:.{digits}f}, adjusted R²: {fit.adj_r_squared:.{digits}f}{about}",
        f"F: {fit.f_statistic:.4g} on {slopes} and {fit.dof} degrees of freedom, "
        f"p value: {_p(fit.f_p_value)}",
        f"AIC: {fit.aic:.3f}, BIC: {fit.bic:.3f}",
    ]
    if fit.sigma is not None:
        from scipy.special import chdtrc

        p = chdtrc(fit.dof, fit.chi_squared) if fit.dof else math.nan
        lines.append(f"χ²: {fit.chi_squared:.4g} on {fit.dof} degrees of freedom, p value: {_p(p)}")
    if fit.method == "normal":
        singular = np.linalg.svdvals(weigh(design_matrix(fit.x, fit, Scale()), fit))
        lost = 2 * math.log10(singular[0] / max(singular[-1], singular[0] * 1e-16))
        lines.append(
            f"Condition number of XᵀX: {'over 1e+30' if lost > 30 else f'{10**lost:.2g}'}, "
            f"so up to {min(lost, 16):.0f} of 16 digits may be lost"
        )
    return lines


def _p(p: float) -> str:
    return "< 2e-16" if p < 2e-16 else f"{p:.3g}"
