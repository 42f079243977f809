"""A matplotlib figure as the bytes of a file, with the user's words in any script."""

import io
import re
import warnings
from functools import cache
from pathlib import Path

from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

MARK = "Bestline figure"
METADATA: dict[str, dict[str, str | None]] = {
    "pdf": {"Creator": MARK, "CreationDate": None},
    "svg": {"Creator": MARK, "Date": None},
    "png": {"Software": MARK},
}


def render(figure: Figure, kind: str, dpi: int) -> bytes:
    """The same figure gives the same bytes. In an SVG, the viewer's fonts set the words."""
    file = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": MARK}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(file, format=kind, dpi=dpi, metadata=METADATA[kind])
    return file.getvalue()


def inline_svg(figure: Figure) -> str:
    """For a web page, as wide as its box. matplotlib's style rule would restyle the whole page."""
    svg = render(figure, "svg", dpi=150).decode()
    svg = re.sub(r"(?s)^.*?(?=<svg)|<metadata>.*?</metadata>|<style.*?</style>", "", svg)
    return re.sub(r'width="\S+" height="\S+"', 'stroke-linejoin="round"', svg, count=1)


def find_fonts(figure: Figure) -> str:
    """Give each text the installed fonts that it needs. Returns the letters that no font has."""
    missing = ""
    for text in figure.findobj(Text):
        fonts = {letter: _font_with(letter) for letter in text.get_text() if not letter.isascii()}
        text.set_fontfamily(
            list(dict.fromkeys(filter(None, [*text.get_fontfamily(), *fonts.values()])))
        )
        missing += "".join(letter for letter, font in fonts.items() if not font)
    return missing


@cache
def _font_with(letter: str) -> str | None:
    fonts = [font for font in font_manager.fontManager.ttflist if font.style == "normal"]
    fonts.sort(key=lambda font: (font.name != "DejaVu Sans", font.weight != 400, font.name))
    for font in fonts:
        only_boxes = "LastResort" in font.name.replace(" ", "")
        if (
            not only_boxes
            and Path(font.fname).is_file()
            and FT2Font(font.fname).get_char_index(ord(letter))
        ):
            return font.name
    return None
