"""The class folder: nbgrader's layout, with a secret and each student's handouts."""

import re
import secrets
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from bestline import DataError
from marking.measurements import Files, measure

HOME = Path(__file__).resolve().parents[1]
SOURCES = HOME / "source"
READY_MADE = ("hooke", "calibration", "descent")
CONFIG = f"""\
import sys

sys.path.insert(0, {str(HOME)!r})
from marking.settings import configure

c = get_config()
configure(c, __file__)
c.Execute.timeout = 60  # seconds for each cell
"""


@dataclass(frozen=True)
class ClassFolder:
    root: Path

    @property
    def config(self) -> Path:
        return self.root / "nbgrader_config.py"

    @property
    def database(self) -> Path:
        return self.root / "gradebook.db"

    def gradebook(self) -> Gradebook:
        return Gradebook(f"sqlite:///{self.database}", "bestline")

    def create(self) -> None:
        """Add whatever is missing. Nothing that is there is changed."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.config.exists():
            if any(self.root.iterdir()):
                raise DataError(f"{self.root} is in use. Give the class a new or empty folder.")
            self.root.chmod(0o700)
        add(self.config, CONFIG)
        add(self.root / ".gitignore", "*\n")
        if not self.database.exists():
            add(self.root / "secret.txt", secrets.token_hex(32) + "\n", mode=0o600)

    def take(self, assignment: str, model: Path) -> None:
        """Give the class its own copy of the assignment in `model`, as far as it has none."""
        originals = {
            f"{assignment}.ipynb": model / f"{model.name}.ipynb",
            "measurements.py": model / "measurements.py",
            "checks.py": SOURCES / "checks.py",
        }
        texts = {name: path.read_text("utf-8") for name, path in originals.items()}
        for name, text in texts.items():
            add(self.source(assignment) / name, text)

    def secret(self) -> str:
        path = self.root / "secret.txt"
        if not path.exists() or not (secret := path.read_text("utf-8").strip()):
            raise DataError(f"{path} is missing or empty. Restore it from your backup.")
        return secret

    def source(self, assignment: str) -> Path:
        return self.root / "source" / assignment

    def notebook(self, step: str, assignment: str, student: str = ".") -> Path:
        return self.root / step / student / assignment / f"{assignment}.ipynb"

    def handout(self, assignment: str, student: str = ".") -> Path:
        if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?|.+\.", student):
            raise DataError(f"The ID {student} cannot name a folder on Windows. Change it.")
        return self.root / "handouts" / assignment / student

    def late_flag(self, assignment: str, student: str) -> Path:
        return self.notebook("submitted", assignment, student).with_name("late")

    def files(self, assignment: str, student: str) -> Files:
        """What goes beside a student's notebook, made afresh."""
        files = measure(self.source(assignment), self.secret(), student)
        handout = self.handout(assignment, student)
        for name, text in files.items():
            if (handout / name).exists() and (handout / name).read_text("utf-8") != text:
                raise DataError(
                    f"{handout / name} is not what the secret gives now. That file, secret.txt or "
                    "measurements.py has changed since the release. Restore it. Or, if no student "
                    f"has a handout yet, delete {handout.parent} and release again."
                )
        return files | {"checks.py": (self.source(assignment) / "checks.py").read_text("utf-8")}


def add(path: Path, text: str, mode: int = 0o666) -> None:
    """Write a file, unless it is there already."""
    if not path.exists():
        write(path, text.encode(), mode)


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file by way of another name, so that an interruption leaves no half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.touch(mode)
    partial.write_bytes(data)
    partial.replace(path)
