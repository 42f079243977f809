"""Time `bestline progress` on a class of 300: python benchmarks/progress.py

Each student has a whole copy of the course. The yardstick only parses the same files as JSON.
"""

import contextlib
import io
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from bestline.course.cli import main
from bestline.course.workspace import copy_course

STUDENTS = 300

with tempfile.TemporaryDirectory() as scratch:
    course, homes = Path(scratch, "course"), Path(scratch, "homes")
    copy_course(course)
    for student in range(STUDENTS):
        shutil.copytree(course, homes / f"s{student}/my-course", copy_function=os.link)
    files = list(homes.rglob("*.ipynb"))

    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        main(["progress", str(homes), "--json"])
    ours = time.process_time() - start
    assert len(json.loads(output.getvalue())) == STUDENTS

    start = time.process_time()
    for file in files:
        json.loads(file.read_bytes())
    parsing = time.process_time() - start

    size = sum(file.stat().st_size for file in files) / 1e9
    print(f"{STUDENTS} students, {len(files):,} notebooks, {size:.1f} GB")
    print(f"progress {ours:.1f} s of CPU, {ours / parsing:.2f} times what parsing alone takes")
