"""`bestline.read`, told nothing, beside pandas, told everything.

Run as ``python benchmarks/reading.py``, on Linux or macOS.
"""

import logging
import resource
import sys
import tempfile
import timeit
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

import bestline

SIZES = (100, 100_000, 1_000_000)
FORMS = {  # a heading, a row, and what pandas must be told
    "plain CSV": ("time,voltage,current\n", "{:.2f},{:.4f},{:.4f}\n", {}),
    "title, units, decimal commas": (
        "Run 1\n\nt;U;T\ns;V;°C\n",
        "{:.2f};{:.4f};{:.4f}\n",
        {"skiprows": 3, "sep": ";", "decimal": ","},
    ),
    "aligned with spaces": ("time  voltage  current\n", "{:9.2f}{:9.4f}{:9.4f}\n", {"sep": r"\s+"}),
    "a column of labels": ("run,voltage,current\n", "run {:.0f},{:.4f},{:.4f}\n", {}),
    "name:value lines": (
        "Ready\n",
        "t:{:.2f},U:{:.4f},I:{:.4f}\n",
        {"skiprows": 1, "header": None},
    ),
}


def write(path: Path, form: str, rows: int) -> None:
    heading, row, told = FORMS[form]
    readings = np.random.default_rng(0).uniform(0, 10, (2, rows))
    with path.open("w", encoding="utf-8") as file:
        file.write(heading)
        for line in map(row.format, np.arange(rows) / 100, *readings):
            file.write(line.replace(".", told.get("decimal", ".")))


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(path: Path, small: Path, form: str, rows: int) -> tuple[float, float, float]:
    """Our best time, that of pandas, and our rise in peak memory once the libraries are loaded."""
    logging.disable()
    bestline.read(small)
    before = peak_megabytes()
    assert bestline.read(path).shape == (rows, 3)
    memory = peak_megabytes() - before
    ours = min(timeit.repeat(lambda: bestline.read(path), number=1, repeat=3))
    theirs = min(timeit.repeat(lambda: pd.read_csv(path, **FORMS[form][2]), number=1, repeat=3))
    return ours, theirs, memory


def main() -> None:
    print("| Form | Rows | Time (s) | Speed, as a share of pandas' | Memory (MB) |")
    print("|---|--:|--:|--:|--:|")
    # A new process for each file, because peak memory never goes down.
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as p,
    ):
        path, small = Path(folder, "log.txt"), Path(folder, "small.txt")
        for form in FORMS:
            write(small, form, 10)
            for rows in SIZES:
                write(path, form, rows)
                ours, theirs, memory = p.submit(measure, path, small, form, rows).result()
                print(f"| {form} | {rows:,} | {ours:.3f} | {theirs / ours:.2f} | {memory:.0f} |")


if __name__ == "__main__":
    main()
