"""The course as a static site: uv run --group book sphinx-build book dist/book"""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).with_name("_extensions")))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the lessons already run side by side

project = html_title = "Bestline"
language = "en"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
extensions += ["book_formulas", "book_pages", "book_player", "book_routes"]
include_patterns = ["index.md", "install.md", "names.rst", "notebooks/*", "docs/*"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
nb_execution_mode = "off"  # the stored outputs are the tested ones
nb_ipywidgets_js = {}  # the default loads scripts from other sites
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"

default_role = "literal"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_class_signature = "separated"  # results are made by functions, never by hand

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = ["_static"]
html_css_files = ["book.css", "answers.css"]
scripts = ["store", "scrolling", "download", "editor", "python", "progress", "answers", "excerpts"]
html_js_files = [(f"{name}.js", {"defer": "defer"}) for name in scripts]
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False
html_theme_options = {
    "light_css_variables": {"color-brand-visited": "var(--color-brand-content)"},
    "dark_css_variables": {"color-brand-visited": "var(--color-brand-content)"},
}
