"""nbgrader's settings. A class's nbgrader_config.py calls this, so the formgrader has them too."""

from pathlib import Path

from nbconvert.preprocessors import ClearMetadataPreprocessor, CSSHTMLHeaderPreprocessor
from nbgrader import preprocessors as theirs
from traitlets.config import Config

from marking import preprocessors as ours


def configure(c: Config, config_file: str) -> None:
    c.CourseDirectory.root = c.InClass.root = str(Path(config_file).resolve().parent)
    c.Exchange.root = c.InClass.root  # unused, but the formgrader complains without one
    c.CourseDirectory.course_id = "bestline"
    c.CourseDirectory.ignore = ["*"]  # or whatever is beside the source is copied into feedback

    c.ClearSolutions.code_stub = {"python": ""}  # each answer cell has its own blanks
    c.ClearSolutions.text_stub = "*Double-click here, and write your answer.*"
    c.ClearMarkScheme.enforce_metadata = False  # the scheme is in the question's cell

    c.GenerateAssignment.preprocessors.prepend([ours.LabelCells])

    c.Autograde.create_student = False
    c.Autograde.sanitize_preprocessors = [
        ours.RestoreCells,
        theirs.ClearOutput,
        theirs.OverwriteKernelspec,
        theirs.OverwriteCells,
        theirs.CheckCellMetadata,
    ]
    c.Autograde.autograde_preprocessors = [
        ours.RunOnOwnData,
        ours.OnlyErrorsCount,
        ClearMetadataPreprocessor,
        theirs.LimitOutput,
        ours.AlwaysAskTheTeacher,
        theirs.SaveAutoGrades,
        ours.KeepTextAsText,
        theirs.CheckCellMetadata,
    ]
    c.GenerateFeedback.preprocessors = [
        theirs.GetGrades,
        theirs.ClearHiddenTests,
        theirs.ClearMarkScheme,
        ours.OnlyVerdicts,
        CSSHTMLHeaderPreprocessor,
    ]
