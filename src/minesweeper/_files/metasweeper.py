"""Metasweeper's `.board` format, version 0.1."""

import re

from minesweeper._files.notations import Notation, can_hold
from minesweeper._files.request import Reading, Request
from minesweeper._files.rows import Block, separated
from minesweeper._files.storage import ContentError
from minesweeper._render.text import spell
from minesweeper._values import Cells

SIGNATURE = "# MINESWEEPER-BOARD"
_EMOJI = str.maketrans("⬜🚩❓💥", "UF?X", "\ufe0f\u20e3")
# Missed mines and wrong flags read as the player saw them.
_SPELLINGS = {
    "real": _EMOJI | str.maketrans("💣", "*"),
    "view": _EMOJI | str.maketrans("💣❌@#", "UFUF"),
}
_NOTATIONS = {"real": Notation("*"), "view": Notation("X", hidden="U?", flag="F")}


def read(text: str, request: Request) -> Reading:
    """Return the `[view]` of a position, or the `[real]` board."""
    block = Block.of(text, 1)
    if not re.match(rf"\s*{SIGNATURE} v0\.1 *$", text, re.MULTILINE):
        raise ContentError("only version 0.1 of the .board format is known", 1)
    marks = list(re.finditer(r"^[ \t]*\[(\w+)\][ \t]*$", text, re.MULTILINE))
    stated = dict(
        re.findall(
            r"^[ \t]*(rows|columns|mines) *: *(.*?) *$",
            text[: marks[0].start() if marks else None],
            re.MULTILINE,
        )
    )
    if not all(
        re.fullmatch("[0-9]{1,12}", stated.get(key, "")) for key in ("rows", "columns", "mines")
    ):
        raise ContentError("it needs lines of rows:, columns: and mines:, each with a number")
    rows, cols, mines = (int(stated[key]) for key in ("rows", "columns", "mines"))
    request.check(rows * cols)
    name = "view" if request.position else "real"
    places = [i for i, mark in enumerate(marks) if mark[1] == name]
    if len(places) != 1:
        wanted = "position" if request.position else "board"
        raise ContentError(
            f"it needs one [{name}] section to give a {wanted}, and has {len(places)}"
        )
    mark, following = marks[places[0]], marks[places[0] + 1 : places[0] + 2]
    grid = block.part(mark.end(), following[0].start() if following else None)
    symbols = separated(grid._replace(text=grid.text.translate(_SPELLINGS[name])), request)
    if symbols.cells.shape != (rows, cols):
        cause = "it says {} rows of {} cells, but this grid has {} rows of {}"
        raise ContentError(cause.format(rows, cols, *symbols.cells.shape), grid.lines[0])
    codes = symbols.translated(_NOTATIONS[name].codes())
    cells = codes if request.position else symbols.as_board(codes)
    if not can_hold(cells, mines):
        raise ContentError(f"its {mines} mines do not fit this grid", grid.lines[0])
    return Reading(cells, mines)


def encode(view: Cells, mines: int) -> bytes:
    """Return the file of a position."""
    rows, cols = view.shape
    header = f"{SIGNATURE} v0.1\n# Render: ascii\n\nrows: {rows}\ncolumns: {cols}\nmines: {mines}"
    return f"{header}\n\n[view]\n{spell(view, b'012345678XUF')}\n".encode()
