"""The files in a download, and whose each one is. Where that is in doubt, nobody is credited."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from bestline import DataError
from bestline.course.uploads import UPLOAD

MAX_BYTES = 100_000_000
NOBODYS_ID = re.compile(r"\(\d\d?\)|\d{4}(-\d\d){2,5}")  # the number of a copy, or a date


@dataclass(frozen=True)
class HandIn:
    path: PurePosixPath  # within the download
    data: bytes | None  # None if it is too large or damaged

    @property
    def late(self) -> bool:
        return any((found := UPLOAD.match(part)) and found["late"] for part in self.path.parts)


def hand_ins(download: Path) -> Iterator[HandIn]:
    """The files in a folder or a zip, and in the zips that students made. Nothing is unpacked."""
    if download.is_dir():
        top = download
    elif zipfile.is_zipfile(download):
        top = zipfile.Path(download)
    else:
        raise DataError(f"{download} is neither a folder nor a whole zip file.")
    return _walk(top, PurePosixPath(), zips_deep=2)


def _walk(folder: Path | zipfile.Path, within: PurePosixPath, zips_deep: int) -> Iterator[HandIn]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        path = within / entry.name
        if not entry.name or entry.name.startswith((".", "__")):
            continue
        if entry.is_dir():
            yield from _walk(entry, path, zips_deep)
            continue
        data = _read(entry) if path.suffix.lower() in (".ipynb", ".zip") else b""
        if data and zips_deep and zipfile.is_zipfile(io.BytesIO(data)):
            try:
                inside = zipfile.Path(io.BytesIO(data))
            except zipfile.BadZipFile:
                yield HandIn(path, None)
            else:
                yield from _walk(inside, path, zips_deep - 1)
        else:
            yield HandIn(path, data)


def _read(entry: Path | zipfile.Path) -> bytes | None:
    try:
        with entry.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
        return None
    return data if len(data) <= MAX_BYTES else None


class Owners:
    """Finds a student by ID or by name, in a file's name or in the folders around it."""

    def __init__(self, names: dict[str, str], assignment: str) -> None:
        self._assignment = assignment.lower()
        self._ids = {student.lower(): student for student in names}
        self._spellings = {student: _spellings(name) for student, name in names.items()}
        # An ID of one or two characters turns up by chance, as in "week 2".
        long = sorted((each for each in self._ids if len(each) > 2), key=len, reverse=True)
        self._long_id = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, long))})(?![^\W_])")

    def of(self, path: PurePosixPath) -> str | None:
        """The one student whom every clue fits. A website's word for who uploaded comes first."""
        uploader, others = [], []
        for part in path.with_suffix("").parts:
            if upload := UPLOAD.match(part):
                uploader += [self._with_id(upload["canvas"] or ""), *self._clues(upload["name"])]
                part = upload["rest"]
            others += self._clues(part)
        for clues in (uploader, uploader + others):
            fitting = [clue for clue in clues if clue]
            if fitting and len(students := set.intersection(*fitting)) == 1:
                return students.pop()
        return None

    def handout_of(self, path: PurePosixPath) -> str | None:
        """Whose handout the file is named after, whoever uploaded it."""
        start = path.name.lower().rfind(f"{self._assignment}-")
        return self.of(PurePosixPath(path.name[start:])) if start >= 0 else None

    def _clues(self, part: str) -> list[set[str]]:
        """For each clue in a file's or a folder's name, the students whom it fits."""
        part = NOBODYS_ID.sub("", part.lower().removesuffix(".zip")).strip()
        as_handed_out = re.match(rf"{re.escape(self._assignment)}-([^\W_]{{1,2}})(?![^-_ ])", part)
        long_ids = self._long_id.findall(part)
        short_ids = [part, as_handed_out[1] if as_handed_out else ""]
        clues = [self._with_id(word) for word in [*long_ids, *short_ids * (not any(long_ids))]]
        words = _words(self._long_id.sub("", part).replace(self._assignment, ""))
        letters = "".join(words)
        return [*clues, {each for each, ways in self._spellings.items() if letters in ways}]

    def _with_id(self, word: str) -> set[str]:
        return {self._ids[word]} if word in self._ids else set()


def _spellings(name: str) -> set[str]:
    """A name's letters, with the family name first or last."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W\d_]+", "".join(c for c in letters if not unicodedata.combining(c)))
