"""Find the verdicts that are stored in students' files. Nothing in them is run."""

import json
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from bestline.course.cells import NOT_A_NOTEBOOK, exercise_of
from bestline.course.uploads import UPLOAD
from bestline.course.workspace import EARLIER
from bestline.errors import DataError
from bestline.tables.bundled import NOTEBOOKS

STATUSES = {"blank": "Not tried yet.", "wrong": "Not yet.", "right": "Right."}  # worst first
LARGEST_FILE, MOST_PACKED = 50_000_000, 100  # bytes; a zip's contents over its own size
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
BEFORE_LESSON = rf"(.+?)[ _-]+(?:{'|'.join(LESSONS)})"
# Version 0.1.0 stored only a verdict's words. These are the ones that name no mistake.
UNNAMED = (
    r"`\w+\(.*\)` (gave|stopped|should)|\S+ is too |Close, but|Give one|Pass the f|Answer with"
)

UNREADABLE = (*NOT_A_NOTEBOOK, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)

Files = dict[PurePath, Callable[[], IO[Any]]]
Skip = Callable[[str], None]


@dataclass
class Student:
    name: str
    statuses: dict[str, str] = field(default_factory=dict)  # the best in any of their files
    mistakes: set[tuple[str, str]] = field(default_factory=set)  # exercise, and message

    def status(self, exercise: str) -> str:
        return self.statuses.get(exercise, "blank")

    def note(self, exercise: str, status: str, mistake: str) -> None:
        self.statuses[exercise] = max(self.status(exercise), status, key=list(STATUSES).index)
        if mistake:
            self.mistakes.add((exercise, mistake))


def read_students(paths: list[Path], skip: Skip, *, one_each: bool = False) -> list[Student]:
    """Everyone whose work is at these paths. `skip` is told of each file that cannot be read."""
    students: dict[str, Student] = {}
    for path in paths:
        found = _in_zip(path) if path.suffix.lower() == ".zip" else _on_disk(path, skip)
        files = {name: found[name] for name in sorted(found) if _may_hold_work(name)}
        anyone = False
        for name, owner in _owners(path, list(files), one_each and path.is_dir()).items():
            try:
                with files[name]() as file:
                    verdicts = list(_verdicts(file.read(LARGEST_FILE + 1), name.suffix.lower()))
            except UNREADABLE as error:
                reason = error if isinstance(error, DataError | OSError) else "it is damaged"
                skip(f"Skipped {name} in {path}: {reason}.")
                continue
            for verdict in verdicts:
                students.setdefault(owner, Student(owner)).note(*verdict)
                anyone = True
        if not anyone:
            students[str(path)] = Student(str(path))
    return list(students.values())


def _owners(path: Path, names: list[PurePath], one: bool) -> dict[PurePath, str]:
    """Whose each file is. A folder around them all is ignored, unless Moodle named it."""
    around = PurePath(os.path.commonpath([name.parent for name in names] or [Path()])).parts
    depth = next((i for i, part in enumerate(around) if "_assignsubmission_" in part), len(around))
    tops = {name: name.parts[depth] for name in names}
    uploaders = _uploaders(set(tops.values()))
    is_download = 2 * sum(top in uploaders for top in tops.values()) > len(tops)
    is_copy = any(f"{lesson}.ipynb" in tops.values() for lesson in LESSONS)
    if (one or is_copy) and not is_download:
        return dict.fromkeys(names, str(path))
    owners = {}
    for name, top in tops.items():
        found = re.match(BEFORE_LESSON, top)
        plain = name.stem if top == name.name else top
        if top == path.name and path.is_file():  # given by itself: another may have the same name
            plain = str(path)
        owners[name] = uploaders.get(top, found[1] if found else plain)
    return owners


def _uploaders(tops: set[str]) -> dict[str, str]:
    """Who uploaded each. Moodle's number will change, so it only tells namesakes apart."""
    uploads = {top: found for top in tops if (found := UPLOAD.match(top))}
    people = {(found["name"], found["moodle"]) for found in uploads.values()}
    called = Counter(name for name, _ in people)
    uploaders = {}
    for top, found in uploads.items():
        name, number = found["name"], found["canvas"] or found["moodle"]
        uploaders[top] = f"{name}_{number}" if found["canvas"] or called[name] > 1 else name
    return uploaders


def _may_hold_work(name: PurePath) -> bool:
    """An earlier edition does not: it still shows the mistakes that were corrected since."""
    set_aside = any(part.startswith(".") or part == EARLIER for part in name.parts)
    return name.suffix.lower() in (".ipynb", ".json", ".zip") and not set_aside


def _on_disk(path: Path, skip: Skip) -> Files:
    """Links are not followed: on a server, one could lead to another student's work."""
    if not os.path.lexists(path):
        raise DataError(f"There is no file or folder called {path}, or you may not read it.")
    found: Files = {}
    if path.is_file():
        return {PurePath(path.name): partial(path.open, "rb")}
    for folder, below, names in os.walk(path, onerror=lambda error: skip(f"Skipped: {error}.")):
        below[:] = [name for name in below if not name.startswith(".")]
        for file in (Path(folder, name) for name in names):
            if os.path.isfile(file) and not file.is_symlink():  # noqa: PTH113 (it never raises)
                found[PurePath(file.relative_to(path))] = partial(file.open, "rb")
    return found


def _in_zip(path: Path) -> Files:
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        raise DataError(f"Cannot open {path}: {error}.") from None
    members = {PurePath(each.filename.lstrip("/")): each for each in archive.infolist()}
    if any(each.compress_type > zipfile.ZIP_DEFLATED for each in members.values()):
        raise DataError(f"{path} is packed in an unusual way. Unpack it, and give the folder.")
    size = sum(each.file_size for each in members.values())
    if size > LARGEST_FILE + MOST_PACKED * path.stat().st_size:
        raise DataError(
            f"{path} would unpack to over {MOST_PACKED} times its size. It is not read."
        )
    return {name: partial(archive.open, each) for name, each in members.items()}


def _verdicts(content: bytes, suffix: str) -> Iterator[tuple[str, str, str]]:
    if len(content) > LARGEST_FILE or suffix == ".zip":
        raise DataError("unpack it first" if suffix == ".zip" else "it is over 50 MB")
    document = json.loads(content)
    records = []
    if suffix == ".ipynb":
        records = [record for cell in document["cells"] for record in _records(cell)]
    elif isinstance(document, dict) and document.get("format") == "bestline-answers":
        if document["version"] != 1:
            raise DataError("it needs a newer Bestline")
        records = [each | {"exercise": name} for name, each in document["exercises"].items()]
    for record in records:
        if record["status"] in STATUSES:
            yield str(record["exercise"]), record["status"], str(record.get("mistake") or "")


def _records(cell: dict[str, Any]) -> Iterator[dict[str, Any]]:
    name = exercise_of(cell)
    if name:
        yield {"exercise": name, "status": "blank"}
    for output in cell.get("outputs", []):
        if "status" in (record := output.get("metadata", {}).get("bestline", {})):
            yield record
        elif name:
            text = "".join(output.get("data", {}).get("text/plain", ""))
            for status, heading in STATUSES.items():
                if text.startswith(heading):
                    detail = text.removeprefix(heading).strip()
                    named = status == "wrong" and not re.match(UNNAMED, detail)
                    yield {"exercise": name, "status": status, "mistake": named and detail}
