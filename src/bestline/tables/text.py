"""A text file as rows of cells."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from statistics import mode

import chardet
import numpy as np

from bestline.errors import DataError, Question
from bestline.tables.bulk import Line, Lines, fold
from bestline.tables.cells import NUMERAL, Kind, kind, respelled
from bestline.tables.sheet import Row, Sheet, check_size, filled

# A table has few letters to go by. With Korean on offer °C is taken for it, and m/s² for Polish.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1252", "cp1251", "cp932", "gb18030"]
SEPARATORS = "\t;|&, "  # in a tie, the earlier wins

_STAMP = re.compile(r"^(\d\d:\d\d:\d\d[.\d]*) -> ")  # a serial monitor's clock
_LATEX = re.compile(r"\\(hline|toprule|midrule|bottomrule)|\\\\\s*(?=$|\\)|\$")
_JUMBLE = re.compile(r"[-+\d.,eE]*\d\s*[\s;|&,][-+\d.,eE\s;|&]*")  # numbers, not yet split apart
_WORD = re.compile(
    r'"[^"]*"|\d+[-/.]\d+[-/.]\d+ \d+:\S+|\S+ *± *\S+'  # a quotation, a date and time, 2 ± 1
    r"|(?:[#%/]+ *)?[^\s(\[]+ [(\[][^)\]]*[)\]]|(?:^[#%/]+ *)?[^ \t]+"  # a word, with its unit
)
_PAIR = re.compile(
    r"\b([^\W\d][^:=,;|\t]{0,40}?) *[:=]\s*([^\s,;|]+(?:,\d+\b)?"  # name: value
    r"(?: [^\s\d:=,;|]{1,5}(?=[\s,;|]|$)(?! *[:=]))?)"  # and perhaps a unit
)


def open_text(data: bytes, encoding: str | None, decimal: str | None, edges: list[int]) -> Sheet:
    """`edges` are lines that must have rows of their own, however long the file is."""
    lines = Lines(_as_utf8(data, encoding))
    sample = [text[:1000] for text in lines.sample() if not re.match(r"\s*(#|%|//)(?!\d)", text)]
    present = [each for each in SEPARATORS if each in "\t".join(["", "", *sample])]
    separator = max(present, key=lambda each: _how_well(each, sample))
    if names := _names_of_values(sample):
        return _named_sheet(lines, names, decimal, edges)
    if separator == "," and _one_column(sample, decimal):
        separator = "\t"

    typical = [Row(0, _split(text, separator)) for text in sample]
    close, more, mark = fold(lines, typical, separator, decimal, edges)
    split = _spaced(close, typical) if separator == " " else _csv(close, separator)
    rows = [Row(line, cells, text, more=more.get(line, ())) for line, cells, text in split]
    check_size(sum(len(row.cells) * (row.last_line + 1 - row.line) for row in rows))
    return Sheet(filled(rows), separator=separator, mark=mark, unfinished=lines.unfinished)


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    data = data.removesuffix(b"\x1a")  # how DOS ends a file
    if encoding is None:
        # chardet goes by the words, and the numbers would drown them out.
        pages = (data[i : i + 4096] for i in range(4096, len(data), 4096))
        words = b"".join([data[:4096], *(page for page in pages if not page.isascii())])
        words = re.sub(rb"[-+\d\s.,;:/eE]{9,}", b"\n", words)
        words += b" mass "  # a Western hint, for headings such as "a (m/s²)" that have no words
        guess = chardet.detect(words, max_bytes=len(words), include_encodings=ENCODINGS)
        encoding = guess["encoding"]
    if encoding is None:
        raise DataError("The file is binary, not text or a workbook: export it as CSV or xlsx.")
    try:
        if codecs.lookup(encoding).name not in ("ascii", "utf-8"):
            data = data.decode(encoding, "replace").encode(errors="replace")
        return data.removeprefix(codecs.BOM_UTF8)
    except LookupError:
        raise DataError(f"There is no encoding called {encoding!r}. Try cp1250 or cp949.") from None


def _tidy(text: str, separator: str) -> str:
    if separator == "&":
        return _LATEX.sub("", text).replace(r"\pm", "±")
    return _STAMP.sub(rf"\1{separator}", respelled(text))


def _split(text: str, separator: str) -> list[str]:
    text = _tidy(text, separator)
    if separator == " ":
        return [cell.strip('"') for cell in _WORD.findall(text)]
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _how_well(separator: str, sample: list[str]) -> tuple[int, int]:
    """The longest run of lines that it splits into two or more numbers, and the lines with any."""
    counts = []
    for text in sample:
        cells = _split(text, separator)
        unsplit = [cell for cell in cells if _JUMBLE.fullmatch(cell)]
        # Between tabs, 1 200,5 is one number. Between commas, 5 200 is the ends of two.
        ends = separator == "," and any(" " in cell for cell in unsplit)
        jumbled = ends or any(kind(cell) is not Kind.NUMBER for cell in unsplit)
        counts.append(0 if jumbled else len(Row(0, cells).figures))
    runs = [len(list(run)) for several, run in groupby(counts, lambda n: n > 1) if several]
    return max(runs, default=0), len(counts) - counts.count(0)


def _one_column(sample: list[str], decimal: str | None) -> bool:
    """With no heading over its second half, 1,5 may be one number."""
    pairs = [text.strip() for text in sample if "," in text]
    if decimal == "." or not all(re.fullmatch(r"-?\d{1,18},\d{1,18}", text) for text in pairs):
        return False
    steps = np.diff([[int(part) for part in text.split(",")] for text in pairs], axis=0)
    in_step = len(steps) > 1 and (steps[:, 0] > 0).all() and abs(np.sign(steps[:, 1]).mean()) == 1
    counted = len(steps) > 2 and steps[0, 0] > 0 and np.ptp(steps[:, 0]) == 0
    if decimal is None and (not (in_step or counted) or re.search(r",0\d", "".join(pairs))):
        choices = {".": "reads two columns of whole numbers", ",": "reads one column of decimals"}
        raise Question(f"A line such as {pairs[0]} could be one number or two.", "decimal", choices)
    return decimal == ","


def _csv(lines: list[Line], separator: str) -> Iterator[tuple[int, list[str], str]]:
    tidied = (_tidy(text, separator) + "\n" for _, text in lines)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True)
    swallowed = re.compile(rf"\n.*\d *{re.escape(separator)} *[-\d]")
    start = 0
    try:
        for cells in reader:
            own = lines[start : reader.line_num]
            if len(own) > 1 and any(map(swallowed.search, cells)):
                raise csv.Error
            yield own[0][0], [cell.strip() for cell in cells], "\n".join(text for _, text in own)
            start = reader.line_num
    except csv.Error as error:
        raise DataError(
            f"A cell on line {lines[start][0]} runs on and on: look for a quotation mark that is "
            "not closed."
        ) from error


def _spaced(lines: list[Line], typical: list[Row]) -> Iterator[tuple[int, list[str], str]]:
    width = mode(len(row.cells) for row in typical if row.figures)
    for line, text in lines:
        cells = _split(text, " ")
        if len(cells) > width:  # where columns are aligned, a single space is part of a heading
            aligned = re.split(r"(?<![#%/ ])(?: {2,}|\t)\s*", text.strip())
            cells = aligned if len(aligned) == width else cells
        yield line, cells, text


def _names_of_values(sample: list[str]) -> list[str]:
    """The names, if most lines with several numbers are like "mass:100,raw:50630"."""
    number = re.compile(rf"(?<![\w.]){NUMERAL}")
    several = [text for text in (_STAMP.sub("", t) for t in sample) if number.findall(text)[1:]]
    named = []
    for text in several:
        pairs = _PAIR.findall(text)
        if len(pairs) > 1 and not number.search(" ".join(_PAIR.split(text)[3::3])):
            named.append([name for name, _ in pairs])
    if 2 * len(named) <= len(several):
        return []
    seen = Counter(name for names in named for name in names)
    return [name for name, count in seen.items() if 2 * count >= max(seen.values())]


def _named_sheet(lines: Lines, names: list[str], decimal: str | None, edges: list[int]) -> Sheet:
    """Such lines as rows, under a heading made from the names."""
    rewritten = ("\t".join(_named_cells(text, names)) + "\n" for _, text in lines.each())
    tabbed = Lines("".join(rewritten).encode())
    typical = [Row(0, text.split("\t")) for text in tabbed.sample()]
    close, more, mark = fold(tabbed, typical, "\t", decimal, edges)
    rows = []
    for line, values in close:
        text = lines.between(line, line + 1).decode()[:-1]
        row = Row(line, values.split("\t"), text, more=more.get(line, ()))
        rows.append(row if values else Row(line, [text.strip()], text).as_words())
    first = next((i for i, (_, values) in enumerate(close) if values), 0)
    rows.insert(first, Row(rows[first].line, ["", *names]))
    return Sheet(filled(rows), mark=mark)


def _named_cells(text: str, names: list[str]) -> list[str]:
    """Whatever comes first, such as a time, and then the values. Any other line has none."""
    start, *parts = _PAIR.split(text)
    values = dict.fromkeys(names, "") | dict(zip(parts[::3], parts[1::3], strict=True))
    if not parts or len(values) > len(names) or len(parts) > 3 * len(names):
        return []
    return [start.lstrip("[ ").rstrip("]:-> ,;|\t").replace("\t", " "), *values.values()]
