import numpy as np
import pandas as pd

other_baseline = 4.99
two_beams = 3.0


def where_lines_meet(x, y, g):
    first, second = (np.polyfit(x[g == group], y[g == group], 1) for group in (0, 1))
    return np.roots(first - second)[0]


def indicator_columns(labels, baseline):
    return pd.get_dummies(labels).drop(columns=baseline)


def slope_within_groups(x, y, labels):
    return np.linalg.lstsq(np.column_stack([x, pd.get_dummies(labels)]), y)[0][0]
