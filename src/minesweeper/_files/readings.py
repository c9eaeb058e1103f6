"""Free text: every way to read it is tried, and one rule decides between them.

A reading counts only if its numbers fit. If those that fit differ, any in which a blank zero
touches a hidden cell is set aside, since the usual game never shows that. One must remain.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from minesweeper._core import count_neighbors
from minesweeper._files import fields, labels, notations, surroundings
from minesweeper._files.records import USE_SIZE, USE_SYMBOLS, Body, ContentError, Reading, Request
from minesweeper._values import FLAG, HIDDEN, MINE

_MINES_LEFT = re.compile(r" *+Mines left: (-?[0-9]{1,10}) *")
_SCREEN_SYMBOLS = {"@": "?", "*": "*"}  # `play` marks a hinted cell, and its stars are mines

Attempt = Iterable[Body]  # the tables of one way to split a text
_Fit = tuple[Reading, Body]  # a reading whose numbers fit, and its table


def read(body: Body) -> Reading:
    """Return the board or the position in the lines below a title."""
    filled = body.filled()
    if not (filled and (left := _MINES_LEFT.fullmatch(body.lines[filled[-1]]))):
        return decide(_attempts(body))
    asked = body.request
    request = Request(asked.position, asked.max_cells, _SCREEN_SYMBOLS | asked.symbols)
    cells = decide(_attempts(replace(body.part(0, filled[-1]), request=request))).cells
    return Reading(cells, int(left[1]) + int(np.isin(cells, (FLAG, MINE)).sum()))


def _attempts(whole: Body) -> Iterator[Attempt]:
    for headed in surroundings.headed(whole):
        for body in labels.unlabelled(surroundings.unframed(headed)):
            if body.request.symbols:
                body = replace(body, lines=list(map(body.request.respell, body.lines)))
            yield from fields.splittings(body)


def decide(attempts: Iterable[Attempt]) -> Reading:
    """Choose a reading as described above, or raise an error that says how to fix the text."""
    failures: list[ContentError] = []
    usual: list[_Fit] = []
    set_aside: list[_Fit] = []
    for reading, table in _fitting(attempts, failures):
        kept = set_aside if _blanks_beside_hidden(reading, table).any() else usual
        if len(kept) < 2 and not (kept and np.array_equal(reading.cells, kept[0][0].cells)):
            kept.append((reading, table))
        if len(usual) > 1:
            break
    match usual or set_aside:
        case [(reading, table)] if table.stripped and not usual:
            cause = (
                "would be a zero next to a hidden cell, which the usual game never shows. "
                f"If the blanks are zeros, write them as 0. If not, {USE_SYMBOLS}"
            )
            raise notations.error_at(table, _blanks_beside_hidden(reading, table), cause)
        case [(reading, _)]:
            return reading
        case [one, other]:
            raise _ambiguity(*one, *other)
    furthest = max(failures, key=lambda error: error.stage)
    raise furthest.detached()


def _fitting(attempts: Iterable[Attempt], failures: list[ContentError]) -> Iterator[_Fit]:
    """Yield each reading that fits, and add the errors of the others to `failures`."""
    for tables in attempts:
        try:
            for table in tables:
                for notation in notations.of_table(table):
                    try:
                        yield notation.read(table), table
                    except ContentError as error:
                        failures.append(error.detached())
        except ContentError as error:
            failures.append(error.detached())


def _blanks_beside_hidden(reading: Reading, table: Body) -> NDArray[np.bool_]:
    return (count_neighbors(reading.cells == HIDDEN) > 0) & np.equal(table.symbols, ord(" "))


def _ambiguity(one: Reading, table: Body, other: Reading, other_table: Body) -> ContentError:
    if np.array_equal(table.symbols, other_table.symbols):
        differs = one.cells != other.cells
        return notations.error_at(table, differs, f"could be hidden or not: {USE_SYMBOLS}")
    sizes = "{}x{} or {}x{}".format(*one.cells.shape, *other.cells.shape)
    cause = (
        f"the grid could be {sizes}: {USE_SIZE}. Spaces and numbers at the edges of the "
        "text could be cells, an indent, a header or labels, and blank cells may have been "
        f"stripped. If a blank does not stand for a zero, {USE_SYMBOLS}"
    )
    return ContentError(cause, min(table.line_numbers[0], other_table.line_numbers[0]))
