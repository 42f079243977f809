"""The folder beside a student's notebook where the panel keeps things. It overwrites none."""

import itertools
import re
import sys
from pathlib import Path

from bestline.errors import DataError

FOLDER = Path("my-data")


def keep(name: str, content: bytes) -> Path:
    """Put `content` in the folder, numbering the name if another file has it."""
    alphabet = sys.getfilesystemencoding()  # an old locale cannot spell every name
    name = name.encode(alphabet, "ignore").decode(alphabet).strip()
    file = first = FOLDER / re.sub(r"^(?=[.\-]|$)", "data", name)
    try:
        FOLDER.mkdir(exist_ok=True)
        for number in itertools.count(2):
            if not (file.is_symlink() or file.exists()):
                file.write_bytes(content)
            if file.is_file() and file.read_bytes() == content:
                break
            file = first.with_stem(f"{first.stem}-{number}")
    except OSError as error:
        raise DataError(f"Cannot save {file}: {error.strerror}.") from None
    return file
