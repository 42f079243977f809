"""Which Linux account belongs to which student. Paths are in the hub's private folder."""

import pwd
import re
from pathlib import Path

from class_list import read_class_list

from bestline import DataError

CLASS_LIST = Path("class.csv")
ENROLLED = Path("enrolled.txt")  # the accounts made here; no other is ever admitted or changed


def account_name(student: str) -> str:
    """An ID in lower case, up to any @. Linux wants a letter first, so 0123 becomes s0123."""
    name = student.lower().partition("@")[0]
    return f"s{name}" if name[:1].isdigit() else name


def listed(path: Path = CLASS_LIST) -> list[str]:
    """The account of each student on the class list."""
    students: dict[str, str] = {}
    for student in read_class_list(path):
        name = account_name(student)
        if len(name) > 32:
            raise DataError(f"{path}: {name} is too long for a username. The limit is 32.")
        if name in students:
            raise DataError(f"{path}: {students[name]} and {student} would both log in as {name}.")
        students[name] = student
    return list(students)


def enrolled() -> set[str]:
    """Every student, past or present, who has an account."""
    made = ENROLLED.read_text().split() if ENROLLED.exists() else []
    return set(made) & {account.pw_name for account in pwd.getpwall()}


def without_zeros(name: str) -> str:
    """What a spreadsheet makes of a numeric ID."""
    return re.sub(r"^s0+(?=\d+$)", "s", name)
