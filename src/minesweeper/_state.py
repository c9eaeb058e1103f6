"""A game as plain, versioned data: what saved files and pickles hold."""

import base64
import copyreg
import itertools
import reprlib
from typing import Any

import numpy as np

from minesweeper._core import CompiledGame, checked_positive
from minesweeper._geometry import Geometry
from minesweeper._options import Options
from minesweeper._render.text import SYMBOLS, spell
from minesweeper._values import HIDDEN, SAFE, Cells

FORMAT = "minesweeper-game"
VERSION = 3
_FREE_OFFSETS = 64  # a cell has eight neighbours, but holes and edges may take some offsets away
_GRIDS = ("board", "start_view", "view")
_KEYS = ("format", "version", *Options._fields, "start", "fixed_board", *_GRIDS, "moves")
_OPTIONAL_KEYS = {"difficulty", "lives", "geometry", "start"}  # they came after version 1
_CODES = bytes.maketrans(SYMBOLS, bytes(range(len(SYMBOLS))))


def check_header(state: object, name: str) -> None:
    """Raise a ValueError unless `state` has the format `name`, in a version that we can read."""
    if not isinstance(state, dict) or state.get("format") != name:
        raise ValueError(f'it is not in the right format: expected "format": "{name}"')
    version = state.get("version")
    if type(version) is not int or version < 1:
        raise ValueError(f"version must be a positive integer, got {version!r:.40}")
    if version > VERSION:
        raise ValueError(
            f"it has format version {version}, and this release reads up to {VERSION}: "
            "upgrade minesweeper-engine"
        )


def added(instance: object) -> dict[str, Any]:
    """Return the attributes that a subclass has added, in a `__dict__` or in slots."""
    state: Any = object.__getstate__(instance)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    return {**(in_dict or {}), **in_slots}


def add(instance: object, attributes: dict[str, Any]) -> None:
    """Restore the attributes that `added` returned."""
    for name, value in attributes.items():
        try:
            object.__setattr__(instance, name, value)
        except AttributeError:  # an old pickle, whose subclass used the name of a property
            vars(instance)[name] = value


def reduce(instance: object, state: dict[str, Any]) -> tuple[Any, ...]:
    """Return the result of `__reduce__`, which pickles `state` and any added attributes."""
    new = copyreg.__newobj__  # type: ignore[attr-defined]
    return new, (type(instance),), (state, added(instance))


def describe(game: CompiledGame) -> dict[str, Any]:
    """Return the game's state, made of JSON's types alone."""
    options, start, fixed_board, board, start_view, moves, view = CompiledGame._snapshot(game)
    stored = options._asdict()
    for key in "seed", "index":
        stored[key] = str(stored[key])  # JavaScript and jq would round a number of 64 bits
    if options.difficulty is not None:
        stored["difficulty"] = np.broadcast_to(options.difficulty, 2).tolist()
    if options.geometry is not None:
        stored["geometry"] = _describe_geometry(options.geometry)
    return {
        "format": FORMAT,
        "version": VERSION,
        **stored,
        "start": None if start is None else list(start),
        "fixed_board": fixed_board,
        "board": _rows(board),
        "start_view": _rows(start_view),
        "moves": [list(move) for move in moves],
        "view": _rows(view),
    }


def _describe_geometry(geometry: Geometry) -> dict[str, Any]:
    neighbors: object = geometry.neighbors
    if isinstance(neighbors, np.ndarray):  # as lists, a table would take ten times the memory
        neighbors = [base64.b64encode(row.tobytes()).decode() for row in neighbors]
    elif isinstance(neighbors, tuple):
        neighbors = [list(offset) for offset in neighbors]
    holes = None if geometry.holes is None else _rows(geometry.holes.view(np.uint8))
    return {"neighbors": neighbors, "wrap": list(geometry.wrap), "holes": holes}


def restore(game: CompiledGame, state: dict[str, Any], max_cells: int = 2**30) -> None:
    """Turn `game` into the one that `state` describes, or raise a ValueError."""
    check_header(state, FORMAT)
    if missing := [key for key in _KEYS if key not in state and key not in _OPTIONAL_KEYS]:
        raise ValueError(f"it lacks these keys: {', '.join(missing)}")
    _refuse_unknown_keys(state, _KEYS)
    try:
        _restore(game, state, max_cells)
    except (TypeError, IndexError) as error:
        raise ValueError(str(error)) from None


def _refuse_unknown_keys(stored: dict[str, Any], known: tuple[str, ...]) -> None:
    """A misspelt key would otherwise leave its default in force."""
    if unknown := [key for key in stored if key not in known]:
        raise ValueError(f"it has the unknown key {reprlib.repr(unknown[0])}")


def _restore(game: CompiledGame, state: dict[str, Any], max_cells: int) -> None:
    rows, cols = (checked_positive(state[key], key) for key in ("rows", "cols"))
    if rows * cols > max_cells:
        raise ValueError(f"it has {rows}x{cols} cells, more than max_cells={max_cells}")
    board, start_view, view = (_grid(state, key) for key in _GRIDS)
    # The view is really there, so its size, unlike a claimed one, is safe to allocate.
    if view is None or view.shape != (rows, cols):
        raise ValueError("view must have as many rows and columns as the game")
    is_unopened = view.min() >= HIDDEN and SAFE not in view
    if board is not None and is_unopened and not state["fixed_board"]:
        raise ValueError("board must be null until a cell is open")
    if not isinstance(state["moves"], list):
        raise ValueError("moves must be a list")
    options = {key: state[key] for key in Options._fields if key in state}
    for key in "seed", "index":
        options[key] = _number(state[key], key)
    if options.get("geometry") is not None:
        options["geometry"] = _geometry(options["geometry"], rows, cols, max_cells)
    start, fixed_board, moves = state.get("start"), state["fixed_board"], state["moves"]
    record = Options(**options)
    CompiledGame._restore(game, record, start, fixed_board, board, start_view, moves, view)


def _number(value: object, key: str) -> object:
    """Versions 1 and 2 hold a seed or an index as a number, and later ones as a string."""
    if value is None:  # which would draw a fresh seed
        raise ValueError(f"{key} must be an integer, not null")
    if not isinstance(value, str):
        return value
    if not (value.isascii() and value.isdigit() and len(value) <= len(str(2**64))):
        raise ValueError(f"{key} must be the digits of an integer below 2**64, got {value!r:.40}")
    return int(value)


def _geometry(stored: object, rows: int, cols: int, max_cells: int) -> Geometry:
    """Version 2 holds a table and holes as lists of numbers, and later ones as strings."""
    if not isinstance(stored, dict):
        raise ValueError("geometry must be an object with neighbors, wrap and holes")
    _refuse_unknown_keys(stored, ("neighbors", "wrap", "holes"))
    arguments = dict(stored)
    if _is_list_of_strings(stored.get("holes")):
        arguments["holes"] = _grid(stored, "holes")
    if _is_list_of_strings(stored.get("neighbors")):
        try:
            table = b"".join(base64.b64decode(row, validate=True) for row in stored["neighbors"])
            arguments["neighbors"] = np.frombuffer(table, np.int32).reshape(rows, cols, -1)
        except ValueError:
            raise ValueError(
                f"neighbors must be a table for {rows}x{cols} cells, in base64"
            ) from None
    for key in "neighbors", "holes":
        if isinstance(arguments.get(key), list) and not _holds_only_integers(arguments[key]):
            raise ValueError(f"{key} must hold only integers")
    neighbors: Any = arguments.get("neighbors")
    is_offsets = isinstance(neighbors, list) and np.ndim(neighbors[:1]) == 2
    if is_offsets and len(neighbors) > max(_FREE_OFFSETS, max_cells // (rows * cols)):
        raise ValueError(
            f"neighbors has too many offsets: {len(neighbors)} offsets times {rows * cols} cells "
            f"is more than max_cells={max_cells}"
        )
    return Geometry(rows, cols, **arguments)


def _holds_only_integers(nested: list[Any]) -> bool:
    """Check this before converting: NumPy would make every item as large as the longest string."""
    while (kinds := set(map(type, nested))) == {list}:
        nested = list(itertools.chain.from_iterable(nested))
    return kinds <= {int, bool}


def _is_list_of_strings(value: object) -> bool:
    return isinstance(value, list) and set(map(type, value)) == {str}


def _rows(cells: Cells | None) -> list[str] | None:
    return None if cells is None else spell(cells).split("\n")


def _grid(state: dict[str, Any], key: str) -> Cells | None:
    rows = state[key]
    if rows is None:
        return None
    if not _is_list_of_strings(rows) or len(set(map(len, rows))) > 1:
        raise ValueError(f"{key} must be a list of equally long strings")
    text = "".join(rows).encode("ascii", "backslashreplace")
    if text.translate(None, SYMBOLS):
        raise ValueError(f"{key} must be made of the characters {SYMBOLS.decode()}")
    return np.frombuffer(text.translate(_CODES), np.uint8).reshape(len(rows), len(rows[0]))
