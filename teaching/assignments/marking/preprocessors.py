"""Our steps in nbgrader's pipelines. nbgrader itself runs the tests and gives the marks."""

import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import KernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked, is_solution
from traitlets import Bool, Unicode

from marking.folder import ClassFolder, add
from marking.labels import grade_id, label
from marking.sandbox import SandboxedKernel
from marking.verdicts import FOLLOWS, STOPPED, WITHHELD, is_test, verdict

Resources = dict[str, Any]
Result = tuple[NotebookNode, Resources]
STOPPABLE = Path(__file__).with_name("stoppable.py").read_text("utf-8")
MOST_RUNS = 7  # of one notebook: enough to leave out three cells


class InClass(NbGraderPreprocessor):
    root = Unicode(help="The class folder").tag(config=True)

    @property
    def folder(self) -> ClassFolder:
        return ClassFolder(Path(self.root))


class LabelCells(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Resources) -> Result:
        return label(nb, resources["nbgrader"]["assignment"]), resources


class RestoreCells(InClass):
    """Put deleted cells back, and treat a pasted copy of a cell as the student's own.

    nbgrader's `add_missing_cells` restores only the marked cells, and fails when the cell
    before one is a locked question or has gone too.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Result:
        path = self.folder.notebook("release", resources["nbgrader"]["assignment"])
        released = {grade_id(cell): cell for cell in nbformat.read(path, 4).cells}
        released.pop(None, None)
        found = {grade_id(cell): cell for cell in nb.cells}  # of two copies, the later one
        for cell in nb.cells:
            name = grade_id(cell)
            ours = name in released and found[name] is cell
            cell.metadata = released[name].metadata if ours else NotebookNode()
        position = len(nb.cells)
        for name, cell in reversed(released.items()):
            if name in found:
                position = nb.cells.index(found[name])
            elif is_grade(cell) or is_locked(cell):  # a blank could undo work in another cell
                nb.cells.insert(position, cell)
        nb.nbformat_minor = 5
        for number, cell in enumerate(nb.cells):
            cell.id = f"cell-{number}"
        return nb, resources


class RunOnOwnData(InClass, Execute):
    """Run the notebook in an empty folder, on measurements made afresh from the student's ID.

    If a cell crashes Python or will not be interrupted, start again. If it does so twice, the
    fault is the cell's and not the machine's, so leave it out.
    """

    sandbox = Bool(True, help="Whether to shut the kernel in with bubblewrap").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Result:
        whose = resources["nbgrader"]
        files = self.folder.files(whose["assignment"], whose["student"])
        self.shutdown_kernel, self._crashes = "immediate", Counter()
        for _ in range(MOST_RUNS):
            with tempfile.TemporaryDirectory() as work:
                self._work, self._running = Path(work).resolve(), None
                for name, text in files.items():
                    add(self._work / name, text)
                try:
                    return Execute.preprocess(self, nb, {"metadata": {"path": work}})[0], resources
                except (CellTimeoutError, DeadKernelError):
                    self._crashes[self._running] += 1
        raise RuntimeError("The notebook crashes or hangs again and again.")

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Result:
        if index == 0:
            self.wait_for_reply(self.kc.execute(f"exec({STOPPABLE!r}, {{}})", silent=True))
        self._running = index
        if self._crashes[index] < 2:
            return Execute.preprocess_cell(self, cell, resources, index)
        error = {"ename": "CellTimeoutError", "evalue": "", "traceback": [STOPPED]}
        cell.outputs = [nbformat.v4.new_output("error", **error)]
        return cell, resources

    def create_kernel_manager(self) -> KernelManager:
        if not self.sandbox:
            return super().create_kernel_manager()
        self.km = SandboxedKernel(self._work, hidden=self.folder.root)
        return self.km


class OnlyErrorsCount(NbGraderPreprocessor):
    """nbgrader gives 0 for anything on stderr, and takes a cell's last value for its mark."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Result:
        if is_test(cell):
            cell.outputs = [each for each in cell.outputs if each.output_type != "execute_result"]
            for output in cell.outputs:
                if output.output_type == "stream":
                    output.name = "stdout"
        return cell, resources


class AlwaysAskTheTeacher(NbGraderPreprocessor):
    """nbgrader gives an untouched written answer 0, but the student may have used another cell."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Result:
        if is_grade(cell) and is_solution(cell):
            del cell.metadata.nbgrader["checksum"]
        return cell, resources


class KeepTextAsText(NbGraderPreprocessor):
    """Leave no HTML or script of the student's for the teacher's browser to run."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Result:
        nb.metadata.pop("widgets", None)
        for cell in nb.cells:
            if cell.cell_type != "code":  # a space ends a tag, and does no harm to a formula
                cell.source = re.sub(r"<(?=[A-Za-z/!?])", "< ", cell.source)
            for output in cell.get("outputs", []):
                for kind in set(output.get("data", ())) - {"text/plain", "image/png"}:
                    del output.data[kind]
        return nb, resources


class OnlyVerdicts(NbGraderPreprocessor):
    """Cut each test's output down to its verdict, since a traceback quotes the hidden test."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Result:
        if is_test(cell):
            words = verdict(cell)
            if words == FOLLOWS and not cell.metadata.nbgrader.score:
                words = WITHHELD
            cell.outputs = [nbformat.v4.new_output("stream", text=words)]
        return cell, resources
