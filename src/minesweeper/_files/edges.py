"""Finding where a grid ends, since the blanks around it may be cells.

The "core" of a grid is the smallest rectangle around its symbols. Blank rows or columns may lie on
each side of the core. A "margin" is the range of how many the text allows on one side.
"""

import itertools
from collections.abc import Iterator

from minesweeper._files.fit import check_size
from minesweeper._files.records import USE_SIZE, ContentError, Draft

_LOST = 32  # blank rows or columns at most. With more, a row `111 111` could pass for a header


def possible(draft: Draft) -> Iterator[Draft]:
    """Yield each rectangle of cells that the lines could stand for."""
    indent, inner = draft.indent(), draft.trimmed(" ")
    core = [line[indent:].rstrip() for line in inner.lines]
    blank_is_cell = " " in "".join(draft.notation)
    if not blank_is_cell or draft.framed or not core:  # then no side is in doubt
        is_bounded = blank_is_cell and (draft.framed or draft.rows)
        yield draft.trimmed("") if is_bounded else inner._replace(lines=core)
        return
    # Only stripping excuses short rows. But after `str.strip`, a short first row may have moved.
    top_line, length = draft.lines[0], max(map(len, inner.lines))
    is_cut = (draft.lines[-1] and not draft.rows) or any(row.endswith(" ") for row in inner.lines)
    if not draft.stripped or (is_cut and top_line[:1].strip() and len(top_line) < length):
        check_size(inner._replace(rows=None, cols=None))
    height, width = len(core), max(map(len, core))
    draft.check_padded(max(height, draft.rows or 0) * max(width, draft.cols or 0))
    top, bottom, left, right = _margins(draft, width, length)
    heights = _choices(top, bottom, height, draft.rows)
    widths = _choices(left, right, width, draft.cols)
    first, last = inner.line_numbers[0], inner.line_numbers[-1]
    for (above, below), (before, after) in itertools.product(heights, widths):
        rows = [""] * above + core + [""] * below
        lines = [" " * before + row.ljust(width + after) for row in rows]
        line_numbers = [max(1, first - 1)] * above + [*inner.line_numbers] + [last] * below
        yield draft._replace(lines=lines, line_numbers=line_numbers)


def _margins(draft: Draft, width: int, length: int) -> list[range]:
    """Return the top, bottom, left and right margin, from the widths of the core and the text."""
    written, indent = draft.trimmed(""), draft.indent()
    has_blank = any(" " in line.ljust(max(length, draft.cols or 0)) for line in written.lines)
    lost = _LOST if draft.stripped and (has_blank or draft.rows) else 0
    if lost and not draft.rows and (draft.mines or " " in draft.notation.hidden):
        cause = f"blank cells may have been stripped: {USE_SIZE}. Put any total after the size"
        raise ContentError(cause, max(1, draft.line_numbers[0] - 1))
    draft = draft if lost else written  # an empty line may be a row that was stripped
    filled, trailing, blank_row = draft.filled(" "), length - indent - width, " " * length
    above, below = draft.lines[: filled.start], draft.lines[filled.stop :]
    # These blanks are surely cells. A sheet has no indent, and nobody indents by one.
    leading = indent if draft.is_sheet or (indent == 1 and not (draft.gap or draft.rows)) else 0
    fewest = [above.count(blank_row), below.count(blank_row), leading, trailing]
    # A sheet may have spare rows and columns. Only numbers can show that, or a gap below a title.
    has_gap = draft.titled and above and " " in draft.notation.safe
    if draft.is_sheet and (" " in draft.notation.zero or has_gap):
        fewest = [0, 0, 0, 0]
    # `str.strip` takes whole rows from the top, and leading blanks from a single line.
    top = lost if draft.lines[0][:1].strip() and not (draft.rows and below) else len(above)
    left = indent + lost if len(draft.lines) == 1 else indent
    most = [top, len(below) + lost, left, trailing + lost]
    return [range(low, high + 1) for low, high in zip(fewest, most, strict=True)]


def _choices(before: range, after: range, core: int, stated: int | None) -> list[tuple[int, int]]:
    """Return the numbers of blank rows, or columns, to try on two opposite sides."""
    if stated is None:  # if several more fit the numbers then so does one more
        return list(itertools.product(before[:2], after[:2]))
    ways = [(count, stated - core - count) for count in before if stated - core - count in after]
    if not ways:
        return [(before[0], after[0])]  # which is then refused for its size
    # The blanks that are written before the core count if they can. If not, try both extremes.
    return [ways[-1]] if ways[-1][0] == before[-1] else [ways[0], ways[-1]]
