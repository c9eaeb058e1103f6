"""A game's state as a JSON file."""

import json
import re

from minesweeper import _state
from minesweeper._core import CompiledGame, checked_positive
from minesweeper._files import storage
from minesweeper._files.lists import parse_json
from minesweeper._files.records import ContentError, Reading, Request
from minesweeper._files.storage import File

_MORE_BYTES_PER_CELL = 224  # for a few moves and a table of neighbours
_MOVE = re.compile(r'\[\s+("\w+"),\s+(\d+),\s+(\d+)\s+\]')


def save(game: CompiledGame, file: File) -> None:
    """Write one row or one move to a line, so that people can read it."""
    text = json.dumps(_state.describe(game), indent=1) + "\n"
    text = _MOVE.sub(r"[\1, \2, \3]", text)
    storage.write(file, text)


def load(game: CompiledGame, file: File, max_cells: int) -> None:
    """Turn `game` into the saved one."""
    max_cells = checked_positive(max_cells, "max_cells")
    with storage.blaming(file):
        data = storage.read(file, max_cells, lambda start: _allowance(start, max_cells))
        _state.restore(game, parse_json(storage.decode(data)), max_cells)


def _allowance(start: bytes, max_cells: int) -> int:
    """Return how much longer than other files a save may be. A larger board allows more."""
    text = start.decode("ascii", "ignore").replace("\0", "")  # good enough for UTF-16 too
    if not text.lstrip().startswith("{"):
        raise ContentError("it is not a saved game: expected the JSON object that Game.save writes")
    size = re.search(r'"rows": ?(\d{1,10}),\s*+"cols": ?(\d{1,10})', text)
    return min(int(size[1]) * int(size[2]), max_cells) * _MORE_BYTES_PER_CELL if size else 0


def read(text: str, request: Request) -> Reading:
    """Return a saved game's view or its board."""
    state = parse_json(text)
    if "format" not in state:
        raise ContentError("it is not a saved game. If it holds a grid, pass just the list of rows")
    game = CompiledGame.__new__(CompiledGame)
    _state.restore(game, state, request.max_cells)
    if request.position:
        return game.view.copy(), game.mines
    if (board := game.board) is None:
        raise ContentError("this game was saved before its first click, so it has no board yet")
    return board, game.mines
