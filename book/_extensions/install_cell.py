# Run this cell first. It installs the course from the book that this notebook came from.
# It adds only what is missing, and replaces none of the packages that you have.
import importlib.metadata
import importlib.util
import pathlib
import subprocess
import sys
import tempfile


def install_course(wheel, needs):
    def run(*command):
        done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"The course could not be installed.\n{done.stderr[-2000:]}")

    if importlib.util.find_spec("bestline"):
        return "The course is installed already."
    if not importlib.util.find_spec("pip"):
        run("ensurepip")
    print("Installing the course. This can take a few minutes.")
    have = {}
    for package in importlib.metadata.distributions():
        have.setdefault(package.name.lower().replace("_", "-"), package.version)
    if missing := [needs[name] for name in needs if name not in have]:
        with tempfile.TemporaryDirectory() as folder:
            keep = pathlib.Path(folder, "keep.txt")
            keep.write_text("\n".join(f"{name}==={have[name]}" for name in have))
            run("pip", "install", "--constraint", str(keep), *missing)
    run("pip", "install", "--no-deps", wheel)
    importlib.invalidate_caches()
    return "The course is installed. Save, and reload this page, so that its sliders can appear."
