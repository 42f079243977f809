"""Right answers, reached otherwise than the worked ones."""

from scipy import stats

readings_needed = 81


def slope_standard_error(x, y):
    return stats.linregress(x, y).stderr


def confidence_interval(slope, se, n):
    return list(stats.t.interval(0.95, n - 2, slope, se))


def reciprocal(slope, se):
    return [slope**-1, se / slope**2]


upper_end_for_the_wire = 0.0491 + stats.t.ppf(0.975, 4) * 0.0010
