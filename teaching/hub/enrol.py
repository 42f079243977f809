"""Bring the machine's accounts into line with the class list. Runs as root, in the hub's folder."""

import grp
import os
import pwd
import secrets
import subprocess
import sys
from pathlib import Path

from accounts import CLASS_LIST, ENROLLED, enrolled, listed, without_zeros

from bestline import DataError

PASSWORDS = Path("passwords.csv")
LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none that looks like a digit


def enrol() -> str:
    """Make the missing accounts, lock those that are off the list, and say what was done."""
    folder = Path.cwd()
    if os.geteuid() != 0:
        raise DataError("The hub makes accounts, so start it as root.")
    if folder.stat().st_uid != 0 or folder.stat().st_mode & 0o077:
        raise DataError(f"{folder} will hold passwords: it must belong to root, with mode 700.")
    students, known = listed(folder / CLASS_LIST), enrolled()
    new, dropped = [name for name in students if name not in known], known - set(students)
    if shortened := [name for name in dropped if without_zeros(name) in new]:
        raise DataError(
            f"The class list has lost the leading zeros of {', '.join(shortened)}. "
            "Put them back, or those students would be locked out of their work."
        )
    if taken := [name for name in new if _in_use(name)]:
        raise DataError(
            f"This machine already has an account, group or home called {', '.join(taken)}. "
            "Change the ID in the class list."
        )
    # Forget the accounts that were deleted, in case someone else is given one of their names.
    _rewrite(ENROLLED, sorted(known))
    rows = PASSWORDS.read_text().splitlines() if PASSWORDS.exists() else []
    latest = {row.partition(",")[0]: row for row in rows}
    _rewrite(PASSWORDS, ["username,password", *(latest[name] for name in latest if name in known)])
    for name in new:
        _create(name)
    for name in known:
        expiry = "1970-01-02" if name in dropped else ""
        subprocess.run(["usermod", "-e", expiry, name], check=True, stdout=subprocess.DEVNULL)
    return f"{len(students)} on the list, {len(new)} new, {len(dropped)} locked out."


def _rewrite(path: Path, lines: list[str]) -> None:
    partial = path.with_suffix(".new")
    partial.write_text("".join(f"{line}\n" for line in lines))
    partial.replace(path)


def _in_use(name: str) -> bool:
    for look_up in (pwd.getpwnam, grp.getgrnam):
        try:
            look_up(name)
        except KeyError:
            continue
        return True
    return Path("/home", name).exists()


def _create(name: str) -> None:
    home = ["--create-home", "--base-dir", "/home", "--key", "HOME_MODE=0700"]
    no_ssh_shell = ["--shell", "/usr/sbin/nologin"]
    subprocess.run(["useradd", "--user-group", *home, *no_ssh_shell, name], check=True)
    with ENROLLED.open("a") as file:
        print(name, file=file)
    password = "-".join("".join(secrets.choice(LETTERS) for _ in range(5)) for _ in range(3))
    with PASSWORDS.open("a") as file:
        print(f"{name},{password}", file=file)
    subprocess.run(["chpasswd"], input=f"{name}:{password}\n", text=True, check=True)


if __name__ == "__main__":
    try:
        print(enrol())
    except (DataError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
