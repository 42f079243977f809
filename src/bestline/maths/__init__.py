"""Numbers in, numbers out.

The lessons' formulas are in first_steps, solvers, statistics, calibration, downhill and york.
The other files can wait: they check what comes in, look after the last digits, and print.
SciPy is imported only inside the functions that need a distribution or a root.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ROUNDING = 2.0**-52  # the relative gap between neighbouring floats
