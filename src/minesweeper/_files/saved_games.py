"""A game's state as a JSON file."""

import json
import re

from minesweeper import _state
from minesweeper._core import CompiledGame, checked_positive
from minesweeper._files import storage
from minesweeper._files.lists import parse_json
from minesweeper._files.records import ContentError, Reading, Request
from minesweeper._files.storage import File

BYTES_PER_CELL = 32  # of any file: a printed mine and its square's number, in UTF-16
_MORE_BYTES_PER_CELL = 224  # of a save: a few moves and a table of neighbours
_SPREAD_MOVE = re.compile(rb'\[\s+("\w+"),\s+(\d+),\s+(\d+)\s+\]')


def save(game: CompiledGame, file: File) -> None:
    """Write one row or one move to a line, so that people can read it."""
    text = json.dumps(_state.describe(game), indent=1).encode()
    text = _SPREAD_MOVE.sub(rb"[\1, \2, \3]", text)
    storage.write(file, text + b"\n")


def load(game: CompiledGame, file: File, max_cells: int) -> None:
    """Turn `game` into the saved one."""
    max_cells = checked_positive(max_cells, "max_cells")
    with storage.blaming(file):
        data = storage.read(file, max_cells, lambda start: _most_bytes(start, max_cells))
        _state.restore(game, parse_json(storage.decode(data), "saved game"), max_cells)


def _most_bytes(start: bytes, max_cells: int) -> int:
    """Return the longest that a save may be, given its first bytes. A larger board allows more."""
    start = start.replace(b"\0", b"")  # which makes UTF-16 look like UTF-8
    if not start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{"):
        raise ContentError("it is not a saved game: expected the JSON object that Game.save writes")
    size = re.search(rb'"rows": ?([0-9]{1,10}),\s*+"cols": ?([0-9]{1,10})', start)
    cells = min(int(size[1]) * int(size[2]), max_cells) if size else 0
    return max_cells * BYTES_PER_CELL + cells * _MORE_BYTES_PER_CELL


def read(text: str, request: Request) -> Reading:
    """Return a saved game's view or its board."""
    state = parse_json(text, "saved game")
    if "format" not in state:
        raise ContentError(
            "it is a JSON object, but not a saved game. "
            "If it holds a grid, put just the list of rows in the file"
        )
    game = CompiledGame.__new__(CompiledGame)
    _state.restore(game, state, request.max_cells)
    if request.position:
        return game.view.copy(), game.mines
    if (board := game.board) is None:
        raise ContentError("this game was saved before its first click, so it has no board yet")
    return board, game.mines
