"""Text that stays text in a notebook, or in LaTeX."""

import html
import re
import unicodedata

GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"""
LETTERS = zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", GREEK.split(), strict=True)
LATEX = {letter: rf"\{name} " for letter, name in LETTERS}
LATEX |= {sign: rf"\{sign}" for sign in "#$%&_{} "} | {"\\": r"\backslash ", "^": r"\hat{}"}
LATEX |= {"~": r"\sim ", "°": r"{}^\circ ", "·": r"\cdot ", "−": "-"}
PIECE = re.compile(r"\^(-?\d+)|([⁻⁰¹²³⁴-⁹]+)|(.)", re.DOTALL)


def as_html(text: str) -> str:
    """Escape the markup, and fence each $ so that MathJax cannot pair two into a formula."""
    return html.escape(text).replace("$", "<span>$</span>")


def as_latex(text: str) -> str:
    """A name or a unit, for between dollar signs. Only a power, as in s^2 or s², is not text."""

    def piece(match: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", match[1] or match[0])
        escaped = "".join(LATEX.get(c, c if c.isascii() else rf"\mbox{{{c}}}") for c in plain)
        return escaped if match[3] else f"{{}}^{{{escaped}}}"

    return PIECE.sub(piece, text)
