"""One sheet of an xlsx, xls or ods workbook, as it looks on the screen."""

import datetime
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product
from typing import Any
from xml.etree import ElementTree

from bestline.errors import DataError
from bestline.tables.cells import Stored, respelled
from bestline.tables.sheet import Row, Sheet, check_size, filled, which_sheet

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how the files begin
MAX_UNPACKED = 200_000_000  # bytes
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


@dataclass
class Page:
    """A sheet's filled cells, by line from 1 and column from 0."""

    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[tuple[range, int]] = field(default_factory=list)  # the lines, and the column
    hidden: set[int] = field(default_factory=set)


Choose = Callable[[dict[str, bool]], str]  # from each sheet's name and whether it is visible


def open_workbook(data: bytes, sheet: int | str) -> Sheet:
    visible: list[str] = []

    def choose(sheets: dict[str, bool]) -> str:
        visible.extend(name for name in sheets if sheets[name])
        if sheet not in (*sheets, *range(len(visible))):
            raise which_sheet(f"The workbook has no sheet {sheet!r}.", visible)
        return sheet if isinstance(sheet, str) else visible[sheet]

    try:
        page = _page(data, choose)
    except DataError:
        raise
    except Exception as error:  # a damaged file can fail anywhere inside these libraries
        raise DataError(
            f"The file cannot be opened as a workbook ({error}): save the table as xlsx or CSV."
        ) from error
    for lines, column in page.merged:
        if shown := page.cells.get((lines[0], column)):
            page.cells.update(dict.fromkeys(product(lines, [column]), shown))

    by_line: dict[int, dict[int, str]] = defaultdict(dict)
    for (line, column), cell in sorted(page.cells.items()):
        by_line[line][column] = cell
    check_size(sum(map(max, by_line.values())))
    rows = []
    for line, cells in by_line.items():
        text = "\t".join(cells.values()).replace("\n", " ")
        rows.append(Row(line, [cells.get(j, "") for j in range(max(cells) + 1)], text))
    hidden = [row for row in rows if row.line in page.hidden]
    rows = filled([row for row in rows if row.line not in page.hidden])
    return Sheet(rows, sheet if isinstance(sheet, str) else visible[sheet], visible, hidden)


def _page(data: bytes, choose: Choose) -> Page:
    if data.startswith(XLS):
        return _xls(data, choose)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        limit = f"{MAX_UNPACKED // 10**6} MB"
        raise DataError(f"Unpacked, the workbook is over the limit of {limit}: save it as CSV.")
    return _ods(archive, choose) if "content.xml" in archive.namelist() else _xlsx(data, choose)


def _shown(value: Any, number_format: str = "") -> str:
    """A cell's text. A number keeps all its digits, and any further zeros that are shown."""
    style = re.sub(r'"[^"]*"|[\\_*].|\[.*?\]', "", number_format).split(";")[0]
    if type(value) in (int, float):
        number = Decimal(repr(value)).scaleb(2 if "%" in style else 0).normalize()
        places = 0 if "E" in style else style.partition(".")[2].count("0")
        places = max(places, -int(number.as_tuple().exponent))
        digits = f"{number:.{places}f}" if abs(number.adjusted()) < 16 else f"{number:e}"
        return Stored(f"{digits} %" if "%" in style else digits)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        value = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    if style.lower().endswith(":mm"):  # a stopwatch's 1:30 is stored as an hour and a half
        return re.sub(r"^(\d+:\d\d):00$", r"\1", str(value))
    return respelled(str(value).strip())


def _xlsx(data: bytes, choose: Choose) -> Page:
    import openpyxl  # only now, because it is slow to load

    def load(data_only: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # about charts and styles that it skips
            return openpyxl.load_workbook(io.BytesIO(data), data_only=data_only, keep_links=False)

    book = load(data_only=True)
    sheet = book[choose({each.title: each.sheet_state == "visible" for each in book.worksheets})]
    # Its public ways to walk a sheet make every empty cell out to the furthest note.
    cells = sheet._cells.values()
    page = Page(hidden={line for line, row in sheet.row_dimensions.items() if row.hidden})
    page.merged = [(range(m.min_row, m.max_row + 1), m.min_col - 1) for m in sheet.merged_cells]
    for cell in cells:
        if cell.value is not None:
            page.cells[cell.row, cell.column - 1] = _shown(cell.value, cell.number_format)
    if empty := [cell for cell in cells if cell.value is None and cell.data_type == "n"]:
        formulas = load(data_only=False)[sheet.title]  # a formula with no stored value looks empty
        for cell in empty:
            if (typed := formulas[cell.coordinate]).data_type == "f":
                page.cells[cell.row, cell.column - 1] = getattr(typed.value, "text", typed.value)
    return page


def _xls(data: bytes, choose: Choose) -> Page:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    sheet = book.sheet_by_name(choose({each.name: not each.visibility for each in book.sheets()}))
    page = Page(hidden={i + 1 for i, row in sheet.rowinfo_map.items() if row.hidden})
    page.merged = [(range(top + 1, end + 1), left) for top, end, left, _ in sheet.merged_cells]
    for i, row in enumerate(sheet.get_rows()):
        for j, cell in enumerate(row):
            value = cell.value
            if cell.ctype == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code[value]
            elif cell.ctype == xlrd.XL_CELL_DATE and value < 61:  # a time, not a day in 1900
                value = datetime.timedelta(days=value)
            elif cell.ctype == xlrd.XL_CELL_DATE:
                value = xlrd.xldate_as_datetime(value, book.datemode)
            if value != "":
                style = book.format_map[book.xf_list[cell.xf_index].format_key]
                page.cells[i + 1, j] = _shown(value, style.format_str)
    return page


def _ods(archive: zipfile.ZipFile, choose: Choose) -> Page:
    """Read here, since no library for ods says which cells are per cents, merged or hidden."""
    root = ElementTree.fromstring(archive.read("content.xml"))
    hiding = root.iterfind(f".//{STYLE}table-properties[@{TABLE}display='false']/..")
    hidden = {style.get(f"{STYLE}name") for style in hiding}
    sheets = {each.attrib[f"{TABLE}name"]: each for each in root.iter(f"{TABLE}table")}
    name = choose({n: each.get(f"{TABLE}style-name") not in hidden for n, each in sheets.items()})
    page = Page()
    for lines, row in _repeated(sheets[name].iter(f"{TABLE}table-row"), "rows", start=1):
        for columns, cell in _repeated(iter(row), "columns", start=0):
            if cell.tag == f"{TABLE}table-cell" and (shown := _ods_cell(cell)):
                down = int(cell.get(f"{TABLE}number-rows-spanned", 1))
                check_size(len(page.cells) + len(lines) * len(columns) * down)
                page.cells.update(dict.fromkeys(product(lines, columns), shown))
                page.merged.append((range(lines[0], lines[0] + down), columns[0]))
                if row.get(f"{TABLE}visibility") in ("collapse", "filter"):
                    page.hidden.update(lines)
    return page


def _repeated(
    elements: Iterator[ElementTree.Element], what: str, start: int
) -> Iterator[tuple[range, ElementTree.Element]]:
    for element in elements:
        stop = start + int(element.get(f"{TABLE}number-{what}-repeated", 1))
        yield range(start, stop), element
        start = stop


def _ods_cell(cell: ElementTree.Element) -> str:
    text = " ".join("".join(part.itertext()) for part in cell.iterfind("{*}p")).strip()
    zeros = re.search(r"[.,](\d{1,2}|\d{4,})\D*$", text)  # three digits may be thousands
    style = f"0.{'0' * len(zeros[1])}" if zeros else "0"
    match cell.get(f"{OFFICE}value-type"):
        case "percentage":
            return _shown(float(cell.attrib[f"{OFFICE}value"]), f"{style}%")
        case "float" | "currency" if not text.startswith("#"):
            return _shown(float(cell.attrib[f"{OFFICE}value"]), style)
        case "date":
            return cell.attrib[f"{OFFICE}date-value"].replace("T", " ")
        case "time":
            return re.sub(r"PT(\d+)H(\d+)M(.+)S", r"\1:\2:\3", cell.attrib[f"{OFFICE}time-value"])
        case None if not text:
            return cell.get(f"{TABLE}formula", "").removeprefix("of:")
    return text
