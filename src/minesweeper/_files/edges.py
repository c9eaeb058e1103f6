"""Finding where a grid ends, since the blanks around it may be cells.

The "core" of a grid is the smallest rectangle around its symbols. Blank rows or columns may lie on
each side of the core. A "margin" is the range of how many the text allows on one side.
"""

import itertools
from collections.abc import Iterator

from minesweeper._files.fit import check_size
from minesweeper._files.records import USE_SIZE, ContentError, Draft, SizeError

# How many blank rows or columns may be gone. With more, a row `111 111` could pass for a header.
_LOST = range(32)


def mark_stripped(draft: Draft) -> Draft:
    """Note whether an editor, or `str.strip`, may have taken blanks from the edges."""
    if draft.framed or not draft.filled(" "):
        return draft
    lengths = {len(line) for line in draft.trimmed(" ").lines if line}
    keeps_ends = any(line.endswith(" ") for line in draft.lines)
    ends_in_symbol = bool(draft.lines[-1][-1:].strip())
    top = draft.lines[0]
    may_be_shifted = top[:1].strip() if keeps_ends else ends_in_symbol and top[:1].isdigit()
    if may_be_shifted and len(top) < max(lengths) and (keeps_ends or not draft.rows):
        cause = f"this row may have lost its leading spaces: put them back, and {USE_SIZE}"
        raise ContentError(cause, draft.line_numbers[0])
    return draft._replace(stripped=not keeps_ends or len(lengths) > 1 or ends_in_symbol)


def possible(draft: Draft) -> Iterator[Draft]:
    """Yield each rectangle of cells that the lines could stand for."""
    indent, inner = draft.indent(), draft.trimmed(" ")
    core = inner._replace(lines=[line[indent:].rstrip() for line in inner.lines])
    blank_is_cell = " " in "".join(draft.notation)
    if blank_is_cell and (draft.framed or (draft.rows and not core.lines)):
        yield draft.trimmed("")
    elif blank_is_cell and core.lines:
        yield from _padded(draft, core)
    else:
        yield core


def _padded(draft: Draft, core: Draft) -> Iterator[Draft]:
    if not draft.stripped:
        check_size(draft.trimmed(" ")._replace(rows=None, cols=None))
    height, width = len(core.lines), max(map(len, core.lines))
    draft.check_padded(max(height, draft.rows or 0) * max(width, draft.cols or 0))
    top, bottom, left, right = _margins(draft, width)
    # A sheet may have spare rows and columns, but only numbers or a header can show that.
    gap_below_title = draft.titled and top.start
    mask_has_spare = " " in draft.notation.safe and (gap_below_title or (draft.rows and draft.cols))
    if draft.is_sheet and (" " in draft.notation.zero or mask_has_spare):
        top, bottom, left, right = (range(side.stop) for side in (top, bottom, left, right))
    heights = _choices(top, bottom, height, draft.rows)
    widths = _choices(left, right, width, draft.cols)
    first, last = core.line_numbers[0], core.line_numbers[-1]
    for (above, below), (before, after) in itertools.product(heights, widths):
        rows = [""] * above + core.lines + [""] * below
        lines = [" " * before + row.ljust(width + after) for row in rows]
        line_numbers = [max(1, first - 1)] * above + [*core.line_numbers] + [last] * below
        yield draft._replace(lines=lines, line_numbers=line_numbers)


def _margins(draft: Draft, width: int) -> list[range]:
    """Return the top, bottom, left and right margin of a core of this width."""
    filled, indent, inner = draft.filled(" "), draft.indent(), draft.trimmed(" ").lines
    above, below = draft.lines[: filled.start][::-1], draft.lines[filled.stop :]
    length = max(map(len, inner))
    trailing = length - indent - width
    top, bottom = _blank_rows(above, length), _blank_rows(below, length)
    is_one_column = indent == 1 and not (draft.gap or draft.rows)  # nobody indents by one
    left = range(indent if is_one_column or draft.is_sheet else 0, indent + 1)
    has_blank_edge = (
        top.start or bottom.start or left.start or trailing or width < (draft.cols or 0)
    )
    has_blank_cell = has_blank_edge or any(" " in line.ljust(length)[indent:] for line in inner)
    if not draft.stripped or not (has_blank_cell or draft.rows):
        return [top, bottom, left, range(trailing, trailing + 1)]
    if not draft.rows and (draft.mines or " " in draft.notation.hidden):
        cause = f"blank cells may have been stripped: {USE_SIZE}. Put any total after the size"
        raise SizeError(cause, max(1, draft.line_numbers[0] - 1))
    # Stripping each line leaves a blank row as an empty line, but `str.strip` takes it away.
    top_may_be_gone = draft.lines[0][:1].strip() and not (draft.rows and below)
    top = _LOST if top_may_be_gone else range(top.start, len(above) + 1)
    bottom = range(bottom.start, len(below) + _LOST.stop)
    right = range(trailing, trailing + _LOST.stop)
    return [top, bottom, left if len(draft.lines) > 1 else _LOST, right]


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
