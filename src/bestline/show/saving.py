"""Files that we write for the user. None replaces anybody else's file, or is left half written."""

import os
from pathlib import Path

from bestline.errors import DataError


def save(path: str | Path, content: bytes, kind: str, mark: str) -> None:
    """Write a `kind` of file. An earlier one has the same first two lines, and holds `mark`."""
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path's can raise)
    partial = target.parent / f".bestline-{os.getpid()}.partial"
    opening = b"\n".join(content.split(b"\n", 2)[:2])
    try:
        if target.exists() and not (target.is_file() and _ours(target, opening, mark.encode())):
            raise DataError(f"{path} exists and is not a Bestline {kind}. Choose another name.")
        try:
            partial.write_bytes(content)
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}.") from None


def _ours(path: Path, opening: bytes, mark: bytes) -> bool:
    """The mark alone would not do: an essay that holds one of our figures holds its mark too."""
    with path.open("r+b") as file:  # as if to write, so that a read-only file is respected
        start = file.read(len(opening))
        return not start or (start == opening and mark in start + file.read())
