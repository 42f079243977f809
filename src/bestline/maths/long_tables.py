"""A short cut to R and Qᵀy, which makes the fit of a long table nearly twice as quick."""

import numpy as np

from bestline.maths import Floats
from bestline.maths.solvers import qr


def factorise_quickly(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    """XᵀX = RᵀR, so XᵀX gives R too. That is safe only if the columns are far from collinear."""
    if len(y) < 5000:
        return qr(X, y)
    with np.errstate(all="ignore"):
        XtX, Xt_y = X.T @ X, X.T @ y
    lengths = np.sqrt(XtX.diagonal())
    in_range = 1e-40 < lengths.min() <= lengths.max() < 1e40 and 1e-200 < abs(Xt_y).max() < 1e200
    if not in_range or np.linalg.cond(XtX / np.outer(lengths, lengths)) > 100:  # two digits
        return qr(X, y)
    R = np.asarray(np.linalg.cholesky(XtX).T, float)
    return R, np.asarray(np.linalg.solve(R.T, Xt_y), float)
