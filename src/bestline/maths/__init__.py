"""Numbers in, numbers out.

Read it in this order: first_steps, fitting, solvers, result, calibration, descent, york.
The rest can wait: inputs checks what comes in, sums adds quickly, and summary only prints.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
