"""The lessons speak to someone in Jupyter. These few phrases must change for a page."""

import re

RUN = r"(?:Now run|Run) the (?:next |first )?cell(?: below)?"
CHANGES = [
    (rf"{RUN}(?:,? and(?: then)?|\.)\s+(\w)", lambda found: found[1].upper()),  # "..., and drag"
    (
        r"(answer|number|gives it|dots|letter)(,? and(?: then)?) run the cell",
        r"\1\2 press **Check**",
    ),
    (r"\b(its|the) README\b(?![]`.]\w|\])", "[the installation page](../install.md)"),
]


def for_the_page(prose: str) -> str:
    for pattern, replacement in CHANGES:
        prose = re.sub(pattern, replacement, prose)
    return prose
