"""Grids in which a blank is a cell, so that it is not plain where they end.

Such a grid is a core, the smallest rectangle around its symbols, with a margin on each side. A
margin is the range of blank rows or columns that the text allows there, and each gives a table.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from minesweeper._files.request import ContentError, Request
from minesweeper._files.text import USE_SIZE, USE_SYMBOLS, Body, Table

_ANY = range(2**62)
_NO_GRID = f"it holds no grid. For a word that is a cell, {USE_SYMBOLS}; for blanks, {USE_SIZE}"


def unstripped(body: Body) -> Iterator[Body]:
    """Yield the body, marked if it may have been stripped, and with its first line put back."""
    lines = body.trimmed(" ").lines
    length = max(map(len, lines), default=0)
    keeps_ends = any(line.endswith(" ") for line in body.lines)
    is_whole = keeps_ends and all(len(line) == length for line in lines if line)
    if body.framed or not lines or (is_whole and not body.lines[-1][-1:].strip()):
        yield body
        return
    top, *below = body.lines
    body = replace(body, stripped=True, top_stripped=bool(top[:1].strip()))  # by `str.strip`
    if keeps_ends and body.top_stripped and len(top) < length:
        yield replace(body, lines=[top.rjust(length), *below])
    yield body


def solid(sheet: Body) -> Table:
    """Return a grid that has no blank cell, so that the blanks around it are only margins."""
    rows, _ = _core_and_indent(sheet)
    for row, number in zip(rows.lines, rows.line_numbers, strict=True):
        if " " in row:
            raise ContentError(f"a cell is empty: {USE_SYMBOLS}", number)
    return rows.table()


def _core_and_indent(body: Body) -> tuple[Body, int]:
    body = body.trimmed(" ")
    indent = min((len(line) - len(line.lstrip()) for line in body.lines if line.strip()), default=0)
    return replace(body, lines=[line[indent:].rstrip() for line in body.lines]), indent


def tables(body: Body, request: Request, blank: str, layout: str) -> Iterator[Table]:
    """Yield the tables of a body with one character a cell, made from a "sheet", "one" or "two"."""
    rows, indent = _core_and_indent(body)
    if not rows.lines:
        if not (body.framed or body.rows or layout == "sheet"):
            raise ContentError(_NO_GRID, 1)
        yield replace(body, lines=[line.replace(" ", "0") for line in body.lines]).table()
        return
    if not body.stripped and (layout == "sheet" or "" in body.trimmed(" ").lines):
        replace(body, rows=None, cols=None).table()  # refuses short rows and empty lines
    core, width = rows.lines, max(map(len, rows.lines))
    check_restored(max(len(core), body.rows or 0) * max(width, body.cols or 0), body, request)
    top, bottom, left, right = _margins(body, core, indent, width)
    if layout == "one" and indent == 1 and not body.indent:  # nobody indents by one
        left = range(1, 2)
    if layout == "sheet" and not body.framed:
        # Empty fields around a sheet are often no part of it. They count as written where no
        # number could ever tell: as hidden cells, or as the safe cells of a mask with no title.
        doubtful = blank == " " or bool(body.rows)
        top = range(top.stop) if doubtful or (body.titled and blank == ".") else top
        left = range(0 if doubtful else indent, max(left.stop, indent + 1))
        bottom, right = (range(side.stop) if doubtful else side for side in (bottom, right))
    heights = _counts(top, bottom, len(core), body.rows)
    widths = _counts(left, right, width, body.cols)
    if not heights or not widths:
        raise body.wrong_size(
            top.start + len(core) + bottom.start, left.start + width + right.start
        )
    text = "".join(row.ljust(width) for row in core).replace(" ", blank)
    symbols = np.frombuffer(text.encode(), np.uint8).reshape(-1, width)
    first, last = rows.line_numbers[0], rows.line_numbers[-1]
    for (above, below), sides in itertools.product(heights, widths):
        padded = np.pad(symbols, [(above, below), sides], constant_values=ord(blank))
        line_numbers = [max(1, first - 1)] * above + [*rows.line_numbers] + [last] * below
        yield Table(padded, line_numbers, body.stripped)


def check_restored(cells: int, body: Body, request: Request) -> None:
    """Refuse a size that is out of all proportion to the text, which must cost only its length."""
    request.check(cells)
    if cells > 4096 + 64 * sum(len(line) + 1 for line in body.lines):
        raise ContentError("nearly all of its cells are missing", body.line_numbers[0])


def _margins(body: Body, core: list[str], indent: int, width: int) -> list[range]:
    """Return the top, bottom, left and right margin."""
    filled = body.filled(" ")
    above, below = body.lines[: filled.start][::-1], body.lines[filled.stop :]
    length = max(map(len, body.lines[filled.start : filled.stop]))
    trailing = length - indent - width
    if body.framed:
        return [range(count, count + 1) for count in (len(above), len(below), indent, trailing)]
    top, bottom = _blank_rows(above, length), _blank_rows(below, length)
    left, right = range(max(0, indent - body.indent) + 1), range(trailing, trailing + 1)
    blanks_around = indent == 1 or trailing or top.start or bottom.start
    if body.stripped and (body.rows or blanks_around or any(" " in r.ljust(width) for r in core)):
        # `str.strip` takes blank rows away, where stripping each line leaves them empty.
        may_be_gone = body.top_stripped and not (body.rows and below)
        top = _ANY if may_be_gone else range(top.start, len(above) + 1)
        bottom = _ANY[bottom.start :]
        right = right if trailing and len(body.lines[filled.start]) == length else _ANY
        left = _ANY if len(body.lines) == 1 else left
    return [top, bottom, left, right]


def _blank_rows(lines: list[str], length: int) -> range:
    """Lines of blanks as wide as the grid are rows. Another width may be one that was indented."""
    rows = len(list(itertools.takewhile(lambda line: len(line) == length, lines)))
    return range(rows, len(list(itertools.takewhile(bool, lines))) + 1)


def _counts(before: range, after: range, core: int, stated: int | None) -> list[tuple[int, int]]:
    """Return the numbers of blank rows, or columns, to try on two opposite sides."""
    if stated is None:  # if several more fit the numbers then so does one more
        return list(itertools.product(before[:2], after[:2]))
    missing = stated - core
    counts = range(
        max(before.start, missing - after[-1]), min(before[-1], missing - after.start) + 1
    )
    as_written = before[-1] in counts
    tried = counts[-1:] if as_written else {*counts[:1], *counts[-1:]}
    return [(count, missing - count) for count in tried]
