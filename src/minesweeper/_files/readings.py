"""Free text: every way to read it is tried, and one rule decides between them.

The text passes through these stages. Each may go on with several drafts, or fail.

1. `surroundings` and `labels` remove what stands around the grid.
2. `fields` splits the lines into cells, and leaves one character for each.
3. `notations` says what the characters mean.
4. `edges` finds where the grid ends, which is in doubt if a blank is a cell.
5. `fit` checks the size, the numbers and the total of mines.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files import edges, fields, fit, labels, notations, surroundings
from minesweeper._files.records import USE_SIZE, USE_SYMBOLS, ContentError, Draft, Reading, Request
from minesweeper._values import FLAG, HIDDEN, MINE

_MINES_LEFT = re.compile(r" *+Mines left: (-?[0-9]{1,10}) *")
_SCREEN_SYMBOLS = {"@": "?", "*": "*"}  # `play` marks a hinted cell, and its stars are mines
_Failures = dict[tuple[bool, int], tuple[str, int | None]]  # a cause and its line, by rank


def read(draft: Draft) -> Reading:
    """Return the board or the position in the lines below a title."""
    filled, asked = draft.filled(), draft.request
    if left := filled and _MINES_LEFT.fullmatch(draft.lines[filled[-1]]):
        request = Request(asked.max_cells, _SCREEN_SYMBOLS | asked.symbols, asked.position)
        draft = draft.part(0, filled[-1])._replace(request=request)
    unframed = chain.from_iterable(map(surroundings.unframed, surroundings.headed(draft)))
    bare = chain.from_iterable(map(labels.unlabelled, unframed))
    cells, total = decide(chain.from_iterable(map(fields.splittings, bare)))
    if left:
        total = int(left[1]) + int(np.isin(cells, (FLAG, MINE)).sum())
        fit.check_total(cells, total if asked.position else None, draft.line_numbers[-1] + 1)
    return cells, total


def decide(splittings: Iterable[Iterator[Draft]]) -> Reading:
    """Return the one grid that fits, or raise an error that says how to fix the text.

    If several fit, any in which a blank zero touches a hidden cell is set aside, since the usual
    game never shows that. If none fits, the error is that of the draft that got furthest.
    """
    failures: _Failures = {}
    drafts = _passing(splittings, 2, failures)
    for number, stage in enumerate([notations.possible, edges.possible, _fitting], 3):
        drafts = _passing(map(stage, drafts), number, failures)
    usual: list[Draft] = []
    set_aside: list[Draft] = []
    for draft in drafts:
        kept = set_aside if draft.zero_touches_hidden else usual
        if not any(np.array_equal(draft.cells, other.cells) for other in kept):
            kept.append(draft)
        if len(usual) > 1:
            break
    match usual or set_aside:
        case [only]:
            return only.cells, only.mines
        case [one, other, *_]:
            raise _ambiguity(one, other)
    raise ContentError(*failures[max(failures)])


def _passing(tries: Iterable[Iterator[Draft]], stage: int, failures: _Failures) -> Iterator[Draft]:
    """Yield the drafts of each try, and note why the first try to fail did so."""
    for drafts in tries:
        try:
            yield from drafts
        except ContentError as error:
            is_too_large = error.line is None  # which explains more than any other error
            failures.setdefault((is_too_large, stage), (str(error), error.line))


def _fitting(draft: Draft) -> Iterator[Draft]:
    cells = fit.cells_of(draft)
    if draft.request.position and " " in draft.notation.zero:
        touching = (cells == 0) & (count_neighbors(cells == HIDDEN) > 0)
        if draft.stripped and touching.any():  # a short row has probably lost a cell
            cause = f"is a zero beside a hidden cell: write it as 0, or {USE_SYMBOLS}"
            raise fit.error_at(draft, touching, cause)
        draft = draft._replace(zero_touches_hidden=bool(touching.any()))
    yield draft._replace(cells=cells)


def _ambiguity(one: Draft, other: Draft) -> ContentError:
    if one.lines == other.lines:
        return fit.error_at(one, one.cells != other.cells, f"could be hidden or not: {USE_SYMBOLS}")
    line = min(one.line_numbers[0], other.line_numbers[0])
    if one.cells.shape == other.cells.shape:
        advice = "put back any that were stripped, and indent a header like the grid"
        return ContentError(f"the blanks could lie on either side of the grid: {advice}", line)
    sizes = "{}x{} or {}x{}".format(*one.cells.shape, *other.cells.shape)
    doubt = "Its edges could be cells, an indent, a header or labels, or may have lost blanks"
    cause = f"the grid could be {sizes}: {USE_SIZE}. {doubt}. If a blank is no zero, {USE_SYMBOLS}"
    return ContentError(cause, line)
