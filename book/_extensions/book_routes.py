"""`{route} 01 primer_tables 02`: a list of notebooks, each named by the start of its file name."""

from html import escape

import nbformat
from book_links import ROOT
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from bestline.course.cells import exercise_of


class Route(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        items = []
        for start in self.arguments[0].split():
            for path in ROOT.glob(f"notebooks/{start}*.ipynb"):
                self.env.note_dependency(path)
                names = filter(None, map(exercise_of, nbformat.read(path, 4).cells))
                passed = f'<span class="book-passed" data-names="{escape(" ".join(names))}"></span>'
                items.append(f"- [](notebooks/{path.name}) {passed}")
        return self.parse_text_to_nodes("\n".join(items))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("route", Route)
    return {"parallel_read_safe": True}
