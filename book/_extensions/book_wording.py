"""The lessons speak to someone in Jupyter. These few phrases must change for a page."""

import re

RUN = r"run\s+the\s+(?:next\s+|first\s+)?cell(?:\s+below)?"
COMING_BACK = (
    "**In this book,** your browser keeps your answers, and [the first page](../index.md) shows "
    "what you have passed. You can skip the rest of this page, which is about Jupyter."
)
CHANGES = [
    (r"(?m)^## Stopping and coming back\n", rf"\g<0>\n{COMING_BACK}\n"),
    # "Run the cell, and drag the point." It is running already.
    (
        rf"(?:\A|(?<=\n\n)|(?<=[.!?*]\s))(?:Now\s+)?{RUN}(?:,?\s+and(?:\s+then)?|\.)\s+(\w)",
        lambda f: f[1].upper(),
    ),
    (rf"(?<=Then )\s*{RUN},?\s+and\s+", ""),
    (rf" ?{RUN} again (?:for|whenever you want) another round\.", ""),
    (
        rf"((?:answer|number|gives it|dots|letter),?\s+and(?:\s+then)?)\s+{RUN}",
        r"\1 press **Check**",
    ),
    # Whatever else is done with cells can be done only there.
    (
        r"\brun\s+(?:the|this|that|your)\s+(?:[\w']+\s+)?cells?\b(?:\s+(?:below|above|again))?",
        r"\g<0> (in Jupyter)",
    ),
    (r"\*\*Shift ?\+ ?Enter\*\*", r"\g<0> (in Jupyter)"),
    (r"\b(?:its|the) README\b(?![]`.]\w|\])", "[the installation page](../install.md)"),
]


def for_the_page(prose: str) -> str:
    for pattern, replacement in CHANGES:
        prose = re.sub(pattern, replacement, prose, flags=re.IGNORECASE)
    return prose
