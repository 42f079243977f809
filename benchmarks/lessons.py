"""Each lesson's time and peak memory: uv run --group benchmarks python benchmarks/lessons.py

The time runs from starting a fresh kernel to the end of the last cell. Linux only.
"""

import time

import nbformat
from nbclient import NotebookClient

from bestline.tables.bundled import NOTEBOOKS

PEAK = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"

if __name__ == "__main__":
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        client = NotebookClient(notebook, store_widget_state=False)
        start = time.perf_counter()
        with client.setup_kernel():
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)
            seconds = time.perf_counter() - start
        megabytes = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        print(f"{path.stem:22} {seconds:4.1f} s {megabytes:4.0f} MB")
