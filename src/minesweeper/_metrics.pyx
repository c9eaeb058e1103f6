"""How much work a board is."""

from cpython.object cimport PyObject_GenericSetAttr

from minesweeper cimport capi
from minesweeper._arrays cimport as_board, bytes_of, cols_of, explain_board, rows_of
from minesweeper._calls cimport SHORT_CALL_CELLS, LongCall, check

from minesweeper._results import Metrics

cdef object new_object = object.__new__


def metrics(board):
    """Return the 3BV, the openings and the islands of a board or a bool mask."""
    grid = as_board(board)
    cdef capi.ms_metrics found
    cdef LongCall call
    if rows_of(grid) * cols_of(grid) <= SHORT_CALL_CELLS:
        code = capi.ms_measure(rows_of(grid), cols_of(grid), bytes_of(grid), &found, NULL)
    else:
        call = LongCall()
        with nogil:
            code = capi.ms_measure(rows_of(grid), cols_of(grid), bytes_of(grid), &found, &call.host)
        if call.stopped:
            call.finish(code)
    if code == capi.MS_ERROR_BOARD:
        explain_board(grid)
    check(code)
    result = new_object(Metrics)  # a frozen dataclass's __init__ would add a third to the cost
    PyObject_GenericSetAttr(result, "bbbv", found.bbbv)
    PyObject_GenericSetAttr(result, "openings", found.openings)
    PyObject_GenericSetAttr(result, "islands", found.islands)
    return result
