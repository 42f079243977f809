"""What one cell holds."""

import re
from enum import Enum, auto
from functools import lru_cache

from bestline import units

MINUS = "−–‑"
GAPS = " \u00a0\u2009\u202f'’"  # these group thousands, whatever the decimal mark
OTHER_MARK = {".": ",", ",": "."}


def _numeral(mark: str) -> str:
    """The pattern of a number written with this decimal mark."""
    whole = rf"[1-9]\d{{0,2}}(?:[{OTHER_MARK[mark]}{GAPS}]\d{{3}})+|\d+"
    sign = f"[-+{MINUS}]?"
    return rf"{sign}(?:(?:{whole})(?:[{mark}]\d+|\.(?!\d))?|[{mark}]\d+)(?:[eEdD]{sign}\d+)?"


WRITTEN_WITH = {mark: re.compile(rf"{_numeral(mark)}|[-+]?(?i:inf|infinity)") for mark in ".,"}
NUMERAL = "(?:{})".format("|".join(pattern.pattern for pattern in WRITTEN_WITH.values()))
AMOUNT = re.compile(  # -$5.00, 20 g, 2.1 ± 0.1 cm or (2.1 ± 0.1) cm
    rf"(?:(?P<sign>[-{MINUS}]?)(?P<money>[$£€])\s?|\((?=.*(?:±|\+/?-)))?(?P<value>{NUMERAL})"
    rf"(?:\s*(?:±|\+/?-)\s*(?P<error>{NUMERAL})\)?)?\s?(?P<unit>{units.ANY})?"
)
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
TIME = re.compile(
    r"(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/](?:\d\d){1,2}|\d\d?\.\d\d?\.\d{4}"
    rf"|\d\d\.\d\d\.\d\d|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH} \d\d?,? \d{{4}})?"
    r"(?:(?(date)[T, ]+)(?P<first>\d+):(?P<second>\d\d)(?::(?P<third>\d\d))?"
    r"(?:[.,](?P<fraction>\d+))? ?(?P<half>[AaPp][Mm])?(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
)


class Stored(str):
    """A workbook's true number, written with a point. No decimal mark can change it."""


class Kind(Enum):
    EMPTY = auto()
    MISSING = auto()
    NUMBER = auto()
    QUANTITY = auto()  # a number with a unit or an uncertainty
    TIME = auto()
    TYPO = auto()  # an attempt at a number
    WORD = auto()


FIGURES = (Kind.NUMBER, Kind.QUANTITY, Kind.TIME, Kind.TYPO)
_PATTERNS = {
    Kind.EMPTY: "",
    Kind.MISSING: r"(?i:-?nan|n/?a|n\.a\.|null|none|missing)|:?[-–—]+:?|[.?]+"
    r"|\+[-+=]+|#[A-ZА-Я/0]+[!?]|#N/A|#NV",
    Kind.NUMBER: NUMERAL,
    Kind.TIME: TIME.pattern,
    # O.5, 1.2.3 and =A2*2 are meant as numbers, but O2, l1, #1, 5 l and 12% are not slips.
    Kind.TYPO: rf"\d\d?[- ](?=[A-Z]){_MONTH}|"  # a date with no year
    r"(?![^\W\d]\d+$|[#%/]|.*(?:[%°$£€±]|\+/?-| l$))(?=.*\d)[\W\dOolEe]+|=[\w(+-].*",
    Kind.QUANTITY: AMOUNT.pattern,
    Kind.WORD: "(?s:.*)",
}
_ONES = str.maketrans("23456789", "1" * 8)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_POWER = re.compile(rf"(?<=\d) ?[×x*·] ?10(?:\^([-+{MINUS}]?\d+)|([⁻⁺]?[⁰¹²³⁴-⁹]+))")


def respelled(text: str) -> str:
    """With 2.1×10⁻³ and 2.1*10^-3 as 2.1e-3, and without any space that has no width."""
    text = _POWER.sub(lambda power: f"e{power[1] or power[2].translate(_RAISED)}", text)
    return text.replace("\u200b", "")


def shape(cell: str) -> str:
    """1.25 and 7.93 both have the shape 1.11. Even a long file has few shapes to judge."""
    return cell.translate(_ONES)


def kind(cell: str) -> Kind:
    """
    >>> [kind(cell).name for cell in ("1,5", "20 g", "10:42", "O.5", "n/a", "Mass")]
    ['NUMBER', 'QUANTITY', 'TIME', 'TYPO', 'MISSING', 'WORD']
    """
    return _kind(shape(cell[:100]))


@lru_cache(maxsize=10_000)
def _kind(text: str) -> Kind:
    return next(each for each, pattern in _PATTERNS.items() if re.fullmatch(pattern, text))
