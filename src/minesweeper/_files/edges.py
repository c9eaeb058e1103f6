"""Finding where a grid ends, since the blanks around it may be cells.

The "core" of a grid is the smallest rectangle around its symbols. Blank rows or columns may lie on
each side of the core. A "margin" is the range of how many the text allows on one side.
"""

import itertools
from collections.abc import Iterator

from minesweeper._files.fit import check_size
from minesweeper._files.records import USE_SIZE, ContentError, Draft

# The most blank rows or columns that stripping is taken to remove from one side. With more, a
# first row such as `111 111` could pass for a header.
_MOST_LOST = 32


def possible(draft: Draft) -> Iterator[Draft]:
    """Yield each rectangle of cells that the lines could stand for."""
    indent, inner = draft.indent(), draft.trimmed(" ")
    core = inner._replace(lines=[line[indent:].rstrip() for line in inner.lines])
    blank_is_cell = " " in "".join(draft.notation)
    if blank_is_cell and (draft.framed or (draft.rows and not core.lines)):
        yield draft.trimmed("")
    elif blank_is_cell and core.lines:
        if not draft.stripped or _top_may_have_moved(draft):  # then nothing excuses a short row
            check_size(inner._replace(rows=None, cols=None))
        yield from _padded(draft, core)
    else:
        yield core


def _top_may_have_moved(draft: Draft) -> bool:
    """Whether `str.strip` may have taken blanks from the start of the first row."""
    top, last = draft.lines[0], draft.lines[-1]
    if not top[:1].strip() or len(top) == max(map(len, draft.lines)):
        return False
    if any(line.endswith(" ") for line in draft.lines):
        return True  # then it is not short because an editor stripped its end
    return top[0].isdigit() and bool(last) and not draft.rows  # a lost zero was beside a number


def _padded(draft: Draft, core: Draft) -> Iterator[Draft]:
    height, width = len(core.lines), max(map(len, core.lines))
    draft.check_padded(max(height, draft.rows or 0) * max(width, draft.cols or 0))
    top, bottom, left, right = _margins(draft, width)
    heights = _choices(top, bottom, height, draft.rows)
    widths = _choices(left, right, width, draft.cols)
    line_above, last = core.line_above(), core.line_numbers[-1]
    for (above, below), (before, after) in itertools.product(heights, widths):
        rows = [""] * above + core.lines + [""] * below
        lines = [" " * before + row.ljust(width + after) for row in rows]
        line_numbers = [line_above] * above + [*core.line_numbers] + [last] * below
        yield draft._replace(lines=lines, line_numbers=line_numbers)


def _margins(draft: Draft, width: int) -> list[range]:
    """Return the top, bottom, left and right margin of a core of this width."""
    written, indent = draft.trimmed(""), draft.indent()
    length = max(map(len, draft.trimmed(" ").lines))
    has_blank = any(" " in line.ljust(max(length, draft.cols or 0)) for line in written.lines)
    lost = _MOST_LOST if draft.stripped and (has_blank or draft.rows) else 0
    if lost and not draft.rows and (draft.mines or " " in draft.notation.hidden):
        cause = f"blank cells may have been stripped: {USE_SIZE}. Put any total after the size"
        raise ContentError(cause, draft.line_above())
    draft = draft if lost else written  # an empty line can be a row only if it was stripped
    filled, blank_row = draft.filled(" "), " " * length
    above, below = draft.lines[: filled.start], draft.lines[filled.stop :]

    # The fewest: blanks that are surely cells. A sheet has no indent, and nobody indents by one.
    is_indent = not draft.is_sheet and (indent > 1 or draft.gap or draft.rows)
    trailing = length - indent - width
    fewest = [above.count(blank_row), below.count(blank_row), 0 if is_indent else indent, trailing]
    # A sheet may have spare rows and columns. Only numbers can show that, or a gap below a title.
    may_be_gap_below_title = draft.titled and above and " " in draft.notation.safe
    if draft.is_sheet and (" " in draft.notation.zero or may_be_gap_below_title):
        fewest = [0, 0, 0, 0]

    # The most: `str.strip` also takes whole rows from the top, and the start of a single line.
    top = lost if draft.lines[0][:1].strip() and not (draft.rows and below) else len(above)
    left = indent + lost if len(draft.lines) == 1 else indent
    most = [top, len(below) + lost, left, trailing + lost]
    return [range(low, high + 1) for low, high in zip(fewest, most, strict=True)]


def _choices(before: range, after: range, core: int, stated: int | None) -> list[tuple[int, int]]:
    """Return the numbers of blank rows, or columns, to try on two opposite sides."""
    if stated is None:  # the fewest, and one more: that is enough to find an ambiguity
        return list(itertools.product(before[:2], after[:2]))
    ways = [(count, stated - core - count) for count in before if stated - core - count in after]
    if not ways:
        return [(before[0], after[0])]  # which is then refused for its size
    # The blanks that are written before the core count if they can. If not, try both extremes.
    return [ways[-1]] if ways[-1][0] == before[-1] else [ways[0], ways[-1]]
