"""Telling the text formats apart by content. docs/formats.md describes them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import numpy as np

from minesweeper._files import grids, listing, mbf, titles
from minesweeper._files.grids import PADDING, Block, Grid
from minesweeper._files.storage import ContentError, check_cells
from minesweeper._values import FLAG, HIDDEN, MINE, Cells

Content = tuple[Cells, int | None]  # a board or a view, and the total of mines if it is stated

_COUNT = "([0-9]{1,30})"
_SIZE_HEADER = re.compile(rf"{_COUNT}[{PADDING}]+{_COUNT}")
_MINE_HEADER = re.compile(rf"{_COUNT} ?[xX] ?{_COUNT} ?[xX] ?{_COUNT}")
_HEX = re.compile(r"(?:[0-9a-fA-F]{2}(?:[\s,;]++|\Z)){4,}+")
_SEVERAL = "a second board seems to start here, but a file holds one"


def _body(text: str, max_cells: int) -> Block:
    """The lines below the title."""
    lines = text.replace("\xa0", " ").replace('"', "").split("\n")
    start = 0
    for number, line in enumerate(lines, 1):
        if line.strip(PADDING):
            if not titles.is_title(line, "".join(lines[number : number + 1])):
                break
            start = number
    body = Block(lines[start:], start + 1)
    below = "\n".join(body.lines)
    check_cells(sum(map(below.count, "*.?")), max_cells)
    if found := re.search(r"[^\W\d_xfhmXFHM]", below):
        number = below.count("\n", 0, found.start())
        if titles.has_word(body.lines[number]) and any(map(str.strip, body.lines[:number])):
            raise ContentError(
                "text below the grid starts here, but a file holds one board", body.first + number
            )
    return body


class Reader:
    """Reads a text as a board, or as a position."""

    def __init__(self, text: str, max_cells: int, *, position: bool) -> None:
        self.body = _body(text, max_cells)
        self.content = self.body.trimmed()
        self.max_cells, self.position = max_cells, position

    def read(self) -> Content:
        """Return what the one format that fits makes of it."""
        results, errors = [], []
        for attempt in self._formats():
            try:
                results.append(attempt())
            except ContentError as error:
                errors.append(error)
        if not results:
            raise errors[0]
        if len(results) > 1:
            cause = "this line could be a header or a row: remove it, or the spaces between cells"
            raise ContentError(cause, self.content.first)
        return results[0]

    def _formats(self) -> Iterator[Callable[[], Content]]:
        """Those that it looks like, likeliest first."""
        lines = self.content.lines or [""]
        top = lines[0].strip(PADDING)
        if lines[-1].lstrip(PADDING).startswith("["):
            yield self._listing
            return
        if _HEX.fullmatch("\n".join(lines).lstrip()) and len(top) > 2:
            yield self._hex
            return
        if mine_header := _MINE_HEADER.fullmatch(top):
            yield lambda: self._mine_file(*map(int, mine_header.groups()))
        if size_header := _SIZE_HEADER.fullmatch(top):
            yield lambda: self._contest(*map(int, size_header.groups()))
        yield lambda: self._grid(self.body)

    def _below_header(self) -> Block:
        start = self.content.first - self.body.first + 1
        return Block(self.body.lines[start:], self.content.first + 1)

    def _check_shape(self, grid: Grid, shape: tuple[int, int] | None) -> Grid:
        if shape and grid.codes.shape != shape:
            cause = "the header says {} rows of {} cells, but the grid has {} rows of {}"
            raise ContentError(cause.format(*shape, *grid.codes.shape), self.content.first)
        return grid

    def _grid(self, block: Block, shape: tuple[int, int] | None = None) -> Content:
        errors = []
        for reading in grids.readings(block):
            try:
                grid = self._check_shape(reading(block), shape)
                cells = grid.as_view() if self.position else grid.as_board()
            except ContentError as error:
                errors.append(error)
                continue
            check_cells(cells.size, self.max_cells)
            return cells, None
        # Where all the gaps are single, they were most likely meant as separators.
        raise errors[0] if re.search(r"\S  +\S|^ ", "\n".join(block.lines), re.M) else errors[-1]

    def _contest(self, rows: int, cols: int) -> Content:
        check_cells(rows * cols, self.max_cells, self.content.first)
        block = self._below_header()
        content = block.trimmed()
        ending = _SIZE_HEADER.fullmatch(content.lines[-1].strip(PADDING)) if content.lines else None
        last = content.first + len(content.lines) - 1
        if ending and ending.groups() == ("0", "0") and last - block.first >= rows:
            block = Block(block.lines[: last - block.first], block.first)
            content = block.trimmed()
        rest = Block(content.lines[rows:], content.first + rows)
        rest.refuse(r"^ *[0-9]+ +[0-9]+ *$", _SEVERAL)
        return self._grid(block, (rows, cols))

    def _mine_file(self, cols: int, rows: int, mines: int) -> Content:
        header = self.content.first
        check_cells(rows * cols, self.max_cells, header)
        block = self._below_header()
        block.refuse(f"^{_MINE_HEADER.pattern}", _SEVERAL)
        grid = self._check_shape(grids.separated(block, grids.MINE_FILE_SYMBOLS), (rows, cols))
        codes = grid.codes
        if not np.count_nonzero(codes == MINE) <= mines <= np.count_nonzero(codes >= MINE):
            raise ContentError(f"the header's {mines} mines do not fit the grid", header)
        if self.position:
            return np.where(codes == MINE, np.uint8(HIDDEN), codes), mines
        marked = (codes == MINE) | (codes == FLAG)
        if marked.sum() != mines:
            cause = f"it marks {marked.sum()} of its {mines} mines: a position is no board"
            raise ContentError(cause, header)
        safe = np.where(codes == HIDDEN, np.uint8(grids.DOT), codes)
        return Grid(np.where(marked, np.uint8(MINE), safe), grid.first).as_board(), mines

    def _refuse_as_position(self) -> None:
        if self.position:
            raise ContentError("it holds a board, not a position", self.content.first)

    def _hex(self) -> Content:
        self._refuse_as_position()
        data = bytes.fromhex(re.sub(r"[\s,;]", "", "".join(self.content.lines)))
        board = mbf.decode(data, self.content.first)
        check_cells(board.size, self.max_cells)
        return board, None

    def _listing(self) -> Content:
        self._refuse_as_position()
        end = self.content.first + len(self.content.lines) - self.body.first
        return listing.read(Block(self.body.lines[:end], self.body.first), self.max_cells), None
