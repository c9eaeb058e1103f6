"""Free text: every way to read it is tried, and one rule decides between them.

The text passes through these stages. Each may go on with several drafts, or fail.

1. `surroundings` and `labels` remove what stands around the grid.
2. `fields` splits the lines into cells, and leaves one character for each.
3. `notations` says what the characters mean.
4. `edges` finds where the grid ends, which is in doubt if a blank is a cell.
5. `fit` checks the size, the numbers and the total of mines.

If the drafts that fit differ, any in which a blank zero touches a hidden cell is set aside, since
the usual game never shows that. Exactly one must remain.
"""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from minesweeper._core import count_neighbors
from minesweeper._files import edges, fields, fit, labels, notations, surroundings
from minesweeper._files.records import (
    USE_SIZE,
    USE_SYMBOLS,
    ContentError,
    Draft,
    Reading,
    Request,
    SizeError,
)
from minesweeper._values import FLAG, HIDDEN, MINE

_MINES_LEFT = re.compile(r" *+Mines left: (-?[0-9]{1,10}) *")
_SCREEN_SYMBOLS = {"@": "?", "*": "*"}  # `play` marks a hinted cell, and its stars are mines

_Stages = list[Callable[[Draft], Iterator[Draft]]]
_Failures = dict[int, tuple[str, int | None]]  # a cause and a line, by the number of stages left


def read(draft: Draft) -> Reading:
    """Return the board or the position in the lines below a title."""
    filled = draft.filled()
    if not (filled and (left := _MINES_LEFT.fullmatch(draft.lines[filled[-1]]))):
        return decide(_splittings(draft))
    asked = draft.request
    request = Request(asked.position, asked.max_cells, _SCREEN_SYMBOLS | asked.symbols)
    cells, _ = decide(_splittings(draft.part(0, filled[-1])._replace(request=request)))
    return cells, int(left[1]) + int(np.isin(cells, (FLAG, MINE)).sum())


def _splittings(whole: Draft) -> Iterator[Iterator[Draft]]:
    for headed in surroundings.headed(whole):
        for bare in labels.unlabelled(surroundings.unframed(headed)):
            yield from fields.splittings(bare)


def decide(splittings: Iterable[Iterator[Draft]]) -> Reading:
    """Choose a reading as described above, or raise an error that says how to fix the text."""
    failures: _Failures = {}
    usual: list[Draft] = []
    set_aside: list[Draft] = []
    for drafts in splittings:
        for draft in _survivors(drafts, [notations.possible, edges.possible, _fitting], failures):
            kept = set_aside if _zeros_beside_hidden(draft).any() else usual
            if not any(np.array_equal(draft.cells, other.cells) for other in kept):
                kept.append(draft)
            if len(usual) > 1:
                raise _ambiguity(*usual)
    match usual or set_aside:
        case [one, other, *_]:
            raise _ambiguity(one, other)
        case [draft] if draft.stripped and not usual:  # a short row has probably lost a cell
            cause = f"is a zero beside a hidden cell: write it as 0, or {USE_SYMBOLS}"
            raise fit.error_at(draft, _zeros_beside_hidden(draft), cause)
        case [draft]:
            return draft.cells, draft.mines
    raise ContentError(*failures[min(failures)])  # of the draft that got furthest


def _survivors(drafts: Iterator[Draft], stages: _Stages, failures: _Failures) -> Iterator[Draft]:
    """Yield the drafts that pass all the stages, and note the first failure at each stage."""
    try:
        for draft in drafts:
            yield from _survivors(stages[0](draft), stages[1:], failures) if stages else [draft]
    except ContentError as error:
        to_go = 0 if isinstance(error, SizeError) else 1 + len(stages)
        failures.setdefault(to_go, (str(error), error.line))


def _fitting(draft: Draft) -> Iterator[Draft]:
    yield draft._replace(cells=fit.cells_of(draft))


def _zeros_beside_hidden(draft: Draft) -> NDArray[np.bool_]:
    is_blank_zero = np.equal(fit.symbols_of(draft), ord(" ")) & np.equal(draft.cells, 0)
    return is_blank_zero & (count_neighbors(draft.cells == HIDDEN) > 0)


def _ambiguity(one: Draft, other: Draft) -> ContentError:
    if one.lines == other.lines:
        return fit.error_at(one, one.cells != other.cells, f"could be hidden or not: {USE_SYMBOLS}")
    sizes = "{}x{} or {}x{}".format(*one.cells.shape, *other.cells.shape)
    cause = (
        f"the grid could be {sizes}: {USE_SIZE}. Spaces and numbers at the edges of the "
        "text could be cells, an indent, a header or labels, and blank cells may have been "
        f"stripped. If a blank does not stand for a zero, {USE_SYMBOLS}"
    )
    return ContentError(cause, min(one.line_numbers[0], other.line_numbers[0]))
