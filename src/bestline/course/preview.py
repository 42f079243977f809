"""The start of a sheet, with the cells in use marked, so that a student can see what was read."""

from collections.abc import Iterable
from html import escape

from bestline.tables.sheet import Sheet, letters
from bestline.tables.table import Table

ROWS, COLUMNS = 8, 12


def preview(sheet: Sheet, table: Table | None, unwanted: Iterable[int] = ()) -> str:
    """The first rows, and those round each end of the table, as HTML."""
    lines, columns = set[int](), range(0)
    if table:
        columns = table.place.columns
        lines = {row.line for row in table.heading + table.rows}.difference(unwanted)
        lines = {*table.turned.lines} if table.turned else lines
    in_use = [i for i, row in enumerate(sheet.rows) if row.line in lines]
    wanted = {*range(ROWS if table else 2 * ROWS), *in_use[:4], *in_use[-2:]}
    wanted |= {i + step for i in in_use[-1:] for step in (1, 2)}
    rows = [sheet.rows[i] for i in sorted(wanted) if i < len(sheet.rows)]
    if not rows:
        return ""
    first = columns.start if columns.stop > COLUMNS else 0
    shown = range(first, min(first + COLUMNS, max(len(row.cells) for row in rows)))

    html = ["<tr><td></td>", *(f'<th scope="col">{letters(j)}</th>' for j in shown), "</tr>"]
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        html.append(f'<tr><th scope="row">{row.line}</th>')
        for j in shown:
            look = "used" if row.line in lines and j in columns else "unused"
            text = row[j] if len(row[j]) < 30 else f"{row[j][:28]}…"
            html.append(f'<td class="{look}">{escape(text)}</td>')
        html.append("</tr>")
        following = sheet.rows[sheet.rows.index(row) + 1 :][:1]
        if row.more or following != ([below] if below else []):
            html.append('<tr><th scope="row">⋮</th></tr>')
    caption = (
        "The shaded cells are in use. The grey ones are left out." if table else "The file begins:"
    )
    return f'<div class="sheet"><table><caption>{caption}</caption>{"".join(html)}</table></div>'
