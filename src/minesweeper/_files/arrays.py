"""Arrays as NumPy and JSON store them, and saved games."""

import io
import math
import re
import tokenize
import warnings
from typing import Any

import numpy as np

from minesweeper import _state
from minesweeper._core import CompiledGame
from minesweeper._files import grids
from minesweeper._files.notations import symbols_of
from minesweeper._files.request import Reading, Request
from minesweeper._files.saved_games import parse_json
from minesweeper._files.storage import ContentError

NPY_SIGNATURE = b"\x93NUMPY"


def read_npy(data: bytes, request: Request) -> list[Reading]:
    """Return each grid. The header is read first, since a damaged one can claim any size."""
    file, npy = io.BytesIO(data), np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            shape = (
                npy.read_array_header_1_0
                if npy.read_magic(file) == (1, 0)
                else npy.read_array_header_2_0
            )(file)
            request.check(math.prod(max(1, side) for side in shape[0]))
            if shape[2].kind not in "biuf":
                raise ContentError(f"it is an array of {shape[2]}, not of numbers")
            return _grids_of(np.load(io.BytesIO(data), allow_pickle=False), request)
    except (SyntaxError, TypeError, OverflowError, tokenize.TokenError):
        raise ContentError("it is a damaged .npy file") from None


def _grids_of(array: np.ndarray, request: Request) -> list[Reading]:
    if array.ndim not in (2, 3) or 0 in array.shape[-2:]:
        raise ContentError(f"it is an array of shape {array.shape}, not (rows, cols) or a stack")
    request.check(array.size)
    readings = []
    for number, grid in enumerate(array if array.ndim == 3 else [array]):
        errors: list[ContentError] = []
        try:
            found = list(symbols_of(grid).readings(request.position, errors, ours=False))
            readings.append(grids.only([one for one in found if one.fits] or found, errors))
        except ContentError as error:
            raise ContentError(
                f"grid {number}: {error}" if array.ndim == 3 else str(error)
            ) from None
    return readings


def is_json(text: str) -> bool:
    """Return whether a text opens as a saved game or a list of rows does."""
    return re.match(r'\s*+(?:\{\s*+"|\[\s*+[\["])', text) is not None


def read_json(text: str, request: Request) -> list[Reading]:
    """Return each grid. What NumPy prints is read too, since it lacks only the commas."""
    if text.lstrip().startswith("{"):
        return [_saved_game(parse_json(text, "saved game"), request)]
    if "," not in text and '"' not in text:
        text = re.sub(
            r"(?<=[\w\]])\.?\s+(?=[\w\[-])|(?<=\d)\.(?=\])",
            lambda gap: "," * (gap[0] != "."),
            text.lower(),
        )
    request.check(text.count(","))
    return _lists(parse_json(text, "list of rows"), request)


def _lists(value: Any, request: Request, stacked: bool = False) -> list[Reading]:
    if all(isinstance(row, str) for row in value):
        return [grids.read("\n".join(value), request)]
    if not all(isinstance(row, list) and row for row in value):
        raise ContentError("it is JSON, but no list of rows")
    if not stacked and all(isinstance(row[0], list) for row in value):
        return [reading for grid in value for reading in _lists(grid, request, True)]
    if len(set(map(len, value))) > 1:
        row = next(number for number, row in enumerate(value) if len(row) != len(value[0]))
        raise ContentError(
            f"row {row} has {len(value[row])} cells, but the first has {len(value[0])}"
        )
    kinds = {type(cell) for row in value for cell in row}
    if kinds <= {str, int} and (str in kinds or request.symbols):
        return [grids.read("\n".join("\t".join(map(str, row)) or " " for row in value), request)]
    if not (kinds <= {int, float} or kinds == {bool}) or (array := np.array(value)).dtype == object:
        raise ContentError("its cells must be all codes, all true or false, or symbols")
    return _grids_of(array, request)


def _saved_game(state: Any, request: Request) -> Reading:
    game = CompiledGame.__new__(CompiledGame)
    _state.restore(game, state, request.max_cells)
    if request.position:
        return Reading(game.view.copy(), game.mines)
    if (board := game.board) is None:
        raise ContentError("it is a game whose mines are not laid yet")
    return Reading(board, game.mines)
