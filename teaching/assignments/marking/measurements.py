"""Each student's simulated measurements, from their ID and the class secret.

NumPy may change its random numbers between versions. Python promises not to change
`Random.random`, so everything here is drawn from that.
"""

import hmac
import random
import re
import runpy
import traceback
from pathlib import Path
from statistics import NormalDist

from bestline import DataError

Files = dict[str, str]  # name: contents


class Chance:
    def __init__(self, seed: bytes) -> None:
        self._next = random.Random(int.from_bytes(seed)).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def error(self, sd: float) -> float:
        return NormalDist(0, sd).inv_cdf(self.between(1e-9, 1 - 1e-9))


def measure(source: Path, secret: str, student: str) -> Files:
    """Run the simulation in `source`, an assignment's folder."""
    path = source / "measurements.py"
    seed = hmac.digest(secret.encode(), f"{source.name}/{student}".encode(), "sha256")
    try:
        files, again = (runpy.run_path(str(path))["measure"](Chance(seed)) for _ in range(2))
    except Exception as error:
        last_step = "".join(traceback.format_exception(error, limit=-1)[1:]).rstrip()
        raise DataError(f"Running measure(chance) in {path} failed:\n{last_step}") from None
    if not (isinstance(files, dict) and files and all(_is_file(*each) for each in files.items())):
        raise DataError(
            f"{path} must return plain file names, each with a list of lines, such as "
            '{"readings.csv": ["x,y", "1,2.1"]}.'
        )
    if files != again:
        raise DataError(
            f"{path} gives other numbers each time, so work could not be marked. "
            "Draw whatever is random from `chance`."
        )
    return {name: "\n".join([*lines, ""]) for name, lines in files.items()}


def _is_file(name: object, lines: object) -> bool:
    named = isinstance(name, str) and re.fullmatch(r"\w[\w.-]*(?<!\.py)(?<!\.ipynb)", name)
    return bool(named) and isinstance(lines, list) and all(isinstance(x, str) for x in lines)
