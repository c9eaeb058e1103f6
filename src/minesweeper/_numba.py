"""The calls on one grid, inside `@njit`. Numba imports this through its entry point.

Each overload checks types when it is compiled, and returns the code that checks values.
"""

import collections
import inspect
import random
from typing import Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload, register_jitable

import minesweeper as ms
from minesweeper import _core
from minesweeper._numba_ruled import RuledArrayType, is_ruled, lower_is_ruled

Metrics = collections.namedtuple("Metrics", ["bbbv", "openings", "islands"])
_Error = collections.namedtuple("_Error", ["code", "message"])

# Numba needs each message as a constant, so each error has a name of its own.
_errors = {name: _Error(*error) for name, error in _core.jit_errors().items()}
_ARGUMENT = _errors["argument"]
_SIZE = _errors["size"]
_MINES = _errors["mines"]
_CELL = _errors["cell"]
_BOARD = _errors["board"]
_VIEW = _errors["view"]
_MEMORY = _errors["memory"]
_CONTRADICTION = _errors["contradiction"]
_TOO_HARD = _errors["too_hard"]
_NOT_CLASSIC = (
    'the array comes from a game with a geometry or with rule="local", but inside Numba this '
    "function knows only the classic game: call it from Python"
)
_RULED = -100  # our own error, beside the engine's
_BEGINNER = tuple(ms.BEGINNER)


def _engine(name: str) -> Any:
    """A function of the binding, which takes a tuple of integers and arrays, rows first."""
    symbol = f"minesweeper_{name}"  # linked by name, so that compiled code can be cached
    llvmlite.binding.add_symbol(symbol, _core.jit_addresses()[name])

    def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        values, ruled = [], cgutils.false_bit
        arguments = cgutils.unpack_tuple(builder, packed[0])
        for kind, value in zip(signature.args[0], arguments, strict=True):
            if isinstance(kind, types.Array):
                ruled = builder.or_(ruled, lower_is_ruled(context, builder, kind, value))
                values.append(context.make_array(kind)(context, builder, value).data)
            else:
                values.append(context.cast(builder, value, kind, types.int64))
        values = [builder.bitcast(v, cgutils.voidptr_t) if v.type.is_pointer else v for v in values]
        shape = ir.FunctionType(ir.IntType(64), [value.type for value in values])
        function = cgutils.get_or_insert_function(builder.module, shape, symbol)
        # No rows make the engine refuse. A branch would keep Numba's slow reference counts.
        values[0] = builder.select(ruled, ir.IntType(64)(0), values[0])
        return builder.select(ruled, ir.IntType(64)(_RULED), builder.call(function, values))

    return intrinsic(lambda typing, arguments: (types.int64(arguments), lower))


_generate = _engine("generate")
_count = _engine("count")
_reveal = _engine("reveal")
_probabilities = _engine("probabilities")
_hint = _engine("hint")
_metrics = _engine("metrics")


@register_jitable
def _checked(code: int) -> int:
    """Return the engine's result, or raise its error."""
    if code >= 0:
        return code
    if code == _SIZE.code:
        raise ValueError(_SIZE.message)
    if code == _MINES.code:
        raise ValueError(_MINES.message)
    if code == _CELL.code:
        raise IndexError(_CELL.message)
    if code == _BOARD.code:
        raise ValueError(_BOARD.message)
    if code == _VIEW.code:
        raise ValueError(_VIEW.message)
    if code == _MEMORY.code:
        raise MemoryError(_MEMORY.message)
    if code == _CONTRADICTION.code:
        raise ValueError(_CONTRADICTION.message)
    if code == _TOO_HARD.code:
        raise ms.TooHardError(_TOO_HARD.message)
    if code == _RULED:
        raise ValueError(_NOT_CLASSIC)
    raise ValueError(_ARGUMENT.message)


def _is_none(kind: Any) -> bool:
    if isinstance(kind, types.Omitted):
        return kind.value is None
    return kind is None or isinstance(kind, types.NoneType)


def _require_integers(**kinds: Any) -> None:
    for name, kind in kinds.items():
        plain = kind.type if isinstance(kind, types.Optional) else kind
        if not isinstance(plain, int | types.Integer | types.Omitted) and not _is_none(kind):
            raise TypingError(f"{name} must be an integer, not {kind}")


def _require_cell(start: Any) -> None:
    if isinstance(start, types.BaseTuple) and len(start) == 2:
        parts = start.types  # which may differ, as a loop's counter and a constant do
    elif isinstance(start, types.Array | types.List | types.ListType):
        parts = [start.dtype]
    else:
        raise TypingError(f"start must be a (row, col) pair, not {start}")
    for part in parts:
        _require_integers(start=part)


def _require_classic(name: str, kind: Any) -> None:
    if isinstance(kind, RuledArrayType):
        raise TypingError(f"{name}: {_NOT_CLASSIC}")


@register_jitable
def _classic(grid: Any) -> Any:
    """For a grid that the engine will not get itself, and so cannot refuse."""
    if is_ruled(grid):
        raise ValueError(_NOT_CLASSIC)
    return grid


def _require_grid(name: str, kind: Any, *elements: type) -> None:
    _require_classic(name, kind)
    if not (isinstance(kind, types.Array) and kind.ndim == 2 and isinstance(kind.dtype, elements)):
        raise TypingError(f"{name} must be one (rows, cols) array of integers, not {kind}")


def _require_output(name: str, kind: Any, *dtypes: Any) -> None:
    _require_classic(name, kind)
    is_grid = isinstance(kind, types.Array) and kind.ndim == 2
    if not (is_grid and kind.mutable and kind.dtype in dtypes):
        raise TypingError(f"{name} must be a writable {dtypes[0]} (rows, cols) array, not {kind}")


def _as_bytes(grid: Any) -> Any:
    """A C-contiguous uint8 grid. What a byte cannot hold becomes 255, which is no code."""


@overload(_as_bytes, strict=False)
def _as_bytes_of(grid: Any) -> Any:
    if grid.dtype == types.uint8 and grid.layout == "C":
        return lambda grid: grid
    if grid.dtype == types.uint8:
        return lambda grid: np.ascontiguousarray(_classic(grid))
    return lambda grid: np.ascontiguousarray(
        np.where((grid < 0) | (grid > 255), 255, _classic(grid)).astype(np.uint8)
    )


def _as_board(board: Any) -> Any:
    """As `_as_bytes`, but a bool mask is counted."""


@overload(_as_board, strict=False)
def _as_board_of(board: Any) -> Any:
    if board.dtype == types.boolean:
        return lambda board: ms.count_neighbors(board)
    return lambda board: _as_bytes(board)


def _output(out: Any, shape: Any, dtype: Any) -> Any:
    """`out` if it fits, or a new array."""


@overload(_output, strict=False)
def _output_of(out: Any, shape: Any, dtype: Any) -> Any:
    def given(out: Any, shape: Any, dtype: Any) -> Any:
        if out.shape != shape or not out.flags.c_contiguous:
            raise ValueError("an array to write in must be C-contiguous, and of the grid's shape")
        return out

    return (lambda out, shape, dtype: np.empty(shape, dtype)) if _is_none(out) else given


def _compiled_generate(
    rows: Any = None,
    cols: Any = None,
    mines: Any = None,
    seed: Any = None,
    index: Any = 0,
    start: Any = None,
    first_click: Any = "safe",
    no_guess: Any = False,
    out: Any = None,
    threads: Any = 1,
) -> Any:
    level = _BEGINNER if rows is None else (np.int64(rows), np.int64(cols), np.int64(mines))
    height, width, _ = level
    if min(height, width) < 1 or height > 2**30 // width:
        raise ValueError(_SIZE.message)
    if index < 0 or (seed is not None and seed < 0):
        raise ValueError("seed and index must be from 0 to 2**64 - 1")
    key = random.getrandbits(53) if seed is None else np.uint64(seed)
    has_start = start is not None
    if start is not None and len(start) != 2:
        raise ValueError("start must be a (row, col) pair")
    row, col = (0, 0) if start is None else (np.int64(start[0]), np.int64(start[1]))
    names = ("any", "safe", "opening")  # in the order of the engine's numbers
    click = names.index(first_click) if first_click in names else -1
    board = _output(out, (height, width), np.uint8)
    _checked(_generate((*level, key, index, has_start, row, col, click, no_guess, board)))
    return board


@overload(ms.generate, strict=False)
def _generate_of(*args: Any, **keywords: Any) -> Any:
    kinds = inspect.signature(_compiled_generate).bind(*args, **keywords).arguments
    for name in "rows", "cols", "mines", "seed", "index", "threads":
        _require_integers(**{name: kinds.get(name)})
    omitted = [_is_none(kinds.get(name)) for name in ("rows", "cols", "mines")]
    if any(omitted) and not all(omitted):
        raise TypingError("rows, cols and mines must be given all three or not at all")
    if not _is_none(kinds.get("start")):
        _require_cell(kinds["start"])
    if not _is_none(kinds.get("out")):
        _require_output("out", kinds["out"], types.uint8)
    return _compiled_generate


@overload(ms.count_neighbors, strict=False)
def _count_neighbors_of(mask: Any, out: Any = None) -> Any:
    _require_grid("mask", mask, types.Integer, types.Boolean)
    if not _is_none(out):
        _require_output("out", out, types.uint8)

    def count_neighbors(mask: Any, out: Any = None) -> Any:
        cells = _as_bytes(_classic(mask))
        mines = cells if out is None else cells.copy()  # they may overlap
        board = _output(out, mask.shape, np.uint8)
        if _count((*mask.shape, mines, _classic(board))) < 0:
            raise ValueError("mask must have from 1 to 2**30 cells, each 0 or 1")
        return board

    return count_neighbors


@register_jitable
def _require_fit(fits: bool) -> None:
    """A function of its own, since a `raise` that is inlined would stop a `prange`."""
    if not fits:
        raise ValueError("view must be C-contiguous, and of the board's shape")


@overload(ms.reveal, strict=False, inline=lambda call, *_: not (call.vararg or call.kws))
def _inlined_reveal_of(board: Any, view: Any, row: Any, col: Any, /) -> Any:
    """Inlining drops atomic reference counts, which can cost more than the move.

    Numba can inline only plain positional arguments; keywords go to the next overload.
    """
    return _reveal_of(board, view, row, col)


@overload(ms.reveal, strict=False)
def _reveal_of(board: Any, view: Any, row: Any, col: Any) -> Any:
    _require_grid("board", board, types.Integer, types.Boolean)
    _require_output("view", view, types.uint8)
    _require_integers(row=row, col=col)

    def reveal(board: Any, view: Any, row: Any, col: Any) -> Any:
        _require_fit((view.shape == board.shape) & view.flags.c_contiguous)
        # The binding adds 1, to tell a mine's -1 from an error.
        return _checked(_reveal((*view.shape, _as_board(board), view, row, col))) - 1

    return reveal


@overload(ms.probabilities, strict=False)
def _probabilities_of(view: Any, mines: Any, out: Any = None, threads: Any = 1) -> Any:
    _require_grid("view", view, types.Integer)
    _require_integers(mines=mines, threads=threads)
    if not _is_none(out):
        _require_output("out", out, types.float64, types.float32)

    def probabilities(view: Any, mines: Any, out: Any = None, threads: Any = 1) -> Any:
        risks = _output(out, view.shape, np.float64)
        _checked(_probabilities((*view.shape, _as_bytes(view), mines, risks, risks.itemsize)))
        return risks

    return probabilities


@overload(ms.hint, strict=False)
def _hint_of(view: Any, mines: Any, threads: Any = 1) -> Any:
    _require_grid("view", view, types.Integer)
    _require_integers(mines=mines, threads=threads)

    def hint(view: Any, mines: Any, threads: Any = 1) -> Any:
        cell, risk = np.empty(2, np.int32), np.empty(1)
        if _checked(_hint((*view.shape, _as_bytes(view), mines, cell, risk))):
            return ms.Hint(int(cell[0]), int(cell[1]), risk[0])
        return None

    return hint


@overload(ms.metrics, strict=False)
def _metrics_of(board: Any, threads: Any = 1) -> Any:
    _require_grid("board", board, types.Integer, types.Boolean)
    _require_integers(threads=threads)

    def metrics(board: Any, threads: Any = 1) -> Any:
        found = np.empty(3, np.int32)
        _checked(_metrics((*board.shape, _as_board(board), found)))
        return Metrics(np.int64(found[0]), np.int64(found[1]), np.int64(found[2]))

    return metrics
