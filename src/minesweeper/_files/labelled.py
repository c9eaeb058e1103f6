"""What `render_text(cells, labels=True)` writes. The labels show where each cell stands."""

import re
from dataclasses import replace

from minesweeper._files.notations import Notation
from minesweeper._files.records import EMOJI_STYLE, Body, ContentError, Reading, Request
from minesweeper._render.text import heading

_FIRST_LABEL = re.compile(r" {2,}+0\s")


def read(text: str, request: Request) -> Reading | None:
    """Return the grid, or None for any other text, which is left to the reader of free text."""
    if not _FIRST_LABEL.match(text):
        return None
    request.check(text.count("\n") // 4)  # before each line costs memory
    top, *lines = text.rstrip().splitlines()
    rows, cols = len(lines), len(top.split())
    margin = len(str(rows - 1))
    width = top.index("0") - margin
    if not lines or width < len(str(cols - 1)) or len(top) != margin + cols * (width + 1):
        return None
    request.check(cols)
    if [top] != heading(cols, margin, width):
        return None
    body = Body(request, lines, range(2, rows + 2))
    try:
        body.check_padded(rows * cols)
        table = _table(body, margin, width, len(top))
        return Notation("*").read(table) if table else None
    except ContentError:
        return None


def _table(body: Body, margin: int, width: int, length: int) -> Body | None:
    """Return one symbol for each cell, if every line has its label and known symbols in place."""
    ours = _our_symbols(body.request)
    rows = []
    for number, line in enumerate(body.lines):
        if line[:margin] != f"{number:>{margin}}" or line[length:].strip():
            return None
        line = line.ljust(length)  # an editor may have stripped blank zeros
        if line[margin :: width + 1].strip():
            return None
        fields = [line[start : start + width] for start in range(margin + 1, length, width + 1)]
        try:
            rows.append("".join(ours[text.replace(EMOJI_STYLE, "").lstrip(" ")] for text in fields))
        except KeyError:
            return None
    return replace(body, lines=rows)


def _our_symbols(request: Request) -> dict[str, str]:
    ours = {symbol: symbol for symbol in "12345678*?F"}
    if "0" not in request.symbols.values():
        ours[""] = " "
    return ours | {theirs.lstrip(" "): symbol for theirs, symbol in request.symbols.items()}
