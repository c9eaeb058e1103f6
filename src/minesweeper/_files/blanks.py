"""Finding the edges of a grid in which a blank is a cell.

The "core" of such a grid is the smallest rectangle around its symbols. Blank rows or columns may
lie on each side of the core. A "margin" is the range of how many the text allows on one side. Each
choice of four numbers from the four margins gives one table to try.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from minesweeper._files.records import USE_SIZE, USE_SYMBOLS, Body, ContentError, Stage

_ANY = range(2**62)
_NO_GRID = (
    f"it holds no grid. If a word stands for a cell, {USE_SYMBOLS}. "
    f"If every cell is blank, {USE_SIZE}"
)


def mark_stripped(body: Body) -> Body:
    """Note whether an editor, or `str.strip`, may have taken blanks from the edges."""
    if body.framed or not body.filled(" "):
        return body
    lengths = {len(line) for line in body.trimmed(" ").lines if line}
    keeps_ends = any(line.endswith(" ") for line in body.lines)
    if keeps_ends and body.lines[0][:1].strip() and len(body.lines[0]) < max(lengths):
        cause = f"this row may have lost its leading spaces: put them back, and {USE_SIZE}"
        raise ContentError(cause, body.line_numbers[0])
    ends_in_symbol = bool(body.lines[-1][-1:].strip())
    return replace(body, stripped=not keeps_ends or len(lengths) > 1 or ends_in_symbol)


def core_of(body: Body) -> Body:
    """Return the smallest rectangle around the symbols, with no blanks at the ends of its lines."""
    inner = body.trimmed(" ")
    return replace(inner, lines=[line[body.indent :].rstrip() for line in inner.lines])


def tables(body: Body, *, least_indent: int = 0, is_sheet: bool = False) -> Iterator[Body]:
    """Yield the core of a body that has one character a cell, with each choice of margins."""
    core, indent = core_of(body), body.indent
    if not (core.lines or body.framed or body.rows or is_sheet):
        raise ContentError(_NO_GRID, 1)
    if body.framed or not core.lines:
        yield body.table()
        return
    if not body.stripped:
        body.trimmed(" ").table()  # which refuses rows of different lengths
    height, width = len(core.lines), max(map(len, core.lines))
    body.check_padded(max(height, body.rows or 0) * max(width, body.cols or 0))
    top, bottom, left, right = _margins(body, core, indent)
    if 0 < indent < least_indent:
        left = range(indent, indent + 1)
    if is_sheet:  # empty fields around it may be no part of it
        top, bottom, left, right = (range(side.stop) for side in (top, bottom, left, right))
    heights = _choices(top, bottom, height, body.rows)
    widths = _choices(left, right, width, body.cols)
    first, last = core.line_numbers[0], core.line_numbers[-1]
    for (above, below), (before, after) in itertools.product(heights, widths):
        rows = [""] * above + core.lines + [""] * below
        lines = [" " * before + row.ljust(width + after) for row in rows]
        line_numbers = [max(1, first - 1)] * above + [*core.line_numbers] + [last] * below
        yield replace(body, lines=lines, line_numbers=line_numbers).table()


def _margins(body: Body, core: Body, indent: int) -> list[range]:
    """Return the top, bottom, left and right margin."""
    filled = body.filled(" ")
    above, below = body.lines[: filled.start][::-1], body.lines[filled.stop :]
    length, width = max(map(len, body.trimmed(" ").lines)), max(map(len, core.lines))
    trailing = length - indent - width
    top, bottom = _blank_rows(above, length), _blank_rows(below, length)
    left = range(indent + 1)
    has_blank_edge = indent == 1 or trailing or top.start or bottom.start
    has_blank_cell = has_blank_edge or any(" " in row.ljust(width) for row in core.lines)
    if not body.stripped or not (has_blank_cell or body.rows):
        return [top, bottom, left, range(trailing, trailing + 1)]
    if body.mines and not body.rows:
        cause = (
            "this number could be the total of mines, or a row that lost its trailing spaces. "
            "If it is the total, write the line as `rows cols mines`"
        )
        raise ContentError(cause, body.line_numbers[0] - 1, Stage.FIT)
    # Stripping each line leaves a blank row as an empty line, but `str.strip` takes it away.
    top_may_be_gone = body.lines[0][:1].strip() and not (body.rows and below)
    top = _ANY if top_may_be_gone else range(top.start, len(above) + 1)
    return [top, _ANY[bottom.start :], left if len(body.lines) > 1 else _ANY, _ANY[trailing:]]


def _blank_rows(lines: list[str], length: int) -> range:
    """Return how many of the blank lines next to the core may be rows.

    A line as wide as the grid is a row. One of another width may be a row whose indent differs.
    """
    rows = len(list(itertools.takewhile(lambda line: len(line) == length, lines)))
    return range(rows, len(list(itertools.takewhile(bool, lines))) + 1)


def _choices(before: range, after: range, core: int, stated: int | None) -> list[tuple[int, int]]:
    """Return the numbers of blank rows, or columns, to try on two opposite sides."""
    if stated is None:  # if several more fit the numbers then so does one more
        return list(itertools.product(before[:2], after[:2]))
    missing = stated - core
    fewest, most = max(before[0], missing - after[-1]), min(before[-1], missing - after[0])
    counts = range(fewest, most + 1)
    if not counts:
        return [(before[0], after[0])]  # which is then refused for its size
    # The blanks that are written before the core count if they can. If not, try both extremes.
    tried = [before[-1]] if before[-1] in counts else {*counts[:1], *counts[-1:]}
    return [(count, missing - count) for count in tried]
