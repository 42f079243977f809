"""The drills. Each is a pure function from a random generator to one question."""

from .correlation import correlation
from .descent import descent
from .meaning import intervals, p_values
from .quantiles import quantiles
from .reporting import reporting
from .residuals import residuals

DRILLS = {
    drill.__name__: drill
    for drill in (
        correlation,
        reporting,
        intervals,
        p_values,
        residuals,
        quantiles,
        descent,
    )
}
