"""Metasweeper's `.board` format, version 0.1."""

import re

from minesweeper._files import fields, fit
from minesweeper._files.records import ContentError, Draft, Notation, Reading
from minesweeper._render.text import spell
from minesweeper._values import Cells

SIGNATURE = "# MINESWEEPER-BOARD"
_COUNT = re.compile(r"^(rows|columns|mines)[ \t]*+: *+([0-9]{1,12})$", re.MULTILINE)
_REAL = str.maketrans("⬜🚩❓💥💣", "UF?X*", " \t\u20e3")
# Missed mines and wrong flags read as the player saw them.
_VIEW = _REAL | str.maketrans("💣@❌#", "UUFF")


def read(draft: Draft) -> Reading:
    """Return the `[view]` of a position, or the `[real]` board."""
    lines = [line.strip() for line in draft.lines]
    if next(filter(None, lines)) != f"{SIGNATURE} v0.1":
        raise ContentError("only version 0.1 of the .board format can be read", 1)
    stated = dict(_COUNT.findall("\n".join(lines).partition("\n[")[0]))
    rows, cols, mines = (int(stated.get(key, -1)) for key in ("rows", "columns", "mines"))
    if rows < 1 or cols < 1 or mines < 0:
        raise ContentError("its header needs `rows: N` and `columns: N`, above 0, and `mines: N`")
    section, spellings = ("[view]", _VIEW) if draft.request.position else ("[real]", _REAL)
    if (count := lines.count(section)) != 1:
        raise ContentError(f"it needs one {section} section, but has {count}")
    grid, line_numbers = [], []
    for at in range(lines.index(section) + 1, len(lines)):
        if lines[at].startswith("["):
            break
        row = lines[at].translate(spellings).upper()
        # A row may start with the # of a wrong flag.
        is_row = len(row) == cols and not row.strip("012345678*XU?F") and " " not in lines[at]
        if row and (is_row or not lines[at].startswith("#")):
            grid.append(row)
            line_numbers.append(draft.line_numbers[at])
    notation = Notation("*X", hidden="U?")
    table = Draft(draft.request, grid, line_numbers, rows, cols, mines, notation=notation)
    return fit.cells_of(next(fields.run_together(table)), as_written=True), mines


def encode(view: Cells, mines: int) -> str:
    fit.check_total(view, mines)
    rows, cols = view.shape
    header = f"{SIGNATURE} v0.1\n# Render: ascii\n\nrows: {rows}\ncolumns: {cols}\nmines: {mines}"
    return f"{header}\n\n[view]\n{spell(view, b'012345678XUF')}\n"
