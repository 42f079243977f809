"""A kernel that sees Python and one working folder: no class folder, no home and no network."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager

import bestline
from bestline.tables.bundled import DATA

SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts"]
# A path with .. in it would lead through folders that the sandbox does not have.
EXECUTABLE = os.path.normpath(sys.executable)
PYTHON = [os.path.normpath(sys.prefix), sys.base_prefix, *bestline.__path__, str(DATA)]


def bubblewrap(work: Path, hidden: Path) -> list[str]:
    """The words to put before a command."""
    words = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--clearenv", "--setenv", "HOME", "/tmp", "--setenv", "PATH", "/usr/bin:/bin"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for path in SYSTEM + PYTHON:
        words += ["--ro-bind-try", path, path]
    return [*words, "--tmpfs", str(hidden), "--bind", str(work), str(work), "--chdir", str(work)]


def require_sandbox(hidden: Path) -> None:
    why = "bubblewrap is not installed"
    if shutil.which("bwrap"):
        with tempfile.TemporaryDirectory() as work:
            trial = [*bubblewrap(Path(work), hidden), EXECUTABLE, "-c", "import bestline"]
            result = subprocess.run(trial, capture_output=True, text=True)
        if not result.returncode:
            return
        why = result.stderr.strip()
    raise bestline.DataError(
        f"Marking runs students' code, and the sandbox for it cannot start ({why}). "
        "See 'Marking runs students' code' in teaching/assignments/README.md."
    )


class SandboxedKernel(AsyncKernelManager):
    def __init__(self, work: Path, hidden: Path) -> None:
        # With no network, the kernel talks through sockets in its working folder.
        connection = str(work / ".kernel.json")
        super().__init__(transport="ipc", ip=str(work / ".kernel"), connection_file=connection)
        self.kernel_spec.interrupt_mode = "message"  # a signal would stop bubblewrap instead
        self._wrapper = bubblewrap(work, hidden)

    async def start_kernel(self, **options: Any) -> None:
        await super().start_kernel(stdout=subprocess.DEVNULL, **options)  # it prints a banner

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        python = [EXECUTABLE, "-m", "ipykernel_launcher", "-f", self.connection_file]
        return self._wrapper + python + (extra_arguments or [])
