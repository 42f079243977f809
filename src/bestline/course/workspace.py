"""A student's own copy of the course, and JupyterLab opened on it."""

import json
import os
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bestline.course.cells import NOT_A_NOTEBOOK, Notebook, read_notebook
from bestline.course.editions import carry_over, is_out_of_date, stamped
from bestline.errors import DataError
from bestline.tables.bundled import DATA, NOTEBOOKS

START_PAGE = "00_start_here.ipynb"
EARLIER = "earlier-editions"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Jupyter drops an upload above 10 MB without a word. This is room for any file that `read` takes.
TORNADO_SETTINGS = {"websocket_max_message_size": 2**30}
# Our settings: save every 2 s, one save at a time, and load restart.py into kernels.
JUPYTER_PATHS = dict.fromkeys(
    ["JUPYTER_CONFIG_PATH", "JUPYTER_PATH"], str(Path(__file__).with_name("jupyter"))
)


def copy_course(folder: Path) -> list[Path]:
    """Add whichever lessons and tables are missing from `folder`, and return those."""
    places = {lesson: folder / lesson.name for lesson in NOTEBOOKS.glob("*.ipynb")}
    places |= {table: folder / "data" / table.name for table in DATA.iterdir() if table.is_file()}
    added = []
    try:
        (folder / "data").mkdir(parents=True, exist_ok=True)
        for source, target in sorted(places.items()):
            if not os.path.lexists(target):
                if source.suffix == ".ipynb":
                    _write(target, _as_bytes(stamped(read_notebook(source))))
                else:
                    _write(target, source.read_bytes())
                added.append(target)
    except OSError as error:
        raise DataError(f"Cannot put the course in {folder}: {error.strerror}.") from None
    return added


def survey(folder: Path) -> tuple[list[Path], list[Path]]:
    """The lessons in `folder` that have a newer edition, and those that cannot be read."""
    old, damaged = [], []
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        try:
            if is_out_of_date(read_notebook(folder / lesson.name), read_notebook(lesson)):
                old.append(folder / lesson.name)
        except NOT_A_NOTEBOOK:
            damaged.append(folder / lesson.name)
    return old, damaged


def update_lesson(path: Path) -> Path:
    """Put the installed edition at `path`, with the student's answers. Return their old file."""
    try:
        mine = path.read_bytes()
        new = carry_over(json.loads(mine), read_notebook(NOTEBOOKS / path.name))
        day = time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
        kept = path.parent / EARLIER / f"{path.stem}_{day}_{zlib.crc32(mine):08x}.ipynb"
        while os.path.lexists(kept) and kept.read_bytes() != mine:  # they have worked on it since
            kept = kept.with_stem(f"{kept.stem}_")
        kept.parent.mkdir(exist_ok=True)
        _write(kept, mine)
        _write(path, _as_bytes(new))
    except NOT_A_NOTEBOOK as error:
        raise DataError(f"Cannot update {path}, so it is left as it was: {error}.") from None
    return kept


def _write(target: Path, content: bytes) -> None:
    """By way of another name: a file cut short must not pass for the student's work."""
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _as_bytes(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1).encode()


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped. It keeps its token and listens on loopback only."""
    from jupyterlab.labapp import LabApp

    for variable, path in JUPYTER_PATHS.items():
        os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), path]))
    settings = {
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.ip": "127.0.0.1",  # in a container, Jupyter's own default is every address
        "ServerApp.allow_root": True,
        "LabApp.default_url": f"/lab/tree/{START_PAGE}",
        "ContentsManager.pre_save_hook": f"{__name__}.before_saving",
    }
    chosen = {option.split("=")[0].split(".")[-1].lstrip("-") for option in options}
    ours = [f"--{k}={v}" for k, v in settings.items() if k.split(".")[1] not in chosen]
    LabApp.serverapp_config = {"tornado_settings": TORNADO_SETTINGS}
    LabApp.launch_instance([*ours, *options])  # type: ignore[no-untyped-call]


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's `pre_save_hook`."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def keep_stills(notebook: dict[str, Any]) -> None:
    """Store an explorable as its still picture. A stored widget reopens as "model not found"."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)
